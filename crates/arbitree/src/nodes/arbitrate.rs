//! `arbitrate`: every child votes, and an arbiter makes one vote of them.

use std::sync::LazyLock;

use glam::DVec3;
use rand::RngExt;

use super::native::{self, NativeNode};
use super::{Kind, NodeType};
use crate::compile::{Compiler, Site};
use crate::expr::ExprId;
use crate::runtime::election::joint_status;
use crate::runtime::run::{Fault, Flow, Run, Scratch};
use crate::runtime::state::Block;
use crate::runtime::votes::{Cast, Packed, Votes, finite};
use crate::{Ballot, Event, Json, Key, KeyKind, NodeId, Spec, Type, ValueRef};

pub(crate) struct Arbitrate {
    /// Each child with its weight.
    pub children: Box<[(NodeId, Option<ExprId>)]>,
    pub by: By,
}

/// `Random` and `Alternate` keep a deadline, and then a `u16`: the child that has the turn plus one, or zero.
pub(crate) enum By {
    Priority,
    PriorityFusion,
    Subsumption,
    SubsumptionWta,
    Blend,
    Random(ExprId),
    Alternate(ExprId),
    None,
    Registered(NativeNode),
}

impl By {
    /// The priority of the only ballot that votes, if this arbiter would pass it on whole. It often is the only one, and
    /// its casts can then stay where they lie.
    #[inline]
    fn unopposed(&self, ballots: &[Ballot]) -> Option<f64> {
        let (Self::Priority | Self::PriorityFusion | Self::Subsumption | Self::SubsumptionWta | Self::Blend) = self
        else {
            return None;
        };
        let mut voting = ballots.iter().filter(|ballot| !ballot.abstains());
        voting.next().filter(|_| voting.next().is_none()).map(|ballot| ballot.priority)
    }
}

impl Arbitrate {
    pub fn turn(state: u32, block: &[u8]) -> Option<usize> {
        usize::from(block.read::<u16>(state + 8)).checked_sub(1)
    }

    pub fn set_turn(state: u32, block: &mut [u8], turn: Option<usize>) {
        block.write(state + 8, turn.map_or(0, |turn| turn as u16 + 1));
    }
}

type MakeArbiter = fn(ExprId) -> By;

/// Each with how it is made from its `seconds`, if it has that key.
pub(crate) static ARBITERS: LazyLock<Vec<(Spec, MakeArbiter)>> = LazyLock::new(|| {
    let spec = |name, summary| Spec::new(name, summary).family("arbiters");
    let seconds = |default: f64, summary| Key::seconds(summary).with_default(default);
    vec![
        (spec("priority", "The whole vote with the highest priority × weight."), |_| By::Priority),
        (
            spec("priority_fusion", "Each motor from the child with the highest priority × weight that sets it."),
            |_| By::PriorityFusion,
        ),
        (spec("subsumption", "Each motor from the first child that sets it."), |_| By::Subsumption),
        (spec("subsumption_wta", "The whole vote of the first child that does not abstain."), |_| By::SubsumptionWta),
        (
            spec("blend", "Numbers and vectors averaged by priority × weight; other motors as `priority_fusion`."),
            |_| By::Blend,
        ),
        (
            spec("random", "The whole vote of one child, drawn in proportion to its weight.")
                .with(seconds(0.0, "How long a draw is kept.")),
            By::Random,
        ),
        (
            spec("alternate", "The whole vote of each child in turn, passing over those that abstain.")
                .with(seconds(1.0, "The length of a turn.")),
            By::Alternate,
        ),
        (spec("none", "Ticks the children, and abstains."), |_| By::None),
    ]
});

pub(super) fn node_type() -> NodeType {
    let summary = "Ticks every child and makes one vote of theirs. Runs if any child does, else succeeds if any did.";
    let spec = Spec::new("arbitrate", summary)
        .with(Key::new("by", KeyKind::Name, "The arbiter.").required())
        .with(Key::children("The voters, each with an optional `weight`; the earlier wins a tie."))
        .with(Key::seconds("How long `random` keeps a draw (0), or `alternate` a turn (1)."));
    NodeType::new(spec, |compiler, site| {
        let by = arbiter(compiler, site).unwrap_or(By::None);
        compiler.keep_state(site.node, if matches!(by, By::Random(_) | By::Alternate(_)) { 10 } else { 0 });
        let ignores_weights = matches!(by, By::Subsumption | By::SubsumptionWta | By::Alternate(_));
        let voters = site.get("children").and_then(Json::as_array).filter(|_| ignores_weights).unwrap_or_default();
        for weight in voters.iter().filter_map(|voter| voter.member("weight")) {
            compiler.warn(
                weight.key_span.clone(),
                "`weight` has no effect here",
                "this arbiter goes by the order of its children",
            );
        }
        let children =
            compiler.children(site).iter().map(|child| (*child, compiler.rankings[*child as usize].weight)).collect();
        Kind::Arbitrate(Box::new(Arbitrate { children, by }))
    })
}

