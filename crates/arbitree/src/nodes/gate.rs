//! A fast path for the comparisons that most branches open with.
//!
//! Most of the nodes that a tick visits are branches that fail at once on a comparison, and which of them does not is
//! hard for a processor to predict. So a selector makes those comparisons itself, for several children at a time and
//! without a jump. They change nothing and draw no chance, so making them early or twice does not show. A watched tick
//! takes the long way, so that it can show each step.

use super::Kind;
use crate::NodeId;
use crate::expr::Within;
use crate::program::{Node, Test};
use crate::runtime::state::Block;

/// The one or two checks that a sequence begins with.
pub(super) struct Opening {
    /// An only check is here twice.
    comparisons: [Within; 2],
    /// How many children they stand for.
    pub checks: usize,
}

impl Opening {
    pub fn of(children: &[NodeId], nodes: &[Node]) -> Option<Self> {
        let comparisons = children.iter().take(2).map_while(|child| match nodes[*child as usize] {
            Node { kind: Kind::Check(Test { within, .. }), wrap: None, .. } => within,
            _ => None,
        });
        let comparisons: Vec<_> = comparisons.collect();
        Some(Self { comparisons: [*comparisons.first()?, *comparisons.last()?], checks: comparisons.len() })
    }

    #[inline(always)]
    pub fn holds(&self, block: &[u8]) -> bool {
        self.comparisons[0].holds(block) & self.comparisons[1].holds(block)
    }
}

/// What a node that is not running needs if it is not to fail at once, having done nothing.
fn needs(node: &Node) -> impl Iterator<Item = Within> {
    let mut tests: Vec<Option<Within>> = Vec::new();
    if let Some(wrap) = &node.wrap {
        tests.extend([wrap.starts_if, wrap.runs_while].iter().flatten().map(|test| test.within));
        // `until` can end the node in success before its work is reached.
        tests.extend(wrap.runs_until.map(|_| None));
    }
    match &node.kind {
        Kind::Check(test) => tests.push(test.within),
        Kind::Series(series) => tests.extend(series.opening.iter().flat_map(|opening| opening.comparisons.map(Some))),
        _ => {}
    }
    tests.into_iter().map_while(|within| within)
}

/// What each of a selector's children needs, up to the last that needs anything.
#[derive(Default)]
pub(super) struct Gates(Box<[[Within; 2]]>);

impl Gates {
    pub fn of(children: &[NodeId], nodes: &[Node]) -> Self {
        let mut needs: Vec<Vec<Within>> =
            children.iter().map(|child| needs(&nodes[*child as usize]).take(2).collect()).collect();
        while needs.pop_if(|needs| needs.is_empty()).is_some() {}
        let Some(&Within { at, .. }) = needs.iter().flatten().next() else { return Self::default() };
        let anything = Within { at, low: f64::NEG_INFINITY, high: f64::INFINITY };
        Self(needs.iter().map(|needs| [0, 1].map(|index| *needs.get(index).unwrap_or(&anything))).collect())
    }

    /// The first turn, from `turn` on, whose child is not sure to fail at once unless it is running.
    #[inline(always)]
    pub fn first_open(&self, turn: usize, block: &[u8]) -> usize {
        // NaN is left to the child, so that a gate which needs nothing is never shut.
        let excludes = |within: &Within| {
            let number: f64 = block.read(within.at);
            number < within.low || number > within.high
        };
        let gates = self.0.get(turn..).unwrap_or_default();
        turn + gates.iter().take_while(|[first, second]| excludes(first) || excludes(second)).count()
    }
}
