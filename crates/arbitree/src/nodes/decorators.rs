//! The nodes of behavior trees that have one child.

use super::{Kind, NodeType};
use crate::compile::{Compiler, Site};
use crate::expr::ExprId;
use crate::runtime::run::{Fault, Flow, Run};
use crate::runtime::state::Block;
use crate::runtime::votes::Votes;
use crate::{Key, NodeId, Spec, Status};

/// What a decorator does. Those with state keep one number: a count, a deadline, or the status that `once` repeats.
pub(crate) enum Rule {
    Invert,
    Force(Status),
    /// `repeat` goes again on success, and `retry` on failure.
    Loop {
        again_on: Status,
        times: Option<ExprId>,
    },
    UntilFail,
    Forever,
    Timeout(ExprId),
    Cooldown(ExprId),
    Every {
        seconds: ExprId,
        held: u32,
    },
    Once,
    Try,
}

impl Rule {
    pub fn keeps_a_number(&self) -> bool {
        matches!(self, Self::Loop { .. } | Self::Timeout(_) | Self::Every { .. }) || self.is_lasting()
    }

    pub fn is_lasting(&self) -> bool {
        matches!(self, Self::Cooldown(_) | Self::Once)
    }
}

fn decorator<'a>(compiler: &mut Compiler<'a>, site: &Site<'_, 'a>, rule: Rule) -> Kind {
    compiler.keep_state(site.node, if rule.keeps_a_number() { 8 } else { 0 });
    Kind::Decorator(rule, compiler.child(site, "child"))
}

fn looping<'a>(compiler: &mut Compiler<'a>, site: &Site<'_, 'a>, again_on: Status) -> Kind {
    let times = compiler.count(site, "times");
    decorator(compiler, site, Rule::Loop { again_on, times })
}

fn timed<'a>(compiler: &mut Compiler<'a>, site: &Site<'_, 'a>, rule: impl FnOnce(ExprId) -> Rule) -> Kind {
    let seconds = compiler.number(site, "seconds");
    decorator(compiler, site, rule(seconds))
}

pub(super) fn types() -> Vec<NodeType> {
    let spec = |name, summary| Spec::new(name, summary).with(Key::child("child", "The node that it wraps.").required());
    let times = || Key::number("times", "How many rounds at most; no end if left out.").at_least(0.0);
    vec![
        NodeType::new(
            spec("invert", "Succeeds when its child fails, and fails when it succeeds."),
            |compiler, site| decorator(compiler, site, Rule::Invert),
        ),
        NodeType::new(
            spec("force", "Gives a fixed status when its child finishes.")
                .with(Key::choice("status", &Status::ALL.map(Status::name), "What it answers then.").required()),
            |compiler, site| {
                let status = compiler.status(site, "status").unwrap_or(Status::Success);
                decorator(compiler, site, Rule::Force(status))
            },
        ),
        NodeType::new(
            spec("repeat", "Runs its child again after each success, a round a tick. Fails when it fails.")
                .with(times()),
            |compiler, site| looping(compiler, site, Status::Success),
        ),
        NodeType::new(
            spec("retry", "Runs its child again after each failure, a round a tick. Succeeds when it succeeds.")
                .with(times()),
            |compiler, site| looping(compiler, site, Status::Failure),
        ),
        NodeType::new(
            spec("until_fail", "Runs its child again until it fails, and then succeeds."),
            |compiler, site| decorator(compiler, site, Rule::UntilFail),
        ),
        NodeType::new(
            spec("forever", "Runs its child again whenever it finishes, and never ends."),
            |compiler, site| decorator(compiler, site, Rule::Forever),
        ),
        NodeType::new(
            spec("timeout", "Answers as its child, but halts it and fails once it has taken too long.")
                .with(Key::seconds("How long the child may take.").required()),
            |compiler, site| timed(compiler, site, Rule::Timeout),
        ),
        NodeType::new(
            spec("cooldown", "Fails for a while after its child has succeeded, without ticking it.")
                .with(Key::seconds("How long it rests.").required()),
            |compiler, site| timed(compiler, site, Rule::Cooldown),
        ),
        NodeType::new(
            spec("every", "Ticks its child at a slower rate and repeats its vote in between. Never ends.")
                .with(Key::seconds("The time between two ticks of the child.").required()),
            |compiler, site| {
                let held = &mut compiler.program.head.side_mut().held;
                held.push(Votes::default());
                let held = held.len() as u32 - 1;
                timed(compiler, site, |seconds| Rule::Every { seconds, held })
            },
        ),
        NodeType::new(
            spec("once", "Lets its child finish once, and repeats that status ever after."),
            |compiler, site| decorator(compiler, site, Rule::Once),
        ),
        NodeType::new(
            spec("try", "Answers as its child, but fails when a leaf beneath it gives an error."),
            |compiler, site| decorator(compiler, site, Rule::Try),
        ),
    ]
}

