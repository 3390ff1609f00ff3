//! The inputs of one agent or board, and an agent's events. They are read whole before any is stored, so that a
//! refusal changes nothing.

use arbitree::{Agent, Board, Brain, Declaration, Shape, Storage, Value, limits};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyDict, PyList, PyMapping, PyString};
use serde_json::Value as Json;

use crate::column::Column;
use crate::convert::{json_for, plain_value};
use crate::errors::{OrRaise, input_error};
use crate::shapes::{record_of, shape_of};

#[derive(Default)]
pub(crate) struct Inputs {
    plain: Vec<(PyBackedStr, Value)>,
    /// Lists that are given as columns.
    lists: Vec<(PyBackedStr, Column)>,
    /// The engine checks these, so they are stored first.
    others: Json,
}

impl Inputs {
    /// `reachable` is a record of `declared` and of any other inputs that the dict may name.
    pub fn read(given: &Bound<PyDict>, declared: &[Declaration], reachable: impl FnOnce() -> Shape) -> PyResult<Self> {
        let (mut inputs, mut others) = (Self::default(), None);
        for (key, object) in given {
            let name: PyBackedStr = key.extract()?;
            let shape = shape_of(declared, &name);
            if let Some(Shape::Value(kind)) = shape
                && let Some(value) = plain_value(&object, *kind)
            {
                inputs.plain.push((name, value));
            } else if let Some(shape) = shape
                && !object.is_instance_of::<PyList>()
                && let Some(items) = Column::items(&name, &object, shape)?
            {
                inputs.lists.push((name, items));
            } else {
                others.get_or_insert_with(|| PyDict::new(given.py())).set_item(key, object)?;
            }
        }
        if let Some(others) = others {
            inputs.others = json_for("", &others, &reachable())?;
        }
        Ok(inputs)
    }

    pub fn store_in_agent(self, agent: &mut Agent) -> PyResult<()> {
        if !self.others.is_null() {
            agent.set_inputs(&self.others).or_raise()?;
        }
        for (name, items) in &self.lists {
            items.fill(agent.fill(agent.brain().list_input(name).or_raise()?));
        }
        self.plain.iter().try_for_each(|(name, value)| agent.set_named(name, value.as_ref())).or_raise()
    }

    pub fn store_in_board(self, board: &mut Board) -> PyResult<()> {
        board.set_inputs(&self.others).or_raise()?;
        for (name, items) in &self.lists {
            items.fill(board.fill(board.list_input(name).or_raise()?));
        }
        self.plain.iter().try_for_each(|(name, value)| board.set_named(name, value.as_ref())).or_raise()
    }
}

/// Events that one agent has accepted, each with its data.
#[derive(Default)]
pub(crate) struct Posts {
    posts: Vec<(PyBackedStr, Json)>,
    queued: usize,
}

impl Posts {
    /// Each entry is a name, or a dict from names to data.
    pub fn read(agent: &Agent, entries: &[Bound<PyAny>]) -> PyResult<Self> {
        let mut posts = Self::default();
        for entry in entries {
            if entry.is_instance_of::<PyString>() {
                posts.add(entry.py(), agent, entry.extract()?, None)?;
                continue;
            }
            let refusal = |_| PyTypeError::new_err(format!("an event is a name or {{name: data}}, not {entry:?}"));
            for item in entry.cast::<PyMapping>().map_err(refusal)?.items()? {
                let (name, data): (PyBackedStr, Option<Bound<PyAny>>) = item.extract()?;
                posts.add(entry.py(), agent, name, data.as_ref())?;
            }
        }
        Ok(posts)
    }

    pub fn add(&mut self, py: Python, agent: &Agent, name: PyBackedStr, data: Option<&Bound<PyAny>>) -> PyResult<()> {
        let event = declared_event(agent.brain(), &name)?;
        let data = data.map(|data| json_for(&name, data, &record_of(&event.data))).transpose()?.unwrap_or_default();
        agent.brain().check_post(&name, &data).or_raise()?;
        if event.queue {
            self.queued += 1;
            check_room(py, agent, None, &name, self.queued)?;
        }
        self.posts.push((name, data));
        Ok(())
    }

    pub fn store(self, agent: &mut Agent) -> PyResult<()> {
        self.posts.iter().try_for_each(|(name, data)| agent.post_with(name, data)).or_raise()
    }
}

pub(crate) fn declared_event<'a>(brain: &'a Brain, name: &str) -> PyResult<&'a Declaration> {
    brain.event(name).or_raise()?;
    Ok(brain.events().iter().find(|event| event.name == name).expect("it has a handle"))
}

/// Refuses `event` unless the agent, which may have an index in a crowd, can queue this many more posts.
pub(crate) fn check_room(
    py: Python,
    agent: &Agent<impl Storage>,
    index: Option<usize>,
    event: &str,
    posts: usize,
) -> PyResult<()> {
    if agent.queued_events() + posts <= limits::QUEUED_EVENTS {
        return Ok(());
    }
    let whose = index.map_or("the agent".to_owned(), |index| format!("agent {index}"));
    Err(input_error(py, event, format!("the queue of {whose} is full: it holds {} events", limits::QUEUED_EVENTS)))
}
