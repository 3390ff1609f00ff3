//! What a brain is compiled into: its nodes in tree order, and the layout of an agent's state.

use std::sync::Arc;

use crate::expr::{ExprId, Names, Pool, Typed, Within};
use crate::nodes::{Kind, Worker};
use crate::registry::native::{Home, Native, RustType};
use crate::runtime::state::{Head, NEVER_RUNNING, Slot};
use crate::{ActionDeclaration, Declaration, Diagnostics, Document, NodeId, NodeInfo, Param, Registry};

pub(crate) struct Program {
    pub nodes: Vec<Node>,
    pub outline: Vec<NodeInfo>,
    pub pool: Pool,
    pub tests: Vec<TestInfo>,
    /// A new agent, but for its seed.
    pub head: Head,
    pub block: Vec<u8>,

    pub inputs: Vec<Declaration>,
    pub input_places: Vec<InputPlace>,
    pub motors: Vec<Declaration>,
    pub motor_places: Vec<MotorPlace>,
    /// Where the command's priority lies, if there are motors.
    pub priority_at: u32,
    pub events: Vec<Declaration>,
    pub event_places: Vec<EventPlace>,
    pub memory: Vec<Declaration>,
    /// The brain's `memory`, in the same order, and then that of each call.
    pub variables: Vec<Variable>,
    pub actions: Vec<ActionDeclaration>,
    pub params: Vec<Param>,
    pub shared: Vec<SharedState>,
    /// The contexts that the functions in its expressions need.
    pub contexts: Vec<RustType>,

    pub names: Names,
    pub registry: Registry,
    pub document: Document,
    pub name: String,
    pub fingerprint: u64,
    pub warnings: Diagnostics,
}

pub(crate) struct Node {
    pub kind: Kind,
    /// Its own work, and the whole of its tick, guards included.
    pub work: Worker,
    pub whole: Worker,
    pub id: NodeId,
    /// The offset of its state, whose first byte is not zero while it is running.
    pub at: u32,
    /// The first node after its subtree, which is its next sibling if it has one.
    pub end: NodeId,
    pub wrap: Option<Box<Wrap>>,
}

impl Node {
    /// A node that cannot be running until it is given a place in the block.
    pub fn new(id: NodeId, kind: Kind) -> Self {
        let work = Worker::of(&kind);
        Self { kind, work, whole: work, id, at: NEVER_RUNNING, end: id + 1, wrap: None }
    }

    /// The offset of what it keeps beside its running flag.
    #[inline(always)]
    pub fn state(&self) -> u32 {
        self.at + 1
    }
}

/// What is done around a node's own work.
#[derive(Default)]
pub(crate) struct Wrap {
    pub starts_if: Option<Test>,
    pub runs_while: Option<Test>,
    pub runs_until: Option<Test>,
    /// Halting something beneath it may run clean-up, whose votes it must settle.
    pub has_clean_up: bool,
}

/// A bool expression whose result a trace shows.
#[derive(Clone, Copy, Default)]
pub(crate) struct Test {
    /// The same as `expression`, where that is a bare comparison, to spare looking it up.
    pub within: Option<Within>,
    pub expression: ExprId,
    /// An index into [`Program::tests`].
    pub index: u32,
    /// Its only probe, if that shows the number that `within` compares.
    pub sole_probe: Option<u32>,
}

pub(crate) struct TestInfo {
    pub node: NodeId,
    /// The key that holds it or, in a transition, `to` and the state's name.
    pub key: String,
    pub text: String,
    /// Each with its index in [`Pool::probes`].
    pub probes: Vec<(u32, Typed)>,
}

pub(crate) enum InputPlace {
    Value(Slot),
    List(u32, Vec<(String, Slot)>),
}

#[derive(Clone, Copy)]
pub(crate) struct MotorPlace {
    /// Where the node that cast it lies, plus one; zero means that it is unset. Those of all motors lie in a row.
    pub source_at: u32,
    pub slot: Slot,
}

#[derive(Clone, Copy)]
pub(crate) struct EventPlace {
    pub pending_at: u32,
    pub now_at: u32,
    pub last_at: u32,
}

pub(crate) struct Variable {
    pub name: String,
    pub slot: Slot,
    /// The `call` that it is private to.
    pub owner: Option<NodeId>,
}

pub(crate) struct SharedState {
    pub key: String,
    pub home: Home,
    /// One of the leaves that share it.
    pub native: Arc<Native>,
}

impl Program {
    pub fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        let end = self.nodes[id as usize].end;
        let within = move |child: NodeId| (child < end).then_some(child);
        std::iter::successors(within(id + 1), move |child| within(self.nodes[*child as usize].end))
    }

    #[inline(always)]
    pub fn is_running(&self, id: NodeId, block: &[u8]) -> bool {
        block[self.nodes[id as usize].at as usize] != 0
    }
}
