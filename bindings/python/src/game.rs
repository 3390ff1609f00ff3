//! A match in a bundled world.

use std::path::PathBuf;

use arbitree_worlds::{Intervention, Lineup, Recorder, Worlds};
use pyo3::exceptions::{PyIndexError, PyRuntimeError};
use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};
use pyo3::{PyTraverseError, PyVisit};

use crate::brain::{Brain, document, path_text};
use crate::convert::{from_py, python, to_py};
use crate::errors::{OrRaise, tick_error};
use crate::gc::Owner;
use crate::leaves::worlds_with;
use crate::state::without_loss;
use crate::{budget, interrupt};

/// Python hears of Ctrl-C after this many ticks at the latest.
const TICKS_BETWEEN_SIGNALS: u64 = 256;

/// A match in a bundled world. Agents are numbered from 0, seats first.
#[pyclass(module = "arbitree")]
pub(crate) struct Match {
    game: Box<dyn arbitree_worlds::Match>,
    recorder: Option<Recorder>,
    failures_raised: Vec<usize>,
    /// Those that were given already loaded, with leaves of their own.
    brains: Vec<Py<Brain>>,
    /// The Leaf and Arbiter classes of the others.
    leaves: Py<PyTuple>,
    /// The registry's references to `leaves`, the instances of all leaves, and the exceptions of those that failed.
    owner: Owner,
}

/// The recording of a match that was not recorded, made by playing it again.
fn record_again(game: &dyn arbitree_worlds::Match) -> PyResult<Recorder> {
    let mut again = game.lineup().start().or_raise()?;
    again.follow(game.history());
    let mut recorder = Recorder::new(&*again);
    while again.tick() < game.tick() && again.outcome().is_none() && !interrupt::is_pending() {
        again.step();
        recorder.capture(&*again);
    }
    if (again.tick(), again.hash()) != (game.tick(), game.hash()) {
        return Err(PyRuntimeError::new_err(
            "a recorded match cannot be copied if its leaves do not repeat themselves",
        ));
    }
    Ok(recorder)
}

fn lineup(py: Python, brains: &[Bound<PyAny>], scene: Option<&Bound<PyAny>>, mut worlds: Worlds) -> PyResult<Lineup> {
    let loaded = |brain| Bound::cast::<Brain>(brain).ok().map(Bound::get);
    if brains.iter().filter_map(loaded).any(|brain| !brain.leaves.bind(py).is_empty()) {
        worlds.fill_every_input();
    }
    let scene = scene.map(|scene| worlds.scene(&path_text(scene)?).or_raise()).transpose()?;
    let mut documents = Vec::new();
    for brain in brains {
        documents.push(match loaded(brain) {
            Some(brain) => (brain.brain.document().clone(), &brain.worlds),
            None => (document(brain, &worlds, scene.as_ref().map(|scene| scene.world()))?, &worlds),
        });
    }
    let world = documents.iter().find_map(|(document, _)| document.world()).unwrap_or("tank");
    let scene = scene.map_or_else(|| worlds.default_scene(world), Ok).or_raise()?;
    let brains = documents.iter().map(|(document, worlds)| worlds.compile_for(scene.world(), document));
    worlds.lineup(&scene, brains.collect::<Result<Vec<_>, _>>().or_raise()?).or_raise()
}

impl Match {
    fn check(&self, agent: usize) -> PyResult<usize> {
        if agent < self.game.agents() {
            Ok(agent)
        } else {
            Err(PyIndexError::new_err(format!("there is no agent {agent}")))
        }
    }

    fn raise_new_failure(&mut self, py: Python) -> PyResult<()> {
        for agent in (0..self.game.agents()).filter(|agent| !self.failures_raised.contains(agent)) {
            if let (Some(error), Some(failed)) = (self.game.error(agent), self.game.agent(agent)) {
                let raised = tick_error(py, failed.brain(), &error);
                raised.value(py).setattr("agent", agent)?;
                self.failures_raised.push(agent);
                return Err(raised);
            }
        }
        Ok(())
    }
}

