//! The one loop behind A* and Dijkstra's algorithm, on grids and on users' graphs.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::visits::Visits;

/// Equal sums differ in their last bits when added in another order. Dropping those bits lets ties be ties.
const NOISE_BITS: u32 = 10;

/// The greatest entry is the most promising: the lowest estimate and, on a tie, the one that has come farthest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    estimate: Reverse<u64>,
    cost: u64,
    node: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct BestFirst {
    pub(super) visits: Visits,
    open: BinaryHeap<Entry>,
}

impl BestFirst {
    pub(super) fn reset(&mut self, count: usize) {
        self.visits.reset(count);
        self.open.clear();
        self.open.reserve(count + count / 4 + 1);
    }

    /// Offers a way to `node` at `cost`. `remaining` guesses the rest of the way, and is only asked if it is kept.
    pub(super) fn offer(&mut self, node: usize, cost: f64, parent: usize, remaining: impl FnOnce() -> f64) {
        if self.visits.cost(node).is_some_and(|known| known >> NOISE_BITS <= cost.to_bits() >> NOISE_BITS) {
            return;
        }
        self.visits.record(node, cost.to_bits(), parent);
        if self.open.len() == self.open.capacity() {
            // Each node has at most one live entry, so dropping the rest makes room without allocating.
            self.open.retain(|entry| self.visits.cost(entry.node as usize) == Some(entry.cost));
        }
        let estimate = Reverse((cost + remaining()).to_bits() >> NOISE_BITS);
        self.open.push(Entry { estimate, cost: cost.to_bits(), node: node as u32 });
    }

    /// The most promising open node and the cost of the way to it.
    pub(super) fn take_best(&mut self) -> Option<(usize, f64)> {
        loop {
            let Entry { cost, node, .. } = self.open.pop()?;
            if self.visits.cost(node as usize) == Some(cost) {
                return Some((node as usize, f64::from_bits(cost)));
            }
        }
    }
}
