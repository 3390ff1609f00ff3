//! A* over a graph of the user's own.

use super::NoPath;
use super::best_first::BestFirst;

/// A directed graph whose nodes are numbered from zero, such as waypoints or the polygons of a mesh.
///
/// ```
/// use arbitree_nav::{Graph, GraphSearch};
///
/// struct Roads(Vec<Vec<(usize, f64)>>);
///
/// impl Graph for Roads {
///     fn node_count(&self) -> usize {
///         self.0.len()
///     }
///     fn edges(&self, from: usize) -> impl Iterator<Item = (usize, f64)> {
///         self.0[from].iter().copied()
///     }
/// }
///
/// let roads = Roads(vec![vec![(1, 1.0), (2, 5.0)], vec![(2, 1.0)], vec![]]);
/// assert_eq!(GraphSearch::new().find(&roads, 0, 2)?.nodes, [0, 1, 2]);
/// # Ok::<(), arbitree_nav::NoPath>(())
/// ```
pub trait Graph {
    /// How many nodes there are: at most `u32::MAX`.
    fn node_count(&self) -> usize;

    /// The destination and cost of each edge that leaves a node. An infinite cost closes the edge.
    fn edges(&self, from: usize) -> impl Iterator<Item = (usize, f64)>;

    /// A guess at the cost from a node to the goal. Paths are cheapest if it is never too high. The default, zero,
    /// makes the search Dijkstra's algorithm.
    fn estimate(&self, _from: usize, _goal: usize) -> f64 {
        0.0
    }
}

/// A cheapest path through a [`Graph`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GraphPath<'a> {
    /// Every node from the start to the goal, both included.
    pub nodes: &'a [usize],
    /// The sum of its edges' costs.
    pub cost: f64,
}

/// Searches [`Graph`]s with A*. Reuse it: it allocates only for a graph larger than any it has seen.
#[derive(Clone, Debug, Default)]
pub struct GraphSearch {
    search: BestFirst,
    nodes: Vec<usize>,
}

impl GraphSearch {
    /// A search that holds no memory yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// A cheapest path from `start` to `goal`.
    pub fn find(&mut self, graph: &impl Graph, start: usize, goal: usize) -> Result<GraphPath<'_>, NoPath> {
        let count = graph.node_count();
        if start >= count {
            return Err(NoPath::StartOutside);
        }
        if goal >= count {
            return Err(NoPath::GoalOutside);
        }
        self.nodes.clear();
        self.nodes.reserve(count);
        let cost = a_star(&mut self.search, graph, start, goal)?;
        self.nodes.extend(self.search.visits.trail(goal));
        self.nodes.reverse();
        Ok(GraphPath { nodes: &self.nodes, cost })
    }
}

/// The cost of a cheapest path, which is left in the search's visits.
pub(super) fn a_star(search: &mut BestFirst, graph: &impl Graph, start: usize, goal: usize) -> Result<f64, NoPath> {
    let count = graph.node_count();
    search.reset(count);
    search.offer(start, 0.0, start, || 0.0);
    while let Some((from, cost)) = search.take_best() {
        if from == goal {
            return Ok(cost);
        }
        for (to, step) in graph.edges(from) {
            if to >= count || step < 0.0 || step.is_nan() {
                return Err(NoPath::BadEdge { from, to });
            }
            if step.is_finite() {
                search.offer(to, cost + step, from, || graph.estimate(to, goal).max(0.0));
            }
        }
    }
    Err(NoPath::Unreachable)
}
