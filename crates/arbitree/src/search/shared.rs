//! What the searches of a crowd have come to, so that agents with the same problem do not each solve it.
//!
//! A search depends only on its problem and on how far it may go, so an agent that takes another's result cannot tell.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use super::{Bounds, Domain, Progress, Search};

/// Past this size all results are forgotten.
const MAX_BYTES: usize = 4 << 20;

/// A search with the domain that it runs on. Agents share one until they go different ways.
#[derive(Clone)]
pub(crate) struct Underway {
    pub domain: Arc<Domain>,
    pub search: Search,
}

/// One call of [`Search::run`].
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Request {
    /// All that the search started from.
    pub problem: Arc<[u8]>,
    pub expanded: u32,
    pub bounds: Bounds,
}

/// What came of a [`Request`].
pub(crate) struct Reply {
    pub progress: Progress,
    /// Since the search started.
    pub expanded: u32,
    /// The search, if it goes on.
    pub underway: Option<Arc<Underway>>,
}

/// The replies that a crowd's agents have had.
#[derive(Default)]
pub(crate) struct SharedSearches {
    /// An unfinished search is held weakly, so that an agent that has it alone goes on without a copy.
    replies: HashMap<Request, (Progress, u32, Option<Weak<Underway>>)>,
    bytes: usize,
}

impl SharedSearches {
    pub fn get(&self, request: &Request) -> Option<Reply> {
        let (progress, expanded, underway) = self.replies.get(request)?;
        let underway = match underway {
            Some(underway) => Some(underway.upgrade()?),
            None => None,
        };
        Some(Reply { progress: progress.clone(), expanded: *expanded, underway })
    }

    pub fn insert(&mut self, request: Request, reply: &Reply) {
        let held = match &reply.progress {
            Progress::Found { steps, .. } => size_of_val(&steps[..]),
            _ => size_of::<Underway>(),
        };
        let bytes = size_of::<(Request, Reply)>() + request.problem.len() + held;
        if self.bytes + bytes > MAX_BYTES {
            self.replies.clear();
            self.bytes = 0;
        }
        self.bytes += bytes;
        let underway = reply.underway.as_ref().map(Arc::downgrade);
        self.replies.insert(request, (reply.progress.clone(), reply.expanded, underway));
    }
}
