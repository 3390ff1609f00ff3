//! Many agents of one brain, stored side by side.

use std::any::Any;

#[cfg(feature = "parallel")]
use rayon::prelude::*;

use super::storage::{Borrowed, PartsMut};
use crate::node::Scratch;
use crate::node::view::View;
use crate::state::Head;
use crate::{Agent, Brain, Command, Member, SnapshotError, TickError};

/// Many agents of one brain, in less memory than as many [`Agent`]s. They are named by index.
///
/// Methods panic on an index that is out of range, and on a number of contexts that is not the number of agents.
#[derive(Clone)]
pub struct Crowd {
    brain: Brain,
    heads: Vec<Head>,
    blocks: Vec<u8>,
    scratch: Scratch,
    /// One for each run of agents that is ticked on a thread, so that its buffers grow only once.
    #[cfg(feature = "parallel")]
    scratches: Vec<Scratch>,
}

/// The agents of a crowd whose tick gave an error. All others were ticked.
#[derive(Debug, thiserror::Error)]
#[error("{} of the agents gave an error; agent {}: {}", failures.len(), failures[0].0, failures[0].1)]
#[non_exhaustive]
pub struct CrowdError {
    /// Each one's index and error, in order.
    pub failures: Vec<(usize, TickError)>,
}

impl CrowdError {
    fn check(failures: Vec<(usize, TickError)>) -> Result<(), Self> {
        if failures.is_empty() { Ok(()) } else { Err(Self { failures }) }
    }
}

/// A run of neighbouring agents with their contexts.
struct Chunk<'a, C> {
    brain: &'a Brain,
    first: usize,
    heads: &'a mut [Head],
    blocks: &'a mut [u8],
    contexts: &'a mut [C],
}

impl<C> Chunk<'_, C> {
    #[inline]
    fn visit(self, scratch: &mut Scratch, mut visit: impl FnMut(usize, &mut Member, &mut C)) {
        let agents = self.heads.iter_mut().zip(self.blocks.chunks_exact_mut(self.brain.0.block.len()));
        for (index, ((head, block), context)) in agents.zip(self.contexts).enumerate() {
            visit(self.first + index, &mut Agent(Borrowed(PartsMut(self.brain, head, block, scratch))), context);
        }
    }

    fn tick(self, scratch: &mut Scratch, dt: f64) -> Vec<(usize, TickError)>
    where
        C: Any,
    {
        let mut failures = Vec::new();
        self.visit(scratch, |index, agent, context| {
            failures.extend(agent.tick(context, dt).err().map(|error| (index, error)))
        });
        failures
    }
}

impl Crowd {
    /// A crowd with no agents yet.
    pub fn new(brain: &Brain) -> Self {
        Self::with_capacity(brain, 0)
    }

    /// A crowd with room for this many agents.
    pub fn with_capacity(brain: &Brain, agents: usize) -> Self {
        let (heads, blocks) = (Vec::with_capacity(agents), Vec::with_capacity(agents * brain.0.block.len()));
        Self {
            brain: brain.clone(),
            heads,
            blocks,
            scratch: Scratch::of_crowd(),
            #[cfg(feature = "parallel")]
            scratches: Vec::new(),
        }
    }

    /// The brain of its agents.
    pub fn brain(&self) -> &Brain {
        &self.brain
    }

    /// How many agents it has.
    pub fn len(&self) -> usize {
        self.heads.len()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.heads.is_empty()
    }

    /// Adds a new agent, and gives its index.
    pub fn spawn(&mut self, seed: u64) -> usize {
        self.heads.push(self.brain.new_head(seed));
        self.blocks.extend_from_slice(&self.brain.0.block);
        self.len() - 1
    }

    /// Adds an agent, such as a restored one, migrating it if it has another brain. Gives its index.
    pub fn push(&mut self, mut agent: Agent) -> Result<usize, SnapshotError> {
        if !std::sync::Arc::ptr_eq(&agent.brain().0, &self.brain.0) {
            agent = self.brain.migrate(&agent.snapshot())?;
        }
        self.heads.push(agent.0.head);
        self.blocks.extend_from_slice(&agent.0.block);
        Ok(self.len() - 1)
    }

    /// Removes an agent without halting it. The last agent takes its index.
    pub fn swap_remove(&mut self, index: usize) {
        self.heads.swap_remove(index);
        let (last, hole) = (self.block_of(self.len()), self.block_of(index));
        self.blocks.copy_within(last.clone(), hole.start);
        self.blocks.truncate(last.start);
    }

