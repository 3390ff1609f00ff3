//! The threads that tick crowds.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex};
use std::{process, thread};

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Up to this size, handing a crowd to other threads costs more than it gains.
const SMALL_CROWD: usize = 512;

/// By process and size. A forked process inherits the pools but not their threads, so it must make its own.
static POOLS: Mutex<BTreeMap<(u32, usize), Arc<ThreadPool>>> = Mutex::new(BTreeMap::new());

pub(super) struct Threads {
    wanted: Option<NonZeroUsize>,
    count: usize,
}

impl Threads {
    pub fn new(wanted: Option<NonZeroUsize>) -> Self {
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        Self { wanted, count: wanted.map_or(cores, |wanted| cores.min(wanted.get())) }
    }

    pub fn wanted(&self) -> Option<NonZeroUsize> {
        self.wanted
    }

    /// None if the calling thread should do the work. Call it with the GIL, so that no fork finds the pools locked.
    pub fn pool_for(&self, agents: usize) -> PyResult<Option<Arc<ThreadPool>>> {
        if self.count == 1 || agents <= SMALL_CROWD {
            return Ok(None);
        }
        match POOLS.lock().expect("nothing panics while it is locked").entry((process::id(), self.count)) {
            Entry::Occupied(pool) => Ok(Some(pool.get().clone())),
            Entry::Vacant(place) => {
                let pool = ThreadPoolBuilder::new().num_threads(self.count).build();
                let pool = pool.map_err(|error| PyOSError::new_err(error.to_string()))?;
                Ok(Some(place.insert(Arc::new(pool)).clone()))
            }
        }
    }
}
