//! The instance of a Python leaf, as state that the engine can copy and store.

use std::cell::Cell;

use pyo3::prelude::*;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::convert::python;
use crate::errors::exception;
use crate::gc::Held;
use crate::interrupt;

#[derive(Default)]
pub(crate) enum Instance {
    #[default]
    Fresh,
    Live(Held),
    /// From a snapshot. Only the leaf knows the class, so it is revived when that next runs.
    Stored(Vec<u8>),
    /// Copying or storing it failed, which the engine has no way to hear. The leaf says so when it next runs.
    Lost(String),
}

thread_local! {
    static LAST_LOSS: Cell<Option<PyErr>> = const { Cell::new(None) };
}

/// Runs work that copies or stores agents, and raises at once if that lost any leaf's state.
pub(crate) fn without_loss<T>(py: Python, work: impl FnOnce() -> T) -> PyResult<T> {
    LAST_LOSS.take();
    let result = interrupt::deferring(work)?;
    let Some(cause) = LAST_LOSS.take() else { return Ok(result) };
    Err(exception(py, "SnapshotError", (cause.value(py).to_string(),)))
}

fn note_loss(py: Python, cause: PyErr) -> String {
    interrupt::note(py, &cause);
    let message = cause.value(py).to_string();
    LAST_LOSS.set(Some(cause));
    message
}

impl Instance {
    pub fn get<'a, 'py>(&'a mut self, class: &Bound<'py, PyAny>) -> PyResult<&'a Bound<'py, PyAny>> {
        let py = class.py();
        let made = match self {
            Self::Live(instance) => return Ok(instance.bind(py)),
            Self::Fresh => class.call0()?,
            Self::Stored(bytes) => python!(py, "_state", "thaw").call1((class, bytes.as_slice()))?,
            Self::Lost(cause) => return Err(exception(py, "SnapshotError", (cause.as_str(),))),
        };
        *self = Self::Live(Held::new(made));
        self.get(class)
    }
}

impl Clone for Instance {
    fn clone(&self) -> Self {
        match self {
            Self::Fresh => Self::Fresh,
            Self::Stored(bytes) => Self::Stored(bytes.clone()),
            Self::Lost(cause) => Self::Lost(cause.clone()),
            Self::Live(instance) => Python::attach(|py| {
                let copy = || python!(py, "_state", "duplicate").call1((instance.bind(py),));
                copy().map_or_else(|cause| Self::Lost(note_loss(py, cause)), |copy| Self::Live(Held::new(copy)))
            }),
        }
    }
}

type Form = Option<Result<Vec<u8>, String>>;

impl Serialize for Instance {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let form: Form = match self {
            Self::Fresh => None,
            Self::Stored(bytes) => Some(Ok(bytes.clone())),
            Self::Lost(cause) => Some(Err(cause.clone())),
            Self::Live(instance) => Some(Python::attach(|py| {
                let freeze = || python!(py, "_state", "freeze").call1((instance.bind(py),))?.extract();
                freeze().map_err(|cause| note_loss(py, cause))
            })),
        };
        form.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Instance {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Form::deserialize(deserializer)?.map_or(Self::Fresh, |stored| stored.map_or_else(Self::Lost, Self::Stored)))
    }
}
