//! Boards in snapshots. Their values and claims are kept by name and type, as an agent's memory is.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Named, SnapshotError, envelope};
use crate::board::Write;
use crate::node::program::Program;
use crate::node::view::View;
use crate::state::Head;
use crate::state::board::{BoardState, BoardType, Change, Membership, Seat};
use crate::state::claims::Hold;
use crate::{AccessError, Board, Brain, Value};

const MAGIC: &[u8] = b"arbitree board\n";
/// It goes with that of agents' snapshots. There were no boards in format 1.
const FORMAT: u8 = super::FORMAT;

/// A board's whole state. With serde it is its bytes, in hex if the format is text.
#[derive(Clone, Debug, PartialEq)]
pub struct BoardSnapshot(Contents);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Contents {
    name: String,
    id: u64,
    joined: u64,
    state: StoredState,
    /// Each with its member.
    writes: Vec<(u64, StoredWrite)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct StoredState {
    round: u64,
    values: Named<Value>,
    /// Each claim's name, with a key and a member.
    holds: Named<(Value, u64)>,
}

type StoredWrite = (String, Change, Value);

/// One agent's part in one board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct StoredMembership {
    seat: Option<Seat>,
    /// Only of a board that the agent has to itself.
    state: Option<StoredState>,
    writes: Vec<StoredWrite>,
}

impl StoredState {
    fn of(layout: &BoardType, state: &BoardState) -> Self {
        let values = layout
            .values
            .iter()
            .zip(&state.values)
            .map(|(declared, value)| (declared.name.clone(), Value::clone(value)));
        let hold = |hold: &Hold| (layout.claims[hold.claim].name.clone(), (hold.key.clone(), hold.member));
        Self {
            round: state.round,
            values: values.collect(),
            holds: state.holds.in_order().into_iter().map(hold).collect(),
        }
    }

    fn load(&self, layout: &BoardType) -> Arc<BoardState> {
        let mut state = BoardState { round: self.round.min(u64::MAX / 2), ..BoardState::clone(&layout.first) };
        for (name, value) in &self.values {
            if let Some((index, value)) = fit(layout, name, Change::Set, value) {
                layout.apply(&mut state, index, Change::Set, value.as_ref());
            }
        }
        for (name, (key, member)) in &self.holds {
            let Some(claim) = layout.claims.iter().position(|claim| claim.name == *name) else { continue };
            let hold = Hold { claim, key: key.clone(), member: *member };
            Arc::make_mut(&mut state.holds).grant(&hold, layout.claims[claim].limit);
        }
        Arc::new(state)
    }
}

/// The index of the value that a stored change is for, and its operand, if the board still has such a value.
fn fit(layout: &BoardType, name: &str, change: Change, operand: &Value) -> Option<(usize, Value)> {
    let index = layout.position(name)?;
    Some((index, layout.operand(index, change)?.convert(operand.as_ref())?))
}

pub(super) fn save_memberships(view: View) -> Named<StoredMembership> {
    let stored = |(layout, membership): (&Arc<BoardType>, &Membership)| {
        let write =
            |(index, change, operand): (usize, _, &Value)| (layout.values[index].name.clone(), change, operand.clone());
        let (seat, writes) = (membership.seat, membership.writes().map(write).collect());
        let state = seat.is_none().then(|| StoredState::of(layout, &membership.state));
        (layout.declaration.name.clone(), StoredMembership { seat, state, writes })
    };
    view.program.boards.iter().zip(&view.head.side().boards).map(stored).collect()
}

pub(super) fn load_memberships(program: &Program, head: &mut Head, stored: &Named<StoredMembership>) {
    for (index, layout) in program.boards.iter().enumerate() {
        let Some((_, stored)) = stored.iter().find(|(name, _)| *name == layout.declaration.name) else { continue };
        let membership = &mut head.side_mut().boards[index];
        (membership.seat, membership.is_stale) = (stored.seat, stored.seat.is_some());
        stored.state.iter().for_each(|state| membership.state = state.load(layout));
        membership.clear_writes();
        for (name, change, operand) in &stored.writes {
            fit(layout, name, *change, operand)
                .inspect(|(index, operand)| membership.write(*index, *change, operand.as_ref()));
        }
    }
}

/// Lets an agent that was made from another go on reading the boards that that one was shown.
pub(super) fn keep_shown(from: View, program: &Program, head: &mut Head) {
    for (old, shown) in
        from.program.boards.iter().zip(&from.head.side().boards).filter(|(_, shown)| shown.seat.is_some())
    {
        let is_alike = |layout: &Arc<BoardType>| {
            (&layout.declaration.name, layout.signature) == (&old.declaration.name, old.signature)
        };
        if let Some(index) = program.boards.iter().position(is_alike) {
            let membership = &mut head.side_mut().boards[index];
            (membership.state, membership.is_stale) = (shown.state.clone(), shown.is_stale);
        }
    }
}

impl BoardSnapshot {
    /// The name of the board.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Its stored form, with a format number and a checksum.
    pub fn to_bytes(&self) -> Vec<u8> {
        envelope::seal(MAGIC, FORMAT, &self.0)
    }

    /// Reads what [`Self::to_bytes`] wrote, in this version or an earlier one.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, SnapshotError> {
        let contents = envelope::open(MAGIC, FORMAT, bytes, |_, body| postcard::from_bytes(body));
        contents
            .map(Self)
            .map_err(|error| if error == SnapshotError::NotASnapshot { SnapshotError::NotABoard } else { error })
    }
}

envelope::serde_as_bytes!(BoardSnapshot);

impl Board {
    /// Its whole state, to be [restored](Brain::restore_board) in any process. Take it together with those of its
    /// members, which then need not join it again.
    pub fn snapshot(&self) -> BoardSnapshot {
        let write = |Write { member, index, change, operand }: &Write| {
            (*member, (self.layout.values[*index].name.clone(), *change, operand.clone()))
        };
        BoardSnapshot(Contents {
            name: self.declaration().name.clone(),
            id: self.id,
            joined: self.joined,
            state: StoredState::of(&self.layout, &self.state),
            writes: self.writes.iter().map(write).collect(),
        })
    }

    /// Makes it as an edited brain declares it: hot reload. If that has no such board, it is left as it is.
    pub fn migrate(&mut self, brain: &Brain) -> Result<(), AccessError> {
        brain.restore_board(&self.snapshot()).map(|board| *self = board)
    }
}

impl Brain {
    /// The board in a snapshot. Its inputs, memory and claims are kept by name and type, so this brain may be an
    /// edited one; the same one goes on bit for bit.
    pub fn restore_board(&self, BoardSnapshot(stored): &BoardSnapshot) -> Result<Board, AccessError> {
        let mut board = self.spawn_board(&stored.name, stored.id)?;
        (board.joined, board.state) = (stored.joined.min(u64::MAX / 2), stored.state.load(&board.layout));
        let write = |(member, (name, change, operand)): &(u64, StoredWrite)| {
            fit(&board.layout, name, *change, operand).map(|(index, operand)| Write {
                member: *member,
                index,
                change: *change,
                operand,
            })
        };
        board.writes = stored.writes.iter().filter_map(write).collect();
        Ok(board)
    }
}
