//! Many agents of one brain, with NumPy arrays in and out.

use arbitree::{Brain, DVec2, DVec3, EventId, Input, Member, Shape, Snapshot, Status, Type, ValueRef};
use numpy::{PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple, PyType};
use pyo3::{IntoPyObjectExt, PyTraverseError, PyVisit};

use crate::agent::unknown_name;
use crate::command::action_to_py;
use crate::convert::{declared_type, from_py, python};
use crate::errors::{OrRaise, input_error, tick_error};
use crate::gc::Owner;
use crate::interrupt;

const MOST_AGENTS: usize = 20_000_000;

/// Many agents of one brain. `crowd["hp"]` gives an input, a memory or a param of them all.
#[pyclass(module = "arbitree")]
pub(crate) struct Crowd {
    crowd: arbitree::Crowd,
    brain: Py<crate::brain::Brain>,
    /// The instances of its leaves.
    owner: Owner,
}

/// Where the numbers of one array go.
#[derive(Clone, Copy)]
enum Target {
    Bool(Input<bool>),
    Number(Input<f64>),
    Vec2(Input<DVec2>),
    Vec3(Input<DVec3>),
    Event(EventId),
}

impl Target {
    fn input(py: Python, brain: &Brain, name: &str) -> PyResult<Self> {
        match brain.inputs().iter().find(|input| input.name == name).map(|input| &input.shape) {
            Some(Shape::Value(Type::Bool)) => brain.input(name).map(Self::Bool),
            Some(Shape::Value(Type::Vec2)) => brain.input(name).map(Self::Vec2),
            Some(Shape::Value(Type::Vec3)) => brain.input(name).map(Self::Vec3),
            Some(Shape::Value(Type::Number)) | None => brain.input(name).map(Self::Number),
            Some(_) => {
                return Err(input_error(py, name, "text and lists are set for one agent at a time, by Crowd.set"));
            }
        }
        .or_raise()
    }

    fn shape(self, agents: usize) -> Vec<usize> {
        match self {
            Self::Vec2(_) => vec![agents, 2],
            Self::Vec3(_) => vec![agents, 3],
            Self::Bool(_) | Self::Number(_) | Self::Event(_) => vec![agents],
        }
    }

    #[inline]
    fn store(self, agent: &mut Member, numbers: &[f64], index: usize) {
        match self {
            Self::Bool(input) => agent.set(input, numbers[index] != 0.0),
            Self::Number(input) => agent.set(input, numbers[index]),
            Self::Vec2(input) => agent.set(input, DVec2::from_slice(&numbers[2 * index..])),
            Self::Vec3(input) => agent.set(input, DVec3::from_slice(&numbers[3 * index..])),
            Self::Event(event) if numbers[index] != 0.0 => agent.post(event),
            Self::Event(_) => {}
        }
    }
}

/// One value of each agent, on its way to an array.
enum Column {
    Flags(Vec<bool>),
    Numbers(Vec<f64>, Type),
    Texts(Vec<String>),
}

impl Column {
    fn new(kind: Type) -> Self {
        match kind {
            Type::Bool => Self::Flags(Vec::new()),
            Type::Text => Self::Texts(Vec::new()),
            _ => Self::Numbers(Vec::new(), kind),
        }
    }

    /// What is not set is false, zero or empty.
    fn push(&mut self, value: Option<ValueRef>) {
        let value = value.unwrap_or(ValueRef::Bool(false));
        match self {
            Self::Flags(flags) => flags.push(value.bool()),
            Self::Numbers(numbers, Type::Vec2) => numbers.extend(value.vec2().to_array()),
            Self::Numbers(numbers, Type::Vec3) => numbers.extend(value.vec3().to_array()),
            Self::Numbers(numbers, _) => numbers.push(value.number()),
            Self::Texts(texts) => texts.push(value.text().to_owned()),
        }
    }

