//! A tick explained in plain lines. A line that starts with spaces gives a reason for the one above it.

use super::{NodeReport, PlanReport, Report, TestReport, VoteReport};
use crate::wording::number;
use crate::{Brain, NodeId, NodeInfo, Status, Trace};

impl Trace {
    /// Explains the command: which leaf set each motor, over which rivals, and what let it run.
    pub fn why(&self, brain: &Brain) -> Vec<String> {
        let explainer = Explainer { brain, report: self.report(brain) };
        let (mut lines, mut explained) = (Vec::new(), Vec::new());
        for vote in &explainer.report.motors {
            lines.push(explainer.motor(vote));
            if !explained.contains(&vote.source) {
                explained.push(vote.source);
                lines.extend(explainer.grounds(vote.source));
            }
        }
        if lines.is_empty() && !brain.motors().is_empty() {
            lines.push("no motor is set".to_owned());
        }
        lines.extend(explainer.report.nodes.iter().flat_map(|node| explainer.doings(node, &explained)));
        lines
    }

    /// Explains one motor of the command.
    pub fn why_motor(&self, brain: &Brain, motor: &str) -> Vec<String> {
        let explainer = Explainer { brain, report: self.report(brain) };
        if let Some(vote) = explainer.report.motors.iter().find(|vote| vote.motor == motor) {
            return [explainer.motor(vote)].into_iter().chain(explainer.grounds(vote.source)).collect();
        }
        let losses: Vec<String> =
            explainer.leaf_votes(motor).map(|vote| format!("  {}", explainer.fate(vote))).collect();
        let cause = if losses.is_empty() { ": no node voted for it" } else { "" };
        [format!("{motor} is unset{cause}")].into_iter().chain(losses).collect()
    }

    /// Explains why a node did not act or, if it did, what came of it.
    pub fn why_not(&self, brain: &Brain, node: NodeId) -> Vec<String> {
        if node as usize >= brain.nodes().len() {
            return Vec::new();
        }
        let explainer = Explainer { brain, report: self.report(brain) };
        match explainer.report.node(node).filter(|report| explainer.did_work(report)) {
            Some(report) => explainer.outcome(report),
            None => explainer.absence(node),
        }
    }
}

struct Explainer<'a> {
    brain: &'a Brain,
    report: Report,
}

/// "while `hp < 30` was false: hp = 55".
fn condition(test: &TestReport) -> String {
    let reads: Vec<String> = test
        .reads
        .iter()
        .filter(|read| read.name != test.text)
        .map(|read| format!("{} = {}", read.name, read.value))
        .collect();
    let key = if test.key == "that" { "check" } else { &test.key };
    format!("{key} `{}` was {}{}{}", test.text, test.result, if reads.is_empty() { "" } else { ": " }, reads.join(", "))
}

/// The guard that kept the node from its work, if one did.
fn stopped_by(report: &NodeReport) -> Option<&TestReport> {
    report
        .tests
        .iter()
        .find(|test| matches!((test.key.as_str(), test.result), ("if" | "while", false) | ("until", true)))
}

/// A priority, which reads better as 1.0 than as 1.
fn decimal(value: f64) -> String {
    if value.fract() == 0.0 { format!("{value:.1}") } else { number(value) }
}

fn verb(status: Status) -> &'static str {
    match status {
        Status::Success => "succeeded",
        Status::Failure => "failed",
        Status::Running => "is running",
    }
}

fn indented(lines: impl IntoIterator<Item = String>) -> impl Iterator<Item = String> {
    lines.into_iter().map(|line| format!("  {line}"))
}

