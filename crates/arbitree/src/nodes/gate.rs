//! A fast path for the comparisons that most branches open with.
//!
//! Most of the nodes that a tick visits are branches that fail at once on a comparison. Their parent makes those
//! comparisons itself, with no call and one jump. A watched tick takes the long way, so that it can show each step.

use super::Kind;
use crate::NodeId;
use crate::expr::Within;
use crate::program::{Node, Test};

/// One or two comparisons. They change nothing and draw no chance, so making them early or twice does not show.
#[derive(Clone, Copy)]
pub(super) struct Gate([Within; 2]);

impl Gate {
    /// Over the first two comparisons, or the only one twice.
    fn new(comparisons: impl IntoIterator<Item = Within>) -> Option<Self> {
        let mut comparisons = comparisons.into_iter();
        let first = comparisons.next()?;
        Some(Self([first, comparisons.next().unwrap_or(first)]))
    }

    /// What a node that is not running needs if it is not to fail at once, having done nothing.
    pub fn before(node: &Node) -> Option<Self> {
        let mut tests: Vec<Option<Within>> = Vec::new();
        if let Some(wrap) = &node.wrap {
            tests.extend([wrap.starts_if, wrap.runs_while].iter().flatten().map(|test| test.within));
            // `until` can end the node in success before its work is reached.
            tests.extend(wrap.runs_until.map(|_| None));
        }
        match &node.kind {
            Kind::Check(test) => tests.push(test.within),
            Kind::Series(series) => tests.extend(series.opening.iter().flat_map(|opening| opening.gate.0.map(Some))),
            _ => {}
        }
        Self::new(tests.into_iter().map_while(|within| within))
    }

    #[inline(always)]
    pub fn is_open(&self, block: &[u8]) -> bool {
        self.0[0].holds(block) & self.0[1].holds(block)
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
