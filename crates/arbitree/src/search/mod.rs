//! The search behind the `plan` node: a cheapest sequence of steps from some facts to a goal.
//!
//! A [`Domain`] is built once for each `plan` node. A [`Search`] first drops the steps that can never run or never
//! help (`prune`), then runs A* (`astar`) over packed states (`packed`) with an estimate that never overshoots
//! (`estimate`). A fast search is led by a closer guess instead (`relaxed`). It can stop after any state and go on in a later tick, or in another process.

mod astar;
mod domain;
mod estimate;
mod packed;
mod prune;
mod relaxed;
mod rules;
mod shared;
mod successors;
#[cfg(test)]
mod tests;

pub(crate) use self::{
    astar::{Bounds, Progress, Search},
    domain::Domain,
    packed::State,
    rules::{Aim, Change, Compare, Condition, Effect, FactKind, LEAST_COST, Rule, is_usable},
    shared::{Reply, Request, SharedSearches, Underway},
};
