//! Where a board finds its members. It refers to them weakly, so one that the game has dropped counts as gone.

use std::collections::BTreeMap;
use std::sync::Arc;

use arbitree::{Member, Members};
use pyo3::exceptions::{PyRuntimeError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::PyWeakrefReference;

use super::{Agents, Boards};
use crate::agent::Agent;
use crate::crowd::Crowd;

/// A Python object that holds agents.
pub(super) enum Host<'py> {
    Agent(PyRefMut<'py, Agent>),
    Crowd(PyRefMut<'py, Crowd>),
}

impl<'py> Host<'py> {
    pub fn borrow(object: &Bound<'py, PyAny>) -> PyResult<Self> {
        let busy = |_| PyRuntimeError::new_err("a board cannot reach an agent that is being ticked");
        if let Ok(agent) = object.cast::<Agent>() {
            Ok(Self::Agent(agent.try_borrow_mut().map_err(busy)?))
        } else if let Ok(crowd) = object.cast::<Crowd>() {
            Ok(Self::Crowd(crowd.try_borrow_mut().map_err(busy)?))
        } else {
            Err(PyTypeError::new_err(format!("expected an Agent or a Crowd, not {}", object.get_type().name()?)))
        }
    }

    pub fn parts(&mut self) -> (&mut Boards, Agents<'_>) {
        match self {
            Self::Agent(agent) => agent.membership(),
            Self::Crowd(crowd) => crowd.membership(),
        }
    }
}

/// Each host has just one, so it also tells hosts apart.
pub(super) type WeakHost = Arc<Py<PyWeakrefReference>>;

/// A member's host, and its index there.
pub(super) struct Seat {
    pub host: WeakHost,
    pub row: usize,
}

impl Seat {
    fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.host, &other.host) && self.row == other.row
    }
}

/// By the members' numbers.
#[derive(Default)]
pub(super) struct Seats(BTreeMap<u64, Seat>);

impl Seats {
    pub fn insert(&mut self, member: u64, seat: Seat) {
        self.0.insert(member, seat);
    }

    pub fn remove(&mut self, member: u64, own: &Seat) {
        if self.0.get(&member).is_some_and(|seat| seat.is(own)) {
            self.0.remove(&member);
        }
    }

    pub fn remove_host(&mut self, host: &WeakHost) {
        self.0.retain(|_, seat| !Arc::ptr_eq(&seat.host, host));
    }

    /// A member's host and row, unless it is gone.
    pub fn find<'py>(&self, py: Python<'py>, member: u64) -> Option<(Bound<'py, PyAny>, usize)> {
        let seat = self.0.get(&member)?;
        Some((seat.host.bind(py).upgrade()?, seat.row))
    }

    /// Whether another agent has this number.
    pub fn is_taken(&self, py: Python, member: u64, wanted: &Seat) -> bool {
        self.0.get(&member).is_some_and(|seat| !seat.is(wanted)) && self.find(py, member).is_some()
    }

    /// Follows a crowd whose agents have closed up after these, which are in order, were removed.
    pub fn close_up(&mut self, host: &WeakHost, removed: &[usize]) {
        for seat in self.0.values_mut().filter(|seat| Arc::ptr_eq(&seat.host, host)) {
            seat.row -= removed.partition_point(|row| *row < seat.row);
        }
    }

    /// All members. It fails if one is in use, as it is during its own tick.
    pub fn borrow<'py>(&self, py: Python<'py>) -> PyResult<Borrowed<'py>> {
        let mut rows_by_host: BTreeMap<_, (&WeakHost, Vec<usize>)> = BTreeMap::new();
        for Seat { host, row } in self.0.values() {
            rows_by_host.entry(Arc::as_ptr(host)).or_insert_with(|| (host, Vec::new())).1.push(*row);
        }
        let alive = rows_by_host.into_values().filter_map(|(host, rows)| Some((host.bind(py).upgrade()?, rows)));
        alive.map(|(host, rows)| Ok((Host::borrow(&host)?, rows))).collect::<PyResult<_>>().map(Borrowed)
    }
}

pub(super) struct Borrowed<'py>(Vec<(Host<'py>, Vec<usize>)>);

impl Members for Borrowed<'_> {
    fn each(&mut self, visit: &mut dyn FnMut(&mut Member)) {
        for (host, rows) in &mut self.0 {
            let (_, mut agents) = host.parts();
            rows.iter().for_each(|row| visit(&mut agents.get(*row)));
        }
    }
}
