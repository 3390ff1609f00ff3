//! The book of one agent's host actions.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::votes::Packed;
use crate::{NodeId, Value};

pub(crate) type Returns = Vec<(String, Value)>;

/// What the game said of an action.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Finished {
    pub success: bool,
    pub returns: Returns,
}

/// An action whose node is running.
#[derive(Clone, Debug)]
pub(crate) struct Open {
    pub id: u64,
    pub name: Arc<str>,
    /// `None` once an edit has removed the node, until the next tick halts it.
    pub node: Option<NodeId>,
    pub finished: Option<Finished>,
}

/// An action that the last tick started.
#[derive(Clone, Debug)]
pub(crate) struct Started {
    pub id: u64,
    /// An index into the brain's actions.
    pub action: usize,
    /// Where its arguments begin in [`Actions::arguments`].
    pub arguments: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Actions {
    pub last_id: u64,
    pub open: Vec<Open>,
    pub halted: Vec<(u64, Arc<str>)>,
    pub started: Vec<Started>,
    pub arguments: Vec<Packed>,
    pub text: String,
}

impl Actions {
    pub const NONE: Self = Self {
        last_id: 0,
        open: Vec::new(),
        halted: Vec::new(),
        started: Vec::new(),
        arguments: Vec::new(),
        text: String::new(),
    };

    /// Forgets what the last tick told the game.
    #[inline(always)]
    pub fn begin_tick(&mut self) {
        // Many brains never start an action.
        if self.last_id > 0 {
            self.forget_last_tick();
        }
    }

    fn forget_last_tick(&mut self) {
        self.halted.clear();
        self.started.clear();
        self.arguments.clear();
        self.text.clear();
        while let Some(orphan) = self.open.iter().position(|open| open.node.is_none()) {
            self.halt(orphan, false);
        }
    }

    pub fn of_node(&self, node: NodeId) -> Option<usize> {
        self.open.iter().position(|open| open.node == Some(node))
    }

    /// Closes an open action. One that was `let_go` goes on in the game, which is never told to halt it.
    pub fn halt(&mut self, index: usize, let_go: bool) {
        let open = self.open.remove(index);
        if let_go || open.finished.is_some() {
            return;
        }
        match self.started.iter().position(|started| started.id == open.id) {
            Some(unsent) => drop(self.started.remove(unsent)),
            None => self.halted.push((open.id, open.name)),
        }
    }
}
