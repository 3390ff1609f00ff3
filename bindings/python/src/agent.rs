//! One running copy of a brain.

use std::sync::Arc;

use arbitree::{Observer, TickError, Trace, Value};
use arbitree_worlds::{AnyPercept, Remote};
use pyo3::exceptions::{PyRuntimeError, PyTypeError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyDict, PyTuple, PyType};
use pyo3::{PyTraverseError, PyVisit};
use serde_json::Value as Json;

use crate::brain::Brain;
use crate::command::{Command, action_to_py};
use crate::convert::{declared_type, dict_of, from_py, plain_value, to_py, value_to_py};
use crate::errors::{OrRaise, conversion_error, exception, input_error, tick_error};
use crate::gc::Owner;
use crate::interrupt;
use crate::state::without_loss;
use crate::tick::with_context;

/// One running copy of a brain. `agent["hp"]` reads an input, an event, a memory or a param; memory can be set so.
#[pyclass(module = "arbitree")]
pub(crate) struct Agent {
    agent: arbitree::Agent,
    brain: Py<Brain>,
    /// The instances of its leaves.
    owner: Owner,
    /// What its Python leaves get as `tick.context`.
    #[pyo3(get, set)]
    context: Option<Py<PyAny>>,
    trace: Option<Trace>,
    world: Option<World>,
}

/// What joins an agent to its brain's world.
#[derive(Clone)]
struct World {
    remote: Arc<dyn Remote>,
    /// The last that was given.
    percept: AnyPercept,
    /// The messages of the last tick or halt.
    sent: Vec<Json>,
}

impl World {
    fn of(brain: &Brain) -> Option<Self> {
        let remote = brain.worlds.remote(brain.brain.world()?)?;
        Some(Self { percept: remote.blank(), remote, sent: Vec::new() })
    }

    /// Leaves get a copy of the percept, so that it stays what was given.
    fn lend<T>(&mut self, run: impl FnOnce(&dyn Remote, &mut AnyPercept) -> T) -> T {
        let mut percept = self.percept.clone();
        let result = run(&*self.remote, &mut percept);
        self.sent = self.remote.take_sent(&mut percept);
        result
    }
}

pub(crate) fn unknown_name(py: Python, brain: &arbitree::Brain, name: &str) -> PyErr {
    let declared =
        [brain.inputs(), brain.events(), brain.memory()].into_iter().flatten().map(|known| known.name.as_str());
    let known = declared.chain(brain.params().iter().map(|param| param.name.as_str()));
    let help = arbitree::nearest(name, known).filter(|nearest| *nearest != name);
    let help = help.map(|nearest| format!("; did you mean `{nearest}`?")).unwrap_or_default();
    input_error(py, name, format!("no input, event, memory or param has this name{help}"))
}

/// Inputs that the brain has accepted.
#[derive(Default)]
struct Inputs {
    plain: Vec<(PyBackedStr, Value)>,
    /// Lists and nested dicts.
    others: Json,
}

impl Inputs {
    fn read(brain: &arbitree::Brain, given: &Bound<PyDict>) -> PyResult<Self> {
        let mut inputs = Self::default();
        for (name, object) in given {
            let name: PyBackedStr = name.extract()?;
            match declared_type(brain.inputs(), &name).and_then(|kind| plain_value(&object, kind)) {
                Some(value) => inputs.plain.push((name, value)),
                None => {
                    inputs.others[&*name] =
                        from_py(&object).map_err(|cause| conversion_error(given.py(), &name, cause))?
                }
            }
        }
        if !inputs.others.is_null() {
            brain.check_inputs(&inputs.others).or_raise()?;
        }
        Ok(inputs)
    }

    fn store(self, agent: &mut arbitree::Agent) -> PyResult<()> {
        self.plain.iter().try_for_each(|(name, value)| agent.set_named(name, value.as_ref())).or_raise()?;
        if self.others.is_null() { Ok(()) } else { agent.set_inputs(&self.others).or_raise() }
    }
}

