//! What a tick tells the game.

use arbitree::{Status, Value};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde_json::Value as Json;

use crate::convert::{dict_of, python, status_to_py, to_py};

/// What an agent decided in one tick. Later ticks do not change it.
#[pyclass(frozen, module = "arbitree")]
pub(crate) struct Command {
    status: Status,
    /// The priority of the root's vote, or None if it sets no motor.
    #[pyo3(get)]
    priority: Option<f64>,
    motors: Vec<(String, Value)>,
    /// The host actions to stop, before any is updated or started.
    #[pyo3(get)]
    halt: Vec<Py<PyAny>>,
    /// The open host actions of which a `live` argument has changed, each with all its arguments.
    #[pyo3(get)]
    update: Vec<Py<PyAny>>,
    /// The host actions to begin. Report the end of each with `Agent.finish`.
    #[pyo3(get)]
    start: Vec<Py<PyAny>>,
    sent: Vec<Json>,
}

pub(crate) fn action_to_py(py: Python, action: arbitree::Action) -> PyResult<Py<PyAny>> {
    Ok(python!(py, "_types", "Action").call1((action.id(), action.name(), dict_of(py, action.args())?))?.unbind())
}

impl Command {
    pub fn new(py: Python, command: arbitree::Command, sent: &[Json]) -> PyResult<Self> {
        Ok(Self {
            status: command.status(),
            priority: command.priority(),
            motors: command.motors().map(|(name, value, _)| (name.to_owned(), value.to_value())).collect(),
            halt: command.halts().map(|action| action_to_py(py, action)).collect::<PyResult<_>>()?,
            update: command.updates().map(|action| action_to_py(py, action)).collect::<PyResult<_>>()?,
            start: command.starts().map(|action| action_to_py(py, action)).collect::<PyResult<_>>()?,
            sent: sent.to_vec(),
        })
    }
}

#[pymethods]
impl Command {
    /// The root's status.
    #[getter]
    fn status<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        status_to_py(py, self.status).cloned()
    }

    /// The motors that are set.
    #[getter]
    fn motors<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        dict_of(py, self.motors.iter().map(|(name, value)| (name.as_str(), value.as_ref())))
    }

    /// The messages that a world's leaves sent, to give to its teammates as the `messages` of their next percept.
    #[getter]
    fn sent<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_py(py, &self.sent)
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        let (halt, start) = ((&self.halt).into_pyobject(py)?, (&self.start).into_pyobject(py)?);
        let update = (&self.update).into_pyobject(py)?;
        let update = if self.update.is_empty() { String::new() } else { format!(" update={update}") };
        Ok(format!("<Command {} motors={} halt={halt}{update} start={start}>", self.status, self.motors(py)?))
    }
}
