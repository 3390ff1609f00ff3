//! The one pathfinder of each thread.

use std::cell::RefCell;

use arbitree_nav::Pathfinder;

thread_local! {
    /// Scratch memory only: no path depends on an earlier one, so all agents of all worlds can share it.
    pub(crate) static PATHFINDER: RefCell<Pathfinder> = RefCell::default();
}
