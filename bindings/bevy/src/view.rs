//! Lets leaves read the ECS.
//!
//! A system parameter has two lifetimes, and the engine's context has one. So the context holds a callback, which
//! lends the parameter for the length of a closure.

use std::marker::PhantomData;

use arbitree::Borrowing;
use bevy_ecs::prelude::*;
use bevy_ecs::system::{ReadOnlySystemParam, StaticSystemParam, SystemParamItem};

/// Stands for the context of leaves and functions that read the system parameter `P`, in
/// [`Registry::borrowing_leaf`](arbitree::Registry::borrowing_leaf) and its like. They get an [`EcsView`].
pub struct Reads<P>(PhantomData<P>);

impl<P: ReadOnlySystemParam + 'static> Borrowing for Reads<P> {
    type Context<'a> = EcsView<'a, P>;
}

/// What a leaf sees of the ECS: its own entity, and the parameter given to
/// [`ArbitreePlugin::reading`](crate::ArbitreePlugin::reading).
pub struct EcsView<'a, P: ReadOnlySystemParam + 'static> {
    entity: Entity,
    param: &'a dyn Lend<P>,
}

impl<'a, P: ReadOnlySystemParam + 'static> EcsView<'a, P> {
    pub(crate) fn new(entity: Entity, param: &'a StaticSystemParam<P>) -> Self {
        Self { entity, param }
    }

    /// The entity whose mind is being ticked.
    pub fn entity(&self) -> Entity {
        self.entity
    }

    /// Calls `read` with the parameter, and gives its result.
    pub fn read<T>(&self, read: impl FnOnce(&SystemParamItem<P>) -> T) -> T {
        let (mut read, mut result) = (Some(read), None);
        self.param.lend(&mut |param| result = read.take().map(|read| read(param)));
        result.expect("the parameter is always lent")
    }
}

trait Lend<P: ReadOnlySystemParam + 'static> {
    fn lend(&self, to: &mut dyn FnMut(&SystemParamItem<P>));
}

impl<P: ReadOnlySystemParam + 'static> Lend<P> for StaticSystemParam<'_, '_, P> {
    fn lend(&self, to: &mut dyn FnMut(&SystemParamItem<P>)) {
        to(self);
    }
}
