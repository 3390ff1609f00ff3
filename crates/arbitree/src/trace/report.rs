//! A trace sorted by node, with names in place of indices.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::{Brain, Event, NodeId, Status, Trace, Value};

/// All that happened in one tick.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The agent's time.
    pub time: f64,
    /// The command.
    pub motors: Vec<VoteReport>,
    /// The nodes that anything happened to, in tree order.
    pub nodes: Vec<NodeReport>,
}

/// One motor of a vote.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct VoteReport {
    /// The motor.
    pub motor: String,
    /// Its value.
    pub value: Value,
    /// The leaf that cast it.
    pub source: NodeId,
    /// The vote's priority.
    pub priority: f64,
}

/// A name, or a part of an expression, and its value.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Reading {
    /// The name or the part.
    pub name: String,
    /// Its value.
    pub value: Value,
}

/// A condition that was checked.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TestReport {
    /// `if`, `while`, `until`, `that`, `test` or, for a transition, `to STATE if`.
    pub key: String,
    /// The expression.
    pub text: String,
    /// Whether it held.
    pub result: bool,
    /// The values that it reads.
    pub reads: Vec<Reading>,
}

/// What one child of an arbiter offered.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BallotReport {
    /// The child.
    pub child: NodeId,
    /// Its priority.
    pub priority: f64,
    /// Its weight.
    pub weight: f64,
    /// Its motors; none if it abstained.
    pub votes: Vec<VoteReport>,
}

/// A transition that was taken.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TransitionReport {
    /// Its index in [`NodeInfo::transitions`](crate::NodeInfo::transitions).
    pub index: usize,
    /// The state that was left.
    pub from: String,
    /// The state that was entered.
    pub to: String,
}

/// What a `plan` node is doing.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PlanReport {
    /// The goal that it follows a plan for.
    pub goal: Option<String>,
    /// That plan.
    pub steps: Vec<String>,
    /// The index of the step that runs or is next.
    pub at: usize,
    /// Whether a search goes on in the next tick.
    pub searching: bool,
    /// The goals that come first, but have no plan.
    pub blocked: Vec<Blocked>,
}

/// A goal without a plan.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Blocked {
    /// The goal.
    pub goal: String,
    /// Whether the search stopped at its limit, and so did not prove that there is none.
    pub limit: bool,
    /// The conditions that no usable step can bring about.
    pub obstacles: Vec<String>,
}

/// All that happened to one node in one tick. In JSON, what is empty or false is left out.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct NodeReport {
    /// The node.
    pub node: NodeId,
    /// What it answered, if it was ticked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<Status>,
    /// Whether it was halted.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub halted: bool,
    /// Whether its status was forced.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub forced: bool,
    /// Its conditions that were checked.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tests: Vec<TestReport>,
    /// A leaf's vote, an arbiter's result, or what an `every` repeats.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub votes: Vec<VoteReport>,
    /// What an arbiter's children offered.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ballots: Vec<BallotReport>,
    /// A machine's state.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state: Option<String>,
    /// The transition that a machine took.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub transition: Option<TransitionReport>,
    /// Its score under a `utility`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<f64>,
    /// A `plan` node's plan.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plan: Option<PlanReport>,
    /// For how many more seconds a `cooldown` or an `every` leaves its child alone, or a `decide` keeps its choice.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resting: Option<f64>,
    /// The memory that it wrote.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub wrote: Vec<Reading>,
    /// What it logged.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub logs: Vec<String>,
    /// Its leaf's error.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

impl Report {
    /// What happened to one node, if anything did.
    pub fn node(&self, node: NodeId) -> Option<&NodeReport> {
        self.nodes.binary_search_by_key(&node, |report| report.node).ok().map(|index| &self.nodes[index])
    }
}

struct Sorter<'a> {
    brain: &'a Brain,
    report: Report,
    nodes: BTreeMap<NodeId, NodeReport>,
    /// The node whose condition was checked last.
    tested: NodeId,
}

impl Sorter<'_> {
    fn node(&mut self, node: NodeId) -> Option<&mut NodeReport> {
        self.brain.nodes().get(node as usize)?;
        Some(self.nodes.entry(node).or_insert_with(|| NodeReport { node, ..NodeReport::default() }))
    }

    fn add(&mut self, event: Event) -> Option<()> {
        let program = &self.brain.0;
        let state_name =
            |node: NodeId, state: usize| Some(program.outline.get(node as usize)?.states.get(state)?.name.clone());
        let vote = |motor: usize, source: NodeId, value: Value, priority: f64| {
            program.outline.get(source as usize)?;
            Some(VoteReport { motor: program.motors.get(motor)?.name.clone(), value, source, priority })
        };
        match event {
            Event::Began { time } => self.report.time = time,
            Event::Ran { node, status } => self.node(node)?.status = Some(status),
            Event::Halted { node } => self.node(node)?.halted = true,
            Event::Forced { node } => self.node(node)?.forced = true,
            Event::Erred { node, message } => self.node(node)?.error = Some(message),
            Event::Tested { test, result } => {
                let test = program.tests.get(test as usize)?;
                self.tested = test.node;
                let report = TestReport { key: test.key.clone(), text: test.text.clone(), result, reads: Vec::new() };
                self.node(test.node)?.tests.push(report);
            }
            Event::Read { probe, value } => {
                let name = program.pool.probes.get(probe as usize)?.text.clone();
                self.node(self.tested)?.tests.last_mut()?.reads.push(Reading { name, value });
            }
            Event::Voted { node, motor, source, value, priority } => {
                self.node(node)?.votes.push(vote(motor, source, value, priority)?)
            }
            Event::Ballot { node, child, priority, weight } => {
                self.node(child)?;
                self.node(node)?.ballots.push(BallotReport { child, priority, weight, votes: Vec::new() });
            }
            Event::Offered { node, motor, source, value } => {
                let ballot = self.node(node)?.ballots.last_mut()?;
                ballot.votes.push(vote(motor, source, value, ballot.priority)?);
            }
            Event::Commanded { motor, source, value, priority } => {
                self.report.motors.push(vote(motor, source, value, priority)?)
            }
            Event::Transition { node, index, from } => {
                let to = state_name(node, program.outline.get(node as usize)?.transitions.get(index)?.to)?;
                self.node(node)?.transition = Some(TransitionReport { index, from: state_name(node, from)?, to });
            }
            Event::InState { node, state } => self.node(node)?.state = state_name(node, state),
            Event::Scored { node, score } => self.node(node)?.score = Some(score),
            Event::Planned { node, plan } => self.node(node)?.plan = Some(*plan),
            Event::Resting { node, seconds } => self.node(node)?.resting = Some(seconds),
            Event::Wrote { node, variable, value } => {
                let name = program.variables.get(variable as usize)?.name.clone();
                self.node(node)?.wrote.push(Reading { name, value });
            }
            Event::Logged { node, message } => self.node(node)?.logs.push(message),
        }
        Some(())
    }
}

impl Trace {
    /// The same events by node and with names, ready to be shown or sent as JSON.
    pub fn report(&self, brain: &Brain) -> Report {
        let mut sorter = Sorter { brain, report: Report::default(), nodes: BTreeMap::new(), tested: 0 };
        for event in self.events() {
            sorter.add(event);
        }
        sorter.report.motors.sort_by_key(|vote| brain.motors().iter().position(|motor| motor.name == vote.motor));
        Report { nodes: sorter.nodes.into_values().collect(), ..sorter.report }
    }
}
