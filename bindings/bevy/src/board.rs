//! Boards as components, and the systems that begin and end their rounds.

use arbitree::{Agent, Brain, Member, ValueRef};
use bevy_asset::{Assets, Handle};
use bevy_ecs::prelude::*;

use crate::errors::LastError;
use crate::{BrainAsset, Inputs, Mind, MindError};

/// What a squad or a village shares: one of the `boards` that a brain declares. Minds join it by its entity.
///
/// Each run of [`BrainSystems::Think`](crate::BrainSystems::Think) is a round. Removing it, or despawning the entity,
/// gives each member a board of its own again.
#[derive(Component, Clone, Debug)]
pub struct Board {
    /// The brain that declares it, whose edits it follows. Members may have any brain that declares it alike.
    pub brain: Handle<BrainAsset>,
    /// Its inputs, by their names without the board's. They are stored once for all members.
    pub inputs: Inputs,
    name: String,
    state: Option<arbitree::Board>,
    /// The fingerprint of the brain that it was last made for.
    made_for: Option<u64>,
    members: Vec<Entity>,
    error: LastError,
}

impl Board {
    /// The board of this name in a brain. Its members wait until the brain has loaded.
    pub fn new(brain: Handle<BrainAsset>, name: impl Into<String>) -> Self {
        let (inputs, members, error) = Default::default();
        Self { brain, inputs, name: name.into(), state: None, made_for: None, members, error }
    }

    /// Goes on with this state, such as one restored from a saved game.
    #[must_use]
    pub fn with_state(self, state: arbitree::Board) -> Self {
        Self { name: state.declaration().name.clone(), state: Some(state), made_for: None, ..self }
    }

    /// The engine's board, for claims and snapshots. There is none until the brain has loaded.
    pub fn state(&self) -> Option<&arbitree::Board> {
        self.state.as_ref()
    }

    /// The engine's board, to change its memory or fill a long list.
    pub fn state_mut(&mut self) -> Option<&mut arbitree::Board> {
        self.state.as_mut()
    }

    /// An input or a memory, as of the last round.
    pub fn get(&self, name: &str) -> Option<ValueRef<'_>> {
        self.state.as_ref()?.get(name)
    }

    /// Makes or migrates the state, and gives it the inputs.
    fn prepare(&mut self, entity: Entity, brain: &Brain) -> Result<(), String> {
        let state = match &mut self.state {
            Some(state) => state,
            None => {
                self.state.insert(brain.spawn_board(&self.name, entity.to_bits()).map_err(|error| error.to_string())?)
            }
        };
        let mut migrated = Ok(());
        if self.made_for != Some(brain.fingerprint()) {
            migrated = state.migrate(brain).map(|()| self.made_for = Some(brain.fingerprint()));
            self.inputs.deliver_again();
        }
        migrated.map_err(|error| error.to_string()).and(self.inputs.tell_board(state))
    }

    /// Lands what a departing member's clean-up wrote. A board that has just replaced another takes none of it.
    pub(crate) fn dismiss(&mut self, entity: Entity, agent: &mut Agent) {
        if let Some(state) = self.state.as_mut().filter(|_| self.members.contains(&entity)) {
            state.leave(agent);
        }
    }

    /// Forgets its members, and makes those leave for which `stays` is false.
    fn clear_members(&mut self, minds: &mut Query<(Entity, &mut Mind)>, stays: impl Fn(&Mind) -> bool) {
        let Some(state) = &mut self.state else { return };
        for member in self.members.drain(..) {
            if let Ok((_, mut mind)) = minds.get_mut(member)
                && !stays(&mind)
                && let Some(agent) = mind.agent_mut()
            {
                state.leave(agent);
            }
        }
    }
}

/// How far a mind has come in joining its boards.
#[derive(Clone, Default)]
pub(crate) struct Joining {
    /// One of them has yet to load.
    pub must_wait: bool,
    /// Why one of them turned it away.
    pub refusal: Option<String>,
}

pub(crate) fn begin_rounds(
    brains: Res<Assets<BrainAsset>>,
    mut boards: Query<(Entity, &mut Board)>,
    mut minds: Query<(Entity, &mut Mind)>,
    mut errors: MessageWriter<MindError>,
) {
    for (entity, mut board) in &mut boards {
        board.clear_members(&mut minds, |mind| mind.boards.contains(&entity));
        if let Some(BrainAsset(brain)) = brains.get(&board.brain) {
            let error = board.prepare(entity, brain).err();
            board.error.note(error);
            board.error.send("board", entity, &mut errors);
        }
    }
    for (entity, mut mind) in &mut minds {
        let mind = mind.bypass_change_detection();
        // Even a mind whose tick is not due follows an edit now, or its board would not know it and drop its claims.
        if let Some(BrainAsset(brain)) = brains.get(&mind.brain).filter(|_| !mind.boards.is_empty()) {
            mind.follow(brain);
        }
        mind.joining = join(entity, mind, &mut boards);
    }
}

/// Joining again changes nothing, but shows the mind its board as it is now.
fn join(entity: Entity, mind: &mut Mind, boards: &mut Query<(Entity, &mut Board)>) -> Joining {
    let mut joining = Joining::default();
    for index in 0..mind.boards.len() {
        let name_of = |board: &Entity| boards.get(*board).ok().map(|(_, board)| &board.name);
        let Some(name) = name_of(&mind.boards[index]) else { continue };
        if mind.boards[..index].iter().any(|earlier| name_of(earlier) == Some(name)) {
            joining.refusal = Some(format!("a mind can join only one board `{name}`"));
            continue;
        }
        let Ok((_, board)) = boards.get_mut(mind.boards[index]) else { continue };
        let Board { state, members, .. } = board.into_inner();
        let (Some(state), Some(agent)) = (state, mind.agent_mut()) else {
            joining.must_wait = true;
            continue;
        };
        members.push(entity);
        if let Err(error) = state.join(agent) {
            // If it was a member before an edit, this keeps it from reading the board as it used to be.
            state.begin_round(agent);
            joining.refusal = Some(error.to_string());
        }
    }
    joining
}

pub(crate) fn end_rounds(mut boards: Query<&mut Board>, mut minds: Query<&mut Mind>) {
    for board in &mut boards {
        let Board { state: Some(state), members, .. } = board.into_inner() else { continue };
        state.end_round(&mut |visit: &mut dyn FnMut(&mut Member)| {
            for member in &*members {
                if let Ok(mut mind) = minds.get_mut(*member)
                    && let Some(agent) = mind.bypass_change_detection().agent_mut()
                {
                    visit(&mut agent.as_member());
                }
            }
        });
    }
}

pub(crate) fn disband(remove: On<Remove<Board>>, mut boards: Query<&mut Board>, mut minds: Query<(Entity, &mut Mind)>) {
    if let Ok(mut board) = boards.get_mut(remove.entity) {
        board.clear_members(&mut minds, |_| false);
    }
}
