//! A brain with no world, whose inputs are set by hand.

use std::collections::BTreeMap;

use arbitree::{Agent, Brain, Forcing, Status, Trace};
use arbitree_worlds::Intervention;

use super::{Actor, Change};
use crate::Refusal;

#[derive(Clone)]
pub(crate) struct Bench {
    pub(super) agent: Agent,
    pub(super) tick: u64,
    /// What ended the last tick. The agent starts afresh in the next.
    pub(super) error: Option<String>,
    forced: BTreeMap<String, Status>,
}

impl Bench {
    /// As in test files.
    pub(super) const DT: f64 = 0.1;

    pub(crate) fn new(brain: &Brain, seed: u64) -> Self {
        Self { agent: brain.spawn(seed), tick: 0, error: None, forced: BTreeMap::new() }
    }

    pub(super) fn step(&mut self, trace: &mut Trace) {
        let brain = self.agent.brain();
        let nodes = self.forced.iter().filter_map(|(node, status)| Some((super::node_with(brain, node)?, *status)));
        let nodes: BTreeMap<_, _> = nodes.collect();
        let mut observer = Forcing::new(|node| nodes.get(&node).copied(), trace);
        self.error = self.agent.tick_observed(&mut (), Self::DT, &mut observer).err().map(|error| error.to_string());
        self.tick += 1;
    }

    pub(super) fn apply(&mut self, change: &Change) -> Result<(), Refusal> {
        match change {
            Change::Inputs(inputs) => self.agent.set_inputs(inputs)?,
            Change::Post(event) => self.agent.post_named(event)?,
            Change::Finish { id, success, returns } => self.agent.finish(*id, *success, returns)?,
            Change::Intervene(Intervention::SetMemory { name, value, .. }) => self.agent.set_memory(name, value)?,
            Change::Intervene(Intervention::Swap { brain, .. }) => self.agent.migrate(brain),
            Change::Intervene(Intervention::Force { node, status, .. }) => {
                match status {
                    Some(status) => self.forced.insert(node.clone(), *status),
                    None => self.forced.remove(node),
                };
            }
            Change::Intervene(_) => return Err(Refusal::new("this brain has no world")),
        }
        Ok(())
    }

    pub(super) fn actor(&self) -> Actor {
        Actor { name: self.agent.brain().name().to_owned(), forced: self.forced.clone(), ..Actor::default() }
    }
}
