//! One agent's host actions: those that are open, and what the last tick told the game about them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{List, NodeId, Value};

/// What the game said of an action.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Finished {
    pub success: bool,
    pub returns: Vec<(String, Value)>,
}

/// An action whose node is running.
#[derive(Clone, Debug)]
pub(crate) struct Open {
    pub id: u64,
    /// Its index among the brain's actions.
    pub action: usize,
    pub node: NodeId,
    pub finished: Option<Finished>,
    /// It has ended in this tick. Such entries are swept out together, so that ending many is not quadratic.
    pub is_closed: bool,
}

/// An open action whose node an edit has removed. The next tick halts it.
#[derive(Clone, Debug)]
pub(crate) struct Orphan {
    pub id: u64,
    pub name: Arc<str>,
    pub finished: Option<Finished>,
}

/// An action that the last tick started or updated.
#[derive(Clone, Debug)]
pub(crate) struct Sent {
    pub id: u64,
    pub action: usize,
    /// Where its arguments begin in that action's list in [`Actions::arguments`].
    pub arguments: usize,
    /// It was halted later in the same tick, so the game is not told.
    pub is_withdrawn: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Actions {
    pub last_id: u64,
    /// In the order of their ids, as `started` is.
    pub open: Vec<Open>,
    pub orphans: Vec<Orphan>,
    /// Each id with its action's index.
    pub halted: Vec<(u64, usize)>,
    pub halted_orphans: Vec<Orphan>,
    pub updated: Vec<Sent>,
    pub started: Vec<Sent>,
    /// For each of the brain's actions, the arguments that the last tick sent.
    pub arguments: Vec<List>,
    has_closed: bool,
}

impl Actions {
    pub const NONE: Self = Self {
        last_id: 0,
        open: Vec::new(),
        orphans: Vec::new(),
        halted: Vec::new(),
        halted_orphans: Vec::new(),
        updated: Vec::new(),
        started: Vec::new(),
        arguments: Vec::new(),
        has_closed: false,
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
        for sent in self.updated.drain(..).chain(self.started.drain(..)) {
            self.arguments[sent.action].clear();
        }
        if std::mem::take(&mut self.has_closed) {
            self.open.retain(|open| !open.is_closed);
        }
        self.halted.clear();
        self.halted_orphans.clear();
        self.halted_orphans.extend(self.orphans.drain(..).filter(|orphan| orphan.finished.is_none()));
    }

    #[inline]
    pub fn position(&self, id: u64) -> Option<usize> {
        self.open.binary_search_by_key(&id, |open| open.id).ok().filter(|index| !self.open[*index].is_closed)
    }

    /// The actions whose nodes are running.
    pub fn running(&self) -> impl Iterator<Item = &Open> {
        self.open.iter().filter(|open| !open.is_closed)
    }

    /// The updates of the actions that were not halted afterwards.
    pub fn updates(&self) -> impl Iterator<Item = &Sent> {
        self.updated.iter().filter(|sent| !sent.is_withdrawn && self.position(sent.id).is_some())
    }

    fn send(&mut self, id: u64, action: usize, arguments: &[Value]) -> Sent {
        let first = self.arguments[action].len();
        for argument in arguments {
            self.arguments[action].push(argument.as_ref());
        }
        Sent { id, action, arguments: first, is_withdrawn: false }
    }

    /// Tells the game to start an action, and gives its id. Without a node, no report on it is awaited.
    pub fn start(&mut self, action: usize, node: Option<NodeId>, arguments: &[Value]) -> u64 {
        self.last_id += 1;
        let (id, sent) = (self.last_id, self.send(self.last_id, action, arguments));
        self.started.push(sent);
        self.open.extend(node.map(|node| Open { id, action, node, finished: None, is_closed: false }));
        id
    }

    pub fn update(&mut self, id: u64, action: usize, arguments: &[Value]) {
        let sent = self.send(id, action, arguments);
        self.updated.push(sent);
    }

    /// Ends an open action without a word to the game, and gives its report if it has one.
    pub fn close(&mut self, index: usize) -> Option<Finished> {
        (self.open[index].is_closed, self.has_closed) = (true, true);
        self.open[index].finished.take()
    }

    /// Ends an open action, and tells the game unless it has reported on it or has not heard of it.
    pub fn halt(&mut self, index: usize) {
        let Open { id, action, .. } = self.open[index];
        if self.close(index).is_none() {
            match self.started.binary_search_by_key(&id, |sent| sent.id) {
                Ok(unsent) => self.started[unsent].is_withdrawn = true,
                Err(_) => self.halted.push((id, action)),
            }
        }
    }
}
