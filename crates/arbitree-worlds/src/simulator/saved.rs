//! A whole match as bytes, which another process can continue.

use arbitree::{Diagnostics, Snapshot};
use serde::{Deserialize, Serialize};

use super::boards::{Boards, SavedBoard};
use super::simulation::Simulation;
use super::{Failure, History, Intervention, Match, Outcome, Script};
use crate::stored::{self, Envelope};
use crate::{Digest, Fault, Mark, Marks, World, Worlds};

const ENVELOPE: Envelope = Envelope { what: "saved match", format: 1, help: "make one with `Match::save`" };
const WRONG_COUNT: &str = "it holds the wrong number of agents";

/// The [`Header`] as packed JSON, the world, and a snapshot of each agent.
type Body = (Vec<u8>, Vec<u8>, Vec<Vec<u8>>);

/// It is JSON so that the public types in it can gain fields.
#[derive(Serialize, Deserialize)]
struct Header {
    script: Script,
    tick: u64,
    hash: u64,
    marks: Vec<Mark>,
    outcome: Option<Outcome>,
    minds: Vec<SavedMind>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    boards: Vec<SavedBoard>,
}

#[derive(Serialize, Deserialize)]
struct SavedMind {
    on: bool,
    failure: Option<Failure>,
}

pub(crate) struct Saved {
    header: Header,
    world: Vec<u8>,
    snapshots: Vec<Vec<u8>>,
}

pub(super) fn save<W: World>(game: &Simulation<W>) -> Vec<u8> {
    let header = Header {
        script: Script::of(game),
        tick: game.marks.tick,
        hash: game.digest.0,
        marks: game.marks.list.clone(),
        outcome: game.outcome.clone(),
        minds: game.minds.iter().map(|mind| SavedMind { on: mind.on, failure: mind.failure.clone() }).collect(),
        boards: game.boards.save(),
    };
    let snapshots = game.minds.iter().map(|mind| mind.agent.snapshot().to_bytes()).collect();
    let body: Body = (stored::pack_json(&header), stored::encode(&game.world), snapshots);
    ENVELOPE.seal(&body)
}

pub(crate) fn restore(worlds: &Worlds, bytes: &[u8]) -> Result<Box<dyn Match>, Diagnostics> {
    let name = ENVELOPE.what;
    let body = ENVELOPE.open(name, bytes)?;
    let damaged = |cause: String| ENVELOPE.damaged(name, cause);
    // The snapshots are counted before they are read, since each takes memory even if it is empty.
    let (header, _, count): (&[u8], &[u8], usize) = stored::decode(body).map_err(damaged)?;
    let header: Header = stored::unpack_json(header).map_err(damaged)?;
    if count != header.minds.len() {
        return Err(damaged(WRONG_COUNT.to_owned()));
    }
    let (_, world, snapshots): Body = stored::decode(body).map_err(damaged)?;
    let (lineup, history) = header.script.load(name, worlds)?;
    let saved = Saved { header, world, snapshots };
    lineup.scene.stage().resume(&lineup, history, saved).map_err(|fault| ENVELOPE.damaged(name, fault))
}

impl<W: World> Simulation<W> {
    /// Takes a match at its start to a saved state.
    pub(super) fn resumed(mut self, history: History, saved: Saved) -> Result<Self, Fault> {
        let Saved { header, world, snapshots } = saved;
        // The history gives who has which brain, which nodes are forced, and who is about to be driven.
        for (tick, intervention) in history.iter().collect::<Vec<_>>().into_iter().rev() {
            match intervention {
                Intervention::Spawn { part, brain } => {
                    self.add_mind(brain, self.sensors_for(brain)?, self.lineup.resolve(part.clone()))
                }
                Intervention::Swap { .. } | Intervention::Force { .. } => self.intervene(intervention)?,
                Intervention::Drive { .. } if tick == header.tick => self.intervene(intervention)?,
                _ => {}
            }
        }
        if header.minds.len() != self.minds.len() {
            return Err(Fault::new("", WRONG_COUNT));
        }
        for ((mind, saved), snapshot) in self.minds.iter_mut().zip(header.minds).zip(snapshots) {
            let agent = Snapshot::from_bytes(&snapshot).and_then(|snapshot| mind.agent.brain().restore(&snapshot));
            mind.agent = agent.map_err(|error| Fault::new("", error))?;
            (mind.on, mind.failure) = (saved.on, saved.failure);
        }
        self.boards = Boards::restore(header.boards, &mut self.minds)?;
        self.world = stored::decode(&world).map_err(|error| Fault::new("", error))?;
        self.world.restored(self.minds.len())?;
        self.marks = Marks { tick: header.tick, list: header.marks };
        (self.digest, self.outcome, self.history) = (Digest(header.hash), header.outcome, history);
        Ok(self)
    }
}