fn arbiter<'a>(compiler: &mut Compiler<'a>, site: &Site<'_, 'a>) -> Option<By> {
    let (json, name) = site.get("by").zip(compiler.word(site.get("by")))?;
    let with_keys_of =
        |spec| Site { node: site.node, json: site.json, spec, place: String::new(), pointer: String::new() };
    let (spec, by) = if let Some(native) = compiler.registry.arbiters.get(name) {
        (&native.spec, By::Registered(native::compile(compiler, &with_keys_of(&native.spec), native)))
    } else if let Some((spec, make)) = ARBITERS.iter().find(|(spec, _)| spec.name == name) {
        (spec, make(spec.key("seconds").map(|_| compiler.number(&with_keys_of(spec), "seconds")).unwrap_or_default()))
    } else {
        compiler.unknown(json.head(), "arbiter", name, |compiler| {
            ARBITERS
                .iter()
                .map(|(spec, _)| &spec.name)
                .chain(compiler.registry.arbiters.keys())
                .map(String::as_str)
                .collect()
        });
        return None;
    };
    if let Some(member) = site.json.member("seconds").filter(|_| spec.key("seconds").is_none()) {
        compiler.warn(member.key_span.clone(), format!("`seconds` has no effect on `{name}`"), "remove it");
    }
    Some(by)
}

fn strength(ballot: &Ballot) -> f64 {
    ballot.priority * ballot.weight
}

/// The index of the ballot that does not abstain and ranks highest, the first on a tie.
fn strongest(ballots: &[Ballot]) -> Option<usize> {
    let voting = ballots.iter().enumerate().filter(|(_, ballot)| !ballot.abstains());
    voting.reduce(|best, next| if strength(next.1) > strength(best.1) { next } else { best }).map(|(index, _)| index)
}

/// Appends each motor from the ballot that ranks highest among those that set it, the first on a tie.
fn fuse(votes: &mut Votes, ballots: &[Ballot], rank: impl Fn(&Ballot) -> f64, priority: Option<f64>) {
    let result = votes.mark();
    for ballot in ballots {
        // Backwards, so that a child's uppermost cast is seen first. `priority` holds the rank until the end.
        for index in ballot.casts.clone().rev() {
            let cast = Cast { priority: rank(ballot), ..votes.casts[index] };
            match votes.casts[result..].iter_mut().find(|chosen| chosen.motor == cast.motor) {
                Some(chosen) if cast.priority > chosen.priority => *chosen = cast,
                Some(_) => {}
                None => votes.casts.push(cast),
            }
        }
    }
    votes.set_priority(result, priority.unwrap_or_default());
}

/// Replaces the numbers and vectors of a fused result by their weighted means.
fn blend(votes: &mut Votes, ballots: &[Ballot], result: usize) {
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
    #[inline(never)]
    pub(super) fn arbitrate(&mut self, node: NodeId, arbitrate: &'a Arbitrate, state: u32, starting: bool) -> Flow {
        let (mark, first) = (self.votes().mark(), self.core.scratch.ballots.len());
        let result = self.gather(node, arbitrate).and_then(|()| {
            if let Some(priority) = arbitrate.by.unopposed(&self.core.scratch.ballots[first..]) {
                self.votes().set_priority(mark, priority);
                return Ok(mark);
            }
            let result = self.votes().mark();
            self.elect(node, &arbitrate.by, first, state, starting).map(|()| result)
        });
        let Scratch { votes, ballots, .. } = self.core.scratch;
        let status = joint_status(&ballots[first..]);
        ballots.truncate(first);
        let children_casts = mark..*result.as_ref().unwrap_or(&votes.mark());
        if !children_casts.is_empty() {
            votes.casts.drain(children_casts);
        }
        self.see_own_votes(node, mark);
        result.map(|_| status)
    }

    fn gather(&mut self, node: NodeId, arbitrate: &Arbitrate) -> Result<(), Fault> {
        for &(child, weight) in &arbitrate.children {
            let mark = self.votes().mark();
            let status = self.tick(child)?;
            let weight = weight.map_or(1.0, |weight| finite(self.number(weight)).max(0.0));
            let (priority, casts) = (self.votes().priority(mark).unwrap_or_default(), mark..self.votes().mark());
            self.core.scratch.ballots.push(Ballot { child, status, priority, weight, casts });
            if WATCHED && self.core.wants_values() {
                self.core.tell(Event::Ballot { node, child, priority, weight });
                self.see_votes(mark, |motor, source, value, _| Event::Offered { node, motor, source, value });
            }
        }
        Ok(())
    }

    /// Appends the result to the votes.
    #[inline(never)]
    fn elect(&mut self, node: NodeId, by: &'a By, first: usize, state: u32, starting: bool) -> Result<(), Fault> {
        let Scratch { votes, ballots, .. } = self.core.scratch;
        let (ballots, result) = (&ballots[first..], votes.mark());
        let mut priorities = ballots.iter().filter(|ballot| !ballot.abstains()).map(|ballot| ballot.priority);
        let mut winner = None;
        match by {
            By::Priority => winner = strongest(ballots),
            By::SubsumptionWta => winner = ballots.iter().position(|ballot| !ballot.abstains()),
            By::Subsumption => fuse(votes, ballots, |_| 0.0, priorities.next()),
            By::PriorityFusion => fuse(votes, ballots, strength, priorities.reduce(f64::max)),
            By::Blend => {
                fuse(votes, ballots, strength, priorities.reduce(f64::max));
                blend(votes, ballots, result);
            }
            By::Random(seconds) => winner = self.draw(*seconds, first, state, starting),
            By::Alternate(seconds) => winner = self.take_turns(*seconds, first, state),
            By::None => {}
            By::Registered(arbiter) => drop(self.run_native(node, arbiter, starting, first)?),
        }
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

    pub(super) fn halt_arbiter(&mut self, node: NodeId, arbitrate: &'a Arbitrate) -> Result<(), Fault> {
        let mark = self.votes().mark();
        let outcome = self.halt_children(node);
        self.votes().casts.truncate(mark);
        match &arbitrate.by {
            By::Registered(arbiter) => outcome.and(self.halt_native(node, arbiter)),
            _ => outcome,
        }
    }
}
