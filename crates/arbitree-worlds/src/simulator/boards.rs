//! The boards that the agents of a team share. A tick of the match is a round of each.

use arbitree::{AccessError, Board, BoardSnapshot, Member, Members};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::mind::Mind;
use crate::{Fault, World};

/// A board that the brains of a team declare alike. An agent without a team has its boards to itself.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TeamBoard {
    /// The team's name.
    pub team: String,
    /// The agents that share it. Each one's number as a member is its number in the match.
    pub members: Vec<usize>,
    /// The board as the next tick will read it.
    pub board: Board,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedBoard {
    team: String,
    members: Vec<usize>,
    snapshot: BoardSnapshot,
}

/// Each board is only ever shown its own members, so all can have one id, and a member keeps its claims when it moves
/// to an edited copy.
#[derive(Clone, Default)]
pub(super) struct Boards(pub Vec<TeamBoard>);

impl TeamBoard {
    fn name(&self) -> &str {
        &self.board.declaration().name
    }

    fn show<W: World>(&self, minds: &mut [Mind<W>]) {
        self.board.begin_round(&mut among(minds, &self.members, |_| true));
    }
}

fn among<W: World>(minds: &mut [Mind<W>], members: &[usize], counts: fn(&Mind<W>) -> bool) -> impl Members {
    move |visit: &mut dyn FnMut(&mut Member)| {
        for &member in members {
            if counts(&minds[member]) {
                visit(&mut minds[member].agent.as_member());
            }
        }
    }
}

impl Boards {
    /// Joins an agent that is new, or has a new brain, to its team's boards.
    pub fn join<W: World>(&mut self, agent: usize, mind: &mut Mind<W>) {
        let brain = mind.agent.brain().clone();
        let Some(team) = mind.part.team.as_ref().filter(|team| !team.is_empty()) else { return };
        let mut former = Vec::new();
        for shared in self.0.iter_mut().filter(|shared| shared.team == *team) {
            if let Ok(place) = shared.members.binary_search(&agent) {
                shared.members.remove(place);
                former.push(shared.board.snapshot());
            }
        }
        for name in brain.boards().iter().map(|board| &board.name) {
            let mut join = |shared: &mut TeamBoard| {
                let joined = shared.board.join_as(&mut mind.agent, agent as u64).is_ok();
                if joined {
                    shared.members.insert(shared.members.partition_point(|member| *member < agent), agent);
                }
                joined
            };
            if !self.0.iter_mut().filter(|shared| shared.team == *team && shared.name() == name).any(&mut join) {
                let board = match former.iter().find(|former| former.name() == name) {
                    Some(former) => brain.restore_board(former),
                    None => brain.spawn_board(name, 0),
                };
                let board = board.expect("the brain declares it");
                let mut shared = TeamBoard { team: team.clone(), members: Vec::new(), board };
                join(&mut shared);
                self.0.push(shared);
            }
        }
        self.0.retain(|shared| !shared.members.is_empty());
    }

    /// An agent that is out of the game is left out, and so loses its claims.
    pub fn end_round<W: World>(&mut self, minds: &mut [Mind<W>]) {
        for shared in &mut self.0 {
            shared.board.end_round(&mut among(minds, &shared.members, |mind| mind.awake));
            shared.board.begin_round(&mut among(minds, &shared.members, |mind| !mind.awake));
        }
    }

    /// Writes a memory of an agent, or one of a board by its dotted name.
    pub fn set_memory<W: World>(
        &mut self,
        minds: &mut [Mind<W>],
        agent: usize,
        name: &str,
        value: &Value,
    ) -> Result<(), AccessError> {
        for shared in self.0.iter_mut().filter(|shared| shared.members.contains(&agent)) {
            let own = name.strip_prefix(shared.name()).and_then(|rest| rest.strip_prefix('.'));
            let declared = &shared.board.declaration().memory;
            if let Some(own) = own.filter(|own| declared.iter().any(|memory| memory.name == *own)) {
                shared.board.set_memory(own, value)?;
                shared.show(minds);
                return Ok(());
            }
        }
        minds[agent].agent.set_memory(name, value)
    }

    pub fn save(&self) -> Vec<SavedBoard> {
        let save = |TeamBoard { team, members, board }: &TeamBoard| SavedBoard {
            team: team.clone(),
            members: members.clone(),
            snapshot: board.snapshot(),
        };
        self.0.iter().map(save).collect()
    }

    /// The agents must have been restored already.
    pub fn restore<W: World>(saved: Vec<SavedBoard>, minds: &mut [Mind<W>]) -> Result<Self, Fault> {
        let restore = |SavedBoard { team, members, snapshot }| {
            let are_agents =
                members.is_sorted_by(|a, b| a < b) && members.last().is_some_and(|last| *last < minds.len());
            if !are_agents {
                return Err(Fault::new("", "the members of a board are not agents of the match"));
            }
            let board = minds[members[0]].agent.brain().restore_board(&snapshot);
            let shared = TeamBoard { team, members, board: board.map_err(|error| Fault::new("", error))? };
            shared.show(minds);
            Ok(shared)
        };
        saved.into_iter().map(restore).collect::<Result<_, _>>().map(Self)
    }
}
