//! The order in which a `sequence` or a `selector` takes its children.

use std::collections::HashMap;

use rand::RngExt;

use crate::nodes::prelude::*;
use crate::state::{Identity, Place};

/// A position in the order. Most series have few children, and one byte keeps their agents small.
#[derive(Clone, Copy)]
pub(super) enum Turn {
    Narrow(Place<u8>),
    Wide(Place<u16>),
}

impl Turn {
    pub fn new(builder: &mut Builder, children: usize) -> Self {
        if children <= u8::MAX.into() { Self::Narrow(builder.place()) } else { Self::Wide(builder.place()) }
    }

    #[inline(always)]
    pub fn get(self, block: &[u8]) -> usize {
        match self {
            Self::Narrow(place) => place.get(block).into(),
            Self::Wide(place) => place.get(block).into(),
        }
    }

    #[inline(always)]
    pub fn set(self, block: &mut [u8], turn: usize) {
        match self {
            Self::Narrow(place) => place.set(block, turn as u8),
            Self::Wide(place) => place.set(block, turn as u16),
        }
    }
}

pub(super) struct Order {
    children: Box<[NodeId]>,
    /// If it shuffles: for each turn, the position of its child.
    drawn: Option<Place<u16>>,
    /// If the shuffle is weighted: each child's weight.
    weights: Option<Box<[Number]>>,
}

impl Order {
    pub fn compile<'a>(builder: &mut Builder<'a>, site: &Site<'_, 'a>) -> Self {
        let is_weighted = site.get("shuffle").is_some_and(|json| json.as_str() == Some("weighted"));
        let shuffles = match site.get("shuffle") {
            Some(json) if !is_weighted && json.as_bool().is_none() => {
                builder.misshapen(json, r#"true, false or "weighted""#, "true, without quotes").unwrap_or_default()
            }
            json => is_weighted || builder.is_set(json),
        };
        let children = builder.children(site);
        let weight = |child: &NodeId| builder.weight(*child).unwrap_or(Number::Constant(1.0));
        let weights = is_weighted.then(|| children.iter().map(weight).collect());
        Self { drawn: shuffles.then(|| builder.places(children.len())), children, weights }
    }

    pub fn len(&self) -> usize {
        self.children.len()
    }

    /// The children, unless they are shuffled.
    #[inline(always)]
    pub fn as_written(&self) -> Option<&[NodeId]> {
        self.drawn.is_none().then_some(&self.children)
    }

    pub fn is_shuffled(&self) -> bool {
        self.drawn.is_some()
    }

    #[inline(always)]
    pub fn child(&self, block: &[u8], turn: usize) -> Option<NodeId> {
        let written = self.children.get(turn)?;
        Some(self.drawn.map_or(*written, |drawn| self.children[usize::from(drawn.nth(turn).get(block))]))
    }

    /// In written order, at least the children whose turn is this one or later.
    #[inline(always)]
    pub fn children_from(&self, turn: usize) -> impl Iterator<Item = NodeId> {
        self.children[if self.is_shuffled() { 0 } else { turn }..].iter().copied()
    }

    /// Draws a new order, if it shuffles.
    #[inline(always)]
    pub fn draw(&self, run: &mut Run<impl Mode>) {
        match (self.drawn, &self.weights) {
            (None, _) => {}
            (Some(drawn), None) => self.draw_evenly(run, drawn),
            (Some(drawn), Some(weights)) => Self::draw_by_weight(run, drawn, weights),
        }
    }

    /// Each child in turn takes a place among those before it, by chance.
    #[inline(never)]
    fn draw_evenly(&self, run: &mut Run<impl Mode>, drawn: Place<u16>) {
        for child in 0..self.len() {
            let place = drawn.nth(run.agent.head.generator.random_range(0..=child as u32) as usize);
            run.set(drawn.nth(child), run.get(place));
            run.set(place, child as u16);
        }
    }

    /// Each child draws a time to wait, at a rate that is its weight, and the earliest goes first. So each place goes
    /// to a remaining child in proportion to its weight.
    #[inline(never)]
    fn draw_by_weight(run: &mut Run<impl Mode>, drawn: Place<u16>, weights: &[Number]) {
        run.agent.scratch.ranks.clear();
        for (child, weight) in weights.iter().enumerate() {
            let weight = run.number(weight);
            // Logarithms, so that no weight is too small or too large.
            let time = match weight.is_finite() && weight > 0.0 {
                true => libm::log(-libm::log(1.0 - run.agent.head.generator.random::<f64>())) - libm::log(weight),
                false => f64::INFINITY,
            };
            run.agent.scratch.ranks.push((time, child));
        }
        run.agent.scratch.ranks.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        for turn in 0..weights.len() {
            run.set(drawn.nth(turn), run.agent.scratch.ranks[turn].1 as u16);
        }
    }

    /// Puts a stored order back, and gives the turn to go on at: that of the running child or, if that is gone, the
    /// one after the last child that had been passed.
    pub fn restore(&self, loader: &mut Loader, passed: &[Identity], ahead: &[Identity]) -> usize {
        let turns: HashMap<Identity, usize> = passed.iter().chain(ahead).copied().zip(0..).collect();
        let old_turn = |loader: &Loader, child: NodeId| turns.get(&loader.identity(child)).copied();
        if let Some(drawn) = self.drawn {
            let mut order: Vec<usize> = (0..self.len()).collect();
            order.sort_by_key(|index| old_turn(loader, self.children[*index]).unwrap_or(usize::MAX));
            order.into_iter().enumerate().for_each(|(turn, index)| loader.set(drawn.nth(turn), index as u16));
        }
        let children: Vec<NodeId> = (0..self.len()).filter_map(|turn| self.child(loader.block, turn)).collect();
        let was_passed = |child: &NodeId| old_turn(loader, *child).is_some_and(|turn| turn < passed.len());
        // A series that waits is at no child.
        let running = children
            .iter()
            .position(|child| loader.was_active(*child) && loader.stored.phase == crate::node::Phase::Running);
        running.unwrap_or(children.iter().rposition(was_passed).map_or(0, |turn| turn + 1))
    }
}
