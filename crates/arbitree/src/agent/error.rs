//! Why a tick gave no command.

use std::error::Error;
use std::fmt;

use crate::state::meter::OverBudget;
use crate::{Brain, DtError, LeafError, NodeId};

/// A leaf's error that no `try` caught or a budget that was passed, either of which has halted all that ran; or a
/// refused tick, which has changed nothing.
#[derive(Debug)]
pub struct TickError(Box<Cause>);

#[derive(Debug)]
struct Cause {
    node: Option<NodeId>,
    message: String,
    source: Option<LeafError>,
}

impl TickError {
    pub(crate) fn refused(message: String) -> Self {
        Self(Box::new(Cause { node: None, message, source: None }))
    }

    pub(crate) fn of_leaf(brain: &Brain, node: Option<NodeId>, source: LeafError) -> Self {
        let message = match node {
            Some(node) => format!("`{}` at {}: {source}", brain.nodes()[node as usize].label(), brain.location(node)),
            None => format!("halting what an edit removed: {source}"),
        };
        Self(Box::new(Cause { node, message, source: Some(source) }))
    }

    /// The node whose leaf gave the error.
    pub fn node(&self) -> Option<NodeId> {
        self.0.node
    }

    /// Whether the agent has passed its [`Budget`](crate::Budget), at [`Self::node`].
    pub fn is_over_budget(&self) -> bool {
        self.0.source.as_ref().is_some_and(|source| source.is::<OverBudget>())
    }

    /// The leaf's own error, which the message already includes.
    pub fn leaf_error(&self) -> Option<&LeafError> {
        self.0.source.as_ref()
    }
}

impl From<DtError> for TickError {
    fn from(error: DtError) -> Self {
        Self::refused(error.to_string())
    }
}

impl fmt::Display for TickError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0.message)
    }
}

impl Error for TickError {}
