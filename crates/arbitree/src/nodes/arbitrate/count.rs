//! One tick of an arbiter: making one vote of its children's.
//!
//! The commonest arbiters count each vote as it comes, where it lies. The others collect ballots first.

use glam::DVec3;
use rand::RngExt;

use super::{Arbitrate, By, Turns};
use crate::node::election::joint_status;
use crate::node::{Answer, Scratch};
use crate::nodes::prelude::*;
use crate::state::votes::{Packed, Votes, finite, higher};
use crate::{Ballot, Event, Type, ValueRef};

fn strength(ballot: &Ballot) -> f64 {
    ballot.priority * ballot.weight
}

/// Each motor from the vote that ranks highest among those that set it, the first on a tie.
///
/// The casts chosen so far lie at `start`, one for each motor, with their ranks in place of priorities.
struct Fusion {
    start: usize,
    /// A bit for each motor among them, modulo 64, which spares most searches.
    motors: u64,
}

impl Fusion {
    /// Takes in a child's vote, which is all the casts from `first` on.
    #[inline(always)]
    fn add(&mut self, votes: &mut Votes, first: usize, child: NodeId, rank: f64) {
        let (casts, first) = (&mut votes.casts[self.start..], first - self.start);
        let mut end = first;
        for index in first..casts.len() {
            casts[index].priority = rank;
            let (motor, bit) = (casts[index].motor, 1_u64.wrapping_shl(casts[index].motor.into()));
            let rival =
                if self.motors & bit == 0 { None } else { casts[..end].iter().position(|cast| cast.motor == motor) };
            self.motors |= bit;
            match rival {
                // Nodes lie in tree order, so a source from `child` on is the same vote's, and lies beneath.
                Some(rival) if rank > casts[rival].priority || casts[rival].source >= child => {
                    casts[rival] = casts[index]
                }
                Some(_) => {}
                None if end == index => end += 1,
                None => (casts[end], end) = (casts[index], end + 1),
            }
        }
        votes.casts.truncate(self.start + end);
    }
}

/// Appends the fused vote, with weighted means for its numbers and vectors.
fn blend(votes: &mut Votes, ballots: &[Ballot]) {
    let (result, mut priority) = (votes.mark(), f64::NEG_INFINITY);
    let mut fusion = Fusion { start: result, motors: 0 };
    for ballot in ballots.iter().filter(|ballot| !ballot.abstains()) {
        let first = votes.mark();
        votes.casts.extend_from_within(ballot.casts.clone());
        fusion.add(votes, first, ballot.child, strength(ballot));
        priority = higher(priority, ballot.priority);
    }
    votes.set_priority(result, priority);
    let (cast_by_children, fused) = votes.casts.split_at_mut(result);
    for chosen in fused.iter_mut().filter(|cast| cast.kind == Type::Number || cast.kind.is_vector()) {
        let (mut sum, mut total, mut voters) = (DVec3::ZERO, 0.0, 0);
        for ballot in ballots.iter().filter(|ballot| strength(ballot) > 0.0) {
            if let Some(cast) = cast_by_children[ballot.casts.clone()].iter().rfind(|cast| cast.motor == chosen.motor) {
                (sum, total, voters) = (sum + cast.value.0 * strength(ballot), total + strength(ballot), voters + 1);
            }
        }
        // A lone voter's value stays exact.
        if voters > 1 && (sum / total).is_finite() {
            chosen.value = Packed::new(ValueRef::Vec3(sum / total), &mut votes.text);
        }
    }
}

impl Arbitrate {
    /// Ticks every child, and hands `count` each one's ballot. After an error no vote is left.
    #[inline(always)]
    fn poll(&self, run: &mut Run<impl Mode>, node: NodeId, mut count: impl FnMut(&mut Scratch, Ballot)) -> Answer {
        let (start, mut joint) = (run.votes().mark(), Status::Failure);
        for &(child, ref weight) in &self.children {
            let mark = run.votes().mark();
            let status = run.tick(child).inspect_err(|_| run.votes().casts.truncate(start))?;
            let weight = weight.as_ref().map_or(1.0, |weight| finite(run.number(weight)).max(0.0));
            let (priority, casts) = (run.votes().priority(mark).unwrap_or_default(), mark..run.votes().mark());
            if run.wants_values() {
                run.see(|_| Event::Ballot { node, child, priority, weight });
                run.see_votes(mark, |motor, source, value, _| Event::Offered { node, motor, source, value });
            }
            joint = joint_status(joint, status);
            count(run.agent.scratch, Ballot { child, status, priority, weight, casts });
        }
        Ok(joint)
    }

