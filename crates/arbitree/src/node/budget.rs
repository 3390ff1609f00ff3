//! Keeps a tick within the agent's budget, if it has one.
//!
//! A small subtree is charged at once, as if all its nodes and expressions ran. What depends on the size of a list, a
//! text or a search is charged where it is done. Work that is refused is left undone, and the tick ends with an error
//! before another node begins.

use super::program::{Care, Entry};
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

    /// Gives an error, in this node's name unless another has earned it, if the budget has been passed.
    #[cold]
    fn audit(&mut self, node: NodeId) -> Result<(), Fault> {
        let Some(meter) = self.meter.as_deref_mut() else { return Ok(()) };
        if meter.is_due_for_measuring() {
            let buffers: u64 = self.scratch.values.iter().map(Value::held_bytes).sum();
            meter.note_values(self.head.side().held_bytes() + buffers + self.scratch.votes.text.len() as u64);
        }
        let Some(overdraft) = meter.overdraft else { return Ok(()) };
        let culprit = *meter.culprit.get_or_insert(node);
        Err(if self.scratch.fault.is_some() { Fault } else { self.fault(Some(culprit), Box::new(overdraft)) })
    }
}

impl<M: Mode> Run<'_, M> {
    /// Charges a node that is about to be ticked.
    #[inline(always)]
    pub(super) fn charge_node(&mut self, entry: &Entry) -> Result<(), Fault> {
        let Some(meter) = self.agent.meter.as_deref_mut().filter(|_| entry.care.overlaps(Care::BUDGET)) else {
            return Ok(());
        };
        let has_parent_overdrawn = meter.overdraft.is_some();
        if meter.charge(entry.work) {
            return Ok(());
        }
        let parent = self.program().outline[entry.id as usize].parent.filter(|_| has_parent_overdrawn);
        self.agent.audit(parent.unwrap_or(entry.id))
    }

    /// Ends the tick if this node has passed the budget.
    #[inline(always)]
    pub fn check_budget(&mut self, node: NodeId) -> Result<(), Fault> {
        match &self.agent.meter {
            Some(meter) if meter.overdraft.is_some() || meter.is_due_for_measuring() => self.agent.audit(node),
            _ => Ok(()),
        }
    }
}
