//! All that decides the course of a match, as text: its scene, brains, seed and interventions.

use arbitree::{Brain, Budget, Diagnostic, Diagnostics, Document, Source, Status};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{History, Intervention, Lineup, Match, Seat};
use crate::{Part, Scene, Worlds};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Script {
    pub world: String,
    rules_version: u32,
    scene: Source,
    pub seed: u64,
    time_limit: f64,
    /// Each brain once. The fields below hold indices into it.
    brains: Vec<Document>,
    seats: Vec<(usize, Option<String>)>,
    extras: Vec<usize>,
    interventions: Vec<(u64, Cue)>,
    #[serde(default)]
    knows_no_team: bool,
    #[serde(default)]
    budget: Option<Budget>,
}

/// An [`Intervention`] as it is stored, with an index for its brain.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Cue {
    Controls { agent: usize, controls: Value },
    Drive { agent: usize, motors: Value },
    Switch { agent: usize, on: bool },
    SetMemory { agent: usize, name: String, value: Value },
    Force { agent: usize, node: String, status: Option<Status> },
    Swap { agent: usize, brain: usize },
    Spawn { part: Part, brain: usize },
    Edit { edit: Value },
}

impl Cue {
    fn of(intervention: Intervention, mut index: impl FnMut(&Brain) -> usize) -> Self {
        match intervention {
            Intervention::Controls { agent, controls } => Self::Controls { agent, controls },
            Intervention::Drive { agent, motors } => Self::Drive { agent, motors },
            Intervention::Switch { agent, on } => Self::Switch { agent, on },
            Intervention::SetMemory { agent, name, value } => Self::SetMemory { agent, name, value },
            Intervention::Force { agent, node, status } => Self::Force { agent, node, status },
            Intervention::Swap { agent, brain } => Self::Swap { agent, brain: index(&brain) },
            Intervention::Spawn { part, brain } => Self::Spawn { part, brain: index(&brain) },
            Intervention::Edit { edit } => Self::Edit { edit },
        }
    }

    fn intervention(self, brains: &[Brain]) -> Option<Intervention> {
        Some(match self {
            Self::Controls { agent, controls } => Intervention::Controls { agent, controls },
            Self::Drive { agent, motors } => Intervention::Drive { agent, motors },
            Self::Switch { agent, on } => Intervention::Switch { agent, on },
            Self::SetMemory { agent, name, value } => Intervention::SetMemory { agent, name, value },
            Self::Force { agent, node, status } => Intervention::Force { agent, node, status },
            Self::Swap { agent, brain } => Intervention::Swap { agent, brain: brains.get(brain)?.clone() },
            Self::Spawn { part, brain } => Intervention::Spawn { part, brain: brains.get(brain)?.clone() },
            Self::Edit { edit } => Intervention::Edit { edit },
        })
    }
}

impl Script {
    pub fn of(game: &dyn Match) -> Self {
        let lineup = game.lineup();
        let mut brains: IndexMap<String, Document> = IndexMap::new();
        let mut index = |brain: &Brain| {
            let text = serde_json::to_string(brain.document()).expect("a document is text");
            brains.insert_full(text, brain.document().clone()).0
        };
        let seats = lineup.seats.iter().map(|seat| (index(&seat.brain), seat.team.clone())).collect();
        let extras = lineup.extras.iter().map(&mut index).collect();
        let cues = game.history().iter().map(|(tick, intervention)| (tick, Cue::of(intervention.clone(), &mut index)));
        let mut interventions: Vec<_> = cues.collect();
        interventions.reverse();
        Self {
            world: lineup.scene.world().to_owned(),
            rules_version: game.rules_version(),
            scene: lineup.scene.source().clone(),
            seed: lineup.seed,
            time_limit: lineup.time_limit,
            brains: brains.into_values().collect(),
            seats,
            extras,
            interventions,
            knows_no_team: lineup.knows_no_team,
            budget: lineup.budget,
        }
    }

    /// Compiles it again. `file` is the name of what held it, for errors.
    pub fn load(&self, file: &str, worlds: &Worlds) -> Result<(Lineup, History), Diagnostics> {
        let refuse = |message: String| Diagnostics::from(Diagnostic::about(file, message));
        let (world, played) = (&self.world, self.rules_version);
        match worlds.rules_version(world) {
            Some(version) if version == played => {}
            Some(version) => {
                return Err(refuse(format!(
                    "it was played under version {played} of the {world} rules, and this is version {version}"
                )));
            }
            None => {
                return Err(refuse(format!("it was played in the {world} world, which this program does not have")));
            }
        }
        let scene = worlds.scene_from(self.scene.clone())?;
        let brains = self.brains.iter().map(|document| worlds.compile_for(world, document));
        self.assemble(scene, &brains.collect::<Result<Vec<_>, _>>()?)
            .ok_or_else(|| refuse("it is damaged: a brain is missing".to_owned()))
    }

    fn assemble(&self, scene: Scene, brains: &[Brain]) -> Option<(Lineup, History)> {
        let brain = |index: usize| brains.get(index).cloned();
        let seats = self.seats.iter().map(|(index, team)| Some(Seat { brain: brain(*index)?, team: team.clone() }));
        let seats = seats.collect::<Option<_>>()?;
        let extras = self.extras.iter().copied().map(brain).collect::<Option<_>>()?;
        let mut history = History::default();
        for (tick, cue) in &self.interventions {
            history.push(*tick, cue.clone().intervention(brains)?);
        }
        Some((
            Lineup {
                scene,
                seed: self.seed,
                time_limit: self.time_limit,
                seats,
                budget: self.budget,
                extras,
                knows_no_team: self.knows_no_team,
            },
            history,
        ))
    }
}
