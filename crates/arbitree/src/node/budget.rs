//! Keeps a tick within the agent's budget, if it has one.
//!
//! A small subtree is charged at once, as if all its nodes and expressions ran. What depends on the size of a list, a
//! text or a search is charged where it is done. Work that is refused is left undone, and the tick ends with an error
//! before another node begins.

use super::program::{Entry, SlowPath};
use super::{Fault, Mode, Run};
use crate::{NodeId, Tick, Value, ValueRef};

impl Tick<'_> {
    /// Says whether this work may be done.
    #[inline(always)]
    pub(crate) fn charge(&mut self, work: u64) -> bool {
        self.meter.as_deref_mut().is_none_or(|meter| meter.charge(work))
    }

    /// Says whether this value may be copied.
    #[inline(always)]
    pub(crate) fn charge_copy(&mut self, value: ValueRef) -> bool {
        self.meter.as_deref_mut().is_none_or(|meter| meter.charge_copy(value))
    }

    /// Gives an error if the budget has been passed. It names this node, unless the budget was first found passed at
    /// another.
    #[cold]
    fn fail_if_over_budget(&mut self, node: NodeId) -> Result<(), Fault> {
        let Some(meter) = self.meter.as_deref_mut() else { return Ok(()) };
        if meter.is_due_for_measuring() {
            let buffers: u64 = self.scratch.values.iter().map(Value::held_bytes).sum();
            meter.note_values(self.head.side().held_bytes() + buffers + self.scratch.votes.text.len() as u64);
        }
        let Some(exceeded) = meter.exceeded else { return Ok(()) };
        let exceeded_at = *meter.exceeded_at.get_or_insert(node);
        Err(if self.scratch.fault.is_some() { Fault } else { self.fault(Some(exceeded_at), Box::new(exceeded)) })
    }
}

impl<M: Mode> Run<'_, M> {
    /// Charges a node that is about to be ticked.
    #[inline(always)]
    pub(super) fn charge_node(&mut self, entry: &Entry) -> Result<(), Fault> {
        let Some(meter) = self.agent.meter.as_deref_mut().filter(|_| entry.slow_path.overlaps(SlowPath::BUDGET)) else {
            return Ok(());
        };
        let was_exceeded = meter.exceeded.is_some();
        if meter.charge(entry.work) {
            return Ok(());
        }
        let parent = self.program().outline[entry.id as usize].parent.filter(|_| was_exceeded);
        self.agent.fail_if_over_budget(parent.unwrap_or(entry.id))
    }

    /// Like [`Self::check_budget`], but only at a node where an unwatched tick would check too.
    #[inline(always)]
    pub(super) fn check_budget_at(&mut self, entry: &Entry) -> Result<(), Fault> {
        if entry.slow_path.overlaps(SlowPath::BUDGET) { self.check_budget(entry.id) } else { Ok(()) }
    }

    /// Ends the tick if this node has passed the budget.
    #[inline(always)]
    pub fn check_budget(&mut self, node: NodeId) -> Result<(), Fault> {
        match &self.agent.meter {
            Some(meter) if meter.exceeded.is_some() || meter.is_due_for_measuring() => {
                self.agent.fail_if_over_budget(node)
            }
            _ => Ok(()),
        }
    }
}