    fn into_array(self, py: Python<'_>, agents: usize) -> PyResult<Bound<'_, PyAny>> {
        match self {
            Self::Flags(flags) => Ok(PyArray1::from_vec(py, flags).into_any()),
            Self::Numbers(numbers, Type::Vec2) => Ok(PyArray1::from_vec(py, numbers).reshape([agents, 2])?.into_any()),
            Self::Numbers(numbers, Type::Vec3) => Ok(PyArray1::from_vec(py, numbers).reshape([agents, 3])?.into_any()),
            Self::Numbers(numbers, _) => Ok(PyArray1::from_vec(py, numbers).into_any()),
            Self::Texts(texts) => texts.into_bound_py_any(py),
        }
    }
}

/// The commands of a crowd, by column.
struct Commands {
    running: Vec<bool>,
    succeeded: Vec<bool>,
    /// For each motor, its values and which agents set it.
    motors: Vec<(Column, Vec<bool>)>,
    with_actions: Vec<usize>,
}

impl Commands {
    fn of(crowd: &arbitree::Crowd) -> Self {
        let declared = crowd.brain().motors();
        let kinds = declared.iter().filter_map(|motor| declared_type(declared, &motor.name));
        let motors = kinds.map(|kind| (Column::new(kind), Vec::new())).collect();
        let mut all = Self { running: Vec::new(), succeeded: Vec::new(), motors, with_actions: Vec::new() };
        for index in 0..crowd.len() {
            let command = crowd.command(index);
            all.running.push(command.status() == Status::Running);
            all.succeeded.push(command.status() == Status::Success);
            let mut set = command.motors().peekable();
            for (motor, (values, voted)) in declared.iter().zip(&mut all.motors) {
                let value = set.next_if(|(name, ..)| *name == motor.name).map(|(_, value, _)| value);
                values.push(value);
                voted.push(value.is_some());
            }
            if command.halts().next().is_some() || command.starts().next().is_some() {
                all.with_actions.push(index);
            }
        }
        all
    }

    fn into_py<'py>(self, py: Python<'py>, crowd: &arbitree::Crowd) -> PyResult<Bound<'py, PyAny>> {
        let (motors, voted) = (PyDict::new(py), PyDict::new(py));
        for (motor, (values, mask)) in crowd.brain().motors().iter().zip(self.motors) {
            motors.set_item(&motor.name, values.into_array(py, crowd.len())?)?;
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
        python!(py, "_types", "CrowdCommand").call1((motors, voted, running, succeeded, halt, start))
    }
}

impl Crowd {
    pub fn new(brain: &Bound<crate::brain::Brain>, size: usize, seed: u64) -> PyResult<Self> {
        if size > MOST_AGENTS {
            return Err(PyValueError::new_err(format!("a crowd may have {MOST_AGENTS} agents at most")));
        }
        let mut crowd = arbitree::Crowd::with_capacity(&brain.get().brain, size);
        for index in 0..size as u64 {
            crowd.spawn(seed.wrapping_add(index));
        }
        Ok(Self { crowd, brain: brain.clone().unbind(), owner: Owner::default() })
    }

    fn member(&mut self, index: usize) -> PyResult<Member<'_>> {
        if index >= self.crowd.len() {
            return Err(PyIndexError::new_err(format!("there is no agent {index} in a crowd of {}", self.crowd.len())));
        }
        Ok(self.crowd.agent(index))
    }
}

#[pymethods]
impl Crowd {
    /// Ticks every agent, with the GIL released.
    ///
    /// Each input and event is an array with a row for each agent, or one value for all.
    #[pyo3(signature = (dt, inputs=None, events=None))]
    fn tick<'py>(
        &mut self,
        py: Python<'py>,
        dt: f64,
        inputs: Option<&Bound<'py, PyDict>>,
        events: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        arbitree::check_dt(dt).or_raise()?;
        let Self { crowd, owner, .. } = self;
        let mut arrays: Vec<(Target, PyReadonlyArray1<f64>)> = Vec::new();
        for (given, are_events) in [(inputs, false), (events, true)] {
            for (name, values) in given.into_iter().flatten() {
                let (name, brain): (&str, _) = (name.extract()?, crowd.brain());
                let target = if are_events {
                    Target::Event(brain.event(name).or_raise()?)
                } else {
                    Target::input(py, brain, name)?
                };
                let flat = python!(py, "_types", "flat_column").call1((name, values, target.shape(crowd.len())))?;
                arrays.push((target, flat.extract()?));
            }
        }
        let columns =
            arrays.iter().map(|(target, array)| Ok((*target, array.as_slice()?))).collect::<PyResult<Vec<_>>>()?;