    /// Keeps the agents whose index passes, in their order, and removes the others without halting them.
    pub fn retain(&mut self, mut passes: impl FnMut(usize) -> bool) {
        let mut kept = 0;
        for index in (0..self.len()).filter(|index| passes(*index)) {
            let (block, place) = (self.block_of(index), self.block_of(kept));
            self.heads.swap(kept, index);
            self.blocks.copy_within(block, place.start);
            kept += 1;
        }
        self.heads.truncate(kept);
        self.blocks.truncate(self.block_of(kept).start);
    }

    #[inline(always)]
    fn block_of(&self, index: usize) -> std::ops::Range<usize> {
        let size = self.brain.0.block.len();
        index * size..(index + 1) * size
    }

    /// One agent, to be read, set or ticked.
    #[inline(always)]
    pub fn agent(&mut self, index: usize) -> Member<'_> {
        let block = self.block_of(index);
        Agent(Borrowed(PartsMut(&self.brain, &mut self.heads[index], &mut self.blocks[block], &mut self.scratch)))
    }

    /// One agent's last command.
    #[inline]
    pub fn command(&self, index: usize) -> Command<'_> {
        Command(View { program: &self.brain.0, head: &self.heads[index], block: &self.blocks[self.block_of(index)] })
    }

    /// Moves every agent to an edited brain, as [`Agent::migrate`] does.
    pub fn migrate(&mut self, brain: &Brain) {
        let mut moved = Self::with_capacity(brain, self.len());
        for index in 0..self.len() {
            let agent = self.agent(index).migrated(brain);
            moved.heads.push(agent.0.head);
            moved.blocks.extend_from_slice(&agent.0.block);
        }
        *self = moved;
    }

    fn whole<'a, C>(&'a mut self, contexts: &'a mut [C]) -> (Chunk<'a, C>, &'a mut Scratch) {
        assert_eq!(contexts.len(), self.len(), "a crowd needs one context for each agent");
        let Self { brain, heads, blocks, scratch, .. } = self;
        (Chunk { brain, first: 0, heads, blocks, contexts }, scratch)
    }

    /// Ticks every agent with its own context. If leaves need none, `vec![(); n]` takes no memory.
    pub fn tick<C: Any>(&mut self, contexts: &mut [C], dt: f64) -> Result<(), CrowdError> {
        let (all, scratch) = self.whole(contexts);
        CrowdError::check(all.tick(scratch, dt))
    }

    /// Visits every agent with its context: setting inputs, ticking and reading in one visit is the fastest way.
    #[inline]
    pub fn for_each<C>(&mut self, contexts: &mut [C], mut visit: impl FnMut(&mut Member, &mut C)) {
        let (all, scratch) = self.whole(contexts);
        all.visit(scratch, |_, agent, context| visit(agent, context));
    }
}

#[cfg(feature = "parallel")]
impl Crowd {
    fn chunks<'a, C: Send>(
        &'a mut self,
        contexts: &'a mut [C],
    ) -> impl ParallelIterator<Item = (Chunk<'a, C>, &'a mut Scratch)> {
        // Enough work to pay for handing it to another thread.
        const AGENTS: usize = 512;
        assert_eq!(contexts.len(), self.len(), "a crowd needs one context for each agent");
        let Self { brain, heads, blocks, scratches, .. } = self;
        scratches.resize_with(heads.len().div_ceil(AGENTS), Scratch::of_crowd);
        let (brain, blocks) = (&*brain, blocks.par_chunks_mut(AGENTS * brain.0.block.len()));
        let parts = (heads.par_chunks_mut(AGENTS), blocks, contexts.par_chunks_mut(AGENTS), scratches).into_par_iter();
        parts.enumerate().map(move |(index, (heads, blocks, contexts, scratch))| {
            (Chunk { brain, first: index * AGENTS, heads, blocks, contexts }, scratch)
        })
    }

    /// Like [`Self::tick`], on all cores and with the same results.
    pub fn par_tick<C: Any + Send>(&mut self, contexts: &mut [C], dt: f64) -> Result<(), CrowdError> {
        let failures = self.chunks(contexts).map(|(chunk, scratch)| chunk.tick(scratch, dt));
        CrowdError::check(failures.flatten_iter().collect())
    }

    /// Like [`Self::for_each`], on all cores.
    pub fn par_for_each<C: Send>(&mut self, contexts: &mut [C], visit: impl Fn(&mut Member, &mut C) + Sync) {
        self.chunks(contexts).for_each(|(chunk, scratch)| {
            chunk.visit(scratch, |_, agent, context| visit(agent, context));
        });
    }
}