impl<const WATCHED: bool> Run<'_, WATCHED> {
    #[inline(always)]
    pub(super) fn decorator(&mut self, rule: &Rule, child: NodeId, state: u32, starting: bool) -> Flow {
        Ok(match *rule {
            Rule::Invert => self.tick(child)?.inverted(),
            Rule::Force(status) => match self.tick(child)? {
                Status::Running => Status::Running,
                _ => status,
            },
            Rule::Loop { again_on, times } => self.go_round(again_on, times, child, state, starting)?,
            Rule::UntilFail => match self.tick(child)? {
                Status::Failure => Status::Success,
                _ => Status::Running,
            },
            Rule::Forever => self.tick(child).map(|_| Status::Running)?,
            Rule::Timeout(seconds) => {
                if starting {
                    self.start_timer(state, seconds);
                }
                if self.is_due(state) { self.stop(child).map(|()| Status::Failure)? } else { self.tick(child)? }
            }
            Rule::Cooldown(_) if !self.is_due(state) => self.rest(child, state, Status::Failure),
            Rule::Cooldown(seconds) => {
                let status = self.tick(child)?;
                if status == Status::Success {
                    self.start_timer(state, seconds);
                }
                status
            }
            Rule::Every { seconds, held } => self.every(seconds, held as usize, child, state, starting)?,
            Rule::Once => self.once(child, state)?,
            Rule::Try => self.catching(|run| run.tick(child)).unwrap_or_else(|| {
                self.catching(|run| run.stop(child));
                Status::Failure
            }),
        })
    }

    /// Leaves the child alone until the deadline at `state`. An only child comes right after its parent.
    fn rest(&mut self, child: NodeId, state: u32, status: Status) -> Status {
        self.see_resting(child - 1, state);
        status
    }

    /// Forgets any error of `work`, and keeps one that was already on its way up.
    pub(super) fn catching<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T, Fault>) -> Option<T> {
        let earlier = self.core.scratch.fault.take();
        let result = work(self).ok();
        self.core.scratch.fault = earlier;
        result
    }

    fn go_round(&mut self, again_on: Status, times: Option<ExprId>, child: NodeId, state: u32, starting: bool) -> Flow {
        let mut left = match times {
            _ if !starting => self.core.block.read(state),
            Some(times) => self.number(times).max(0.0).floor(),
            None => f64::INFINITY,
        };
        if left == 0.0 {
            return Ok(again_on);
        }
        let status = self.tick(child)?;
        left -= f64::from(status == again_on);
        self.core.block.write(state, left);
        Ok(if status == again_on && left > 0.0 { Status::Running } else { status })
    }

    fn every(&mut self, seconds: ExprId, held: usize, child: NodeId, state: u32, starting: bool) -> Flow {
        if !starting && !self.is_due(state) {
            let mark = self.votes().mark();
            self.core.scratch.votes.copy(&self.core.head.side().held[held], 0);
            self.see_own_votes(child - 1, mark);
            return Ok(self.rest(child, state, Status::Running));
        }
        self.start_timer(state, seconds);
        let mark = self.votes().mark();
        self.tick(child)?;
        let vote = &mut self.core.head.side_mut().held[held];
        vote.clear();
        vote.copy(&self.core.scratch.votes, mark);
        Ok(Status::Running)
    }

    /// Its number is zero until the child has finished, and then 1 for success or -1 for failure.
    fn once(&mut self, child: NodeId, state: u32) -> Flow {
        let verdict: f64 = self.core.block.read(state);
        if verdict != 0.0 {
            return Ok((verdict > 0.0).into());
        }
        let status = self.tick(child)?;
        self.core.block.write(state, f64::from(status == Status::Success) - f64::from(status == Status::Failure));
        Ok(status)
    }
}
