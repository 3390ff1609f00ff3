//! Which agents are members of which boards, and the rounds in which they step.

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashMap};

use arbitree::{Agent, Board, Member};
use foldhash::fast::RandomState;
use indexmap::IndexMap;
use serde_json::{Value, json};

use crate::agents::{Agents, Remote};
use crate::boards::Boards;
use crate::wire::Refusal;

/// The numbers of the boards whose round a request will end.
pub(crate) type Round = BTreeSet<u64>;

/// For each board's number, its members' numbers and their places in `Agents::table`, in the order of joining.
///
/// It spares a round a search through all agents. It is worked out when it is next needed.
#[derive(Default)]
pub(crate) struct Rosters(OnceCell<HashMap<u64, Vec<(u64, usize)>>>);

impl Rosters {
    /// Call it whenever an agent comes, goes, joins or leaves.
    pub fn forget(&mut self) {
        self.0.take();
    }

    fn of(&self, board: &Board, table: &IndexMap<String, Remote, RandomState>) -> &[(u64, usize)] {
        let rosters = self.0.get_or_init(|| {
            let mut rosters = HashMap::<_, Vec<_>>::new();
            for (place, remote) in table.values().enumerate() {
                for (board, member) in memberships(&remote.agent) {
                    rosters.entry(board).or_default().push((member, place));
                }
            }
            rosters.values_mut().for_each(|roster| roster.sort_unstable());
            rosters
        });
        rosters.get(&board.id()).map_or(&[], Vec::as_slice)
    }
}

fn memberships(agent: &Agent) -> impl Iterator<Item = (u64, u64)> {
    agent.brain().boards().iter().filter_map(|declared| agent.membership(&declared.name))
}

pub(crate) fn joined_boards(agent: &Agent) -> impl Iterator<Item = u64> {
    memberships(agent).map(|(board, _)| board)
}

impl Boards {
    /// Lets an agent read its boards as they are now.
    pub fn show(&self, agent: &mut Agent) {
        for number in joined_boards(agent).collect::<Vec<_>>() {
            self.0.get(&number).inspect(|remote| remote.board.begin_round(agent));
        }
    }

    pub fn leave_all(&mut self, agent: &mut Agent) {
        for number in joined_boards(agent).collect::<Vec<_>>() {
            self.0.entry(number).and_modify(|remote| remote.board.leave(agent));
        }
    }

    /// Joins new agents to copies of the boards, to be committed once nothing else can be refused.
    pub fn copies_joined_by(&self, ids: &[String], agents: &mut [Remote]) -> Result<Vec<Board>, Refusal> {
        let mut copies = Vec::<Board>::new();
        for (index, id) in ids.iter().enumerate() {
            let field = format!("boards[{index}]");
            let mut board = self.get(id).map_err(|refusal| refusal.about(&field))?.board.clone();
            let name = &board.declaration().name;
            if copies.iter().any(|other| other.declaration().name == *name) {
                return Err(Refusal::invalid(field, format!("an agent can join only one board `{name}`")));
            }
            for remote in &mut *agents {
                board.join(&mut remote.agent).map_err(|error| Refusal::invalid(&field, error))?;
            }
            copies.push(board);
        }
        Ok(copies)
    }

    /// For each board that an agent's brain declares: the one that it has joined, or else all of its own.
    pub fn describe_those_of(&self, agent: &Agent) -> Value {
        let mut boards = agent.boards_json();
        for (name, board) in boards.as_object_mut().into_iter().flatten() {
            if let Some((number, member)) = agent.membership(name) {
                *board = json!({ "id": self.0.get(&number).map(|remote| &remote.id), "member": member });
            } else if let Some(own) = board.as_object_mut() {
                own.shift_remove("member");
            }
        }
        boards
    }
}

impl Agents {
    pub fn join(&mut self, board: &str, agent: &str) -> Result<(), Refusal> {
        let (board, agent) = self.board_and_agent(board, agent)?;
        board.join(agent).map(drop).map_err(|error| Refusal::invalid("agent", error))
    }

    pub fn leave(&mut self, board: &str, agent: &str) -> Result<(), Refusal> {
        self.board_and_agent(board, agent).map(|(board, agent)| board.leave(agent))
    }

    /// Each member's number and id, in the order of joining.
    pub fn members(&self, board: &Board) -> impl Iterator<Item = (u64, &str)> {
        let roster = self.rosters.of(board, &self.table).iter();
        roster.filter_map(|&(member, place)| Some((member, self.table.get_index(place)?.0.as_str())))
    }

    /// Gives each member a board of its own again. Forget the rosters afterwards.
    pub fn dismiss_members(&mut self, board: &mut Board) {
        for &(_, place) in self.rosters.of(board, &self.table) {
            board.leave(&mut self.table[place].agent);
        }
    }

    /// Members that took no step are part of it too, or they would lose their claims.
    pub fn end_round(&mut self, round: Round) {
        for number in round {
            let Some(remote) = self.boards.0.get_mut(&number) else { continue };
            let roster = self.rosters.of(&remote.board, &self.table);
            remote.board.end_round(&mut |visit: &mut dyn FnMut(&mut Member)| {
                roster.iter().for_each(|&(_, place)| visit(&mut self.table[place].agent.as_member()));
            });
            // The board has given a new number to each copy of a member.
            if roster.windows(2).any(|pair| pair[0].0 == pair[1].0) {
                self.rosters.forget();
            }
        }
    }

    fn board_and_agent(&mut self, board: &str, agent: &str) -> Result<(&mut Board, &mut Agent), Refusal> {
        let number = self.boards.get(board)?.board.id();
        let place = self.find(agent).map_err(|refusal| refusal.about("agent"))?;
        self.rosters.forget();
        Ok((&mut self.boards.0[&number].board, &mut self.table[place].agent))
    }
}
