//! Leaves and arbiters written in Rust, behind one interface that hides their context and state types.

use std::any::{Any, TypeId, type_name};
use std::marker::PhantomData;

use glam::DVec2;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::runtime::state::{Block, Head, Plain};
use crate::{Election, Spec, Status, Tick};

/// What a leaf reports when it cannot go on. A `try` above it turns it into failure.
pub type LeafError = Box<dyn std::error::Error + Send + Sync>;
/// What a leaf answers.
pub type LeafResult = Result<Status, LeafError>;

/// What a leaf can keep for each agent. Bools, numbers and `DVec2` cost no allocation.
pub trait LeafState: Default + Clone + Send + Sync + Serialize + DeserializeOwned + 'static {}

impl<T: Default + Clone + Send + Sync + Serialize + DeserializeOwned + 'static> LeafState for T {}

/// A leaf with state and a halt hook. For simpler ones, [`Registry::leaf`](crate::Registry::leaf) takes a closure.
pub trait Leaf: Send + Sync + 'static {
    /// What the game passes to [`Agent::tick`](crate::Agent::tick). A leaf that takes `()` runs under any context.
    type Context: 'static;
    /// Kept for each agent and node, and reset when the node finishes or is halted unless its [`Spec`] says otherwise.
    type State: LeafState;

    /// Does one tick of work.
    fn tick(&self, game: &mut Self::Context, state: &mut Self::State, tick: &mut Tick) -> LeafResult;

    /// Called once if the leaf loses its place while it is running.
    fn halt(&self, _game: &mut Self::Context, _state: &mut Self::State) -> Result<(), LeafError> {
        Ok(())
    }
}

pub(super) struct Closure<F, C, S>(pub F, pub PhantomData<fn(C, S)>);

impl<F, C: 'static, S: LeafState> Leaf for Closure<F, C, S>
where
    F: Fn(&mut C, &mut S, &mut Tick) -> LeafResult + Send + Sync + 'static,
{
    type Context = C;
    type State = S;

    #[inline]
    fn tick(&self, game: &mut C, state: &mut S, tick: &mut Tick) -> LeafResult {
        self.0(game, state, tick)
    }
}

/// An arbiter is run as a leaf that can see its children's ballots.
pub(super) fn arbiter<C: 'static, S: LeafState>(
    arbitrate: impl Fn(&mut C, &mut S, &mut Election) -> Result<(), LeafError> + Send + Sync + 'static,
) -> impl Leaf {
    let tick = move |game: &mut C, state: &mut S, tick: &mut Tick| {
        let mut election = Election::new(tick);
        arbitrate(game, state, &mut election).map(|()| election.status())
    };
    Closure(tick, PhantomData)
}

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

/// Where one node's state lies in an agent.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Home {
    Block(u32),
    Boxed(u32),
}

/// State in an agent's side table.
pub(crate) trait Boxed: Any + Send + Sync {
    fn duplicate(&self) -> Box<dyn Boxed>;
}

impl<S: LeafState> Boxed for S {
    fn duplicate(&self) -> Box<dyn Boxed> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn Boxed> {
    fn clone(&self) -> Self {
        (**self).duplicate()
    }
}

/// A registered leaf or arbiter.
pub(crate) struct Native {
    pub spec: Spec,
    pub state: RustType,
    pub code: Box<dyn Code>,
}

impl Native {
    pub fn new<L: Leaf>(spec: Spec, leaf: L) -> Self {
        Self { spec, state: RustType::of::<L::State>(), code: Box::new(leaf) }
    }
}

pub(crate) trait Code: Send + Sync {
    /// The size of the state, if it can lie in the block.
    fn plain_size(&self) -> Option<usize>;
    fn fresh(&self) -> Box<dyn Boxed>;
    /// Ticks it. With `resets`, its state is reset unless it is still running.
    ///
    /// An error is left in the scratch buffers, so that the answer fits a register.
    fn run(&self, context: &mut dyn Any, home: Home, resets: bool, tick: &mut Tick) -> Option<Status>;
    fn stop(&self, context: &mut dyn Any, home: Home, resets: bool, tick: &mut Tick) -> Result<(), LeafError>;
    /// Halts it with stored state, when its node is gone from the brain.
    fn stop_stored(&self, context: &mut dyn Any, stored: &[u8]) -> Result<(), LeafError>;
    fn save(&self, home: Home, head: &Head, block: &[u8]) -> postcard::Result<Vec<u8>>;
    fn load(&self, stored: &[u8], home: Home, head: &mut Head, block: &mut [u8]) -> postcard::Result<()>;
}

/// Runs `$body` with `$state` as whichever plain type it is. The compiler knows the type, and keeps only that arm.
macro_rules! if_plain {
    ($state:expr, |$plain:ident| $body:expr) => {
        if_plain!($state, $plain, $body, (), bool, u8, u16, u32, u64, usize, i8, i16, i32, i64, f32, f64, DVec2)
    };
    ($state:expr, $plain:ident, $body:expr, $($kind:ty),*) => {{
        let state: &mut dyn Any = $state;
        $(if let Some($plain) = state.downcast_mut::<$kind>() { Some($body) } else)* { None }
    }};
}

#[inline(always)]
fn read_plain<S: LeafState>(block: &[u8], at: u32) -> S {
    let mut state = S::default();
    if_plain!(&mut state, |plain| *plain = block.read(at));
    state
}

#[inline(always)]
#[expect(clippy::unit_arg, reason = "`()` is one of the plain types")]
fn write_plain<S: LeafState>(block: &mut [u8], at: u32, mut state: S) {
    if_plain!(&mut state, |plain| block.write(at, *plain));
}

/// Lends `work` its context.
#[inline(always)]
fn with_context<C: 'static, R>(
    context: &mut dyn Any,
    work: impl FnOnce(&mut C) -> Result<R, LeafError>,
) -> Result<R, LeafError> {
    let mut nothing = ();
    let context = if TypeId::of::<C>() == TypeId::of::<()>() { &mut nothing } else { context };
    match context.downcast_mut() {
        Some(context) => work(context),
        None => Err(format!("it needs a context of type `{}`", type_name::<C>()).into()),
    }
}

