//! What a node can see and say when a brain without errors is looked over for slips.

use std::ops::Range;

use super::Builder;
use super::program::Entry;
use crate::expr::Term;
use crate::{Json, NodeId, NodeInfo, Status};

/// The statuses that a node may end with. Where that is not known, it may end with either.
#[derive(Clone, Copy)]
pub(crate) struct Endings {
    pub success: bool,
    pub failure: bool,
}

impl Endings {
    pub const EITHER: Self = Self { success: true, failure: true };
    pub const NEVER: Self = Self { success: false, failure: false };

    pub fn only(status: Status) -> Self {
        Self { success: status == Status::Success, failure: status == Status::Failure }
    }

    /// `status` if the condition holds, and otherwise no ending.
    pub fn when(condition: bool, status: Status) -> Self {
        if condition { Self::only(status) } else { Self::NEVER }
    }

    pub fn has(self, status: Status) -> bool {
        if status == Status::Success { self.success } else { self.failure }
    }

    pub fn or(self, other: Self) -> Self {
        Self { success: self.success || other.success, failure: self.failure || other.failure }
    }
}

pub(crate) struct Linter<'l, 'a> {
    pub builder: &'l mut Builder<'a>,
    pub nodes: &'l [Entry],
    /// The node being looked at.
    pub node: NodeId,
    /// For each node after it, guards included.
    pub endings: &'l [Endings],
}

impl<'a> Linter<'_, 'a> {
    pub fn endings(&self, child: NodeId) -> Endings {
        self.endings[child as usize]
    }

    pub fn info(&self, node: NodeId) -> &NodeInfo {
        &self.builder.program.outline[node as usize]
    }

    pub fn json(&self, node: NodeId) -> &'a Json {
        self.builder.written[node as usize].json
    }

    /// The expression under a key of a node.
    pub fn term(&self, node: NodeId, key: &str) -> Option<&Term> {
        self.term_at(node, self.json(node).get(key)?)
    }

    /// The expression that a part of a node's text holds.
    pub fn term_at(&self, node: NodeId, json: &Json) -> Option<&Term> {
        self.builder.written[node as usize].terms.iter().find(|(at, _)| *at == json.span.start).map(|(_, term)| term)
    }

    pub fn hint(&mut self, node: NodeId, message: String, help: &str) {
        self.builder.file = self.info(node).file;
        self.builder.hint(self.builder.opening_of(node), message, help);
    }

    /// A hint about a part of the node being looked at.
    pub fn hint_at(&mut self, span: Range<usize>, message: String, help: &str) {
        self.builder.file = self.info(self.node).file;
        self.builder.hint(span, message, help);
    }

    pub fn warn(&mut self, node: NodeId, message: String, help: &str) {
        self.builder.file = self.info(node).file;
        self.builder.warn(self.builder.opening_of(node), message, help);
    }
}
