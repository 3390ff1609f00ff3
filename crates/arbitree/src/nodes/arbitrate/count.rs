//! One tick of an arbiter: making one vote of its children's.
//!
//! The commonest arbiters count each vote as it comes, where it lies. The others collect ballots first.

use glam::DVec3;
use rand::RngExt;

use super::{Arbitrate, By};
use crate::expr::ExprId;
use crate::program::Node;
use crate::runtime::election::joint_status;
use crate::runtime::run::{Fault, Flow, Run, Scratch};
use crate::runtime::votes::{Packed, Votes, finite, higher};
use crate::{Ballot, Event, NodeId, Status, Type, ValueRef};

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

impl<'a, const WATCHED: bool> Run<'a, WATCHED> {
    /// Ticks every child, and hands `count` each one's ballot. After an error no vote is left.
    #[inline(always)]
    fn poll(&mut self, node: NodeId, arbitrate: &Arbitrate, mut count: impl FnMut(&mut Scratch, Ballot)) -> Flow {
        let (start, mut joint) = (self.votes().mark(), Status::Failure);
        for &(child, weight) in &arbitrate.children {
            let mark = self.votes().mark();
            let status = self.tick(child).inspect_err(|_| self.votes().casts.truncate(start))?;
            let weight = weight.map_or(1.0, |weight| finite(self.number(weight)).max(0.0));
            let (priority, casts) = (self.votes().priority(mark).unwrap_or_default(), mark..self.votes().mark());
            if self.wants_values() {
                self.see(|_| Event::Ballot { node, child, priority, weight });
                self.see_votes(mark, |motor, source, value, _| Event::Offered { node, motor, source, value });
            }
            joint = joint_status(joint, status);
            count(self.core.scratch, Ballot { child, status, priority, weight, casts });
        }
        Ok(joint)
    }

    /// Passes on the whole of the strongest vote, or of the first.
    #[inline(always)]
    pub(in crate::nodes) fn choose_vote<const BY_STRENGTH: bool>(
        &mut self,
        node: NodeId,
        arbitrate: &Arbitrate,
    ) -> Flow {
        let (start, mut best, mut priority) = (self.votes().mark(), 0.0, 0.0);
        let status = self.poll(
            node,
            arbitrate,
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
        self.votes().set_priority(start, priority);
        self.see_own_votes(node, start);
        Ok(status)
    }

    /// Passes on each motor from the strongest vote that sets it, or from the first.
    #[inline(always)]
    pub(in crate::nodes) fn fuse_votes<const BY_STRENGTH: bool>(
        &mut self,
        node: NodeId,
        arbitrate: &Arbitrate,
    ) -> Flow {
        let (start, mut priority) = (self.votes().mark(), f64::NEG_INFINITY);
        let mut fusion = Fusion { start, motors: 0 };
        let status = self.poll(
            node,
            arbitrate,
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
        self.votes().set_priority(start, priority);
        self.see_own_votes(node, start);
        Ok(status)
    }

    pub(in crate::nodes) fn hold_election(&mut self, node: &Node, arbitrate: &'a Arbitrate, starting: bool) -> Flow {
        let (start, first) = (self.votes().mark(), self.core.scratch.ballots.len());
        let flow = self.poll(node.id, arbitrate, |scratch, ballot| scratch.ballots.push(ballot));
        let result = self.votes().mark();
        let flow = flow.and_then(|status| self.elect(node, &arbitrate.by, first, starting).map(|()| status));
        self.core.scratch.ballots.truncate(first);
        self.votes().casts.drain(start..result);
        self.see_own_votes(node.id, start);
        flow
    }

    /// Appends the result to the votes.
    fn elect(&mut self, node: &Node, by: &'a By, first: usize, starting: bool) -> Result<(), Fault> {
        let result = self.votes().mark();
        let winner = match by {
            By::Blend => {
                let Scratch { votes, ballots, .. } = self.core.scratch;
                blend(votes, &ballots[first..]);
                None
            }
            By::Random(seconds) => self.draw(*seconds, first, node.state(), starting),
            By::Alternate(seconds) => self.take_turns(*seconds, first, node.state()),
            By::Registered(arbiter) => {
                self.core.scratch.first_ballot = first;
                self.native_arbiter(node, arbiter)?;
                self.core.scratch.votes.set_priority(result, self.core.leaf.priority);
                None
            }
            By::None => None,
            By::Priority | By::PriorityFusion | By::Subsumption | By::SubsumptionWta => {
                unreachable!("it needs no ballots")
            }
        };
        if let Some(winner) = winner {
            let Scratch { votes, ballots, .. } = self.core.scratch;
            votes.casts.extend_from_within(ballots[first + winner].casts.clone());
            votes.set_priority(result, ballots[first + winner].priority);
        }
        Ok(())
    }

    fn draw(&mut self, seconds: ExprId, first: usize, state: u32, starting: bool) -> Option<usize> {
        if let Some(kept) = Arbitrate::turn(state, self.core.block).filter(|_| !starting && !self.is_due(state)) {
            return Some(kept);
        }
        let ballots = &self.core.scratch.ballots[first..];
        let mut left =
            self.core.head.generator.random::<f64>() * ballots.iter().map(|ballot| ballot.weight).sum::<f64>();
        let drawn = ballots.iter().position(|ballot| {
            left -= ballot.weight;
            left < 0.0
        });
        // Rounding can leave a sliver after the last weight.
        let drawn = drawn.or_else(|| ballots.iter().rposition(|ballot| ballot.weight > 0.0));
        Arbitrate::set_turn(state, self.core.block, drawn);
        self.start_timer(state, seconds);
        drawn
    }

    fn take_turns(&mut self, seconds: ExprId, first: usize, state: u32) -> Option<usize> {
        let ballots = &self.core.scratch.ballots[first..];
        let (turn, votes) = (Arbitrate::turn(state, self.core.block), |child: &usize| !ballots[*child].abstains());
        if turn.as_ref().is_some_and(votes) && !self.is_due(state) {
            return turn;
        }
        let after = turn.map_or(0, |turn| turn + 1);
        let next = (after..ballots.len()).chain(0..after).find(votes)?;
        Arbitrate::set_turn(state, self.core.block, Some(next));
        self.start_timer(state, seconds);
        Some(next)
    }

    pub(in crate::nodes) fn halt_arbiter(&mut self, node: NodeId, arbitrate: &'a Arbitrate) -> Result<(), Fault> {
        let mark = self.votes().mark();
        let outcome = self.halt_children(node);
        self.votes().casts.truncate(mark);
        match &arbitrate.by {
            By::Registered(arbiter) => outcome.and(self.halt_native(node, arbiter)),
            _ => outcome,
        }
    }
}
