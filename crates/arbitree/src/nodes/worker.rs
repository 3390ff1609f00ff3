//! The code that ticks each node, chosen when the brain is compiled so that a tick reaches it with one call.

use std::any::Any;

use super::Kind;
use super::arbitrate::By;
use crate::program::Node;
use crate::runtime::run::{Flow, Run, stays_running};

type Code<const WATCHED: bool> = for<'a> fn(&mut Run<'a, WATCHED>, &'a Node) -> Flow;

/// The same code for a tick that nobody watches, and for one that somebody does.
#[derive(Clone, Copy)]
pub(crate) struct Worker(Code<false>, Code<true>);

impl Worker {
    /// A node's own work.
    pub fn of(kind: &Kind) -> Self {
        Self(code_of(kind), code_of(kind))
    }

    /// The guards of a node that has some, and then its work.
    pub const GUARDED: Self =
        Self(|run, node| run.tick_guarded(node, false), |run, node| run.tick_guarded(node, false));

    #[inline(always)]
    pub fn run<'a, const WATCHED: bool>(&self, run: &mut Run<'a, WATCHED>, node: &'a Node) -> Flow {
        // The compiler knows both types, so no test is left of this.
        let code: &dyn Any = if WATCHED { &self.1 } else { &self.0 };
        code.downcast_ref::<Code<WATCHED>>().expect("it is the one for this tick")(run, node)
    }
}

/// A `match` whose arms each become a function of their own.
macro_rules! functions {
    ($kind:expr, |$run:ident, $node:ident| { $($pattern:pat $(if $guard:expr)? => $body:expr,)* }) => {
        #[allow(unused_variables, reason = "the choice uses some bindings, and the function others")]
        match $kind {
            $($pattern $(if $guard)? => |$run, $node| {
                let $pattern = &$node.kind else { unreachable!("the code was chosen for this node") };
                $body
            },)*
        }
    };
}

fn code_of<const WATCHED: bool>(kind: &Kind) -> Code<WATCHED> {
    functions!(kind, |run, node| {
        Kind::Constant(status) => Ok(*status),
        Kind::Check(test) => Ok(run.test(test).into()),
        Kind::Set(assignments) => Ok(run.assign(node.id, assignments, 0)),
        Kind::Pick(pick) => Ok(run.pick(node.id, pick)),
        Kind::Emit(event) => Ok(run.emit(node.id, *event)),
        Kind::Log(message) => Ok(run.log(node.id, *message)),

        // These keep their own running flags.
        Kind::Vote(vote) => Ok(run.vote(node, vote)),
        Kind::Native(leaf) if leaf.has_worked_arguments() => run.native::<true>(node, leaf),
        Kind::Native(leaf) => run.native::<false>(node, leaf),
        Kind::Finally { child, then } => run.finally(*child, *then, node.at),
        Kind::Series(series) if WATCHED || series.shuffle => run.series(series, node.at),
        Kind::Series(series) if series.is_sequence() && series.reactive => run.plain_series::<true, true>(series, node.at),
        Kind::Series(series) if series.is_sequence() => run.plain_series::<true, false>(series, node.at),
        Kind::Series(series) if series.reactive => run.plain_series::<false, true>(series, node.at),
        Kind::Series(series) => run.plain_series::<false, false>(series, node.at),

        Kind::Wait(seconds) => run.flagged(node, |run, starting| Ok(run.wait(*seconds, node.state(), starting))),
        Kind::Action(action) => run.flagged(node, |run, starting| Ok(run.action(node.id, action, starting))),
        Kind::Parallel(parallel) => run.flagged(node, |run, starting| run.parallel(node, parallel, starting)),
        Kind::Interrupt(parts) => run.flagged(node, |run, starting| run.interrupt(*parts, node.state(), starting)),
        Kind::Decorator(rule, child) => {
            run.flagged(node, |run, starting| run.decorator(rule, *child, node.state(), starting))
        },
        Kind::Call(call) => run.flagged(node, |run, starting| run.call(call, starting)),
        Kind::Decide(decide) => run.flagged(node, |run, _| run.decide(node, decide)),
        Kind::Machine(machine) => run.flagged(node, |run, starting| run.machine(node.id, machine, starting)),
        Kind::Utility(utility) => run.flagged(node, |run, _| run.utility(utility)),
        Kind::Plan(plan) => run.flagged(node, |run, starting| run.plan(node.id, plan, starting)),
        Kind::Arbitrate(arbiter) if matches!(arbiter.by, By::Priority) => {
            run.flagged(node, |run, _| run.choose_vote::<true>(node.id, arbiter))
        },
        Kind::Arbitrate(arbiter) if matches!(arbiter.by, By::SubsumptionWta) => {
            run.flagged(node, |run, _| run.choose_vote::<false>(node.id, arbiter))
        },
        Kind::Arbitrate(arbiter) if matches!(arbiter.by, By::PriorityFusion) => {
            run.flagged(node, |run, _| run.fuse_votes::<true>(node.id, arbiter))
        },
        Kind::Arbitrate(arbiter) if matches!(arbiter.by, By::Subsumption) => {
            run.flagged(node, |run, _| run.fuse_votes::<false>(node.id, arbiter))
        },
        Kind::Arbitrate(arbiter) => run.flagged(node, |run, starting| run.hold_election(node, arbiter, starting)),
    })
}

impl<const WATCHED: bool> Run<'_, WATCHED> {
    /// Tells `work` whether the node is starting, and notes afterwards whether it is running.
    #[inline(always)]
    fn flagged(&mut self, node: &Node, work: impl FnOnce(&mut Self, bool) -> Flow) -> Flow {
        let flow = work(self, self.core.block[node.at as usize] == 0);
        self.core.block[node.at as usize] = u8::from(stays_running(&flow));
        flow
    }
}
