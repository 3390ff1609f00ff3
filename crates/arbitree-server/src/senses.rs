//! Joins a step's `inputs` to a brain. A brain of a world gets them as that world's percept, which its leaves read.

use std::sync::Arc;

use arbitree::{Agent, Brain, Observer, TickError, Trace};
use arbitree_worlds::{AnyPercept, Remote, Worlds};
use serde_json::{Map, Value};

use crate::wire::Refusal;

/// How one brain is told things.
pub(crate) struct Senses(Option<WorldSenses>);

struct WorldSenses {
    remote: Arc<dyn Remote>,
    /// The percept's keys.
    keys: Vec<String>,
    /// The world's inputs, which it fills from the percept.
    inputs: Vec<String>,
}

/// The context of one agent's leaves: nothing, unless its brain names a world.
pub(crate) struct Percept(Option<Box<WorldPercept>>);

struct WorldPercept {
    remote: Arc<dyn Remote>,
    /// The last value given for each key.
    given: Value,
    parsed: AnyPercept,
}

impl Senses {
    pub fn new(worlds: &Worlds, brain: &Brain) -> Self {
        Self(brain.world().and_then(|world| {
            let remote = worlds.remote(world)?;
            let keys = remote.blank().to_json().as_object().into_iter().flat_map(Map::keys).cloned().collect();
            let inputs = worlds.registry().world(world)?.reference().inputs.into_iter().map(|input| input.name);
            Some(WorldSenses { remote, keys, inputs: inputs.collect() })
        }))
    }

    /// The seconds in a tick of the brain's world.
    pub fn dt(&self) -> Option<f64> {
        self.0.as_ref().map(|world| world.remote.dt())
    }

    pub fn is_percept_key(&self, key: &str) -> bool {
        self.0.as_ref().is_some_and(|world| world.keys.iter().any(|known| known == key))
    }

    pub fn blank(&self) -> Percept {
        Percept(self.0.as_ref().map(|WorldSenses { remote, .. }| {
            Box::new(WorldPercept { remote: Arc::clone(remote), given: Map::new().into(), parsed: remote.blank() })
        }))
    }

    /// Takes the keys of the world's percept out of `inputs`, which leaves the inputs that are the brain's own.
    pub fn take_percept(&self, inputs: &mut Value, last: &Percept) -> Result<Option<Percept>, Refusal> {
        let (Some(world), Some(last), Value::Object(fields)) = (&self.0, &last.0, inputs) else { return Ok(None) };
        let mut given: Map<_, _>;
        (given, *fields) = std::mem::take(fields).into_iter().partition(|(key, _)| self.is_percept_key(key));
        if let Some(key) = fields.keys().find(|key| world.fills(key)) {
            let message = format!("the world works this out from its percept: {}", world.keys.join(", "));
            return Err(Refusal::invalid(key, message));
        }
        for (key, value) in last.given.as_object().into_iter().flatten() {
            given.entry(key).or_insert_with(|| value.clone());
        }
        world.parse(given.into()).map(Some)
    }

    /// The percept that [`Percept::to_json`] wrote.
    pub fn restore(&self, given: &Value) -> Result<Percept, Refusal> {
        match &self.0 {
            Some(world) if given.as_object().is_some_and(|given| !given.is_empty()) => world.parse(given.clone()),
            _ => Ok(self.blank()),
        }
    }
}

impl WorldSenses {
    fn fills(&self, key: &str) -> bool {
        self.inputs.iter().any(|input| input == key || input.split('.').next() == Some(key))
    }

    fn parse(&self, given: Value) -> Result<Percept, Refusal> {
        let parsed = self.remote.parse(&given).map_err(|fault| Refusal::invalid(fault.field, fault.message))?;
        Ok(Percept(Some(Box::new(WorldPercept { remote: Arc::clone(&self.remote), given, parsed }))))
    }
}

impl Percept {
    pub fn tick(&mut self, agent: &mut Agent, dt: f64, trace: Option<&mut Trace>) -> Result<(), TickError> {
        let observer = trace.map(|trace| trace as &mut dyn Observer);
        match (&mut self.0, observer) {
            // Leaves may leave things in a percept, such as messages to send, and only a new percept is rid of them.
            (Some(world), observer) => world.remote.tick(agent, &mut world.parsed.clone(), dt, observer).map(drop),
            (None, Some(observer)) => agent.tick_observed(&mut (), dt, observer).map(drop),
            (None, None) => agent.tick(&mut (), dt).map(drop),
        }
    }

    pub fn halt(&mut self, agent: &mut Agent) -> Result<(), TickError> {
        match &mut self.0 {
            Some(world) => world.remote.halt(agent, &mut world.parsed).map(drop),
            None => agent.halt(&mut ()).map(drop),
        }
    }

    pub fn to_json(&self) -> Value {
        self.0.as_ref().map_or(Value::Null, |world| world.given.clone())
    }
}
