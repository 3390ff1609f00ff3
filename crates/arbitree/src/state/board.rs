//! A board as agents see it, and what each agent keeps of the boards that its brain declares.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::claims::{Holds, Want};
use crate::handle::Table;
use crate::value::DataType;
use crate::{BoardDeclaration, List, Value, ValueRef};

/// The layout of a board. Its values and claims are sorted by name, so all brains that declare it alike agree on it.
pub(crate) struct BoardType {
    pub declaration: BoardDeclaration,
    /// Its inputs and its memory.
    pub values: Table<BoardValue>,
    pub claims: Vec<ClaimType>,
    /// A hash of all but its first values.
    pub signature: u64,
    /// What it starts as.
    pub first: Arc<BoardState>,
}

pub(crate) struct BoardValue {
    pub name: String,
    pub data_type: DataType,
    pub is_input: bool,
    /// See [`ListInput`](crate::ListInput).
    pub layout: u64,
    /// How many items it holds, if it is a list in memory.
    pub max: usize,
}

#[derive(Clone)]
pub(crate) struct ClaimType {
    pub name: String,
    pub limit: usize,
    pub key: Option<DataType>,
}

/// A board as it stood when a round began. Members share it and never change it.
#[derive(Clone, Default)]
pub(crate) struct BoardState {
    /// Each is shared on its own, so that changing one does not copy the others.
    pub values: Vec<Arc<Value>>,
    pub holds: Arc<Holds>,
    /// How many rounds have ended.
    pub round: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Change {
    Set,
    Add,
    /// Takes out the first item that equals the value.
    Remove,
}

impl BoardType {
    pub fn position(&self, name: &str) -> Option<usize> {
        self.values.iter().position(|value| value.name == name)
    }

    /// The type of the value in a change to one of its values.
    pub fn operand(&self, index: usize, change: Change) -> Option<&DataType> {
        let data_type = &self.values[index].data_type;
        match change {
            Change::Set => Some(data_type),
            Change::Add if *data_type == DataType::NUMBER => Some(data_type),
            Change::Add | Change::Remove => data_type.item(),
        }
    }

    pub fn apply(&self, state: &mut BoardState, index: usize, change: Change, operand: ValueRef) {
        let value = Arc::make_mut(&mut state.values[index]);
        match (change, &mut *value) {
            (Change::Set, _) => value.assign(operand),
            (Change::Add, Value::Number(number)) => {
                *number = Some(*number + operand.number()).filter(|sum| sum.is_finite()).unwrap_or(*number);
            }
            (Change::Add, _) => drop(value.list_mut().push(operand)),
            (Change::Remove, _) => {
                let first = value.parts().iter().position(|item| item.as_ref() == operand);
                value.list_mut().retain(|position, _| Some(position) != first);
            }
        }
        if let Value::List(list) = value {
            list.keep_last(self.values[index].max);
        }
    }

    /// Releases and grants claims, once the round's writes have landed.
    pub fn end_round(&self, state: &mut BoardState, wants: &mut Vec<Want>) {
        if !self.claims.is_empty() {
            Arc::make_mut(&mut state.holds).settle(wants, |claim| self.claims[claim].limit);
        }
        state.round += 1;
    }
}

/// Which board an agent has joined, and as which member.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Seat {
    pub board: u64,
    pub member: u64,
}

/// One agent's changes to one value of a board in this round.
#[derive(Clone, Default)]
struct Pending {
    changes: Vec<Change>,
    /// The operands of `Set`, and those of the others. Each list has one type, so its memory is used again.
    operands: [List; 2],
}

/// One agent's part in one board.
#[derive(Clone)]
pub(crate) struct Membership {
    pub state: Arc<BoardState>,
    /// Without one, the board is the agent's own.
    pub seat: Option<Seat>,
    /// It has a seat, but has not been shown that board since it was restored or migrated.
    pub is_stale: bool,
    pending: Vec<Pending>,
    has_pending: bool,
}

impl Membership {
    pub fn new(layout: &BoardType) -> Self {
        let pending = vec![Pending::default(); layout.first.values.len()];
        Self { state: layout.first.clone(), seat: None, is_stale: false, pending, has_pending: false }
    }

    #[inline]
    pub fn member(&self) -> u64 {
        self.seat.map_or(0, |seat| seat.member)
    }

    /// Whether a `claim` would not fail at once.
    #[inline(always)]
    pub fn is_available(&self, claim: usize, key: ValueRef, limit: usize) -> bool {
        let mut holders = 0;
        self.state.holds.holders(claim, key).inspect(|_| holders += 1).any(|holder| holder == self.member())
            || holders < limit
    }

    /// Keeps a change until the round ends.
    pub fn write(&mut self, index: usize, change: Change, operand: ValueRef) {
        self.has_pending = true;
        self.pending[index].changes.push(change);
        self.pending[index].operands[usize::from(change != Change::Set)].push(operand);
    }

    /// The changes that wait, each with its value's index. Those of one value are in the order in which they were made.
    pub fn writes(&self) -> impl Iterator<Item = (usize, Change, &Value)> {
        let pending = if self.has_pending { &self.pending[..] } else { &[] };
        pending.iter().enumerate().flat_map(|(index, pending)| {
            let mut operands = pending.operands.each_ref().map(|operands| operands.iter());
            let operand =
                move |change: &Change| Some((index, *change, operands[usize::from(*change != Change::Set)].next()?));
            pending.changes.iter().filter_map(operand)
        })
    }

    /// What its changes take, and the board as it sees it.
    pub fn held_bytes(&self) -> u64 {
        let changes = self.pending.iter().flat_map(|pending| &pending.operands).map(List::held_bytes);
        changes.chain(self.state.values.iter().map(|value| value.held_bytes())).sum()
    }

    pub fn clear_writes(&mut self) {
        if std::mem::take(&mut self.has_pending) {
            for pending in &mut self.pending {
                pending.changes.clear();
                pending.operands.iter_mut().for_each(List::clear);
            }
        }
    }
}
