//! The boards of an agent that has joined none. Their round ends with its tick.

use std::mem;
use std::sync::Arc;

use crate::node::program::Program;
use crate::state::Head;
use crate::state::board::Change;
use crate::{AccessError, Tick, TickError, ValueRef};

/// Refuses a tick in which the agent would read a board that it has not been shown.
#[inline(never)]
pub(crate) fn check_shown(Tick { program, head, .. }: &Tick) -> Result<(), TickError> {
    let Some(board) = head.side().boards.iter().position(|membership| membership.is_stale) else { return Ok(()) };
    let name = &program.boards[board].declaration.name;
    Err(TickError::refused(format!(
        "the agent is a member of a board `{name}` that it cannot read: restore or migrate that board too, and begin a round"
    )))
}

#[inline(never)]
pub(crate) fn end_rounds(agent: &mut Tick) {
    for (board, layout) in agent.program.boards.iter().enumerate() {
        if agent.head.side().boards[board].seat.is_some() {
            continue;
        }
        let mut wants = mem::take(&mut agent.scratch.wants);
        wants.extend(agent.view().wants(board));
        let membership = &mut agent.head.side_mut().boards[board];
        let mut shared = mem::replace(&mut membership.state, layout.first.clone());
        let state = Arc::make_mut(&mut shared);
        membership.writes().for_each(|(index, change, operand)| layout.apply(state, index, change, operand.as_ref()));
        layout.end_round(state, &mut wants);
        membership.clear_writes();
        (membership.state, agent.scratch.wants) = (shared, wants);
    }
}

/// Whether the game may set a value of one of an agent's boards through the agent.
pub(crate) fn check_own(head: &Head, board: usize, name: &str) -> Result<(), AccessError> {
    let refusal = |_| Err(AccessError::new(name, "the agent has joined a board, so set this on that board"));
    head.side().boards[board].seat.map_or(Ok(()), refusal)
}

pub(crate) fn set(program: &Program, head: &mut Head, board: usize, index: usize, value: ValueRef) {
    program.boards[board].apply(Arc::make_mut(&mut head.side_mut().boards[board].state), index, Change::Set, value);
}
