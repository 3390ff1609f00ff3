//! The built-in nodes. Each family's file holds its descriptions, how it is compiled, and how it is ticked and halted.

pub(crate) mod action;
pub(crate) mod arbitrate;
pub(crate) mod call;
pub(crate) mod decide;
pub(crate) mod decorators;
mod gate;
pub(crate) mod leaves;
pub(crate) mod machine;
pub(crate) mod native;
pub(crate) mod plan;
pub(crate) mod tree;
pub(crate) mod utility;

use std::sync::LazyLock;

use self::decorators::Rule;
use crate::compile::{Compiler, Site};
use crate::expr::{ExprId, Typed};
use crate::program::{Node, Test};
use crate::runtime::run::{Fault, Flow, Run};
use crate::{EventId, NodeId, Spec, Status};

/// What a node does.
pub(crate) enum Kind {
    Constant(Status),
    Check(Test),
    Set(Box<[leaves::Assignment]>),
    Pick(Box<leaves::Pick>),
    Vote(leaves::Vote),
    Wait(Option<ExprId>),
    Emit(EventId),
    Log(Option<Typed>),
    Native(native::NativeNode),
    Action(Box<action::ActionNode>),
    Series(tree::Series),
    Parallel(tree::Parallel),
    Interrupt { watch: NodeId, child: NodeId, then: NodeId },
    Finally { child: NodeId, then: NodeId },
    Decorator(Rule, NodeId),
    Call(call::Call),
    Decide(Box<decide::Decide>),
    Machine(Box<machine::Machine>),
    Utility(utility::Utility),
    Plan(Box<plan::Plan>),
    Arbitrate(Box<arbitrate::Arbitrate>),
}

impl Kind {
    /// Whether halting it can run other nodes.
    pub fn has_clean_up(&self) -> bool {
        match self {
            Self::Finally { .. } => true,
            Self::Machine(machine) => machine.states.iter().any(|state| state.exit.is_some()),
            _ => false,
        }
    }

    pub fn has_side_effect(&self) -> bool {
        match self {
            Self::Set(_) | Self::Pick(_) | Self::Emit(_) | Self::Action(_) => true,
            Self::Native(leaf) => leaf.native.spec.acts,
            _ => false,
        }
    }
}

type Compile = for<'a> fn(&mut Compiler<'a>, &Site<'_, 'a>) -> Kind;

pub(crate) struct NodeType {
    pub spec: Spec,
    pub compile: Compile,
}

impl NodeType {
    fn new(spec: Spec, compile: Compile) -> Self {
        Self { spec, compile }
    }
}

// Not a hash table, which valgrind would report as possibly lost in every C program that loads a brain.
pub(crate) static BUILT_IN: LazyLock<Vec<NodeType>> = LazyLock::new(|| {
    let families = [
        ("leaves", leaves::types()),
        ("behavior trees", tree::types()),
        ("behavior trees", vec![call::node_type()]),
        ("decorators", decorators::types()),
        ("decision trees", vec![decide::node_type()]),
        ("state machines", vec![machine::node_type()]),
        ("utility", vec![utility::node_type()]),
        ("planning", vec![plan::node_type()]),
        ("arbiters", vec![arbitrate::node_type()]),
    ];
    let entry = |family, NodeType { spec, compile }| NodeType::new(spec.family(family), compile);
    families.into_iter().flat_map(|(family, types)| types.into_iter().map(move |kind| entry(family, kind))).collect()
});

impl<'a, const WATCHED: bool> Run<'a, WATCHED> {
    /// A node's own work, inside its guards. The commonest nodes are spared the call to the full dispatch.
    #[inline(always)]
    pub fn work(&mut self, id: NodeId, node: &'a Node) -> Flow {
        match &node.kind {
            Kind::Check(test) => Ok(self.test(test).into()),
            Kind::Series(series) => self.series(series, node.at),
            Kind::Native(leaf) => self.native(id, leaf, node.at),
            Kind::Vote(vote) => Ok(self.vote(id, vote, node.at)),
            _ => self.other_work(id, node),
        }
    }

    /// The larger kinds are kept out of line, or each would pay for saving the registers that all of them use.
    #[inline(never)]
    fn other_work(&mut self, id: NodeId, node: &'a Node) -> Flow {
        let (starting, state) = (self.core.block[node.at as usize] == 0, node.at + 1);
        let flow = match &node.kind {
            Kind::Check(_) | Kind::Series(_) | Kind::Native(_) | Kind::Vote(_) => unreachable!("`work` ticks these"),
            Kind::Constant(status) => Ok(*status),
            Kind::Set(assignments) => Ok(self.assign(id, assignments, 0)),
            Kind::Pick(pick) => Ok(self.pick(id, pick)),
            Kind::Wait(seconds) => Ok(self.wait(*seconds, state, starting)),
            Kind::Emit(event) => Ok(self.emit(id, *event)),
            Kind::Log(message) => Ok(self.log(id, *message)),
            Kind::Action(action) => Ok(self.action(id, action, starting)),
            Kind::Parallel(parallel) => self.parallel(id, parallel, state, starting),
            Kind::Interrupt { watch, child, then } => self.interrupt([*watch, *child, *then], state, starting),
            Kind::Finally { child, then } => return self.finally(*child, *then, node.at),
            Kind::Decorator(rule, child) => self.decorator(rule, *child, state, starting),
            Kind::Call(call) => self.call(call, starting),
            Kind::Decide(decide) => self.decide(decide, state),
            Kind::Machine(machine) => self.machine(id, machine, starting),
            Kind::Utility(utility) => self.utility(utility),
            Kind::Plan(plan) => self.plan(id, plan, starting),
            Kind::Arbitrate(arbitrate) => self.arbitrate(id, arbitrate, state, starting),
        };
        self.core.block[node.at as usize] = u8::from(matches!(flow, Ok(Status::Running) | Err(Fault)));
        flow
    }

    /// A running node's own part in being halted.
    pub fn halt_work(&mut self, id: NodeId, node: &'a Node) -> Result<(), Fault> {
        match &node.kind {
            Kind::Native(leaf) => self.halt_native(id, leaf),
            Kind::Action(_) => {
                self.halt_action(id);
                Ok(())
            }
            Kind::Finally { child, then } => self.halt(*child).and(self.for_one_tick(Some(*then))),
            Kind::Decorator(Rule::Try, child) => {
                self.catching(|run| run.halt(*child));
                Ok(())
            }
            Kind::Machine(machine) => self.leave_state(machine, Self::halt),
            Kind::Plan(plan) => self.halt_plan(id, plan),
            Kind::Arbitrate(arbitrate) => self.halt_arbiter(id, arbitrate),
            _ => self.halt_children(id),
        }
    }
}
