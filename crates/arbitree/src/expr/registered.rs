//! The functions that a game adds to expressions, and the game's context as they see it.

use std::any::{Any, TypeId, type_name};
use std::sync::Arc;

use indexmap::IndexMap;

use crate::{Type, Value, ValueRef};

/// A Rust type, as far as checking and messages need it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct RustType {
    pub id: TypeId,
    pub name: &'static str,
}

impl RustType {
    pub fn of<T: 'static>() -> Self {
        Self { id: TypeId::of::<T>(), name: type_name::<T>() }
    }

    /// The context that code over `C` needs, if any.
    pub fn context<C: 'static>() -> Option<Self> {
        (TypeId::of::<C>() != TypeId::of::<()>()).then(Self::of::<C>)
    }
}

/// A context that borrows from the game. It cannot be downcast, so it downcasts the function that wants it.
pub(crate) trait Lender {
    /// The type that stands for its context.
    fn marker(&self) -> TypeId;
    /// Gives nothing if the function was written for another context.
    fn call(&self, function: &dyn Any, arguments: &[ValueRef]) -> Option<Value>;
}

/// The context that the game passed to a tick.
#[derive(Clone, Copy)]
pub(crate) enum Game<'a> {
    Owned(&'a dyn Any),
    Borrowed(&'a dyn Lender),
}

impl Game<'_> {
    pub fn id(self) -> TypeId {
        match self {
            Self::Owned(context) => context.type_id(),
            Self::Borrowed(lender) => lender.marker(),
        }
    }
}

/// Gives nothing under a context of another type.
pub(crate) type FunctionCode = Box<dyn Fn(Game, &[ValueRef]) -> Option<Value> + Send + Sync>;

pub(crate) struct Function {
    pub summary: String,
    pub takes: Vec<Type>,
    pub returns: Type,
    pub context: Option<RustType>,
    pub code: FunctionCode,
}

pub(crate) type Functions = IndexMap<String, Arc<Function>>;
