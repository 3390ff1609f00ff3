//! Shows Python's garbage collector the objects that are kept inside the engine.
//!
//! A leaf's instance may refer to the game object that owns its agent, and its class to its brain. Such a cycle is
//! freed only if the collector sees every link, and it cannot look inside the engine.

use std::ops::Deref;
use std::sync::{Arc, Weak};

use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};
use scoped_tls_hkt::scoped_thread_local;

scoped_thread_local!(static mut OWNER: Owner);

/// A reference that the engine keeps. It belongs to the [`Owner`] that was adopting when it was made, if any.
#[derive(Debug)]
pub(crate) struct Held(Arc<Py<PyAny>>);

impl Held {
    pub fn new(object: Bound<PyAny>) -> Self {
        let object = Arc::new(object.unbind());
        if OWNER.is_set() {
            OWNER.with(|owner| owner.add(&object));
        }
        Self(object)
    }
}

impl Deref for Held {
    type Target = Py<PyAny>;

    fn deref(&self) -> &Py<PyAny> {
        &self.0
    }
}

/// The references that one Python object reports as its own. Whatever else holds one must keep that object alive,
/// or the collector would clear something that is still in use.
#[derive(Default)]
pub(crate) struct Owner(Vec<Weak<Py<PyAny>>>);

impl Owner {
    /// Takes on each [`Held`] that `work` makes on this thread.
    pub fn adopt<T>(&mut self, work: impl FnOnce() -> T) -> T {
        OWNER.set(self, work)
    }

    fn add(&mut self, object: &Arc<Py<PyAny>>) {
        // Leaves start and end all the time, so the dead are swept out before the list grows.
        if self.0.len() == self.0.capacity() {
            self.0.retain(|held| held.strong_count() > 0);
            self.0.reserve(self.0.len());
        }
        self.0.push(Arc::downgrade(object));
    }

    pub fn traverse(&self, visit: &PyVisit) -> Result<(), PyTraverseError> {
        self.0.iter().filter_map(Weak::upgrade).try_for_each(|object| visit.call(&*object))
    }
}
