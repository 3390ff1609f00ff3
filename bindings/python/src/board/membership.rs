//! The boards that an agent or the agents of a crowd have joined.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use arbitree::{Brain, Member};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyWeakrefReference;
use pyo3::{PyTraverseError, PyVisit};

use super::Board;
use super::seats::{Host, Seat, WeakHost};
use crate::errors::OrRaise;

/// The agents of one Python object, by row.
pub(crate) enum Agents<'a> {
    One(&'a mut arbitree::Agent),
    Many(&'a mut arbitree::Crowd),
}

impl Agents<'_> {
    pub fn len(&self) -> usize {
        match self {
            Self::One(_) => 1,
            Self::Many(crowd) => crowd.len(),
        }
    }

    fn brain(&self) -> &Brain {
        match self {
            Self::One(agent) => agent.brain(),
            Self::Many(crowd) => crowd.brain(),
        }
    }

    pub(super) fn get(&mut self, row: usize) -> Member<'_> {
        match self {
            Self::One(agent) => agent.as_member(),
            Self::Many(crowd) => crowd.agent(row),
        }
    }

    /// An agent's number as a member of the board with this name and id.
    fn number(&mut self, row: usize, name: &str, id: u64) -> Option<u64> {
        self.get(row).membership(name).filter(|(board, _)| *board == id).map(|(_, number)| number)
    }

    /// The row and the number of each that takes itself for a member of this board.
    pub(super) fn seated_at(&mut self, board: &arbitree::Board) -> Vec<(usize, u64)> {
        let name = &board.declaration().name;
        (0..self.len()).filter_map(|row| Some((row, self.number(row, name, board.id())?))).collect()
    }
}

/// A board is here exactly while it has a seat for one of the host's agents.
#[derive(Default)]
pub(crate) struct Boards {
    /// By name and id.
    joined: BTreeMap<(String, u64), Py<Board>>,
    host: Option<WeakHost>,
}

