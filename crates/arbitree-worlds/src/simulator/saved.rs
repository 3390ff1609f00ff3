//! A whole match as bytes, which another process can continue.

use arbitree::{Diagnostic, Diagnostics, Snapshot};
use serde::{Deserialize, Serialize};

use super::simulation::Simulation;
use super::{Failure, History, Intervention, Match, Outcome, Script};
use crate::stored::{self, Envelope};
use crate::{Digest, Fault, Mark, Marks, World, Worlds};

const ENVELOPE: Envelope = Envelope { what: "saved match", format: 1 };

#[derive(Serialize, Deserialize)]
pub(crate) struct Saved {
    /// A [`Script`], as packed JSON.
    script: Vec<u8>,
    tick: u64,
    digest: Digest,
    marks: Vec<Mark>,
    outcome: Option<Outcome>,
    world: Vec<u8>,
    minds: Vec<SavedMind>,
}

#[derive(Serialize, Deserialize)]
struct SavedMind {
    snapshot: Vec<u8>,
    on: bool,
    failure: Option<Failure>,
}

pub(super) fn save<W: World>(game: &Simulation<W>) -> Vec<u8> {
    let minds = game.minds.iter().map(|mind| SavedMind {
        snapshot: mind.agent.snapshot().to_bytes(),
        on: mind.on,
        failure: mind.failure.clone(),
    });
    ENVELOPE.seal(&Saved {
        script: stored::pack_json(&Script::of(game)),
        tick: game.marks.tick,
        digest: game.digest,
        marks: game.marks.list.clone(),
        outcome: game.outcome.clone(),
        world: stored::encode(&game.world),
        minds: minds.collect(),
    })
}

pub(crate) fn restore(worlds: &Worlds, bytes: &[u8]) -> Result<Box<dyn Match>, Diagnostics> {
    let refuse = |message: String| Diagnostics::from(Diagnostic::about(ENVELOPE.what, message));
    let saved: Saved = ENVELOPE.open(bytes).map_err(refuse)?;
    let script: Script = stored::unpack_json(&saved.script).map_err(|cause| refuse(ENVELOPE.damaged(cause)))?;
    let (lineup, history) = script.load(ENVELOPE.what, worlds)?;
    lineup.scene.stage().resume(&lineup, history, saved).map_err(|fault| refuse(ENVELOPE.damaged(fault)))
}

impl<W: World> Simulation<W> {
    /// Takes a match at its start to a saved state.
    pub(super) fn resumed(mut self, history: History, saved: Saved) -> Result<Self, Fault> {
        // The history gives who has which brain, which nodes are forced, and who is about to be driven.
        for (tick, intervention) in history.iter().collect::<Vec<_>>().into_iter().rev() {
            match intervention {
                Intervention::Spawn { part, brain } => self.add_mind(brain, self.sensors_for(brain)?, part.clone()),
                Intervention::Swap { .. } | Intervention::Force { .. } => self.intervene(intervention)?,
                Intervention::Drive { .. } if tick == saved.tick => self.intervene(intervention)?,
                _ => {}
            }
        }
        if saved.minds.len() != self.minds.len() {
            return Err(Fault::new("", "it holds the wrong number of agents"));
        }
        for (mind, saved) in self.minds.iter_mut().zip(saved.minds) {
            let agent =
                Snapshot::from_bytes(&saved.snapshot).and_then(|snapshot| mind.agent.brain().restore(&snapshot));
            mind.agent = agent.map_err(|error| Fault::new("", error))?;
            (mind.on, mind.failure) = (saved.on, saved.failure);
        }
        self.world = postcard::from_bytes(&saved.world).map_err(|error| Fault::new("", error))?;
        self.marks = Marks { tick: saved.tick, list: saved.marks };
        (self.digest, self.outcome, self.history) = (saved.digest, saved.outcome, history);
        Ok(self)
    }
}
