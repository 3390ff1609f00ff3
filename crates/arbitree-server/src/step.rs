//! Stepping agents. Every step of a request is checked before any is taken, so that a refusal changes nothing.

use std::hash::BuildHasher;

use arbitree::{Agent, Command, Trace};
use axum::http::StatusCode;
use foldhash::quality::FixedState;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::Watcher;
use crate::agents::{Agents, Remote};
use crate::senses::Percept;
use crate::wire::{Refusal, parse};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Batch {
    /// For the steps that give none.
    dt: Option<f64>,
    steps: Vec<Step>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Step {
    id: Option<String>,
    /// Which of the agent's steps this is, from 1.
    tick: Option<u64>,
    dt: Option<f64>,
    /// Read one step at a time: the trees of a whole batch would not fit in the processor's cache.
    inputs: Option<Box<RawValue>>,
    events: Vec<String>,
    finished: Vec<Report>,
}

#[derive(Hash, Deserialize)]
#[serde(deny_unknown_fields)]
struct Report {
    id: u64,
    status: Ending,
    #[serde(default)]
    returns: Value,
}

#[derive(Hash, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Ending {
    Success,
    Failure,
}

/// What lets a step be sent again after its reply was lost.
#[derive(Default)]
pub(crate) struct LastStep {
    /// Of the request, if it had a `tick`.
    digest: Option<u64>,
    reply: Vec<u8>,
}

/// A step that can no longer be refused.
#[allow(clippy::large_enum_variant, reason = "nearly every step is new, so a box would only add an allocation")]
pub(crate) enum Staged {
    Repeated,
    /// With a copy of the agent, which has been told all that the step holds.
    New {
        dt: f64,
        digest: Option<u64>,
        told: Agent,
        percept: Option<Percept>,
    },
}

impl Step {
    fn read_inputs(&self) -> Result<Value, Refusal> {
        let read = self.inputs.as_ref().map_or(Ok(Value::Null), |raw| parse(raw.get().as_bytes()));
        read.map_err(|refusal| refusal.within("inputs"))
    }

    fn digest(&self, dt: f64, inputs: &Value) -> u64 {
        FixedState::default().hash_one((dt.to_bits(), inputs, &self.events, &self.finished))
    }
}

impl Agents {
    pub fn step_one(&mut self, id: &str, step: Step) -> Result<Vec<u8>, Refusal> {
        if step.id.as_ref().is_some_and(|given| given != id) {
            return Err(Refusal::invalid("id", "the path names another agent"));
        }
        let agent = self.find(id)?;
        let staged = self.stage(agent, &step, step.read_inputs()?, None)?;
        self.take(agent, staged);
        Ok(self.table[agent].last_step.reply.clone())
    }

    pub fn step_batch(&mut self, batch: Batch) -> Result<Vec<u8>, Refusal> {
        if let Some(dt) = batch.dt {
            check_dt(dt)?;
        }
        let mut met = vec![false; self.table.len()];
        let mut stage = |step: &Step| {
            let id =
                step.id.as_ref().ok_or_else(|| Refusal::invalid("id", "a step in a batch needs its agent's id"))?;
            let agent = self.find(id)?;
            if std::mem::replace(&mut met[agent], true) {
                return Err(Refusal::invalid("id", format!("`{id}` is in this batch twice")));
            }
            Ok((agent, self.stage(agent, step, step.read_inputs()?, batch.dt)?))
        };
        let mut all = Vec::with_capacity(batch.steps.len());
        for (index, step) in batch.steps.iter().enumerate() {
            all.push(stage(step).map_err(|refusal| refusal.within(&format!("steps[{index}]")))?);
        }

        let mut reply = br#"{"results":["#.to_vec();
        for (index, (agent, staged)) in all.into_iter().enumerate() {
            if index > 0 {
                reply.push(b',');
            }
            self.take(agent, staged);
            reply.extend(&self.table[agent].last_step.reply);
        }
        reply.extend(b"]}");
        Ok(reply)
    }