        let tick_all = || {
            let (mut index, mut failure) = (0, None);
            crowd.for_each(&mut vec![(); crowd.len()], |agent, context| {
                columns.iter().for_each(|(target, numbers)| target.store(agent, numbers, index));
                if let Err(error) = agent.tick(context, dt) {
                    failure.get_or_insert((index, error));
                }
                index += 1;
            });
            (failure, Commands::of(crowd))
        };
        let (failure, commands) = interrupt::deferring(|| owner.adopt(|| py.detach(tick_all)))?;
        if let Some((index, error)) = failure {
            let raised = tick_error(py, crowd.brain(), &error);
            raised.value(py).setattr("agent", index)?;
            return Err(raised);
        }
        commands.into_py(py, crowd)
    }

    /// The last commands. After a LeafError they hold those of all the other agents.
    #[getter]
    fn command<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Commands::of(&self.crowd).into_py(py, &self.crowd)
    }

    /// Sets inputs of one agent, text and lists too.
    fn set(&mut self, agent: usize, inputs: &Bound<PyAny>) -> PyResult<()> {
        self.member(agent)?.set_inputs(&from_py(inputs)?).or_raise()
    }

    /// Reports that one agent's host action has ended.
    #[pyo3(signature = (agent, id, success=true, returns=None))]
    fn finish(&mut self, agent: usize, id: u64, success: bool, returns: Option<&Bound<PyAny>>) -> PyResult<()> {
        self.member(agent)?.finish(id, success, &returns.map(from_py).transpose()?.unwrap_or_default()).or_raise()
    }

    /// The state of one agent. Restore it with `trace=True` to ask why.
    fn snapshot(&mut self, py: Python, agent: usize) -> PyResult<Vec<u8>> {
        let member = self.member(agent)?;
        crate::state::without_loss(py, || member.snapshot().to_bytes())
    }

    fn __getitem__<'py>(&mut self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
        let kind = self.crowd.brain().spawn(0).get(name).map(ValueRef::kind);
        let mut column = Column::new(kind.ok_or_else(|| unknown_name(py, self.crowd.brain(), name))?);
        (0..self.crowd.len()).for_each(|index| column.push(self.crowd.agent(index).get(name)));
        column.into_array(py, self.crowd.len())
    }

    fn __len__(&self) -> usize {
        self.crowd.len()
    }

    fn __reduce__<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let snapshots = (0..self.crowd.len()).map(|agent| self.snapshot(py, agent)).collect::<PyResult<Vec<_>>>()?;
        (py.get_type::<Self>().getattr("_unpickle")?, (&self.brain, snapshots)).into_pyobject(py)
    }

    #[classmethod]
    fn _unpickle(
        _class: &Bound<PyType>,
        brain: &Bound<crate::brain::Brain>,
        snapshots: Vec<Vec<u8>>,
    ) -> PyResult<Self> {
        let mut all = Self::new(brain, 0, 0)?;
        for snapshot in snapshots {
            let agent = Snapshot::from_bytes(&snapshot).and_then(|snapshot| brain.get().brain.restore(&snapshot));
            agent.and_then(|agent| all.crowd.push(agent)).or_raise()?;
        }
        Ok(all)
    }

    fn __traverse__(&self, visit: PyVisit) -> Result<(), PyTraverseError> {
        visit.call(&self.brain)?;
        self.owner.traverse(&visit)
    }
}
