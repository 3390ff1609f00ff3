//! What one agent is made of: a fixed head, a block of bytes that its brain lays out, and a side table for what grows.

pub(crate) mod actions;
mod block;
pub(crate) mod board;
pub(crate) mod claims;
pub(crate) mod clock;
pub(crate) mod events;
pub(crate) mod meter;
mod slot;
pub(crate) mod votes;

use std::any::Any;
use std::collections::VecDeque;

use rand::SeedableRng;
use serde::{Deserialize, Serialize};

use self::actions::Actions;
pub(crate) use self::block::{ALWAYS_IDLE, Block, PREAMBLE, Place, Plain, STATUS};
use self::clock::Clock;
pub(crate) use self::slot::Slot;
use crate::{List, Value};

/// Its whole state is one word, which keeps agents small.
pub(crate) type Generator = rand_xoshiro::SplitMix64;

/// The hash of a node's identity, which names it across edits.
pub(crate) type Identity = u64;

/// The part of an agent that has the same shape under every brain.
#[derive(Clone)]
pub(crate) struct Head {
    pub clock: Clock,
    pub generator: Generator,
    pub side: Option<Box<Side>>,
}

impl Head {
    pub fn new(seed: u64) -> Self {
        Self { clock: Clock::default(), generator: Generator::seed_from_u64(seed), side: None }
    }

    #[inline(always)]
    pub fn side(&self) -> &Side {
        Side::or_empty(&self.side)
    }

    #[inline(always)]
    pub fn side_mut(&mut self) -> &mut Side {
        #[cold]
        fn new() -> Box<Side> {
            Box::new(Side::EMPTY)
        }
        self.side.get_or_insert_with(new)
    }
}

/// The state that does not fit a block. An agent whose brain needs none has no side table.
#[derive(Clone)]
pub(crate) struct Side {
    /// Texts, records and lists.
    pub values: Vec<Value>,
    /// State of any type that nodes keep. One is `None` while its node has taken it out.
    pub boxes: Vec<Option<Box<dyn Boxed>>>,
    pub actions: Actions,
    /// The queued events that wait their turn, by index.
    pub queue: VecDeque<u32>,
    /// One for each board that the brain declares.
    pub boards: Vec<board::Membership>,
    pub removed: Vec<Removed>,
    /// Only an agent with a budget has it. A tick works on a copy.
    pub meter: Option<meter::Meter>,
}

impl Side {
    const EMPTY: Self = Self {
        values: Vec::new(),
        boxes: Vec::new(),
        actions: Actions::NONE,
        queue: VecDeque::new(),
        boards: Vec::new(),
        removed: Vec::new(),
        meter: None,
    };

    #[inline(always)]
    pub fn or_empty(side: &Option<Box<Self>>) -> &Self {
        static EMPTY: Side = Side::EMPTY;
        side.as_deref().unwrap_or(&EMPTY)
    }

    /// What its texts, records and lists take.
    pub fn held_bytes(&self) -> u64 {
        let values = self.values.iter().map(Value::held_bytes);
        let arguments = self.actions.arguments.iter().map(List::held_bytes);
        values.chain(arguments).chain(self.boards.iter().map(board::Membership::held_bytes)).sum()
    }

    /// The values of two different slots that are not numeric.
    fn two_values(&mut self, first: Slot, second: Slot) -> (&mut Value, &mut Value) {
        let slots = [first.at as usize, second.at as usize];
        self.values.get_disjoint_mut(slots).expect("they are different slots").into()
    }

    #[inline]
    pub fn boxed<S: 'static>(&self, index: u32) -> Option<&S> {
        (self.boxes[index as usize].as_deref()? as &dyn Any).downcast_ref()
    }

    /// State that is never taken out.
    #[inline]
    pub fn boxed_mut<S: 'static>(&mut self, index: u32) -> &mut S {
        let state = self.boxes[index as usize].as_deref_mut();
        state.and_then(|state| (state as &mut dyn Any).downcast_mut()).expect("its node put it there")
    }

    /// Takes state out, so that it can be changed while the rest of the agent is. It is missing only if a leaf has
    /// panicked before it was put back.
    #[inline(always)]
    pub fn take_boxed<S: 'static>(&mut self, index: u32) -> Option<Box<S>> {
        (self.boxes[index as usize].take()? as Box<dyn Any>).downcast().ok()
    }

    #[inline]
    pub fn put_boxed(&mut self, index: u32, state: Box<dyn Boxed>) {
        self.boxes[index as usize] = Some(state);
    }
}

/// State in an agent's side table.
pub(crate) trait Boxed: Any + Send + Sync {
    fn duplicate(&self) -> Box<dyn Boxed>;
}

impl<S: Clone + Default + Send + Sync + 'static> Boxed for S {
    fn duplicate(&self) -> Box<dyn Boxed> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn Boxed> {
    fn clone(&self) -> Self {
        (**self).duplicate()
    }
}

/// What an edit removed while it was running, which the next tick halts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Removed {
    /// A registered leaf, by type and with its stored state.
    Leaf(String, Vec<u8>),
    /// Nodes among which is clean-up, which only the old brain can run. The snapshot holds that brain's text.
    Nodes { snapshot: Vec<u8>, nodes: Vec<Identity> },
}
