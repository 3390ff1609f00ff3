//! The commands of a crowd, by column. They are gathered without the GIL.

use std::collections::BTreeMap;

use arbitree::{Action, Crowd, Status, Value};
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::column::ColumnBuilder;
use crate::command::action_to_py;
use crate::convert::python;

/// Runs of host actions, by their names: the agents, the ids and the arguments.
#[derive(Default)]
pub(super) struct ActionColumns(BTreeMap<String, (Vec<isize>, Vec<u64>, ColumnBuilder)>);

impl ActionColumns {
    pub fn push(&mut self, agent: usize, action: Action) {
        let (agents, ids, arguments) = match self.0.get_mut(action.name()) {
            Some(columns) => columns,
            None => {
                let empty = (Vec::new(), Vec::new(), ColumnBuilder::of_fields(action.args()));
                self.0.entry(action.name().to_owned()).or_insert(empty)
            }
        };
        agents.push(agent.cast_signed());
        ids.push(action.id());
        arguments.push_fields(&mut action.args());
    }

    pub fn into_py(self, py: Python<'_>) -> PyResult<Bound<'_, PyDict>> {
        let dict = PyDict::new(py);
        for (name, (agents, ids, arguments)) in self.0 {
            let columns = (PyArray1::from_vec(py, agents), PyArray1::from_vec(py, ids), arguments.into_py(py)?);
            dict.set_item(name, python!(py, "_types", "Actions").call1(columns)?)?;
        }
        Ok(dict)
    }
}

#[derive(Default)]
pub(super) struct Commands {
    running: Vec<bool>,
    succeeded: Vec<bool>,
    /// For each motor, its values and which agents set it.
    motors: Vec<(ColumnBuilder, Vec<bool>)>,
    halted: ActionColumns,
    updated: ActionColumns,
    started: ActionColumns,
    /// The agents that halt or start anything.
    with_actions: Vec<usize>,
}

impl Commands {
    pub fn of(crowd: &Crowd, rows: impl Iterator<Item = usize>) -> Self {
        let declared = crowd.brain().motors();
        let columns = declared.iter().map(|motor| ColumnBuilder::like(Value::zero(motor.shape.kind()).as_ref()));
        let mut all = Self { motors: columns.map(|column| (column, Vec::new())).collect(), ..Self::default() };
        for index in rows {
            let command = crowd.command(index);
            all.running.push(command.status() == Status::Running);
            all.succeeded.push(command.status() == Status::Success);
            let mut set = command.motors().peekable();
            for (motor, (values, voted)) in declared.iter().zip(&mut all.motors) {
                let value = set.next_if(|(name, ..)| *name == motor.name).map(|(_, value, _)| value);
                values.push(value);
                voted.push(value.is_some());
            }
            command.updates().for_each(|action| all.updated.push(index, action));
            if command.halts().next().is_some() || command.starts().next().is_some() {
                all.with_actions.push(index);
                command.halts().for_each(|action| all.halted.push(index, action));
                command.starts().for_each(|action| all.started.push(index, action));
            }
        }
        all
    }

    pub fn into_py<'py>(self, py: Python<'py>, crowd: &Crowd) -> PyResult<Bound<'py, PyAny>> {
        let (motors, voted) = (PyDict::new(py), PyDict::new(py));
        for (motor, (values, mask)) in crowd.brain().motors().iter().zip(self.motors) {
            motors.set_item(&motor.name, values.into_py(py)?)?;
            voted.set_item(&motor.name, PyArray1::from_vec(py, mask))?;
        }
        let (mut halt, mut start) = (Vec::new(), Vec::new());
        for index in self.with_actions {
            for action in crowd.command(index).halts() {
                halt.push((index, action_to_py(py, action)?));
            }
            for action in crowd.command(index).starts() {
                start.push((index, action_to_py(py, action)?));
            }
        }
        let (running, succeeded) = (PyArray1::from_vec(py, self.running), PyArray1::from_vec(py, self.succeeded));
        let (halted, updated, started) =
            (self.halted.into_py(py)?, self.updated.into_py(py)?, self.started.into_py(py)?);
        let fields = (motors, voted, running, succeeded, halt, start, halted, updated, started);
        python!(py, "_types", "CrowdCommand").call1(fields)
    }
}
