//! What the game tells a mind.

use std::borrow::Cow;

use arbitree::{AccessError, Agent, DVec2, DVec3, Id, Type, Value, limits};
use bevy_ecs::prelude::*;
use serde_json::Value as Json;

use crate::values::{id_of, object};

type Name = Cow<'static, str>;

/// What an entity perceives, or what a [`Board`](crate::Board) is told.
///
/// Values may be set before its brain has loaded, and last until they are set again.
#[derive(Component, Clone, Debug, Default)]
pub struct Inputs {
    values: Vec<Entry>,
    json: serde_json::Map<String, Json>,
    events: Vec<(Name, Json)>,
}

#[derive(Clone, Debug)]
struct Entry {
    name: Name,
    value: Value,
    /// Records and lists are slow to check, so the agent gets each only once.
    is_delivered: bool,
}

impl Inputs {
    /// Sets an input to a bool, an `f64`, text or a value of an enum, or any other [`Value`].
    pub fn set(&mut self, name: impl Into<Name>, value: impl Into<Value>) -> &mut Self {
        let entry = Entry { name: name.into(), value: value.into(), is_delivered: false };
        match self.values.iter_mut().find(|known| known.name == entry.name) {
            Some(old) => *old = entry,
            None => self.values.push(entry),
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

    /// Sets an `id` input to an entity, or to `none`.
    pub fn set_entity(&mut self, name: impl Into<Name>, entity: impl Into<Option<Entity>>) -> &mut Self {
        self.set(name, entity.into().map_or(Id::NONE, id_of))
    }

    /// What [`Self::set`] last gave this input.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.values.iter().find(|known| known.name == name).map(|known| &known.value)
    }

    /// Sets a record, a list, or a group of inputs with dotted names, from JSON.
    pub fn set_json(&mut self, name: impl Into<String>, value: serde_json::Value) -> &mut Self {
        self.json.insert(name.into(), value);
        self
    }

    /// Makes an event true during the mind's next tick or, if it is queued, when its turn comes.
    pub fn post(&mut self, event: impl Into<Name>) -> &mut Self {
        self.post_with(event, [])
    }

    /// Like [`Self::post`], with the event's data. A field that is left out is zero.
    pub fn post_with<'a>(
        &mut self,
        event: impl Into<Name>,
        data: impl IntoIterator<Item = (&'a str, Value)>,
    ) -> &mut Self {
        let post = (event.into(), object(data));
        // A mind that does not tick must not grow for ever. Of a plain event only the last post counts, and of a
        // queued one a single post too many is enough to be refused.
        match self.events.iter_mut().filter(|(name, _)| *name == post.0).nth(limits::QUEUED_EVENTS) {
            Some(last) => *last = post,
            None => self.events.push(post),
        }
        self
    }

    /// For an agent that is new, or has a new brain.
    pub(crate) fn deliver_again(&mut self) {
        self.values.iter_mut().for_each(|entry| entry.is_delivered = false);
    }

    /// Gives the agent all that it accepts, and the first refusal.
    pub(crate) fn tell(&mut self, agent: &mut Agent) -> Result<(), AccessError> {
        let mut result = self.set_each(|name, value| agent.set_named(name, value.as_ref()));
        for member in std::mem::take(&mut self.json) {
            result = result.and(agent.set_inputs(&[member].into_iter().collect()));
        }
        for (event, data) in self.events.drain(..) {
            result = result.and(agent.post_with(&event, &data));
        }
        result
    }

    /// Like [`Self::tell`], for a board.
    pub(crate) fn tell_board(&mut self, board: &mut arbitree::Board) -> Result<(), String> {
        let mut result = self.set_each(|name, value| board.set_named(name, value.as_ref()));
        for member in std::mem::take(&mut self.json) {
            result = result.and(board.set_inputs(&[member].into_iter().collect()));
        }
        let posted = self.events.drain(..).next().map(|(event, _)| format!("`{event}`: a board has no events"));
        result.map_err(|error| error.to_string()).and(posted.map_or(Ok(()), Err))
    }

    fn set_each(&mut self, mut set: impl FnMut(&str, &Value) -> Result<(), AccessError>) -> Result<(), AccessError> {
        let mut result = Ok(());
        for entry in self.values.iter_mut().filter(|entry| !entry.is_delivered) {
            result = result.and(set(&entry.name, &entry.value));
            entry.is_delivered = matches!(entry.value.kind(), Type::Record | Type::List);
        }
        result
    }
}
