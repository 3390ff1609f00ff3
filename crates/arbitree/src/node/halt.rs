//! Halting nodes, and waiting while a halt takes time.
//!
//! In its tick, a node ends a child with [`Run::interrupt`] or [`Run::finish`], which make it wait if the child cannot
//! stop at once. In its own halt, it passes the halt on with [`Run::halt`].

use std::mem;

use super::program::Entry;
use super::{Answer, Break, Fault, Flow, Mode, Phase, Run, Visit};
use crate::{Event, NodeId, Status};

/// What kind of halt is going on.
#[derive(Clone, Copy, Default)]
pub(super) struct Halting {
    /// Nothing may take time.
    pub for_good: bool,
    /// It ends a node that was run for one tick, whose host actions go on in the game.
    pub leaves_actions: bool,
}

impl<M: Mode> Run<'_, M> {
    /// Halts a node if it is active, or goes on with its halt. An error does not cut the halt short.
    #[inline(always)]
    pub fn halt(&mut self, id: NodeId) -> Result<(), Fault> {
        let entry = self.entry(id);
        if self.get(entry.phase) == 0 { Ok(()) } else { self.halt_active(entry) }
    }

    #[inline(never)]
    fn halt_active(&mut self, entry: &Entry) -> Result<(), Fault> {
        let (node, starting) = (entry.id, self.get(entry.phase) < Phase::Stopping(None).byte());
        let outcome = M::halt(self, entry, Visit { node, starting });
        if entry.may_wait && self.has_active_child(node) {
            self.keep_waiting(entry, Phase::Stopping(None));
        } else {
            self.set(entry.phase, 0);
            self.see(|_| Event::Halted { node });
        }
        outcome
    }

    #[inline(always)]
    pub fn halt_each(&mut self, nodes: impl IntoIterator<Item = NodeId>) -> Result<(), Fault> {
        let mut outcome = Ok(());
        for node in nodes {
            outcome = outcome.and(self.halt(node));
        }
        outcome
    }

    pub fn halt_children(&mut self, parent: NodeId) -> Result<(), Fault> {
        self.halt_each(self.program().children(parent))
    }

    pub fn has_active_child(&self, parent: NodeId) -> bool {
        self.program().children(parent).any(|child| self.is_active(child))
    }

    /// Halts a child of the node being ticked. If that takes time, the node waits, and goes on in the tick after.
    #[inline(always)]
    pub fn interrupt(&mut self, child: NodeId) -> Result<(), Break> {
        if self.is_active(child) {
            self.as_clean_up(|run| run.halt(child))?;
            return self.wait_for(child);
        }
        Ok(())
    }

    /// Makes the node being ticked wait, if this child is still stopping.
    #[inline(always)]
    pub fn wait_for(&self, child: NodeId) -> Result<(), Break> {
        if self.is_active(child) { Err(Break::Wait(Status::Running)) } else { Ok(()) }
    }

    /// Halts all children of the node being ticked, which gives `status` as soon as they have stopped.
    pub fn finish(&mut self, node: NodeId, status: Status) -> Flow {
        self.as_clean_up(|run| run.halt_children(node))?;
        self.finish_when_stopped(node, status)
    }

    /// Like [`Self::finish`], where the children have been halted already.
    pub fn finish_when_stopped(&self, node: NodeId, status: Status) -> Flow {
        if self.entry(node).may_wait && self.has_active_child(node) { Err(Break::Wait(status)) } else { Ok(status) }
    }

    /// Marks the votes that `halt` casts, so that they end up beneath the others of the node being ticked.
    #[inline(always)]
    pub fn as_clean_up<T>(&mut self, halt: impl FnOnce(&mut Self) -> T) -> T {
        let mark = self.votes().mark();
        let outcome = halt(self);
        self.votes().mark_as_clean_up(mark);
        outcome
    }

    /// Ticks a child of the node being ticked, and halts it if it is still running. Its status is ignored and its
    /// vote counts. It may be left stopping.
    #[inline(always)]
    pub fn for_one_tick(&mut self, child: Option<NodeId>) -> Result<(), Fault> {
        child.map_or(Ok(()), |child| self.tick_and_halt(child))
    }

    fn tick_and_halt(&mut self, child: NodeId) -> Result<(), Fault> {
        let answer = self.tick_in_halt(child);
        let halting = Halting { leaves_actions: answer.is_ok(), ..self.halting };
        answer.and(self.halting_with(halting, |run| run.as_clean_up(|run| run.halt(child))))
    }

    /// Like [`Self::for_one_tick`], for the node being halted, all of whose votes are clean-up's already.
    pub fn clean_up(&mut self, child: Option<NodeId>) -> Result<(), Fault> {
        let mark = self.votes().mark();
        let outcome = self.for_one_tick(child);
        self.votes().settle(mark);
        outcome
    }

    /// Ticks a node although a halt may be going on around it.
    pub fn tick_in_halt(&mut self, child: NodeId) -> Answer {
        self.halting_with(Halting { leaves_actions: false, ..self.halting }, |run| run.tick(child))
    }

    /// Makes the halts in `halt` end at once: `uninterruptible` does not count, and clean-up gets one tick.
    pub fn for_good<T>(&mut self, halt: impl FnOnce(&mut Self) -> T) -> T {
        self.halting_with(Halting { for_good: true, ..self.halting }, halt)
    }

    /// Every halt is for good while an error is on its way up.
    pub fn is_for_good(&self) -> bool {
        self.halting.for_good || self.agent.scratch.fault.is_some()
    }

    /// Whether the host actions of what is being halted go on in the game.
    pub fn leaves_actions(&self) -> bool {
        self.halting.leaves_actions
    }

    #[inline(always)]
    pub(super) fn halting_with<T>(&mut self, halting: Halting, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = mem::replace(&mut self.halting, halting);
        let result = work(self);
        self.halting = outer;
        result
    }

    /// Halts a node whose own guard has ended it. It answers with `then` once it has stopped.
    #[inline(never)]
    pub(super) fn halt_itself(&mut self, entry: &Entry, then: Option<Status>) -> Answer {
        self.halt_active(entry)?;
        if self.get(entry.phase) == 0 {
            return Ok(then.unwrap_or(Status::Failure));
        }
        self.set(entry.phase, Phase::Stopping(then).byte());
        Ok(Status::Running)
    }

    /// The tick of a node that is waiting or stopping, in which only what is stopping goes on.
    pub(super) fn wait(&mut self, entry: &Entry) -> Answer {
        let then = match Phase::from_byte(self.get(entry.phase)) {
            Phase::Stopping(then) => return self.halt_itself(entry, then),
            Phase::Waiting(then) => then,
            Phase::Idle | Phase::Running => unreachable!("such a node is ticked"),
        };
        self.halt_children(entry.id)?;
        self.keep_waiting(entry, Phase::Waiting(then));
        if self.has_active_child(entry.id) {
            return Ok(Status::Running);
        }
        self.set(entry.phase, u8::from(then == Status::Running));
        Ok(then)
    }

    #[cold]
    pub(super) fn keep_waiting(&mut self, entry: &Entry, phase: Phase) -> Status {
        let node = entry.id;
        self.set(entry.phase, phase.byte());
        self.see(
            |_| if matches!(phase, Phase::Waiting(_)) { Event::Waiting { node } } else { Event::Stopping { node } },
        );
        if let Some(state) = entry.body.current_state(self.agent.block) {
            self.see(|_| Event::InState { node, state });
        }
        Status::Running
    }
}
