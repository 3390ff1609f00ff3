//! Leaves and arbiters written in Rust, behind one interface that hides their context and state types.

use std::any::{Any, TypeId, type_name};
use std::hint::select_unpredictable;
use std::marker::PhantomData;

use glam::DVec2;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::nodes::native::NativeNode;
use crate::program::Node;
use crate::runtime::election::joint_status;
use crate::runtime::run::Flow;
use crate::runtime::state::{Block, Head, Plain};
use crate::runtime::tick::Visit;
use crate::runtime::votes::DEFAULT_PRIORITY;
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

    #[inline(always)]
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
        arbitrate(game, state, &mut election)?;
        Ok(election.ballots().iter().map(|ballot| ballot.status).fold(Status::Failure, joint_status))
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
    /// The whole of a node's work, once its arguments are worked out. It is here so that it costs only one call.
    fn run<'a>(&self, tick: &mut Tick<'a>, context: &mut dyn Any, node: &Node, leaf: &'a NativeNode) -> Flow;
    fn stop(&self, tick: &mut Tick, context: &mut dyn Any, leaf: &NativeNode) -> Result<(), LeafError>;
    /// Halts it with stored state, when its node is gone from the brain.
    fn stop_stored(&self, context: &mut dyn Any, stored: &[u8]) -> Result<(), LeafError>;
    fn save(&self, home: Home, head: &Head, block: &[u8]) -> postcard::Result<Vec<u8>>;
    fn load(&self, stored: &[u8], home: Home, head: &mut Head, block: &mut [u8]) -> postcard::Result<()>;
}

macro_rules! plain_types {
    ($($kind:ty),*) => {
        #[inline(always)]
        fn is_plain<S: LeafState>() -> bool {
            $(TypeId::of::<S>() == TypeId::of::<$kind>())||*
        }

        /// Runs `$body` with `$state` as whichever plain type it is. The compiler knows it, and keeps only that arm.
        macro_rules! if_plain {
            ($state:expr, |$plain:ident| $body:expr) => {{
                let state: &mut dyn Any = $state;
                $(if let Some($plain) = state.downcast_mut::<$kind>() { Some($body) } else)* { None }
            }};
        }
    };
}

plain_types!((), bool, u8, u16, u32, u64, usize, i8, i16, i32, i64, f32, f64, DVec2);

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

/// The context as a `C`. Code that takes `()` gets `nothing`, and so runs under any.
#[inline(always)]
fn downcast<'c, C: 'static>(context: &'c mut dyn Any, nothing: &'c mut ()) -> Option<&'c mut C> {
    let context = if TypeId::of::<C>() == TypeId::of::<()>() { nothing } else { context };
    context.downcast_mut()
}

#[cold]
fn wrong_context<C>() -> LeafError {
    format!("it needs a context of type `{}`", type_name::<C>()).into()
}

fn halt<L: Leaf>(leaf: &L, context: &mut dyn Any, state: &mut L::State) -> Result<(), LeafError> {
    leaf.halt(downcast(context, &mut ()).ok_or_else(wrong_context::<L::Context>)?, state)
}

/// Lends `work` its state, which is out of the agent meanwhile, since `tick` can reach the rest. `work` says whether
/// the state is then reset.
#[inline(always)]
fn with_state<S: LeafState, R>(home: Home, tick: &mut Tick, work: impl FnOnce(&mut S, &mut Tick) -> (R, bool)) -> R {
    // Only one arm is left for each type, so `work` is inlined.
    if !is_plain::<S>() {
        let Home::Boxed(index) = home else { unreachable!("only plain state lies in the block") };
        let mut state = take_boxed::<S>(tick.head, index);
        let (result, resets) = work(&mut state, tick);
        if resets {
            *state = S::default();
        }
        put_boxed(tick.head, index, state);
        return result;
    }
    let mut state = match home {
        Home::Block(at) => read_plain(tick.block, at),
        Home::Boxed(index) => S::clone(shared_plain(tick.head, index)),
    };
    let (result, resets) = work(&mut state, tick);
    let state = select_unpredictable(resets, S::default(), state);
    match home {
        Home::Block(at) => write_plain(tick.block, at, state),
        Home::Boxed(index) => *shared_plain(tick.head, index) = state,
    }
    result
}

#[cold]
fn shared_plain<S: LeafState>(head: &mut Head, index: u32) -> &mut S {
    let state = head.side_mut().boxes[index as usize].as_deref_mut();
    state.and_then(|state| (state as &mut dyn Any).downcast_mut()).expect("plain state is never taken out")
}

#[inline(never)]
fn take_boxed<S: LeafState>(head: &mut Head, index: u32) -> Box<S> {
    let taken = head.side_mut().boxes[index as usize].take();
    // The box is missing only after a leaf has panicked.
    taken.and_then(|state| (state as Box<dyn Any>).downcast().ok()).unwrap_or_default()
}

#[inline(never)]
fn put_boxed(head: &mut Head, index: u32, state: Box<dyn Boxed>) {
    head.side_mut().boxes[index as usize] = Some(state);
}

impl<L: Leaf> Code for L {
    fn plain_size(&self) -> Option<usize> {
        if_plain!(&mut L::State::default(), |plain| Plain::size(plain))
    }

    fn fresh(&self) -> Box<dyn Boxed> {
        Box::new(L::State::default())
    }

    fn run<'a>(&self, tick: &mut Tick<'a>, context: &mut dyn Any, node: &Node, leaf: &'a NativeNode) -> Flow {
        let mut nothing = ();
        let game = downcast(context, &mut nothing);
        let (starting, mark) = (tick.block[node.at as usize] == 0, tick.scratch.votes.mark());
        tick.leaf = Visit { arguments: &leaf.arguments, node: node.id, starting, priority: DEFAULT_PRIORITY, mark };
        let flow = with_state(leaf.home, tick, |state: &mut L::State, tick| {
            let answer = game.ok_or_else(wrong_context::<L::Context>).and_then(|game| self.tick(game, state, tick));
            let has_ended = !matches!(answer, Ok(Status::Running));
            (answer.map_err(|error| tick.give_up(error)), leaf.resets & has_ended)
        });
        // An error ends the leaf, so it is not halted.
        tick.block[node.at as usize] = u8::from(matches!(flow, Ok(Status::Running)));
        flow
    }

    fn stop(&self, tick: &mut Tick, context: &mut dyn Any, leaf: &NativeNode) -> Result<(), LeafError> {
        with_state(leaf.home, tick, |state: &mut L::State, _| (halt(self, context, state), leaf.resets))
    }

    fn stop_stored(&self, context: &mut dyn Any, stored: &[u8]) -> Result<(), LeafError> {
        halt(self, context, &mut postcard::from_bytes(stored).unwrap_or_default())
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
            Home::Boxed(index) => put_boxed(head, index, Box::new(state)),
        }
        Ok(())
    }
}