#[pymethods]
impl Match {
    /// Seats brains in order: each a Brain, or what `load` takes. Other seats get the scene's own brains.
    ///
    /// `budget` multiplies each agent's budget, past which it forfeits.
    #[new]
    #[pyo3(signature = (brains, *, scene=None, seed=0, leaves=Vec::new(), time_limit=None, record=false, budget=1.0))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        py: Python,
        brains: Vec<Bound<PyAny>>,
        scene: Option<&Bound<PyAny>>,
        seed: u64,
        leaves: Vec<Bound<PyAny>>,
        time_limit: Option<f64>,
        record: bool,
        budget: f64,
    ) -> PyResult<Self> {
        let mut owner = Owner::default();
        let worlds = budget::scaled(owner.adopt(|| worlds_with(&leaves))?, budget)?;
        let mut lineup = lineup(py, &brains, scene, worlds)?;
        lineup.seed = seed;
        lineup.time_limit = time_limit.unwrap_or(lineup.time_limit);
        let game = lineup.start().or_raise()?;
        Ok(Self {
            recorder: record.then(|| Recorder::new(&*game)),
            game,
            failures_raised: Vec::new(),
            brains: brains.iter().filter_map(|brain| Some(brain.cast::<Brain>().ok()?.clone().unbind())).collect(),
            leaves: PyTuple::new(py, leaves)?.unbind(),
            owner,
        })
    }

    /// Starts again with another seed, without loading anything.
    fn restart(&mut self, seed: u64) -> PyResult<()> {
        let mut lineup = self.game.lineup().clone();
        lineup.seed = seed;
        self.game = lineup.start().or_raise()?;
        self.recorder = self.recorder.take().map(|_| Recorder::new(&*self.game));
        self.failures_raised.clear();
        Ok(())
    }

    /// Plays some ticks. `motors` maps agents to the motors that stand in for their brains meanwhile.
    ///
    /// A brain that fails forfeits and raises LeafError, once; the match can go on.
    #[pyo3(signature = (ticks=1, motors=None))]
    fn step(
        &mut self,
        py: Python,
        ticks: u64,
        motors: Option<std::collections::BTreeMap<usize, Bound<PyAny>>>,
    ) -> PyResult<()> {
        let mut drives = Vec::new();
        for (agent, motors) in motors.unwrap_or_default() {
            drives.push(Intervention::Drive { agent: self.check(agent)?, motors: from_py(&motors)? });
        }
        let mut left = ticks;
        while left > 0 && self.game.outcome().is_none() {
            let (Self { game, recorder, owner, .. }, stretch) = (&mut *self, left.min(TICKS_BETWEEN_SIGNALS));
            let play = || {
                for _ in 0..stretch {
                    if game.outcome().is_none() && !interrupt::is_pending() {
                        drives.iter().try_for_each(|drive| game.apply(drive.clone()))?;
                        game.step();
                        recorder.iter_mut().for_each(|recorder| recorder.capture(&**game));
                    }
                }
                Ok::<_, arbitree_worlds::Fault>(())
            };
            interrupt::deferring(|| owner.adopt(|| py.detach(play)))?.or_raise()?;
            left -= stretch;
            self.raise_new_failure(py)?;
            py.check_signals()?;
        }
        self.raise_new_failure(py)
    }

    /// Plays to the end, and gives the outcome.
    fn run<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.step(py, u64::MAX, None)?;
        self.outcome(py)
    }

    /// What an agent will perceive in the next tick.
    fn percept<'py>(&self, py: Python<'py>, agent: usize) -> PyResult<Bound<'py, PyAny>> {
        to_py(py, &self.game.percept(self.check(agent)?))
    }

    /// An agent's name, team, score and stats, and whether it is active.
    fn info<'py>(&self, py: Python<'py>, agent: usize) -> PyResult<Bound<'py, PyAny>> {
        to_py(py, &self.game.info(self.check(agent)?))
    }

    /// All that moves, for drawing; or only what one agent sees.
    #[pyo3(signature = (viewer=None))]
    fn frame<'py>(&self, py: Python<'py>, viewer: Option<usize>) -> PyResult<Bound<'py, PyAny>> {
        to_py(py, &self.game.frame(viewer.map(|viewer| self.check(viewer)).transpose()?))
    }

    /// Writes the match so far as a replay for `arbitree lab` and `arbitree why`. It needs `record=True`.
    fn save_replay(&self, path: PathBuf) -> PyResult<()> {
        let recorder =
            self.recorder.clone().ok_or_else(|| PyRuntimeError::new_err("start the match with record=True"))?;
        Ok(recorder.finish(&*self.game).write(&path)?)
    }

    /// Ticks, winners, scores, stats, reason and hash, as `arbitree play --json` gives them; None until the end.
    #[getter]
    fn outcome<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_py(py, &self.game.outcome())
    }

    /// All that stands still, for drawing.
    #[getter]
    fn scenery<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_py(py, &self.game.scenery())
    }

    /// The ticks played.
    #[getter]
    fn ticks(&self) -> u64 {
        self.game.tick()
    }

    /// The seconds in a tick.
    #[getter]
    fn dt(&self) -> f64 {
        self.game.dt()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let groups: Vec<_> = self.brains.iter().map(|brain| &brain.get().leaves).chain([&self.leaves]).collect();
        let leaves = python!(py, "_leaves", "merge").call1((groups,))?;
        let parts = (without_loss(py, || self.game.save())?, leaves, self.recorder.is_some());
        (py.get_type::<Self>().getattr("_unpickle")?, parts).into_pyobject(py)
    }

    #[classmethod]
    fn _unpickle(class: &Bound<PyType>, saved: &[u8], leaves: Vec<Bound<PyAny>>, record: bool) -> PyResult<Self> {
        let mut owner = Owner::default();
        let game = owner.adopt(|| worlds_with(&leaves))?.restore(saved).or_raise()?;
        Ok(Self {
            recorder: interrupt::deferring(|| record.then(|| record_again(&*game)))?.transpose()?,
            game,
            failures_raised: Vec::new(),
            brains: Vec::new(),
            leaves: PyTuple::new(class.py(), leaves)?.unbind(),
            owner,
        })
    }

    fn __traverse__(&self, visit: PyVisit) -> Result<(), PyTraverseError> {
        self.brains.iter().try_for_each(|brain| visit.call(brain))?;
        visit.call(&self.leaves)?;
        self.owner.traverse(&visit)
    }
}