fn planning(label: &str, plan: &PlanReport) -> Vec<String> {
    let mut lines = Vec::new();
    for blocked in &plan.blocked {
        let cause = match (blocked.limit, &blocked.obstacles[..]) {
            (true, _) => "the search reached its limit".to_owned(),
            (false, []) => "no order of the usable steps reaches it".to_owned(),
            (false, obstacles) => format!("no step can bring about {}", obstacles.join(", ")),
        };
        lines.push(format!("{label} has no plan for the goal {}: {cause}", blocked.goal));
    }
    if let Some(goal) = &plan.goal {
        let step = |(index, step): (usize, &String)| if index == plan.at { format!("[{step}]") } else { step.clone() };
        let steps: Vec<String> = plan.steps.iter().enumerate().map(step).collect();
        lines.push(format!("{label} follows the plan for the goal {goal}: {}", steps.join(" → ")));
    }
    lines.extend(plan.searching.then(|| format!("{label} is still searching")));
    lines
}

impl Explainer<'_> {
    fn info(&self, node: NodeId) -> &NodeInfo {
        &self.brain.nodes()[node as usize]
    }

    /// A node's name or type, and its line if others have the same.
    fn label(&self, node: NodeId) -> String {
        let info = self.info(node);
        if self.brain.nodes().iter().filter(|other| other.label() == info.label()).nth(1).is_none() {
            return info.label().to_owned();
        }
        let (line, _) = self.brain.document().sources()[info.file].position(info.span.start);
        format!("{} (line {line})", info.label())
    }

    fn status(&self, node: NodeId) -> Option<Status> {
        self.report.node(node)?.status
    }

    fn did_work(&self, report: &NodeReport) -> bool {
        (report.status.is_some() || report.error.is_some()) && stopped_by(report).is_none() && !report.forced
    }

    /// The votes for a motor as their leaves cast them.
    fn leaf_votes<'s>(&'s self, motor: &'s str) -> impl Iterator<Item = &'s VoteReport> {
        let is_origin = |node: &NodeReport, vote: &VoteReport| vote.source == node.node || node.resting.is_some();
        let votes =
            self.report.nodes.iter().flat_map(move |node| node.votes.iter().filter(move |vote| is_origin(node, vote)));
        votes.filter(move |vote| vote.motor == motor)
    }

    /// The arbiter above a leaf that mixed its value for a motor with others'.
    fn blender(&self, vote: &VoteReport) -> Option<&NodeReport> {
        let voters = |arbiter: &NodeReport| {
            arbiter.ballots.iter().flat_map(|ballot| &ballot.votes).filter(|other| other.motor == vote.motor).count()
        };
        let above = self.brain.ancestry(vote.source).filter(|node| self.info(*node).setting("by") == Some("blend"));
        let mixes = !matches!(vote.value.kind(), crate::Type::Bool | crate::Type::Text);
        above.filter_map(|node| self.report.node(node)).filter(|arbiter| mixes && voters(arbiter) > 1).last()
    }

    fn motor(&self, command: &VoteReport) -> String {
        let head = format!("{} = {}", command.motor, command.value);
        let votes = || self.leaf_votes(&command.motor);
        if let Some(blender) = self.blender(command) {
            let share = |ballot: &super::BallotReport| {
                let vote = ballot.votes.iter().find(|vote| vote.motor == command.motor)?;
                Some(format!(
                    "{} from {} at {}",
                    vote.value,
                    self.label(vote.source),
                    number(ballot.priority * ballot.weight)
                ))
            };
            return format!(
                "{head}, a blend of {}",
                blender.ballots.iter().filter_map(share).collect::<Vec<_>>().join(" and ")
            );
        }
        let priority =
            votes().find(|vote| vote.source == command.source).map_or(command.priority, |vote| vote.priority);
        let rivals = votes().filter(|vote| vote.source != command.source);
        let rivals: Vec<String> =
            rivals.map(|vote| format!("{}, {}", self.label(vote.source), decimal(vote.priority))).collect();
        let over = if rivals.is_empty() { String::new() } else { format!(", over {}", rivals.join(" and ")) };
        format!("{head} from {}, priority {}{over}", self.label(command.source), decimal(priority))
    }

    /// For a `decide` between two tests.
    fn kept_choice(&self, report: &NodeReport) -> Option<String> {
        let info = self.info(report.node);
        let seconds = report.resting.filter(|_| info.kind == "decide")?;
        let chosen = info.children.iter().find(|child| self.report.node(**child).is_some())?;
        let (label, test, result) =
            (self.label(report.node), info.setting("test")?, self.info(*chosen).place == "then");
        Some(format!("{label} keeps its choice for {} s more: test `{test}` was {result}", number(seconds)))
    }

    /// What let a node run, from the root down.
    fn grounds(&self, node: NodeId) -> Vec<String> {
        let mut path: Vec<&NodeReport> = self.brain.ancestry(node).filter_map(|node| self.report.node(node)).collect();
        path.reverse();
        let mut lines = Vec::new();
        for report in path {
            let (info, label) = (self.info(report.node), self.label(report.node));
            if let Some(parent) = info.parent.map(|parent| self.info(parent)).filter(|parent| parent.kind == "sequence")
            {
                let checks = parent
                    .children
                    .iter()
                    .take_while(|child| **child != report.node)
                    .filter_map(|child| self.report.node(*child));
                lines.extend(checks.flat_map(|check| &check.tests).filter(|test| test.key == "that").map(condition));
            }
            let decisive = report.tests.iter().filter(|test| matches!(test.key.as_str(), "if" | "while" | "test"));
            lines.extend(decisive.map(|test| format!("{label}: {}", condition(test))));
            lines.extend(report.score.map(|score| format!("{label} scored {}", number(score))));
            lines.extend(report.state.iter().map(|state| format!("{label} is in the state {state}")));
            lines.extend(report.plan.iter().flat_map(|plan| planning(&label, plan)));
            lines.extend(
                self.kept_choice(report).or(report.resting.map(|_| format!("{label} repeats an earlier vote"))),
            );
        }
        indented(lines).collect()
    }

    /// What a node did beside voting. The plans above the `explained` leaves have been told already.
    fn doings(&self, report: &NodeReport, explained: &[NodeId]) -> Vec<String> {
        let label = || self.label(report.node);
        let mut lines = Vec::new();
        if let Some(taken) = &report.transition {
            let test = report.tests.iter().rfind(|test| test.result && test.key == format!("to {} if", taken.to));
            let cause = match (test, self.info(report.node).transitions[taken.index].label.as_str()) {
                (Some(test), _) => format!(": {}", condition(&TestReport { key: "if".to_owned(), ..test.clone() })),
                (None, "") => String::new(),
                (None, conditions) => format!(" {conditions}"),
            };
            lines.push(format!("{} went from {} to {}{cause}", label(), taken.from, taken.to));
        }
        let is_told = explained.iter().any(|leaf| self.brain.ancestry(*leaf).any(|node| node == report.node));
        lines.extend(report.plan.iter().filter(|_| !is_told).flat_map(|plan| planning(&label(), plan)));
        lines.extend(report.wrote.iter().map(|write| format!("{} set {} = {}", label(), write.name, write.value)));
        lines.extend(report.logs.iter().map(|log| format!("{}: {log}", label())));
        lines.extend(report.error.iter().map(|error| format!("{} gave an error: {error}", label())));
        lines
    }

    /// What became of one leaf's vote for one motor.
    fn fate(&self, vote: &VoteReport) -> String {
        let cast = format!(
            "{} voted {} = {}, priority {}",
            self.label(vote.source),
            vote.motor,
            vote.value,
            decimal(vote.priority)
        );
        let winner = self.report.motors.iter().find(|command| command.motor == vote.motor);
        let is_in_blend = |winner| {
            self.blender(winner)
                .is_some_and(|blender| self.brain.ancestry(vote.source).any(|node| node == blender.node))
        };
        if winner.is_some_and(is_in_blend) {
            return format!("{cast}, which was blended into the command");
        } else if winner.is_some_and(|winner| winner.source == vote.source) {
            return format!("{cast}, and won");
        }
        let is_same = |other: &VoteReport| other.motor == vote.motor && other.source == vote.source;
        for arbiter in self.brain.ancestry(vote.source).filter_map(|node| self.report.node(node)) {
            let was_offered = arbiter.ballots.iter().any(|ballot| ballot.votes.iter().any(is_same));
            if was_offered && !arbiter.votes.iter().any(is_same) {
                let by = self.info(arbiter.node).setting("by").unwrap_or_default();
                return match arbiter.votes.iter().find(|chosen| chosen.motor == vote.motor).or(arbiter.votes.first()) {
                    Some(chosen) => {
                        let priority = self
                            .leaf_votes(&chosen.motor)
                            .find(|own| own.source == chosen.source)
                            .map_or(chosen.priority, |own| own.priority);
                        format!(
                            "{cast}, but the `{by}` arbiter chose {}, priority {}",
                            self.label(chosen.source),
                            decimal(priority)
                        )
                    }
                    None => format!("{cast}, but the `{by}` arbiter abstained"),
                };
            }
        }
        format!(
            "{cast}, but {}",
            winner.map_or("the vote was dropped".to_owned(), |winner| format!(
                "{} voted on top of it",
                self.label(winner.source)
            ))
        )
    }

    /// For a node that was ticked.
    fn outcome(&self, report: &NodeReport) -> Vec<String> {
        let subtree = report.node..self.brain.0.nodes[report.node as usize].end;
        let motors = self.brain.motors().iter();
        let fates: Vec<String> = motors
            .flat_map(|motor| self.leaf_votes(&motor.name))
            .filter(|vote| subtree.contains(&vote.source))
            .map(|vote| self.fate(vote))
            .collect();
        let abstained = if fates.is_empty() && !self.brain.motors().is_empty() { ", with no vote" } else { "" };
        let head = format!(
            "{} was ticked and {}{abstained}",
            self.label(report.node),
            report.status.map_or("gave an error", verb)
        );
        let failure = if report.status == Some(Status::Failure) { self.cause(report.node) } else { Vec::new() };
        let mut lines: Vec<String> = [head]
            .into_iter()
            .chain(indented(fates.into_iter().chain(failure).chain(self.doings(report, &[]))))
            .collect();
        lines.dedup();
        lines
    }

    /// The conditions at the bottom of a node's answer.
    fn cause(&self, node: NodeId) -> Vec<String> {
        let Some(report) = self.report.node(node) else { return Vec::new() };
        let label = self.label(node);
        if let Some(guard) = stopped_by(report) {
            return vec![format!("{label}: {}", condition(guard))];
        }
        let mut lines: Vec<String> =
            report.tests.iter().filter(|test| matches!(test.key.as_str(), "that" | "test")).map(condition).collect();
        let rest = report.resting.map(|seconds| format!("{label} rests for {} s more", number(seconds)));
        lines.extend(self.kept_choice(report).or(rest));
        lines.extend(report.plan.iter().flat_map(|plan| planning(&label, plan)));
        lines.extend(report.error.iter().map(|error| format!("{label} gave an error: {error}")));
        let ran = self.info(node).children.iter().filter(|child| self.report.node(**child).is_some());
        let decisive: Vec<&NodeId> = if self.info(node).kind == "sequence" {
            ran.rev().find(|child| self.status(**child).is_some()).into_iter().collect()
        } else {
            ran.collect()
        };
        lines.extend(decisive.into_iter().flat_map(|child| self.cause(*child)));
        lines.truncate(8);
        lines
    }

    /// For a node that was not ticked: finds the highest node on its path that was not, and says why.
    fn absence(&self, node: NodeId) -> Vec<String> {
        let is_idle = |node: &NodeId| !self.report.node(*node).is_some_and(|report| self.did_work(report));
        let top = self.brain.ancestry(node).take_while(is_idle).last().unwrap_or(node);
        let halted =
            if self.report.node(node).is_some_and(|report| report.halted) { "was halted" } else { "did not run" };
        let within = if top == node { String::new() } else { format!(", being under {}", self.label(top)) };
        let own = self.report.node(top);
        let mut reasons =
            match (own.and_then(stopped_by), self.info(top).parent.and_then(|parent| self.report.node(parent))) {
                (Some(guard), _) => vec![condition(guard)],
                _ if own.is_some_and(|own| own.forced) => vec!["its status was forced".to_owned()],
                (None, Some(parent)) => self.passed_over(parent, top),
                (None, None) if self.report.nodes.iter().any(|node| node.error.is_some()) => {
                    vec!["a leaf's error ended the tick".to_owned()]
                }
                (None, None) => vec!["the brain was not ticked".to_owned()],
            }
            .into_iter();
        let head = format!("{} {halted}{within}: {}", self.label(node), reasons.next().unwrap_or_default());
        [head].into_iter().chain(indented(reasons)).collect()
    }

    /// Why a parent that was ticked did not tick this child. The first line is the reason, and the rest its details.
    fn passed_over(&self, parent: &NodeReport, child: NodeId) -> Vec<String> {
        let (info, label, place) = (self.info(parent.node), self.label(parent.node), &self.info(child).place);
        let last_run = info.children.iter().rfind(|sibling| self.status(**sibling).is_some()).copied();
        let line = |text: String| vec![text];
        match (info.kind.as_str(), last_run.zip(last_run.and_then(|sibling| self.status(sibling)))) {
            ("sequence" | "selector", Some((sibling, _)))
                if sibling > child && info.setting("shuffle") != Some("true") =>
            {
                line(format!("{label} is past it, at {}", self.label(sibling)))
            }
            ("sequence" | "selector", Some((sibling, status))) => {
                let details = if status == Status::Running { Vec::new() } else { self.cause(sibling) };
                [format!("{} before it {}", self.label(sibling), verb(status))].into_iter().chain(details).collect()
            }
            ("decide", _) => {
                let test = parent.tests.iter().find(|test| test.key == "test");
                test.map(condition).or_else(|| self.kept_choice(parent)).into_iter().collect()
            }
            ("utility", winner) => {
                let score =
                    |node: NodeId| number(self.report.node(node).and_then(|report| report.score).unwrap_or_default());
                let rival = winner.map_or(String::new(), |(winner, _)| {
                    format!(", and {} runs with {}", self.label(winner), score(winner))
                });
                line(format!("it scored {}{rival}", score(child)))
            }
            ("machine", _) => {
                let state = parent.state.as_deref().unwrap_or_default();
                let own =
                    info.states.iter().find(|candidate| place.starts_with(&format!("states.{}.", candidate.name)));
                let Some(own) = own.filter(|own| own.name != state) else {
                    return line(format!("it runs only in a transition of {label}"));
                };
                let ways_in =
                    parent.tests.iter().filter(|test| test.key == format!("to {} if", own.name)).map(condition);
                [format!("{label} is in the state {state}, not {}", own.name)].into_iter().chain(ways_in).collect()
            }
            ("plan", _) => parent
                .plan
                .as_ref()
                .map_or_else(|| line(format!("all goals of {label} are met")), |plan| planning(&label, plan)),
            ("cooldown" | "every", _) if parent.resting.is_some() => self.cause(parent.node),
            ("timeout", _) => line(format!("{label} ran out of time")),
            ("once", _) => line(format!("{label} has let it finish once already")),
            ("parallel", _) if parent.status == Some(Status::Running) => {
                line(format!("it has already finished in this run of {label}"))
            }
            ("finally", _) => line(format!("it cleans up when the child of {label} ends")),
            ("interrupt", _) if place == "then" => line(format!("the watch of {label} has not succeeded")),
            ("interrupt", _) => line(format!("the watch of {label} has succeeded")),
            _ => line(format!("{label} {} without it", parent.status.map_or("ended", verb))),
        }
    }
}
