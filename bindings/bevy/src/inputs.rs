//! What the game tells a mind.

use std::borrow::Cow;

use arbitree::{AccessError, Agent, DVec2, DVec3, Value};
use bevy_ecs::prelude::*;

type Name = Cow<'static, str>;

/// What an entity perceives. Values may be set before its brain has loaded, and last until they are set again.
#[derive(Component, Clone, Debug, Default)]
pub struct Inputs {
    values: Vec<(Name, Value)>,
    json: serde_json::Map<String, serde_json::Value>,
    events: Vec<Name>,
}

impl Inputs {
    /// Sets an input to a bool, an `f64`, text, or one of the engine's vectors.
    pub fn set(&mut self, name: impl Into<Name>, value: impl Into<Value>) -> &mut Self {
        let name = name.into();
        match self.values.iter_mut().find(|(known, _)| *known == name) {
            Some((_, old)) => *old = value.into(),
            None => self.values.push((name, value.into())),
        }
        self
    }

    /// Sets a `vec2` input from Bevy's `Vec2`, or an array.
    pub fn set_vec2(&mut self, name: impl Into<Name>, value: impl Into<[f32; 2]>) -> &mut Self {
        self.set(name, DVec2::from_array(value.into().map(f64::from)))
    }

    /// Sets a `vec3` input from Bevy's `Vec3`, or an array.
    pub fn set_vec3(&mut self, name: impl Into<Name>, value: impl Into<[f32; 3]>) -> &mut Self {
        self.set(name, DVec3::from_array(value.into().map(f64::from)))
    }

    /// What [`Self::set`] last gave this input.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.values.iter().find(|(known, _)| known == name).map(|(_, value)| value)
    }

    /// Sets a list, or a group of inputs with dotted names, from JSON.
    pub fn set_json(&mut self, name: impl Into<String>, value: serde_json::Value) -> &mut Self {
        self.json.insert(name.into(), value);
        self
    }

    /// Makes an event true during the mind's next tick.
    pub fn post(&mut self, event: impl Into<Name>) -> &mut Self {
        let event = event.into();
        if !self.events.contains(&event) {
            self.events.push(event);
        }
        self
    }

    /// Gives the agent all that it accepts, and the first refusal.
    pub(crate) fn tell(&mut self, agent: &mut Agent) -> Result<(), AccessError> {
        let mut result = Ok(());
        for (name, value) in &self.values {
            result = result.and(agent.set_named(name, value.as_ref()));
        }
        for member in std::mem::take(&mut self.json) {
            result = result.and(agent.set_inputs(&[member].into_iter().collect()));
        }
        for event in self.events.drain(..) {
            result = result.and(agent.post_named(&event));
        }
        result
    }
}
