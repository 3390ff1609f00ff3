//! Searches for paths.

mod best_first;
mod flow;
mod graph;
mod jump;
mod pathfinder;
mod visits;

pub use flow::FlowField;
pub use graph::{Graph, GraphPath, GraphSearch};
pub use pathfinder::{Path, Pathfinder};

/// Why a search has no path to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoPath {
    /// The start is not on the grid or in the graph.
    #[error("the start is outside the map")]
    StartOutside,
    /// The start is a blocked tile.
    #[error("the start is blocked")]
    StartBlocked,
    /// The goal is not on the grid or in the graph.
    #[error("the goal is outside the map")]
    GoalOutside,
    /// The goal is a blocked tile.
    #[error("the goal is blocked")]
    GoalBlocked,
    /// No way leads from the start to a goal.
    #[error("the goal cannot be reached")]
    Unreachable,
    /// A [`Graph`] gave an edge that cannot be searched.
    #[error("the edge from node {from} to node {to} leaves the graph, or its cost is negative or not a number")]
    BadEdge {
        /// The node that the edge leaves.
        from: usize,
        /// The node that it names.
        to: usize,
    },
}
