//! What the game tells an agent before a tick: its inputs and its events.

use serde_json::Value as Json;

use super::storage::{PartsMut, Storage};
use crate::board::private;
use crate::expr::{Form, Name};
use crate::node::brain::{position, typed_position};
use crate::node::program::{Location, Program};
use crate::value::json::flatten;
use crate::{AccessError, Agent, Brain, EventId, Input, Scalar, Type, Value, ValueRef, limits};

impl<S: Storage> Agent<S> {
    /// Sets an input, which keeps its value until it is set again. An enum ignores text that is none of its values.
    #[inline(always)]
    pub fn set<T: Scalar>(&mut self, input: Input<T>, value: T::Ref<'_>) {
        let PartsMut(brain, head, block, _) = self.0.parts_mut();
        if let Some((_, input)) = brain.0.input_slots.find(input.0)
            && (T::TYPE != Type::Text || input.data_type.admits(value.into()))
        {
            input.slot.set(head, block, value.into());
        }
    }

    /// The value of an input, if the brain has it.
    #[inline]
    pub fn input<T: Scalar>(&self, input: Input<T>) -> Option<T::Ref<'_>> {
        self.view().input(input)
    }

    /// Like [`Self::set`], by name and of any type.
    pub fn set_named(&mut self, input: &str, value: ValueRef) -> Result<(), AccessError> {
        let PartsMut(brain, head, block, _) = self.0.parts_mut();
        let entry = &brain.0.input_slots[typed_position(brain.inputs(), "input", input, value.kind())?];
        if entry.data_type.admits(value) {
            entry.slot.set(head, block, value);
        } else {
            entry.slot.set(head, block, entry.data_type.check(input, value)?.as_ref());
        }
        Ok(())
    }

    /// Sets the inputs that an object names, nested or with dots. If any is unknown or ill-typed, none is set.
    ///
    /// It also reaches the inputs of a board that the agent has to itself.
    pub fn set_inputs(&mut self, inputs: &Json) -> Result<(), AccessError> {
        let given = self.read_inputs(inputs)?;
        self.store_inputs(given);
        Ok(())
    }

    pub(crate) fn read_inputs(&self, inputs: &Json) -> Result<Vec<(Location, Value)>, AccessError> {
        let view = self.view();
        read(view.program, inputs, |board, name| private::check_own(view.head, board, name))
    }

    pub(crate) fn store_inputs(&mut self, given: Vec<(Location, Value)>) {
        let PartsMut(brain, head, block, _) = self.0.parts_mut();
        for (location, value) in given {
            match location {
                Location::Agent(slot) if slot.kind.is_numeric() => slot.set(head, block, value.as_ref()),
                Location::Agent(slot) => *slot.value_mut(head) = value,
                Location::Board(board, index) => private::set(&brain.0, head, board, index, value.as_ref()),
            }
        }
    }

    /// Makes an event true during the next tick or, if it is queued, when its turn comes. Its data is zero.
    ///
    /// A full queue drops it; [`Self::post_with`] says so.
    #[inline]
    pub fn post(&mut self, event: EventId) {
        let PartsMut(brain, head, block, _) = self.0.parts_mut();
        if let Some((_, event)) = brain.0.event_states.find(event.0) {
            let _ = event.post(head, block, None);
        }
    }

    /// Like [`Self::post`], by name.
    pub fn post_named(&mut self, event: &str) -> Result<(), AccessError> {
        self.post_with(event, &Json::Null)
    }

    /// Posts an event with an object of its data, or `null`. A field that is left out is zero.
    ///
    /// A queued event is refused while [`limits::QUEUED_EVENTS`] are waiting.
    pub fn post_with(&mut self, event: &str, data: &Json) -> Result<(), AccessError> {
        let PartsMut(brain, head, block, _) = self.0.parts_mut();
        let (index, data) = brain.read_post(event, data)?;
        brain.0.event_states[index].post(head, block, data.as_ref().map(Value::as_ref)).map_err(|_| queue_full(event))
    }

    /// How many queued events are waiting for their turn.
    pub fn queued_events(&self) -> usize {
        self.view().head.side().queue.len()
    }
}

pub(crate) fn queue_full(event: &str) -> AccessError {
    AccessError::new(event, format!("the agent's queue already holds {} events", limits::QUEUED_EVENTS))
}

/// Checks nested or dotted JSON against a brain's inputs. `null` gives nothing.
pub(crate) fn read(
    program: &Program,
    json: &Json,
    may_reach: impl Fn(usize, &str) -> Result<(), AccessError>,
) -> Result<Vec<(Location, Value)>, AccessError> {
    let mut given = Vec::new();
    match json {
        Json::Null => return Ok(given),
        Json::Object(_) => {}
        _ => return Err(AccessError::new("inputs", "expected an object")),
    }
    let is_input = |name: &&str| matches!(program.names.get(name), Some(Name::Input(..) | Name::BoardInput(_)));
    flatten("", json, "input", &|| program.names.keys().filter(is_input).collect(), &mut |name, json| {
        let (Name::Input(_, term) | Name::BoardInput(term)) = program.names.get(name)? else { return None };
        let location = match term.form {
            Form::Stored(slot) => Ok(Location::Agent(slot)),
            Form::Shared(board, index) => may_reach(board, name).map(|()| Location::Board(board, index)),
            _ => return None,
        };
        Some(location.and_then(|location| term.data_type.read(name, json).map(|value| given.push((location, value)))))
    })?;
    Ok(given)
}

impl Brain {
    /// Whether [`Agent::set_inputs`] would accept this JSON.
    pub fn check_inputs(&self, inputs: &Json) -> Result<(), AccessError> {
        read(&self.0, inputs, |_, _| Ok(())).map(drop)
    }

    /// Whether [`Agent::post_with`] would accept this event and its data, given room in the queue.
    pub fn check_post(&self, event: &str, data: &Json) -> Result<(), AccessError> {
        self.read_post(event, data).map(drop)
    }

    /// The index of an event, and its data if any is given.
    pub(crate) fn read_post(&self, event: &str, data: &Json) -> Result<(usize, Option<Value>), AccessError> {
        let index = position(self.events(), "event", event)?;
        let data = match &self.0.event_states[index].data {
            _ if data.is_null() || data.as_object().is_some_and(|fields| fields.is_empty()) => None,
            Some(declared) => Some(declared.fields.read(data, "field").map_err(|error| error.within(event))?),
            None => return Err(AccessError::new(event, "this event has no data")),
        };
        Ok((index, data))
    }
}
