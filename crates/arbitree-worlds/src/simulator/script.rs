//! All that decides the course of a match, as text: its scene, brains, seed and interventions.

use arbitree::{Brain, Diagnostic, Diagnostics, Document, Source};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::{History, Intervention, Lineup, Match, Seat};
use crate::Worlds;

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
    interventions: Vec<(u64, Intervention<usize>)>,
}

impl Script {
    pub fn of(game: &dyn Match) -> Self {
        let lineup = game.lineup();
        let mut brains: IndexMap<String, Document> = IndexMap::new();
        let mut index = |brain: &Brain| {
            let text = serde_json::to_string(brain.document()).unwrap_or_default();
            brains.insert_full(text, brain.document().clone()).0
        };
        let seats = lineup.seats.iter().map(|seat| (index(&seat.brain), seat.team.clone())).collect();
        let extras = lineup.extras.iter().map(&mut index).collect();
        let mut interventions: Vec<_> = (game.history().iter())
            .filter_map(|(tick, intervention)| {
                Some((tick, intervention.clone().map_brain(|brain| Some(index(&brain)))?))
            })
            .collect();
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

    fn assemble(&self, scene: crate::Scene, brains: &[Brain]) -> Option<(Lineup, History)> {
        let brain = |index: usize| brains.get(index).cloned();
        let seats = self.seats.iter().map(|(index, team)| Some(Seat { brain: brain(*index)?, team: team.clone() }));
        let seats = seats.collect::<Option<_>>()?;
        let extras = self.extras.iter().copied().map(brain).collect::<Option<_>>()?;
        let mut history = History::default();
        for (tick, intervention) in &self.interventions {
            history.push(*tick, intervention.clone().map_brain(brain)?);
        }
        Some((Lineup { scene, seed: self.seed, time_limit: self.time_limit, seats, extras }, history))
    }
}
