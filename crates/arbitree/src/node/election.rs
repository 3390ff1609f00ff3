//! What an arbiter sees of its children.

use std::ops::{Deref, DerefMut, Range};

use crate::state::votes::Votes;
use crate::{Motor, NodeId, Scalar, Status, Tick, ValueRef};

/// What one child of an arbiter answered in this tick.
#[derive(Clone, Debug)]
pub struct Ballot {
    /// The child.
    pub child: NodeId,
    /// Its status.
    pub status: Status,
    /// The priority of its vote; zero if it abstains.
    pub priority: f64,
    /// Its `weight`, which is never negative.
    pub weight: f64,
    pub(crate) casts: Range<usize>,
}

impl Ballot {
    /// Whether its vote sets no motor.
    pub fn abstains(&self) -> bool {
        self.casts.is_empty()
    }
}

/// An arbiter is running if any child is, else succeeds if any did.
#[inline(always)]
pub(crate) fn joint_status(so_far: Status, next: Status) -> Status {
    if so_far == Status::Running || next == Status::Failure { so_far } else { next }
}

/// One tick of a registered arbiter. As a [`Tick`], it has arguments and chance, and can vote values of its own.
///
/// Children are named by their index in [`Self::ballots`]; one that is out of range has no vote.
pub struct Election<'e, 'a> {
    tick: &'e mut Tick<'a>,
}

impl<'e, 'a> Election<'e, 'a> {
    pub(crate) fn new(tick: &'e mut Tick<'a>) -> Self {
        Self { tick }
    }

    fn log_of_votes(&self) -> &Votes {
        &self.tick.scratch.votes
    }

    fn casts(&self, child: usize) -> Range<usize> {
        self.ballots().get(child).map_or(0..0, |ballot| ballot.casts.clone())
    }

    /// One ballot for each child, in order.
    pub fn ballots(&self) -> &[Ballot] {
        &self.tick.scratch.ballots[self.tick.scratch.first_ballot..]
    }

    /// The motors that a child sets, with their values.
    pub fn votes(&self, child: usize) -> impl Iterator<Item = (&str, ValueRef<'_>)> {
        let (votes, motors) = (self.log_of_votes(), self.brain().motors());
        votes.on_top(self.casts(child)).map(|cast| (motors[usize::from(cast.motor)].name.as_str(), votes.value(cast)))
    }

    /// What a child votes for one motor.
    pub fn value<T: Scalar>(&self, child: usize, motor: Motor<T>) -> Option<T::Ref<'_>> {
        let votes = self.log_of_votes();
        let (motor, _) = self.tick.program.motor_slots.find(motor.0)?;
        let cast = votes.on_top(self.casts(child)).find(|cast| usize::from(cast.motor) == motor)?;
        Some(T::read(votes.value(cast)))
    }

    /// Lays a child's whole vote on top of the result, and takes its priority.
    pub fn take(&mut self, child: usize) {
        let Some(ballot) = self.ballots().get(child).cloned() else { return };
        self.tick.leaf.priority = ballot.priority;
        self.tick.scratch.votes.casts.extend_from_within(ballot.casts);
    }

    /// Takes one motor from a child, if it sets it.
    pub fn take_motor(&mut self, child: usize, motor: &str) {
        let motors = self.brain().motors();
        let cast =
            self.log_of_votes().on_top(self.casts(child)).find(|cast| motors[usize::from(cast.motor)].name == motor);
        let cast = cast.copied();
        self.tick.scratch.votes.casts.extend(cast);
    }
}

impl<'a> Deref for Election<'_, 'a> {
    type Target = Tick<'a>;

    fn deref(&self) -> &Tick<'a> {
        self.tick
    }
}

impl DerefMut for Election<'_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.tick
    }
}
