//! One moment of something that the lab runs itself.

use std::collections::BTreeMap;

use arbitree::{Agent, Observer, Trace};
use arbitree_worlds::{Intervention, Match, Outcome};
use serde_json::Value;

use super::{Actor, Bench, Mark};
use crate::Refusal;

pub(crate) enum Game {
    Match(Box<dyn Match>),
    Bench(Box<Bench>),
}

/// Something that the user does between two ticks.
#[derive(Clone)]
pub(crate) enum Change {
    Intervene(Intervention),
    // The rest stand in for the world of a brain that has none.
    Inputs(Value),
    Post(String),
    Finish { id: u64, success: bool, returns: Value },
}

impl Change {
    /// The agent that it tampers with, and how. What the agent merely perceives is no tampering.
    pub(super) fn tampering(&self) -> Option<(usize, String)> {
        let Self::Intervene(intervention) = self else { return None };
        match intervention {
            Intervention::Swap { agent, .. } => Some((*agent, "its brain was changed".to_owned())),
            Intervention::SetMemory { agent, name, .. } => Some((*agent, format!("`{name}` was set by hand"))),
            Intervention::Force { agent, .. } => Some((*agent, "a node was forced or let go".to_owned())),
            Intervention::Switch { agent, .. } => Some((*agent, "its brain was switched".to_owned())),
            Intervention::Drive { agent, .. } => Some((*agent, "it was moved by hand".to_owned())),
            _ => None,
        }
    }
}

impl Game {
    pub(crate) fn as_match(&self) -> Option<&dyn Match> {
        match self {
            Self::Match(game) => Some(&**game),
            Self::Bench(_) => None,
        }
    }

    pub(super) fn fork(&self) -> Self {
        match self {
            Self::Match(game) => Self::Match(game.fork()),
            Self::Bench(bench) => Self::Bench(bench.clone()),
        }
    }

    pub(super) fn tick(&self) -> u64 {
        match self {
            Self::Match(game) => game.tick(),
            Self::Bench(bench) => bench.tick,
        }
    }

    pub(super) fn dt(&self) -> f64 {
        self.as_match().map_or(Bench::DT, Match::dt)
    }

    pub(super) fn outcome(&self) -> Option<&Outcome> {
        self.as_match()?.outcome()
    }

    pub(super) fn agent(&self, agent: usize) -> Option<&Agent> {
        match self {
            Self::Match(game) => game.agent(agent),
            Self::Bench(bench) => (agent == 0).then_some(&bench.agent),
        }
    }

    pub(super) fn cast(&self) -> Vec<Actor> {
        match self {
            Self::Match(game) => (0..game.agents()).filter_map(|agent| game.info(agent)).map(Actor::from).collect(),
            Self::Bench(bench) => vec![bench.actor()],
        }
    }

    pub(super) fn inputs(&mut self, agent: usize) -> Option<Value> {
        match self {
            Self::Match(game) => game.inputs(agent),
            Self::Bench(bench) => Some(bench.agent.inputs_json()),
        }
    }

    /// Runs one tick, filling the traces of the agents that have one.
    pub(super) fn step(&mut self, traces: &mut BTreeMap<usize, Trace>) {
        match self {
            Self::Match(game) => {
                let observers = traces.iter_mut().map(|(agent, trace)| (*agent, trace as &mut dyn Observer));
                game.step_observed(&mut observers.collect::<Vec<_>>());
            }
            Self::Bench(bench) => bench.step(traces.entry(0).or_default()),
        }
    }

    /// What happened in the last tick.
    pub(super) fn marks(&self) -> Vec<Mark> {
        match self {
            Self::Match(game) => game.marks().iter().map(Mark::from).collect(),
            Self::Bench(bench) => {
                bench.error.iter().map(|error| Mark::new(bench.tick, "failure", 0, error.clone())).collect()
            }
        }
    }

    pub(super) fn apply(&mut self, change: &Change) -> Result<(), Refusal> {
        match (self, change) {
            (Self::Bench(bench), _) => bench.apply(change),
            (Self::Match(game), Change::Intervene(what)) => game.apply(what.clone()).map_err(Refusal::new),
            (Self::Match(_), _) => Err(Refusal::new("in a match, the world gives the inputs")),
        }
    }
}
