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
pub(crate) mod series;
pub(crate) mod tree;
pub(crate) mod utility;
mod worker;

use std::sync::LazyLock;

use self::decorators::Rule;
pub(crate) use self::worker::Worker;
use crate::compile::{Compiler, Site};
use crate::expr::{ExprId, Typed};
use crate::program::{Node, Test};
use crate::runtime::run::{Fault, Run};
use crate::{EventId, NodeId, Spec, Status};

/// What a node does. Its tag is plain, so that checking it takes one comparison.
#[repr(u8)]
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
    Series(series::Series),
    Parallel(tree::Parallel),
    /// Its `watch`, `child` and `then`.
    Interrupt([NodeId; 3]),
    Finally {
        child: NodeId,
        then: NodeId,
    },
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
        ("behavior trees", series::types()),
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
    /// A running node's own part in being halted.
    #[inline(always)]
    pub fn halt_work(&mut self, id: NodeId, node: &'a Node) -> Result<(), Fault> {
        match &node.kind {
            Kind::Native(leaf) => self.halt_native(id, leaf),
            Kind::Series(series) => self.halt_series(node, series),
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
