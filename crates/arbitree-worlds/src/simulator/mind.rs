//! One agent of a match: its brain as it runs, and how it is joined to the world.

use std::sync::Arc;

use arbitree::{Agent, Brain, Event, NodeId, Observer, Status, TickError};

use super::Failure;
use crate::{Fault, Part, Wiring, World};

#[derive(Clone)]
pub(super) struct Mind<W: World> {
    pub agent: Agent,
    pub percept: W::Percept,
    /// The sensors whose inputs the brain reads.
    pub sensors: Arc<[usize]>,
    /// Whether it sensed in this tick, and so acts in it.
    pub awake: bool,
    pub on: bool,
    /// An order from outside for the next tick.
    pub driven: Option<W::Order>,
    pub forced: Vec<Forced>,
    pub part: Arc<Part>,
    pub failure: Option<Failure>,
    pub error: Option<Arc<TickError>>,
}

#[derive(Clone)]
pub(super) struct Forced {
    pub identity: String,
    pub status: Status,
    /// The node of that identity in the present brain.
    node: Option<NodeId>,
}

impl<W: World> Mind<W> {
    pub fn new(agent: Agent, sensors: Arc<[usize]>, part: Part) -> Self {
        Self {
            agent,
            percept: W::Percept::default(),
            sensors,
            awake: false,
            on: true,
            driven: None,
            forced: Vec::new(),
            part: Arc::new(part),
            failure: None,
            error: None,
        }
    }

    /// The order for this tick, given the percept.
    #[inline(always)]
    pub fn decide(&mut self, wiring: &Wiring<W>, observer: Option<&mut dyn Observer>) -> Result<W::Order, TickError> {
        if self.driven.is_some() || !self.on || self.failure.is_some() {
            return Ok(self.driven.take().unwrap_or_default());
        }
        wiring.fill(&self.sensors, &self.percept, &mut self.agent);
        let command = match observer {
            None if self.forced.is_empty() => self.agent.tick(&mut self.percept, W::DT)?,
            observer => {
                self.agent.tick_observed(&mut self.percept, W::DT, &mut Forcing { forced: &self.forced, observer })?
            }
        };
        Ok(wiring.order(&command))
    }

    pub fn force(&mut self, identity: &str, status: Option<Status>) -> Result<(), Fault> {
        let node = find(self.agent.brain(), identity);
        if status.is_some() && node.is_none() {
            return Err(Fault::new("node", format!("the brain has no node `{identity}`")));
        }
        self.forced.retain(|forced| forced.identity != identity);
        self.forced.extend(status.map(|status| Forced { identity: identity.to_owned(), status, node }));
        Ok(())
    }

    pub fn swap(&mut self, brain: &Brain, sensors: Arc<[usize]>) {
        self.agent.migrate(brain);
        self.sensors = sensors;
        for forced in &mut self.forced {
            forced.node = find(brain, &forced.identity);
        }
    }
}

fn find(brain: &Brain, identity: &str) -> Option<NodeId> {
    brain.find(identity).into_iter().find(|node| brain.identity(*node) == identity)
}

/// Forces nodes, and passes all else on to an observer, if there is one.
struct Forcing<'a, 'b> {
    forced: &'a [Forced],
    observer: Option<&'a mut (dyn Observer + 'b)>,
}

impl Observer for Forcing<'_, '_> {
    fn see(&mut self, event: Event) {
        if let Some(observer) = &mut self.observer {
            observer.see(event);
        }
    }

    fn force(&mut self, node: NodeId) -> Option<Status> {
        let own = self.forced.iter().find(|forced| forced.node == Some(node));
        own.map(|forced| forced.status).or_else(|| self.observer.as_mut()?.force(node))
    }

    fn wants_values(&self) -> bool {
        self.observer.as_ref().is_some_and(|observer| observer.wants_values())
    }
}
