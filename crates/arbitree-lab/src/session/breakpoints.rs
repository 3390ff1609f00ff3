//! Breakpoints belong to a brain's name and a node's identity, so they outlast reloads and matches.

use std::collections::BTreeMap;

use arbitree::{Brain, Event, Expression, NodeId, Status, Trace, Type};
use serde::{Deserialize, Serialize};

use super::Stop;
use crate::Refusal;
use crate::playback::{Playback, node_with};
use crate::workspace::Workspace;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Trigger {
    Start,
    Tick,
    Success,
    Failure,
    Halt,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Breakpoint {
    /// The node's identity.
    pub node: String,
    pub on: Trigger,
    /// An expression, worked out after the tick. Empty is always true.
    pub condition: String,
}

/// A breakpoint as it fits one version of its brain.
type Armed = (NodeId, Option<Expression>);

#[derive(Default)]
pub(super) struct Breakpoints {
    by_brain: BTreeMap<String, Vec<Breakpoint>>,
    /// By the brain's file and fingerprint; those that no longer fit are left out.
    armed: BTreeMap<(String, u64), Vec<(Breakpoint, Armed)>>,
}

impl Breakpoint {
    pub(super) fn find_node(&self, brain: &Brain) -> Result<NodeId, Refusal> {
        node_with(brain, &self.node).ok_or_else(|| Refusal::new("the brain has no such node now"))
    }

    pub(super) fn arm(&self, brain: &Brain) -> Result<Armed, Refusal> {
        let node = self.find_node(brain)?;
        if self.condition.trim().is_empty() {
            return Ok((node, None));
        }
        let condition = brain.expression(&self.condition)?;
        match condition.kind() {
            Type::Bool => Ok((node, Some(condition))),
            other => Err(Refusal::new(format!("a condition is true or false, but `{}` is a {other}", self.condition))),
        }
    }
}

impl Trigger {
    fn fires(self, node: NodeId, brain: &Brain, trace: &Trace, earlier: Option<&Trace>) -> bool {
        let status = status_in(trace, node);
        let entered = || status.is_some() && !was_forced(trace, node) && !was_kept_out(trace, brain, node);
        let was_running = earlier.is_some_and(|it| status_in(it, node) == Some(Status::Running) && !halts(it, node));
        match self {
            Self::Start => (!was_running || halts(trace, node)) && entered(),
            Self::Tick => entered(),
            Self::Success => status == Some(Status::Success),
            Self::Failure => status == Some(Status::Failure),
            // A halt that takes time counts in the tick in which it begins.
            Self::Halt => {
                (halts(trace, node) || is_stopping(trace, node)) && !earlier.is_some_and(|it| is_stopping(it, node))
            }
        }
    }

    fn verb(self) -> &'static str {
        match self {
            Self::Start => "started",
            Self::Tick => "ran",
            Self::Success => "succeeded",
            Self::Failure => "failed",
            Self::Halt => "was halted",
        }
    }
}

fn status_in(trace: &Trace, wanted: NodeId) -> Option<Status> {
    trace.events().find_map(|event| match event {
        Event::Ran { node, status, .. } if node == wanted => Some(status),
        _ => None,
    })
}

fn halts(trace: &Trace, wanted: NodeId) -> bool {
    trace.events().any(|event| matches!(event, Event::Halted { node, .. } if node == wanted))
}

/// Whether the tick left the node stopping.
fn is_stopping(trace: &Trace, wanted: NodeId) -> bool {
    let last = trace.events().rev().find_map(|event| match event {
        Event::Stopping { node, .. } if node == wanted => Some(true),
        Event::Halted { node, .. } if node == wanted => Some(false),
        _ => None,
    });
    last == Some(true)
}

fn was_forced(trace: &Trace, wanted: NodeId) -> bool {
    trace.events().any(|event| matches!(event, Event::Forced { node, .. } if node == wanted))
}

/// Whether a guard gave the node's status, so that the node itself did nothing.
fn was_kept_out(trace: &Trace, brain: &Brain, node: NodeId) -> bool {
    let report = trace.report(brain);
    let mut tests = report.node(node).into_iter().flat_map(|report| &report.tests);
    tests.any(|test| matches!((&*test.key, test.result), ("if" | "while", false) | ("until", true)))
}

impl Breakpoints {
    pub(super) fn of(&self, workspace: &Workspace, brain: &Brain) -> &[Breakpoint] {
        if self.by_brain.is_empty() {
            return &[];
        }
        self.by_brain.get(&workspace.name_of_brain(brain)).map_or(&[], Vec::as_slice)
    }

    /// A node has one breakpoint at most.
    pub(super) fn set(&mut self, brain: String, node: &str, breakpoint: Option<Breakpoint>) {
        let breakpoints = self.by_brain.entry(brain).or_default();
        breakpoints.retain(|other| other.node != node);
        breakpoints.extend(breakpoint);
        self.by_brain.retain(|_, breakpoints| !breakpoints.is_empty());
        self.armed.clear();
    }

    /// The agent that met a breakpoint in this tick, trying the selected one first.
    pub(super) fn hit(
        &mut self,
        workspace: &Workspace,
        playback: &mut dyn Playback,
        selected: usize,
    ) -> Option<(usize, Stop)> {
        if self.by_brain.is_empty() {
            return None;
        }
        let others = (0..playback.agents().len()).filter(|agent| *agent != selected);
        [selected].into_iter().chain(others).find_map(|agent| Some((agent, self.hit_by(workspace, playback, agent)?)))
    }

    fn hit_by(&mut self, workspace: &Workspace, playback: &mut dyn Playback, agent: usize) -> Option<Stop> {
        let brain = playback.brain(agent)?.clone();
        let key = (brain.document().sources()[0].name().to_owned(), brain.fingerprint());
        if !self.armed.contains_key(&key) {
            let fitting = self.of(workspace, &brain).iter().filter_map(|it| Some((it.clone(), it.arm(&brain).ok()?)));
            self.armed.insert(key.clone(), fitting.collect());
        }
        for (breakpoint, (node, condition)) in &self.armed[&key] {
            if breakpoint.on.fires(*node, &brain, playback.trace(agent).ok()?, playback.earlier_trace(agent))
                && condition.as_ref().is_none_or(|condition| playback.holds(agent, condition))
            {
                let forced = if was_forced(playback.trace(agent).ok()?, *node) { ", as it is forced" } else { "" };
                let text = format!("{} {}{forced}", brain.nodes()[*node as usize].label(), breakpoint.on.verb());
                return Some(Stop { node: breakpoint.node.clone(), text });
            }
        }
        None
    }
}
