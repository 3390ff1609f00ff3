//! A fast path for the comparisons that most branches open with.
//!
//! Most of the nodes that a tick visits are branches that fail at once on a comparison. Their parent makes those
//! comparisons itself, with no call and one jump. A watched tick takes the long way, so that it can show each step.

use wide::f64x2;

use super::Kind;
use crate::NodeId;
use crate::expr::Within;
use crate::program::{Node, Test};
use crate::runtime::state::Block;

/// One or two comparisons, made side by side. They change nothing and draw no chance, so making them early or twice does not show.
#[derive(Clone, Copy)]
pub(super) struct Gate {
    at: [u32; 2],
    low: f64x2,
    high: f64x2,
}

impl Gate {
    /// Over the first two comparisons, or the only one twice.
    fn new(comparisons: impl IntoIterator<Item = Within>) -> Option<Self> {
        let mut comparisons = comparisons.into_iter();
        let first = comparisons.next()?;
        let both = [first, comparisons.next().unwrap_or(first)];
        let (low, high) = (both.map(|within| within.low).into(), both.map(|within| within.high).into());
        Some(Self { at: both.map(|within| within.at), low, high })
    }

    fn comparisons(self) -> [Within; 2] {
        [0, 1].map(|lane| Within {
            at: self.at[lane],
            low: self.low.to_array()[lane],
            high: self.high.to_array()[lane],
        })
    }

    /// One for each node up to the last that has any. The others get one that is never shut.
    pub fn before_each(children: &[NodeId], nodes: &[Node]) -> Box<[Self]> {
        let gates: Vec<_> = children.iter().map(|child| Self::before(&nodes[*child as usize])).collect();
        let Some((last, Some(gate))) = gates.iter().enumerate().rfind(|(_, gate)| gate.is_some()) else {
            return Box::default();
        };
        let never_shut = Self { low: f64x2::splat(f64::NEG_INFINITY), high: f64x2::splat(f64::INFINITY), ..*gate };
        gates[..=last].iter().map(|gate| gate.unwrap_or(never_shut)).collect()
    }

    /// What a node that is not running needs if it is not to fail at once, having done nothing.
    fn before(node: &Node) -> Option<Self> {
        let mut tests: Vec<Option<Within>> = Vec::new();
        if let Some(wrap) = &node.wrap {
            tests.extend([wrap.starts_if, wrap.runs_while].iter().flatten().map(|test| test.within));
            // `until` can end the node in success before its work is reached.
            tests.extend(wrap.runs_until.map(|_| None));
        }
        match &node.kind {
            Kind::Check(test) => tests.push(test.within),
            Kind::Series(series) => {
                tests.extend(series.opening.iter().flat_map(|opening| opening.gate.comparisons().map(Some)))
            }
            _ => {}
        }
        Self::new(tests.into_iter().map_while(|within| within))
    }

    #[inline(always)]
    fn values(&self, block: &[u8]) -> f64x2 {
        f64x2::from_array([block.read(self.at[0]), block.read(self.at[1])])
    }

    #[inline(always)]
    pub fn is_open(&self, block: &[u8]) -> bool {
        let values = self.values(block);
        (self.low.simd_le(values) & values.simd_le(self.high)).to_bitmask() == 0b11
    }

    /// NaN leaves a gate neither open nor shut.
    #[inline(always)]
    pub fn is_shut(&self, block: &[u8]) -> bool {
        let values = self.values(block);
        (values.simd_lt(self.low) | self.high.simd_lt(values)).to_bitmask() != 0
    }
}

/// The checks that a sequence begins with.
pub(super) struct Opening {
    pub gate: Gate,
    /// How many children the gate stands for.
    pub checks: usize,
}

impl Opening {
    pub fn of(children: &[NodeId], nodes: &[Node]) -> Option<Self> {
        let comparisons = children.iter().take(2).map_while(|child| match nodes[*child as usize] {
            Node { kind: Kind::Check(Test { within, .. }), wrap: None, .. } => within,
            _ => None,
        });
        Some(Self { checks: comparisons.clone().count(), gate: Gate::new(comparisons)? })
    }
}
