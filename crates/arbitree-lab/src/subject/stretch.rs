//! Part of one agent's course, as a test file needs it.

use std::collections::BTreeMap;

use arbitree::{Agent, Brain, Snapshot, Trace};
use serde_json::{Map, Value, json};

use super::{Change, Course, Subject};
use crate::Refusal;

const LONGEST: u64 = 10_000;

pub(crate) struct Stretch {
    /// The brain's path in the folder, or its bundled name.
    pub name: String,
    pub brain: Brain,
    /// The agent before the first tick.
    pub start: Snapshot,
    pub ticks: Vec<Recorded>,
}

pub(crate) struct Recorded {
    pub dt: f64,
    pub inputs: Value,
    pub events: Vec<String>,
    /// By the action's name, as in test files.
    pub finish: Map<String, Value>,
    pub command: Value,
    pub memory: Value,
}

impl Course {
    /// Runs the ticks after `from`, up to `to`, again.
    pub(crate) fn stretch(
        &self,
        agent: usize,
        (from, to): (u64, u64),
        name_of: impl Fn(&Brain) -> String,
    ) -> Result<Stretch, Refusal> {
        let position = self.position();
        if from >= to || from < position.first || to > position.last {
            return Err(Refusal::new("choose a stretch of the timeline that has been run"));
        }
        if to - from > LONGEST {
            return Err(Refusal::new(format!("a test can hold {LONGEST} ticks: choose a shorter stretch")));
        }
        let mut course = self.twin();
        course.go_to(from);
        let mut game = course.game;
        if game.cast().get(agent).is_some_and(|actor| !actor.forced.is_empty()) {
            return Err(Refusal::new("a node was forced in this stretch, which a test cannot repeat"));
        }
        let absent = || Refusal::new("this agent's brain did not run in that stretch");
        let (brain, start) = game.agent(agent).map(|it| (it.brain().clone(), it.snapshot())).ok_or_else(absent)?;

        let mut ticks = Vec::new();
        for tick in from..to {
            let (mut events, mut finish) = (Vec::new(), Map::new());
            // What was done before the first tick is in the snapshot.
            for change in self.changes.get(&tick).into_iter().flatten().filter(|_| tick > from) {
                if let Some((_, how)) = change.tampering().filter(|(whom, _)| *whom == agent) {
                    return Err(Refusal::new(format!("at tick {tick} {how}, which a test cannot repeat")));
                }
                if let Change::Post(event) = change {
                    events.push(event.clone());
                }
                finish.extend(report(change, game.agent(agent).ok_or_else(absent)?));
                game.apply(change)?;
            }
            let mut traces = BTreeMap::from([(agent, Trace::default())]);
            game.step(&mut traces);
            if traces[&agent].is_empty() {
                break;
            }
            let inputs = game.inputs(agent).ok_or_else(absent)?;
            let after = game.agent(agent).ok_or_else(absent)?;
            let (command, memory) = (json!(after.command()), after.memory_json());
            ticks.push(Recorded { dt: game.dt(), inputs, events, finish, command, memory });
        }
        if ticks.is_empty() { Err(absent()) } else { Ok(Stretch { name: name_of(&brain), brain, start, ticks }) }
    }
}

/// The end of an action, under its name, as a test file reports it.
fn report(change: &Change, agent: &Agent) -> Option<(String, Value)> {
    let Change::Finish { id, success, returns } = change else { return None };
    let name = agent.open_actions().find(|action| action.id() == *id)?.name().to_owned();
    let status = if *success { "success" } else { "failure" };
    Some((name, if returns.is_null() { json!(status) } else { json!({ "status": status, "returns": returns }) }))
}
