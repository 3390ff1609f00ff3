//! The game's context: what a tick hands to registered leaves.
//!
//! An owned context is passed as `dyn Any`, and each leaf downcasts it. One that borrows cannot be `Any`, so there it
//! is the other way round: the context downcasts the leaf.

use std::any::{Any, TypeId, type_name};

use crate::expr::{self, Game};
use crate::{LeafError, LeafResult, LeafState, Status, Tick, Value, ValueRef};

/// Stands for a context that borrows from the game, for [`Agent::tick_borrowing`](crate::Agent::tick_borrowing).
///
/// ```
/// struct Scene<'a> { walls: &'a [f64], sounds: &'a mut Vec<String> }
///
/// impl arbitree::Borrowing for Scene<'static> {
///     type Context<'a> = Scene<'a>;
/// }
/// ```
pub trait Borrowing: 'static {
    /// What leaves and functions get.
    type Context<'a>;
}

/// Like a [`Leaf`](crate::Leaf), with a context that borrows from the game.
pub trait BorrowingLeaf: Send + Sync + 'static {
    /// What stands for its context.
    type Game: Borrowing;
    /// As for a [`Leaf`](crate::Leaf::State).
    type State: LeafState;

    /// Does one tick of work.
    fn tick(
        &self,
        game: &mut <Self::Game as Borrowing>::Context<'_>,
        state: &mut Self::State,
        tick: &mut Tick,
    ) -> LeafResult;

    /// Called once if the leaf loses its place while it is running, as [`Leaf::clean_up`](crate::Leaf::clean_up) is.
    fn clean_up(
        &self,
        _game: &mut <Self::Game as Borrowing>::Context<'_>,
        _state: &mut Self::State,
        _tick: &mut Tick,
    ) -> Result<(), LeafError> {
        Ok(())
    }
}

pub(crate) enum Context<'a> {
    Owned(&'a mut dyn Any),
    Borrowed(&'a mut dyn Lender),
}

impl Context<'_> {
    #[inline(always)]
    pub fn game(&self) -> Game<'_> {
        match self {
            Self::Owned(context) => Game::Owned(*context),
            Self::Borrowed(lender) => Game::Borrowed(*lender),
        }
    }

    #[inline(always)]
    pub fn reborrow(&mut self) -> Context<'_> {
        match self {
            Self::Owned(context) => Context::Owned(*context),
            Self::Borrowed(lender) => Context::Borrowed(*lender),
        }
    }

    /// It as a `C`. Code that takes `()` gets `nothing`, and so runs under any context.
    #[inline(always)]
    pub fn owned<'c, C: 'static>(&'c mut self, nothing: &'c mut ()) -> Result<&'c mut C, LeafError> {
        let context: &mut dyn Any = match self {
            Self::Owned(context) if TypeId::of::<C>() != TypeId::of::<()>() => *context,
            _ => nothing,
        };
        context.downcast_mut().ok_or_else(wrong_context::<C>)
    }
}

#[cold]
pub(super) fn wrong_context<C>() -> LeafError {
    format!("it needs a context of type `{}`", type_name::<C>()).into()
}

#[derive(Clone, Copy)]
pub(crate) enum Hook {
    Tick,
    Halt,
}

pub(crate) trait Lender: expr::Lender {
    /// Gives nothing if the leaf was written for another context.
    fn run(&mut self, leaf: &dyn Any, hook: Hook, state: &mut dyn Any, tick: &mut Tick) -> Option<LeafResult>;
}

/// The context that `B` stands for.
pub(crate) struct Lent<'r, 'a, B: Borrowing>(pub &'r mut B::Context<'a>);

/// A borrowing leaf or function, as a type that names only its context, for a [`Lent`] to downcast.
pub(super) type AnyLeaf<B> =
    Box<dyn Fn(&mut <B as Borrowing>::Context<'_>, Hook, &mut dyn Any, &mut Tick) -> LeafResult + Send + Sync>;
pub(super) type AnyFunction<B> = Box<dyn Fn(&<B as Borrowing>::Context<'_>, &[ValueRef]) -> Value + Send + Sync>;

/// A leaf or a function for the context that `B` stands for. Two markers may stand for one context.
pub(super) struct For<B, T>(pub T, pub std::marker::PhantomData<fn(B)>);

pub(super) fn erase<L: BorrowingLeaf>(leaf: L) -> AnyLeaf<L::Game> {
    Box::new(move |game, hook, state, tick| {
        let state = state.downcast_mut().expect("a leaf is given its own state");
        match hook {
            Hook::Tick => leaf.tick(game, state, tick),
            Hook::Halt => leaf.clean_up(game, state, tick).map(|()| Status::Failure),
        }
    })
}

impl<B: Borrowing> expr::Lender for Lent<'_, '_, B> {
    fn marker(&self) -> TypeId {
        TypeId::of::<B>()
    }

    fn call(&self, function: &dyn Any, arguments: &[ValueRef]) -> Option<Value> {
        Some(function.downcast_ref::<For<B, AnyFunction<B>>>()?.0(self.0, arguments))
    }
}

impl<B: Borrowing> Lender for Lent<'_, '_, B> {
    fn run(&mut self, leaf: &dyn Any, hook: Hook, state: &mut dyn Any, tick: &mut Tick) -> Option<LeafResult> {
        Some(leaf.downcast_ref::<For<B, AnyLeaf<B>>>()?.0(self.0, hook, state, tick))
    }
}