    /// Passes on the whole of the strongest vote, or of the first.
    #[inline(never)]
    pub(super) fn choose_vote<const BY_STRENGTH: bool>(&self, run: &mut Run<impl Mode>, node: NodeId) -> Answer {
        let (start, mut best, mut priority) = (run.votes().mark(), 0.0, 0.0);
        let status = self.poll(
            run,
            node,
            #[inline(always)]
            |Scratch { votes, .. }, ballot| {
                if ballot.casts.start == start {
                    (best, priority) = (strength(&ballot), ballot.priority);
                } else if BY_STRENGTH && !ballot.abstains() && strength(&ballot) > best {
                    (best, priority) = (strength(&ballot), ballot.priority);
                    votes.casts.drain(start..ballot.casts.start);
                } else {
                    votes.casts.truncate(ballot.casts.start);
                }
            },
        )?;
        run.votes().set_priority(start, priority);
        Ok(status)
    }

    /// Passes on each motor from the strongest vote that sets it, or from the first.
    #[inline(never)]
    pub(super) fn fuse_votes<const BY_STRENGTH: bool>(&self, run: &mut Run<impl Mode>, node: NodeId) -> Answer {
        let (start, mut priority) = (run.votes().mark(), f64::NEG_INFINITY);
        let mut fusion = Fusion { start, motors: 0 };
        let status = self.poll(
            run,
            node,
            #[inline(always)]
            |Scratch { votes, .. }, ballot| {
                if !ballot.abstains() {
                    if BY_STRENGTH || ballot.casts.start == start {
                        priority = higher(priority, ballot.priority);
                    }
                    fusion.add(
                        votes,
                        ballot.casts.start,
                        ballot.child,
                        if BY_STRENGTH { strength(&ballot) } else { 0.0 },
                    );
                }
            },
        )?;
        run.votes().set_priority(start, priority);
        Ok(status)
    }

    /// Collects all ballots, and then lets the arbiter choose.
    #[inline(never)]
    pub(super) fn hold_election(&self, run: &mut Run<impl Mode>, visit: Visit) -> Answer {
        let (start, first) = (run.votes().mark(), run.agent.scratch.ballots.len());
        let answer = self.poll(run, visit.node, |scratch, ballot| scratch.ballots.push(ballot));
        let result = run.votes().mark();
        let answer = answer.and_then(|status| self.elect(run, visit, first).map(|()| status));
        run.agent.scratch.ballots.truncate(first);
        run.votes().casts.drain(start..result);
        answer
    }

    /// Appends the result to the votes. The ballots begin at `first`.
    fn elect(&self, run: &mut Run<impl Mode>, visit: Visit, first: usize) -> Result<(), Fault> {
        let result = run.votes().mark();
        let winner = match &self.by {
            By::Random(turns) => turns.draw(run, first, visit.starting),
            By::Alternate(turns) => turns.alternate(run, first),
            By::Blend => {
                let Scratch { votes, ballots, .. } = run.agent.scratch;
                blend(votes, &ballots[first..]);
                None
            }
            By::Registered(arbiter) => {
                run.agent.scratch.first_ballot = first;
                arbiter.call(run, visit)?;
                run.agent.scratch.votes.set_priority(result, run.agent.leaf.priority);
                None
            }
            _ => None,
        };
        if let Some(winner) = winner {
            let Scratch { votes, ballots, .. } = run.agent.scratch;
            votes.casts.extend_from_within(ballots[first + winner].casts.clone());
            votes.set_priority(result, ballots[first + winner].priority);
        }
        Ok(())
    }
}

impl Turns {
    fn give(&self, run: &mut Run<impl Mode>, turn: Option<usize>) -> Option<usize> {
        run.set(self.turn, turn.map(|turn| turn as u16));
        self.timer.start(run, &self.seconds);
        turn
    }

    fn draw(&self, run: &mut Run<impl Mode>, first: usize, starting: bool) -> Option<usize> {
        if let Some(kept) = run.get(self.turn).filter(|_| !starting && !self.timer.is_due(run)) {
            return Some(kept.into());
        }
        let ballots = &run.agent.scratch.ballots[first..];
        let mut left =
            run.agent.head.generator.random::<f64>() * ballots.iter().map(|ballot| ballot.weight).sum::<f64>();
        let drawn = ballots.iter().position(|ballot| {
            left -= ballot.weight;
            left < 0.0
        });
        // Rounding can leave a sliver after the last weight.
        let drawn = drawn.or_else(|| ballots.iter().rposition(|ballot| ballot.weight > 0.0));
        self.give(run, drawn)
    }

    fn alternate(&self, run: &mut Run<impl Mode>, first: usize) -> Option<usize> {
        let ballots = &run.agent.scratch.ballots[first..];
        let (turn, votes) = (run.get(self.turn).map(usize::from), |child: &usize| !ballots[*child].abstains());
        if turn.as_ref().is_some_and(votes) && !self.timer.is_due(run) {
            return turn;
        }
        let after = turn.map_or(0, |turn| turn + 1);
        let next = (after..ballots.len()).chain(0..after).find(votes)?;
        self.give(run, Some(next))
    }
}