impl Boards {
    pub fn list<'py>(&self, py: Python<'py>) -> Vec<Bound<'py, Board>> {
        self.joined.values().map(|board| board.bind(py).clone()).collect()
    }

    /// Copies of the boards, with no members.
    pub fn copies<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, Board>>> {
        let copy = |board: &Py<Board>| {
            let board = board.try_borrow(py)?;
            Bound::new(py, Board::new(board.brain.bind(py), board.board.clone()))
        };
        self.joined.values().map(copy).collect()
    }

    fn weak_host(&mut self, host: &Bound<PyAny>) -> PyResult<WeakHost> {
        let weak = PyWeakrefReference::new(host)?;
        Ok(self.host.get_or_insert_with(|| Arc::new(weak.unbind())).clone())
    }

    /// Gives each row's number. A refusal changes nothing.
    pub(super) fn join(
        &mut self,
        board: &Bound<Board>,
        host: &Bound<PyAny>,
        agents: &mut Agents,
        rows: &[usize],
    ) -> PyResult<Vec<u64>> {
        let (py, host, mut own) = (board.py(), self.weak_host(host)?, board.try_borrow_mut()?);
        let key = &own.key();
        let (name, id) = key;
        own.board.clone().join(&mut agents.brain().spawn(0)).or_raise()?;
        if self.joined.get(key).is_some_and(|namesake| !namesake.is(board)) {
            let moving = BTreeSet::from_iter(rows);
            if agents.seated_at(&own.board).iter().any(|(row, _)| !moving.contains(row)) {
                return Err(PyValueError::new_err(format!(
                    "others of this crowd have joined another board `{name}` with the id {id}: give each its own `id`"
                )));
            }
        }
        self.leave(py, agents, rows, |other_name, other| other_name == name && !other.is(board))?;
        let mut numbers = Vec::with_capacity(rows.len());
        for &row in rows {
            let seat = Seat { host: host.clone(), row };
            // A restored agent keeps its number, unless that would make two agents one member.
            if agents.number(row, name, *id).is_some_and(|number| own.seats.is_taken(py, number, &seat)) {
                own.board.leave(&mut agents.get(row));
            }
            let number = own.board.join(&mut agents.get(row)).or_raise()?;
            own.seats.insert(number, seat);
            numbers.push(number);
        }
        if !rows.is_empty() {
            self.joined.insert(key.clone(), board.clone().unbind());
        }
        Ok(numbers)
    }

    /// Gives restored or copied agents their seats at the boards that were saved or copied with them.
    pub fn rejoin(object: &Bound<PyAny>, boards: &[Bound<Board>]) -> PyResult<()> {
        let mut host = Host::borrow(object)?;
        let (own, mut agents) = host.parts();
        for board in boards {
            let (weak, mut restored) = (own.weak_host(object)?, board.try_borrow_mut()?);
            let seated = agents.seated_at(&restored.board);
            if seated.is_empty() {
                continue;
            }
            if let Some(former) = own.joined.insert(restored.key(), board.clone().unbind()) {
                former.try_borrow_mut(object.py())?.seats.remove_host(&weak);
            }
            for (row, number) in seated {
                restored.seats.insert(number, Seat { host: weak.clone(), row });
                // If only one of the two has been migrated so far, its next tick says so.
                let _ = restored.board.join(&mut agents.get(row));
            }
        }
        Ok(())
    }

    /// Takes these rows out of each of their boards that `is_left` picks by its name and itself.
    pub fn leave(
        &mut self,
        py: Python,
        agents: &mut Agents,
        rows: &[usize],
        is_left: impl Fn(&str, &Py<Board>) -> bool,
    ) -> PyResult<()> {
        let (brain, mut left) = (agents.brain().clone(), BTreeSet::new());
        for (name, &row) in brain.boards().iter().flat_map(|board| rows.iter().map(|row| (&board.name, row))) {
            let Some((id, number)) = agents.get(row).membership(name) else { continue };
            let key = (name.clone(), id);
            if let Some(board) = self.joined.get(&key).filter(|board| is_left(name, board)) {
                let mut board = board.try_borrow_mut(py)?;
                board.board.leave(&mut agents.get(row));
                self.host.iter().for_each(|host| board.seats.remove(number, &Seat { host: host.clone(), row }));
                left.insert(key);
            }
        }
        for key in left {
            if (0..agents.len()).all(|row| agents.number(row, &key.0, key.1).is_none()) {
                self.joined.remove(&key);
            }
        }
        Ok(())
    }

    /// For a host that is being dropped, so that what its agents wrote in this round still lands.
    pub fn leave_all(&mut self, mut agents: Agents) {
        if !self.joined.is_empty() {
            let rows = Vec::from_iter(0..agents.len());
            // A board that is in use finds out by itself that they are gone.
            Python::try_attach(|py| self.leave(py, &mut agents, &rows, |_, _| true));
        }
    }

    /// Follows a crowd from which these rows, which are in order and have left their boards, were removed.
    pub fn close_up(&self, py: Python, removed: &[usize]) -> PyResult<()> {
        for (host, board) in self.host.iter().flat_map(|host| self.joined.values().map(move |board| (host, board))) {
            board.try_borrow_mut(py)?.seats.close_up(host, removed);
        }
        Ok(())
    }

    /// Follows a migration to a brain that may lack some of the boards.
    pub fn keep_declared(&mut self, py: Python, brain: &Brain) -> PyResult<()> {
        let is_gone = |(name, _): &(String, u64), _: &mut _| brain.boards().iter().all(|board| board.name != *name);
        for (_, board) in self.joined.extract_if(.., is_gone) {
            let mut board = board.try_borrow_mut(py)?;
            self.host.iter().for_each(|host| board.seats.remove_host(host));
        }
        Ok(())
    }

    pub fn traverse(&self, visit: &PyVisit) -> Result<(), PyTraverseError> {
        self.joined.values().try_for_each(|board| visit.call(board))
    }
}
