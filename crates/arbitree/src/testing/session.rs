//! Plays the ticks of one test.

use std::any::Any;

use indexmap::IndexMap;
use serde::Deserialize;

use super::expect::Expect;
use super::mock::Mocks;
use super::{Failure, Test};
use crate::node::registry::context::Context;
use crate::step::Post;
use crate::{AccessError, Agent, Document, Registry, Status, Trace, compile, limits};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[expect(dead_code, reason = "some keys are allowed and not read")]
pub(super) struct TestTick {
    note: Option<String>,
    dt: Option<f64>,
    repeat: Option<u32>,
    #[serde(default)]
    inputs: serde_json::Value,
    #[serde(default)]
    events: Vec<Post>,
    #[serde(default)]
    finish: IndexMap<String, Finish>,
    #[serde(default)]
    expect: Expect,
}

#[derive(Deserialize)]
#[serde(untagged, deny_unknown_fields, expecting = r#"expected "success", "failure" or { "status", "returns" }"#)]
enum Finish {
    Status(Status),
    Report {
        status: Status,
        #[serde(default)]
        returns: serde_json::Value,
    },
}

pub(super) struct Session {
    agent: Agent,
    mocks: Mocks,
}

impl Session {
    pub fn new(test: &Test, document: &Document, registry: &Registry) -> Result<Self, Failure> {
        let mocks = Mocks::new(&test.mocks)?;
        let options = compile::Options { mocks: mocks.leaves(), may_lack_root: false };
        let brain = compile::compile(document, registry, &options)?;
        let mut agent =
            test.snapshot.as_ref().map_or_else(|| Ok(brain.spawn(test.seed)), |snapshot| brain.migrate(snapshot))?;
        test.memory.iter().try_for_each(|(name, value)| agent.set_memory(name, value))?;
        Ok(Self { agent, mocks })
    }

    pub fn has_only_built_in_nodes(&self) -> bool {
        let registry = &self.agent.brain().0.registry;
        registry.leaves.is_empty() && registry.arbiters.is_empty()
    }

    pub fn play(&mut self, test: &Test, is_watched: bool) -> Result<(), Failure> {
        for (index, tick) in test.ticks.iter().enumerate() {
            let fail = |reasons| Failure { tick: Some(index), reasons };
            let rounds = tick.repeat.unwrap_or(1);
            if !(1..=limits::TEST_REPEATS).contains(&rounds) {
                return Err(fail(vec![format!("`repeat` must be from 1 to {}", limits::TEST_REPEATS)]));
            }
            prepare(&mut self.agent, tick).map_err(|error| fail(vec![error.to_string()]))?;
            for round in 1..=rounds {
                let reasons = self.tick(tick, tick.dt.or(test.dt).unwrap_or(0.1), is_watched);
                let placed = |reason| if rounds > 1 { format!("in repeat {round}, {reason}") } else { reason };
                if !reasons.is_empty() {
                    return Err(fail(reasons.into_iter().map(placed).collect()));
                }
            }
        }
        Ok(())
    }

    fn tick(&mut self, tick: &TestTick, dt: f64, is_watched: bool) -> Vec<String> {
        let mut context: Box<dyn Any> = match &self.agent.brain().0.registry.test_context {
            Some(make) => match make(&self.agent.inputs_json()) {
                Ok(context) => context,
                Err(cause) => return vec![format!("the leaves cannot run on these inputs: {cause}")],
            },
            None => Box::new(()),
        };
        let mut trace = (is_watched || tick.expect.needs_trace()).then(Trace::default);
        let error = self.agent.tick_in(Context::Owned(context.as_mut()), dt, trace.as_mut().into()).err();
        tick.expect.differences(&self.agent, error, self.mocks.take_calls(), trace.as_ref(), context.as_ref())
    }
}

fn prepare(agent: &mut Agent, tick: &TestTick) -> Result<(), AccessError> {
    agent.set_inputs(&tick.inputs)?;
    tick.events.iter().try_for_each(|event| agent.post_with(&event.name, &event.data))?;
    for (name, finish) in &tick.finish {
        let (status, returns) = match finish {
            Finish::Status(status) => (*status, &serde_json::Value::Null),
            Finish::Report { status, returns } => (*status, returns),
        };
        let declared = || agent.brain().actions().iter().map(|action| action.name.as_str());
        if declared().all(|declared| declared != name) {
            return Err(AccessError::unknown("action", name, declared()));
        } else if status == Status::Running {
            return Err(AccessError::new(name, "an action finishes with success or failure"));
        }
        let running: Vec<u64> =
            agent.open_actions().filter(|action| action.name() == name).map(|action| action.id()).collect();
        running.into_iter().try_for_each(|id| agent.finish(id, status == Status::Success, returns))?;
    }
    Ok(())
}