impl Agent {
    pub fn new(brain: &Bound<Brain>, agent: arbitree::Agent, context: Option<Py<PyAny>>, trace: bool) -> Self {
        Self {
            agent,
            brain: brain.clone().unbind(),
            owner: Owner::default(),
            context,
            trace: trace.then(Trace::default),
            world: World::of(brain.get()),
        }
    }

    /// Runs a tick or a halt, which may call Python leaves, and gives its command.
    fn run(
        &mut self,
        py: Python,
        work: impl FnOnce(&mut arbitree::Agent, &mut Option<World>, &mut Option<Trace>) -> Result<(), TickError>,
    ) -> PyResult<Command> {
        let Self { agent, owner, context, trace, world, .. } = self;
        let ticked = interrupt::deferring(|| owner.adopt(|| with_context(context, || work(agent, world, trace))));
        ticked?.map_err(|error| tick_error(py, self.agent.brain(), &error))?;
        self.command(py)
    }

    fn traced(&self) -> PyResult<&Trace> {
        self.trace.as_ref().ok_or_else(|| PyRuntimeError::new_err("spawn the agent with trace=True to ask why"))
    }
}

#[pymethods]
impl Agent {
    /// Sets inputs, posts events, lets `dt` seconds pass and ticks the brain. An InputError changes nothing.
    ///
    /// An input keeps its last value. A brain of a world gets that world's inputs from `percept`.
    #[pyo3(signature = (dt, inputs=None, events=Vec::new(), *, percept=None))]
    fn tick(
        &mut self,
        py: Python,
        dt: f64,
        inputs: Option<&Bound<PyDict>>,
        events: Vec<PyBackedStr>,
        percept: Option<&Bound<PyAny>>,
    ) -> PyResult<Command> {
        let Self { agent, world, .. } = self;
        arbitree::check_dt(dt).or_raise()?;
        let events = events.iter().map(|event| agent.brain().event(event)).collect::<Result<Vec<_>, _>>().or_raise()?;
        let inputs = inputs.map(|inputs| Inputs::read(agent.brain(), inputs)).transpose()?.unwrap_or_default();
        match (percept, &mut *world) {
            (Some(percept), Some(world)) => world.percept = world.remote.parse(&from_py(percept)?).or_raise()?,
            (Some(_), None) => return Err(PyTypeError::new_err("only a brain of a world takes a percept")),
            (None, _) => {}
        }
        inputs.store(agent)?;
        events.into_iter().for_each(|event| agent.post(event));

        self.run(py, |agent, world, trace| match (world, trace) {
            (Some(world), trace) => {
                let observer = trace.as_mut().map(|trace| trace as &mut dyn Observer);
                world.lend(|remote, percept| remote.tick(agent, percept, dt, observer).map(drop))
            }
            (None, trace) => agent.tick_watched(&mut (), dt, trace.as_mut()).map(drop),
        })
    }

    /// Reports that a host action has ended, with a dict of what it returns. An id that is not open is ignored.
    #[pyo3(signature = (id, success=true, returns=None))]
    fn finish(&mut self, id: u64, success: bool, returns: Option<&Bound<PyAny>>) -> PyResult<()> {
        self.agent.finish(id, success, &returns.map(from_py).transpose()?.unwrap_or_default()).or_raise()
    }

    /// Halts all that runs. The command holds clean-up's votes and the actions to stop.
    fn halt(&mut self, py: Python) -> PyResult<Command> {
        self.run(py, |agent, world, _| match world {
            Some(world) => world.lend(|remote, percept| remote.halt(agent, percept).map(drop)),
            None => agent.halt(&mut ()).map(drop),
        })
    }

    /// All of its state, for `Brain.restore`.
    fn snapshot(&self, py: Python) -> PyResult<Vec<u8>> {
        without_loss(py, || self.agent.snapshot().to_bytes())
    }

    /// Moves it to an edited brain. Running nodes that are gone are halted in the next tick.
    fn migrate(&mut self, py: Python, brain: &Bound<Brain>) -> PyResult<()> {
        let moved = || {
            let mut moved = self.agent.clone();
            moved.migrate(&brain.get().brain);
            moved
        };
        self.agent = without_loss(py, || self.owner.adopt(moved))?;
        self.brain = brain.clone().unbind();
        self.trace = self.trace.take().map(|_| Trace::default());
        self.world = World::of(brain.get());
        Ok(())
    }

