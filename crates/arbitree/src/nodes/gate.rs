//! A fast path for the comparisons that most branches open with.
//!
//! Most of the nodes that a tick visits are branches that fail at once on a comparison, so a selector makes those
//! comparisons itself, with no call. They change nothing and draw no chance, so making them early or twice does not
//! show. A watched tick takes the long way, so that it can show each step.

use super::Kind;
use crate::NodeId;
use crate::expr::Within;
use crate::program::{Node, Test};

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

/// A reactive sequence of nothing but its opening and one more child, which is all that is left to tick once its gate is open.
pub(super) struct Shortcut {
    /// The sequence's state.
    pub at: u32,
    pub turn: usize,
    pub child: NodeId,
}

impl Shortcut {
    fn through(node: &Node) -> Option<Self> {
        let (Kind::Series(series), None) = (&node.kind, &node.wrap) else { return None };
        // One that resumes may, after an edit, be past that child.
        let turn = series.opening.as_ref().filter(|_| series.reactive)?.checks;
        let [child] = series.children[turn..] else { return None };
        Some(Self { at: node.at, turn, child })
    }
}

/// What stands before one child of a selector.
pub(super) struct Gate {
    /// An only comparison is here twice.
    needs: [Within; 2],
    pub shortcut: Option<Shortcut>,
}

impl Gate {
    pub fn before(node: &Node) -> Option<Self> {
        let needs: Vec<_> = needs(node).take(2).collect();
        Some(Self { needs: [*needs.first()?, *needs.last()?], shortcut: Shortcut::through(node) })
    }

    /// If so, the child would fail at once, unless it is running.
    #[inline(always)]
    pub fn is_shut(&self, block: &[u8]) -> bool {
        !(self.needs[0].holds(block) && self.needs[1].holds(block))
    }
}
