//! What the game tells many agents between ticks: events, and the ends of host actions. A refusal changes nothing.

use std::collections::BTreeMap;

use arbitree::{Crowd, Shape, Type, ValueRef};
use pyo3::prelude::*;
use pyo3::types::PyBool;
use serde_json::Value as Json;

use crate::column::{Column, agent_indices};
use crate::errors::{OrRaise, input_error};
use crate::inputs::{check_room, declared_event};
use crate::shapes::{open_action, record_of};

fn json_at(column: Option<&Column>, row: usize) -> Json {
    column.map(|column| column.value(row).to_json()).unwrap_or_default()
}

pub(super) fn post(crowd: &mut Crowd, agents: &Bound<PyAny>, name: &str, data: Option<&Bound<PyAny>>) -> PyResult<()> {
    let (rows, event) = (agent_indices(agents, crowd.len())?, declared_event(crowd.brain(), name)?);
    let data = data.map(|data| Column::read(name, data, &record_of(&event.data), Some(rows.len()))).transpose()?;
    if event.queue {
        let mut posts = BTreeMap::new();
        for &row in &rows {
            let count = *posts.entry(row).and_modify(|count| *count += 1).or_insert(1);
            check_room(agents.py(), &crowd.agent(row), Some(row), name, count)?;
        }
    }
    let mut posts = rows.into_iter().enumerate();
    posts.try_for_each(|(at, row)| crowd.agent(row).post_with(name, &json_at(data.as_ref(), at))).or_raise()
}

/// The `success` of a report that gives none.
pub(super) fn always() -> Py<PyAny> {
    Python::attach(|py| PyBool::new(py, true).to_owned().into_any().unbind())
}

pub(super) fn finish(
    crowd: &mut Crowd,
    agents: &Bound<PyAny>,
    ids: &Bound<PyAny>,
    success: &Bound<PyAny>,
    returns: Option<&Bound<PyAny>>,
) -> PyResult<()> {
    let rows = agent_indices(agents, crowd.len())?;
    let read = |name, given, shape: Shape| Column::read(name, given, &shape, Some(rows.len()));
    let ids = read("id", ids, Shape::Value(Type::Id))?;
    let id_at = |at| ids.plain(at).map_or(0, |id| id.id().0);
    let success = read("success", success, Shape::Value(Type::Bool))?;

    let mut results = None;
    if let Some(returns) = returns {
        let mut open = rows.iter().enumerate().filter_map(|(at, row)| open_action(&crowd.agent(*row), id_at(at)));
        let Some(first) = open.next() else { return Ok(()) };
        if open.any(|other| other != first) {
            return Err(input_error(agents.py(), "returns", "report each kind of action in a call of its own"));
        }
        results = Some(read("returns", returns, record_of(&crowd.brain().actions()[first].return_shapes()))?);
    }
    let finish = |(at, row): (usize, &usize)| {
        let succeeded = success.plain(at).is_some_and(ValueRef::bool);
        crowd.agent(*row).finish(id_at(at), succeeded, &json_at(results.as_ref(), at))
    };
    rows.iter().enumerate().try_for_each(finish).or_raise()
}