/// Lends `work` its state, which is out of the agent meanwhile, since `tick` can reach the rest.
#[inline(always)]
fn with_state<S: LeafState, R>(home: Home, tick: &mut Tick, work: impl FnOnce(&mut S, &mut Tick) -> R) -> R {
    match home {
        Home::Block(at) => {
            let mut state = read_plain(tick.core.block, at);
            let result = work(&mut state, tick);
            write_plain(tick.core.block, at, state);
            result
        }
        Home::Boxed(index) => {
            let taken = tick.core.head.side_mut().boxes[index as usize].take();
            // The box is missing only after a leaf has panicked.
            let mut state: Box<S> = taken.and_then(|state| (state as Box<dyn Any>).downcast().ok()).unwrap_or_default();
            let result = work(&mut state, tick);
            tick.core.head.side_mut().boxes[index as usize] = Some(state);
            result
        }
    }
}

impl<L: Leaf> Code for L {
    fn plain_size(&self) -> Option<usize> {
        if_plain!(&mut L::State::default(), |plain| Plain::size(plain))
    }

    fn fresh(&self) -> Box<dyn Boxed> {
        Box::new(L::State::default())
    }

    fn run(&self, context: &mut dyn Any, home: Home, resets: bool, tick: &mut Tick) -> Option<Status> {
        with_state(
            home,
            tick,
            #[inline(always)]
            |state: &mut L::State, tick| {
                let status = match with_context(
                    context,
                    #[inline(always)]
                    |game| self.tick(game, state, tick),
                ) {
                    Ok(status) => Some(status),
                    Err(error) => {
                        tick.core.scratch.leaf_error = Some(error);
                        None
                    }
                };
                if resets && status != Some(Status::Running) {
                    *state = L::State::default();
                }
                status
            },
        )
    }

    fn stop(&self, context: &mut dyn Any, home: Home, resets: bool, tick: &mut Tick) -> Result<(), LeafError> {
        with_state(home, tick, |state: &mut L::State, _| {
            let result = with_context(context, |game| self.halt(game, state));
            if resets {
                *state = L::State::default();
            }
            result
        })
    }

    fn stop_stored(&self, context: &mut dyn Any, stored: &[u8]) -> Result<(), LeafError> {
        with_context(context, |game| self.halt(game, &mut postcard::from_bytes(stored).unwrap_or_default()))
    }

    fn save(&self, home: Home, head: &Head, block: &[u8]) -> postcard::Result<Vec<u8>> {
        match home {
            Home::Block(at) => postcard::to_stdvec(&read_plain::<L::State>(block, at)),
            Home::Boxed(index) => postcard::to_stdvec(head.side().boxed(index).unwrap_or(&L::State::default())),
        }
    }

    fn load(&self, stored: &[u8], home: Home, head: &mut Head, block: &mut [u8]) -> postcard::Result<()> {
        let state: L::State = postcard::from_bytes(stored)?;
        match home {
            Home::Block(at) => write_plain(block, at, state),
            Home::Boxed(index) => head.side_mut().boxes[index as usize] = Some(Box::new(state)),
        }
        Ok(())
    }
}
