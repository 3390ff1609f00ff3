//! What a node is asked when a tick is explained, and the wording that all nodes share.

use crate::wording::{brief, number};
use crate::{Brain, CandidateReport, NodeId, NodeInfo, NodeReport, PlanReport, Report, Status, TestReport};

/// Each holds the report of the node that is asked.
#[derive(Clone, Copy)]
pub(crate) enum Question<'a> {
    /// Why it did not tick this child. The first line is the reason, and the rest are its details.
    Skipped(&'a NodeReport, NodeId),
    /// What made it give this child's vote, beside the conditions and scores that are told of any node.
    Chose(&'a NodeReport, NodeId),
    /// What lies at the bottom of its status, beside its own conditions. With `None`, all its children that ran.
    Answered(&'a NodeReport),
}

/// One tick, ready to be put in words.
pub(crate) struct Explainer<'a> {
    pub brain: &'a Brain,
    pub report: Report,
}

/// "while `hp < 30` was false: hp = 55".
pub(crate) fn condition(test: &TestReport) -> String {
    let reads = test.reads.iter().filter(|read| read.name != test.text);
    let reads: Vec<String> = reads.map(|read| format!("{} = {}", read.name, read.value)).collect();
    let key = if test.key == "that" { "check" } else { &test.key };
    format!("{key} `{}` was {}{}{}", test.text, test.result, if reads.is_empty() { "" } else { ": " }, reads.join(", "))
}

/// The guard that kept the node from its work, if one did.
pub(crate) fn stopped_by(report: &NodeReport) -> Option<&TestReport> {
    let stops =
        |test: &&TestReport| matches!((test.key.as_str(), test.result), ("if" | "while", false) | ("until", true));
    report.tests.iter().find(stops)
}

pub(crate) fn verb(status: Status) -> &'static str {
    match status {
        Status::Success => "succeeded",
        Status::Failure => "failed",
        Status::Running => "is running",
    }
}

impl Question<'_> {
    /// The answer of a node that has one reason to skip a child, and nothing else to say. It is given its own label.
    pub fn if_skipped(self, why: &Explainer, reason: impl FnOnce(String) -> String) -> Option<Vec<String>> {
        let Self::Skipped(own, _) = self else { return None };
        Some(vec![reason(why.label(own.node))])
    }
}

impl Explainer<'_> {
    pub fn info(&self, node: NodeId) -> &NodeInfo {
        &self.brain.nodes()[node as usize]
    }

    /// A node's name or type, and its line if others have the same.
    pub fn label(&self, node: NodeId) -> String {
        let info = self.info(node);
        if self.brain.nodes().iter().filter(|other| other.label() == info.label()).nth(1).is_none() {
            return info.label().to_owned();
        }
        let (line, _) = self.brain.document().sources()[info.file].position(info.span.start);
        format!("{} (line {line})", info.label())
    }

    pub fn status(&self, node: NodeId) -> Option<Status> {
        self.report.node(node)?.status
    }

    /// The last child that answered, and its status.
    pub fn last_run(&self, parent: NodeId) -> Option<(NodeId, Status)> {
        self.info(parent).children.iter().rev().find_map(|child| Some((*child, self.status(*child)?)))
    }

    pub fn ask(&self, question: Question) -> Option<Vec<String>> {
        let (Question::Skipped(own, _) | Question::Chose(own, _) | Question::Answered(own)) = question;
        self.brain.0.nodes[own.node as usize].body.answer(self, question)
    }

    /// The conditions at the bottom of a node's answer.
    pub fn cause(&self, node: NodeId) -> Vec<String> {
        let Some(report) = self.report.node(node) else { return Vec::new() };
        if let Some(guard) = stopped_by(report) {
            return vec![format!("{}: {}", self.label(node), condition(guard))];
        }
        let own = report.tests.iter().filter(|test| matches!(test.key.as_str(), "that" | "test"));
        let mut lines: Vec<String> = own.map(condition).collect();
        lines.extend(report.error.iter().map(|error| format!("{} gave an error: {error}", self.label(node))));
        lines.extend(self.ask(Question::Answered(report)).unwrap_or_else(|| self.causes_beneath(node)));
        lines.truncate(8);
        lines
    }

    pub fn causes_beneath(&self, parent: NodeId) -> Vec<String> {
        self.info(parent).children.iter().flat_map(|child| self.cause(*child)).collect()
    }

    /// For a node that leaves its child alone for a while.
    pub fn rest(&self, report: &NodeReport) -> Option<Vec<String>> {
        Some(vec![format!("{} rests for {} s more", self.label(report.node), number(report.resting?))])
    }

    /// Which item a node took from a list, and over which others.
    pub fn choice(&self, report: &NodeReport) -> Option<String> {
        let scored = |candidate: &CandidateReport| {
            let score = candidate.score.map(|score| format!(" at {}", number(score)));
            format!("{}{}", brief(&candidate.item.to_string()), score.unwrap_or_default())
        };
        let chosen = scored(report.candidates.iter().find(|candidate| candidate.chosen)?);
        if let Some(seconds) = report.resting {
            let label = self.label(report.node);
            return Some(format!("{label} keeps {chosen}, and scores the others again in {} s", number(seconds)));
        }
        let rivals: Vec<String> = report.candidates.iter().filter(|candidate| !candidate.chosen).map(scored).collect();
        let over = if rivals.is_empty() { String::new() } else { format!(", over {}", rivals.join(" and ")) };
        Some(format!("{} took {chosen}{over}", self.label(report.node)))
    }

    /// What a node that plans is doing.
    pub fn planning(&self, report: &NodeReport) -> Vec<String> {
        let Some(PlanReport { goal, steps, at, searching, blocked }) = &report.plan else { return Vec::new() };
        let (label, mut lines) = (self.label(report.node), Vec::new());
        for blocked in blocked {
            let cause = match (blocked.limit, &blocked.obstacles[..]) {
                (true, _) => "the search reached its limit".to_owned(),
                (false, []) => "no order of the usable steps reaches it".to_owned(),
                (false, obstacles) => format!("no step can bring about {}", obstacles.join(", ")),
            };
            lines.push(format!("{label} has no plan for the goal {}: {cause}", blocked.goal));
        }
        if let Some(goal) = goal {
            let step = |(index, step): (usize, &String)| if index == *at { format!("[{step}]") } else { step.clone() };
            let steps: Vec<String> = steps.iter().enumerate().map(step).collect();
            lines.push(format!("{label} follows the plan for the goal {goal}: {}", steps.join(" → ")));
        }
        lines.extend(searching.then(|| format!("{label} is still searching")));
        lines
    }
}
