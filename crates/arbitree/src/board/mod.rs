//! Boards: the inputs, memory and claims that agents share.

mod inputs;
mod members;
pub(crate) mod private;
mod round;

use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;

use serde_json::{Value as Json, json};

pub use self::members::Members;
use crate::state::board::{BoardState, BoardType, Change, Membership};
use crate::state::claims::Want;
use crate::{AccessError, Agent, BoardDeclaration, Brain, Storage, Value, ValueRef};

/// What a squad or a village shares: one of the `boards` that brains declare.
///
/// Agents tick in rounds. All read the board as it stood when the round began, and their writes and claims land when
/// it ends. So the order in which they tick, and on how many threads, changes nothing, and a tick takes no lock.
///
/// ```
/// use arbitree::{Brain, Registry};
///
/// let text = r#"{ "format": 1,
///   "boards": { "squad": { "inputs": { "alarm": "bool" }, "claims": { "attack": { "limit": 2 } } } },
///   "motors": { "fire": "bool" },
///   "root": { "type": "claim", "what": "squad.attack", "if": "squad.alarm",
///             "child": { "type": "vote", "motors": { "fire": true } } } }"#;
/// let brain = Brain::parse(text, &Registry::new())?;
/// let mut guards: Vec<_> = (0..3).map(|seed| brain.spawn(seed)).collect();
/// let mut squad = brain.spawn_board("squad", 1)?;
/// let alarm = squad.input::<bool>("alarm")?;
/// for guard in &mut guards {
///     squad.join(guard)?;
/// }
/// for _frame in 0..2 {
///     squad.set(alarm, true);
///     squad.begin_round(&mut guards);
///     for guard in &mut guards {
///         guard.tick(&mut (), 0.1)?;
///     }
///     squad.end_round(&mut guards);
/// }
/// assert_eq!(guards.iter().filter(|guard| guard.command().named("fire").is_some()).count(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// A board is a plain value, as an agent is: clones of both go on exactly as the originals would. Save it with
/// [`Self::snapshot`] between rounds, and [`migrate`](Self::migrate) it whenever its members are migrated.
#[derive(Clone)]
pub struct Board {
    pub(crate) layout: Arc<BoardType>,
    pub(crate) id: u64,
    /// The number of the next member to join.
    pub(crate) joined: u64,
    pub(crate) state: Arc<BoardState>,
    /// The changes that will land when the round ends.
    pub(crate) writes: Vec<Write>,
    /// A former copy of each value, to be written over while members still read the present one.
    spare: Vec<Arc<Value>>,
    wants: Vec<Want>,
    /// The members' numbers that the end of a round has met so far.
    met: HashSet<u64>,
}

#[derive(Clone)]
pub(crate) struct Write {
    pub member: u64,
    pub index: usize,
    pub change: Change,
    pub operand: Value,
}

impl Brain {
    /// A new board of those that it declares. The `id` is the game's own: its members know it by that, also across
    /// a save, so give two boards of one name different ids.
    pub fn spawn_board(&self, name: &str, id: u64) -> Result<Board, AccessError> {
        let layout = self.0.boards[self.board_index(name)?].clone();
        let (state, spare) = (layout.first.clone(), layout.first.values.clone());
        Ok(Board { layout, id, joined: 0, state, writes: Vec::new(), spare, wants: Vec::new(), met: HashSet::new() })
    }

    pub(crate) fn board_index(&self, name: &str) -> Result<usize, AccessError> {
        let names = || self.boards().iter().map(|board| board.name.as_str());
        names().position(|own| own == name).ok_or_else(|| AccessError::unknown("board", name, names()))
    }
}

impl Board {
    /// Its name, inputs, memory and claims.
    pub fn declaration(&self) -> &BoardDeclaration {
        &self.layout.declaration
    }

    /// The id that the game gave it.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// An input or a memory, by its name without the board's.
    pub fn get(&self, name: &str) -> Option<ValueRef<'_>> {
        self.layout.position(name).map(|index| (*self.state.values[index]).as_ref())
    }

    /// Each place in a claim that is held: the claim, its key if it has keys, and the member.
    pub fn holders(&self) -> impl Iterator<Item = (&str, Option<ValueRef<'_>>, u64)> {
        holders(&self.layout, &self.state)
    }

    /// An object of its `inputs`, its `memory`, and its `claims` as a list of `{"claim", "key", "member"}`.
    pub fn to_json(&self) -> Json {
        to_json(&self.layout, &self.state)
    }
}

fn holders<'a>(
    layout: &'a BoardType,
    state: &'a BoardState,
) -> impl Iterator<Item = (&'a str, Option<ValueRef<'a>>, u64)> {
    state.holds.in_order().into_iter().map(|hold| {
        let claim = &layout.claims[hold.claim];
        (claim.name.as_str(), claim.key.as_ref().map(|_| hold.key.as_ref()), hold.member)
    })
}

fn to_json(layout: &BoardType, state: &BoardState) -> Json {
    let [inputs, memory] = [&layout.declaration.inputs, &layout.declaration.memory].map(|section| {
        let value = |name: &str| layout.position(name).map(|index| state.values[index].to_json());
        section.iter().map(|declared| (declared.name.as_str(), value(&declared.name))).collect::<Json>()
    });
    let claims =
        holders(layout, state).map(|(claim, key, member)| json!({ "claim": claim, "key": key, "member": member }));
    json!({ "inputs": inputs, "memory": memory, "claims": claims.collect::<Json>() })
}

impl<S: Storage> Agent<S> {
    /// The id of the board of this name that it has joined, and its number as a member there.
    pub fn membership(&self, board: &str) -> Option<(u64, u64)> {
        let seat = self.view().head.side().boards[self.brain().board_index(board).ok()?].seat?;
        Some((seat.board, seat.member))
    }

    /// Whether it can read each board that it has joined, without which a tick is refused. The error names the board.
    pub fn check_boards(&self) -> Result<(), AccessError> {
        let mut boards = self.brain().boards().iter().zip(&self.view().head.side().boards);
        boards.find(|(_, membership)| membership.is_stale).map_or(Ok(()), |(board, _)| {
            let message = "the agent cannot read this board: restore or migrate it too, and begin a round";
            Err(AccessError::new(&board.name, message))
        })
    }

    /// Each of its boards by name, as it sees them: what [`Board::to_json`] gives, and its own number as `member`.
    pub fn boards_json(&self) -> Json {
        let boards = self.brain().0.boards.iter().zip(&self.view().head.side().boards);
        let entry = |(layout, membership): (&Arc<BoardType>, &Membership)| {
            let mut board = to_json(layout, &membership.state);
            board["member"] = membership.member().into();
            (layout.declaration.name.clone(), board)
        };
        boards.map(entry).collect()
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Board").field("name", &self.declaration().name).field("id", &self.id).finish_non_exhaustive()
    }
}