    /// Explains the last tick, or where one motor's value came from.
    #[pyo3(signature = (motor=None))]
    fn why(&self, motor: Option<&str>) -> PyResult<String> {
        let (trace, brain) = (self.traced()?, self.agent.brain());
        Ok(motor.map_or_else(|| trace.why(brain), |motor| trace.why_motor(brain, motor)).join("\n"))
    }

    /// Explains why the nodes of this name or type did not run in the last tick.
    fn why_not(&self, py: Python, node: &str) -> PyResult<String> {
        let (trace, brain) = (self.traced()?, self.agent.brain());
        let nodes = brain.find(node);
        if nodes.is_empty() {
            return Err(exception(py, "InputError", (format!("no node is called `{node}`"), node)));
        }
        Ok(nodes.into_iter().flat_map(|node| trace.why_not(brain, node)).collect::<Vec<_>>().join("\n"))
    }

    /// The last command. After a LeafError it lists the actions to stop.
    #[getter]
    fn command(&self, py: Python) -> PyResult<Command> {
        Command::new(py, self.agent.command(), self.world.as_ref().map_or(&[], |world| &world.sent))
    }

    /// The host actions that it is waiting for.
    #[getter]
    fn open_actions(&self, py: Python) -> PyResult<Vec<Py<PyAny>>> {
        self.agent.open_actions().map(|action| action_to_py(py, action)).collect()
    }

    /// A copy of its memory.
    #[getter]
    fn memory<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let names = self.agent.brain().memory().iter().map(|memory| memory.name.as_str());
        dict_of(py, names.filter_map(|name| Some((name, self.agent.get(name)?))))
    }

    /// Its time in seconds: the sum of all `dt`s.
    #[getter]
    fn time(&self) -> f64 {
        self.agent.time()
    }

    fn __getitem__<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
        value_to_py(py, self.agent.get(name).ok_or_else(|| unknown_name(py, self.agent.brain(), name))?)
    }

    fn __setitem__(&mut self, name: &str, value: &Bound<PyAny>) -> PyResult<()> {
        self.agent.set_memory(name, &from_py(value)?).or_raise()
    }

    fn __copy__(&self, py: Python) -> PyResult<Self> {
        let mut owner = Owner::default();
        Ok(Self {
            agent: without_loss(py, || owner.adopt(|| self.agent.clone()))?,
            brain: self.brain.clone_ref(py),
            owner,
            context: self.context.as_ref().map(|own| own.clone_ref(py)),
            trace: self.trace.clone(),
            world: self.world.clone(),
        })
    }

    // The context is set afterwards, as state, since it may hold this agent.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let percept = to_py(py, &self.world.as_ref().map(|world| world.percept.to_json()))?;
        let parts = (&self.brain, self.snapshot(py)?, self.trace.is_some(), percept);
        (py.get_type::<Self>().getattr("_unpickle")?, parts, (&self.context,)).into_pyobject(py)
    }

    #[classmethod]
    fn _unpickle(
        _class: &Bound<PyType>,
        brain: &Bound<Brain>,
        snapshot: &[u8],
        trace: bool,
        percept: &Bound<PyAny>,
    ) -> PyResult<Self> {
        let mut agent = Brain::restore(brain, snapshot, false, None, trace)?;
        if let Some(world) = &mut agent.world {
            world.percept = world.remote.parse(&from_py(percept)?).or_raise()?;
        }
        Ok(agent)
    }

    fn __setstate__(&mut self, state: (Option<Py<PyAny>>,)) {
        self.context = state.0;
    }

    fn __repr__(&self) -> String {
        format!("<Agent of {:?} at {} s>", self.agent.brain().name(), self.agent.time())
    }

    // A game object often holds its agent and is its context too.
    fn __traverse__(&self, visit: PyVisit) -> Result<(), PyTraverseError> {
        visit.call(&self.context)?;
        visit.call(&self.brain)?;
        self.owner.traverse(&visit)
    }

    fn __clear__(&mut self) {
        self.context = None;
    }
}
