//! What a Python leaf can see and do.
//!
//! The engine's `Tick` lives for one call, and a Python object for as long as anybody keeps it. So the object holds
//! nothing, and its methods find the call that is under way on their thread.

use arbitree::Election;
use pyo3::exceptions::{PyRuntimeError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use scoped_tls_hkt::{ReborrowMut, scoped_thread_local};

use crate::convert::{value_for, value_to_py};
use crate::errors::{OrRaise, input_error, unknown_name};
use crate::shapes::{memory_shape, shape_of};

/// A leaf's tick or an arbiter's, without their lifetimes.
pub(crate) trait Call {
    fn visit(&mut self, work: &mut dyn FnMut(&mut arbitree::Tick));
    fn take_vote(&mut self, child: usize, motor: Option<&str>) -> PyResult<()>;
}

impl Call for arbitree::Tick<'_> {
    fn visit(&mut self, work: &mut dyn FnMut(&mut arbitree::Tick)) {
        work(self);
    }

    fn take_vote(&mut self, _child: usize, _motor: Option<&str>) -> PyResult<()> {
        Err(PyTypeError::new_err("only an arbiter can take a vote"))
    }
}

impl Call for Election<'_, '_> {
    fn visit(&mut self, work: &mut dyn FnMut(&mut arbitree::Tick)) {
        work(self);
    }

    fn take_vote(&mut self, child: usize, motor: Option<&str>) -> PyResult<()> {
        match motor {
            None => self.take(child),
            Some(motor) if self.brain().motors().iter().any(|known| known.name == motor) => {
                self.take_motor(child, motor)
            }
            Some(motor) => return Err(Python::attach(|py| input_error(py, motor, "no such motor"))),
        }
        Ok(())
    }
}

struct Lent<'a>(&'a mut (dyn Call + 'a));

impl<'a, 'b: 'a> ReborrowMut<'a> for Lent<'b> {
    type Result = Lent<'a>;

    fn reborrow_mut(&'a mut self) -> Lent<'a> {
        Lent(&mut *self.0)
    }
}

scoped_thread_local!(static mut CALL: for<'a> Lent<'a>);
scoped_thread_local!(static CONTEXT: Option<Py<PyAny>>);

pub(crate) fn lend<T>(call: &mut dyn Call, work: impl FnOnce() -> T) -> T {
    CALL.set(Lent(call), work)
}

/// Leaves take the engine's context `()`, so as to run in any world; the user's own goes beside it.
pub(crate) fn with_context<T>(context: &Option<Py<PyAny>>, work: impl FnOnce() -> T) -> T {
    CONTEXT.set(context, work)
}

pub(crate) fn context(py: Python) -> Option<Py<PyAny>> {
    CONTEXT.is_set().then(|| CONTEXT.with(|context| Some(context.as_ref()?.clone_ref(py))))?
}

fn with_call<T>(work: impl FnOnce(&mut dyn Call) -> PyResult<T>) -> PyResult<T> {
    if !CALL.is_set() {
        return Err(PyRuntimeError::new_err("a tick can be used only during the call that it was passed to"));
    }
    CALL.with(|lent| work(lent.0))
}

fn with_tick<T>(mut work: impl FnMut(&mut arbitree::Tick) -> PyResult<T>) -> PyResult<T> {
    with_call(|call| {
        let mut result = None;
        call.visit(&mut |tick| result = Some(work(tick)));
        result.expect("a visit does its work")
    })
}

/// One tick of a leaf or an arbiter. `tick["hp"]` reads an input, an event, a memory or a param.
#[pyclass(frozen, module = "arbitree")]
pub(crate) struct Tick;

#[pymethods]
impl Tick {
    fn __getitem__<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
        with_tick(|tick| value_to_py(py, tick.read(name).ok_or_else(|| unknown_name(py, tick.brain(), name))?))
    }

    fn __setitem__(&self, name: &str, value: &Bound<PyAny>) -> PyResult<()> {
        with_tick(|tick| {
            tick.write(name, value_for(name, value, memory_shape(tick.brain(), name))?.as_ref()).or_raise()
        })
    }

    /// Sets motors in this node's vote, and the priority of the whole vote, which is otherwise 0.5.
    #[pyo3(signature = (*, priority=None, **motors))]
    fn vote(&self, priority: Option<f64>, motors: Option<&Bound<PyDict>>) -> PyResult<()> {
        with_tick(|tick| {
            if let Some(priority) = priority {
                tick.priority(priority);
            }
            for (name, value) in motors.into_iter().flatten() {
                let name: &str = name.extract()?;
                tick.vote_named(name, value_for(name, &value, shape_of(tick.brain().motors(), name))?.as_ref())
                    .or_raise()?;
            }
            Ok(())
        })
    }

    /// For an arbiter: takes a child's whole vote and its priority, or just one motor of it.
    #[pyo3(signature = (ballot, motor=None))]
    fn take(&self, ballot: &Bound<PyAny>, motor: Option<&str>) -> PyResult<()> {
        let child = ballot.getattr("child")?.extract()?;
        with_call(|call| call.take_vote(child, motor))
    }

    /// A draw from 0 up to 1, from the agent's seeded generator.
    fn random(&self) -> PyResult<f64> {
        with_tick(|tick| Ok(tick.random()))
    }

    /// Writes a line to the trace, which the lab and `--log` show.
    fn log(&self, message: &Bound<PyAny>) -> PyResult<()> {
        with_tick(|tick| message.str().map(|message| tick.log(message)))
    }

    /// The agent's time in seconds.
    #[getter]
    fn time(&self) -> PyResult<f64> {
        with_tick(|tick| Ok(tick.time()))
    }

    /// The length of this tick in seconds.
    #[getter]
    fn dt(&self) -> PyResult<f64> {
        with_tick(|tick| Ok(tick.dt()))
    }

    /// Whether the node was not running before this tick.
    #[getter]
    fn starting(&self) -> PyResult<bool> {
        with_tick(|tick| Ok(tick.starting()))
    }

    /// The agent's `context`; None in a crowd or a match.
    #[getter]
    fn context(&self, py: Python) -> Option<Py<PyAny>> {
        context(py)
    }
}
