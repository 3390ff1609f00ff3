//! Who plays where: all that a match is started from.

use std::sync::Arc;

use arbitree::{Brain, Diagnostics};

use super::saved::Saved;
use super::simulation::Simulation;
use super::{History, Match};
use crate::scene::{check_agents, check_time_limit, locate};
use crate::{Fault, Part, Scene, Wiring, World};

/// A scene with a brain in every seat. Make one with [`Worlds::lineup`](crate::Worlds::lineup); it is cheap to
/// change its seed or its seats and start it again.
#[derive(Clone)]
pub struct Lineup {
    /// Where they play. Another scene must have the same extras.
    pub scene: Scene,
    /// Decides the start, and all chance in the world and in the brains.
    pub seed: u64,
    /// In seconds of game time.
    pub time_limit: f64,
    /// The contestants. Each takes its position, colour and role from the scene's seat of the same number, if any.
    pub seats: Vec<Seat>,
    /// A brain for each group of the scene's extras.
    pub(crate) extras: Vec<Brain>,
}

/// One contestant.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Seat {
    /// Compiled for the scene's world.
    pub brain: Brain,
    /// With none, it is on its own.
    pub team: Option<String>,
}

impl Seat {
    /// A seat with no team.
    pub fn new(brain: Brain) -> Self {
        Self { brain, team: None }
    }
}

impl Lineup {
    /// A match at its start.
    pub fn start(&self) -> Result<Box<dyn Match>, Diagnostics> {
        self.scene.stage().start(self).map_err(|fault| locate(self.scene.source(), &fault).into())
    }

    /// The part and the brain of each agent.
    pub(super) fn cast(&self) -> Result<(Vec<Part>, Vec<&Brain>), Fault> {
        check_time_limit(self.time_limit)?;
        if self.extras.len() != self.scene.extras().len() {
            return Err(Fault::new("extras", "the lineup was made for a scene with other extras"));
        }
        let seats = self.seats.iter().enumerate().map(|(index, seat)| {
            let part = self.scene.seats().get(index).cloned().unwrap_or_default();
            (Part { team: seat.team.clone(), ..part }, &seat.brain)
        });
        let extras = self.scene.extras().iter().zip(&self.extras).flat_map(|(part, brain)| {
            std::iter::repeat_n((Part { count: None, ..part.clone() }, brain), part.count.unwrap_or(1))
        });
        let (parts, brains): (Vec<_>, Vec<_>) = seats.chain(extras).unzip();
        check_agents(parts.len())?;
        Ok((parts, brains))
    }
}

/// A scene's own keys and its world, with the type erased.
pub(crate) trait Stage: Send + Sync {
    fn time_limit(&self) -> f64;
    fn start(&self, lineup: &Lineup) -> Result<Box<dyn Match>, Fault>;
    fn resume(&self, lineup: &Lineup, history: History, saved: Saved) -> Result<Box<dyn Match>, Fault>;
}

pub(crate) struct WorldStage<W: World> {
    pub wiring: Arc<Wiring<W>>,
    pub setup: W::Setup,
    pub fills_every_input: bool,
}

impl<W: World> Stage for WorldStage<W> {
    fn time_limit(&self) -> f64 {
        W::TIME_LIMIT
    }

    fn start(&self, lineup: &Lineup) -> Result<Box<dyn Match>, Fault> {
        Ok(Box::new(Simulation::new(self, lineup)?))
    }

    fn resume(&self, lineup: &Lineup, history: History, saved: Saved) -> Result<Box<dyn Match>, Fault> {
        Ok(Box::new(Simulation::new(self, lineup)?.resumed(history, saved)?))
    }
}