    pub fn stage(&self, agent: usize, step: &Step, inputs: Value, usual_dt: Option<f64>) -> Result<Staged, Refusal> {
        let remote = &self.table[agent];
        let dt = step.dt.or(usual_dt).ok_or_else(|| Refusal::invalid("dt", "give the seconds since the last step"))?;
        check_dt(dt)?;
        let digest = step.tick.map(|_| step.digest(dt, &inputs));
        let next = remote.tick.wrapping_add(1);
        match step.tick {
            Some(tick) if tick == remote.tick && digest == remote.last_step.digest => return Ok(Staged::Repeated),
            Some(tick) if tick != next => {
                let why = if (1..next).contains(&tick) {
                    "was taken already, and is not that step again"
                } else {
                    "is not due"
                };
                let message = format!("step {tick} {why}; the agent's next is {next}");
                return Err(Refusal::new(StatusCode::CONFLICT, "tick", message));
            }
            _ => {}
        }

        let mut told = remote.agent.clone();
        let percept = self.brains[remote.brain].senses.tell(&mut told, &remote.percept, inputs);
        let percept = percept.map_err(|refusal| refusal.within("inputs"))?;
        for (index, event) in step.events.iter().enumerate() {
            told.post_named(event).map_err(|error| Refusal::invalid(format!("events[{index}]"), error))?;
        }
        for (index, report) in step.finished.iter().enumerate() {
            let finished = told.finish(report.id, report.status == Ending::Success, &report.returns);
            finished.map_err(|error| Refusal::from(error).within(&format!("finished[{index}].returns")))?;
        }
        Ok(Staged::New { dt, digest, told, percept })
    }

    /// Gives the error of a leaf, if there was one.
    pub fn take(&mut self, agent: usize, staged: Staged) -> Option<String> {
        let Staged::New { dt, digest, told, percept } = staged else { return None };
        let (id, remote) = self.table.get_index_mut(agent)?;
        remote.agent = told;
        if let Some(percept) = percept {
            remote.percept = percept;
        }
        let error = remote.tick(id, dt, self.options.watcher.as_deref());

        remote.last_step.digest = digest;
        remote.last_step.reply.clear();
        Outcome::new(id, remote.tick, &remote.agent, error.as_deref()).write(&mut remote.last_step.reply);
        error
    }
}

impl Remote {
    fn tick(&mut self, id: &str, dt: f64, watcher: Option<&dyn Watcher>) -> Option<String> {
        let mut watched = watcher.filter(|watcher| watcher.wants(id)).map(|watcher| (watcher, Trace::default()));
        let result = self.percept.tick(&mut self.agent, dt, watched.as_mut().map(|(_, trace)| trace));
        self.tick = self.tick.wrapping_add(1);
        if let Some((watcher, trace)) = watched {
            watcher.record(id, &self.agent, &trace);
        }
        result.err().map(|error| error.to_string())
    }
}

fn check_dt(dt: f64) -> Result<(), Refusal> {
    arbitree::check_dt(dt).map_err(|error| Refusal::invalid("dt", error))
}

/// The answer to a step.
#[derive(Serialize)]
pub(crate) struct Outcome<'a> {
    id: &'a str,
    tick: u64,
    #[serde(flatten)]
    command: Command<'a>,
    #[serde(serialize_with = "open_actions")]
    open: &'a Agent,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
}

impl<'a> Outcome<'a> {
    pub fn new(id: &'a str, tick: u64, agent: &'a Agent, error: Option<&'a str>) -> Self {
        Self { id, tick, command: agent.command(), open: agent, error }
    }

    pub fn write(&self, json: &mut Vec<u8>) {
        serde_json::to_writer(json, self).expect("every key of a command is text");
    }
}

fn open_actions<S: Serializer>(agent: &&Agent, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(agent.open_actions())
}
