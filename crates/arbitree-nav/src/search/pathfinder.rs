//! Path queries on a grid.

use std::f64::consts::SQRT_2;

use super::best_first::BestFirst;
use super::{Graph, NoPath, graph, jump};
use crate::{Grid, Neighbours, Tile};

/// A path over a [`Grid`], borrowed from the [`Pathfinder`] until its next query.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Path<'a> {
    /// Every tile from the start to the goal, both included.
    pub tiles: &'a [Tile],
    /// The sum of its steps' costs. Where all tiles cost 1, its length in tiles.
    pub cost: f64,
}

/// Answers path queries on any [`Grid`].
///
/// It holds only scratch memory, so no answer depends on earlier queries. It allocates only for a grid larger than any
/// it has seen.
#[derive(Debug, Default)]
pub struct Pathfinder {
    search: BestFirst,
    jump_points: jump::OpenList,
    queue: Vec<u32>,
    tiles: Vec<Tile>,
}

/// A clone starts without scratch memory, so that a game's state stays cheap to copy.
impl Clone for Pathfinder {
    fn clone(&self) -> Self {
        Self::new()
    }
}

impl Pathfinder {
    /// A pathfinder that holds no memory yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// A cheapest path: by jump point search if the grid has eight neighbours and one cost, else by A*.
    pub fn find(&mut self, grid: &Grid, start: Tile, goal: Tile) -> Result<Path<'_>, NoPath> {
        if grid.neighbours() == Neighbours::Four || !grid.is_uniform() {
            return self.a_star(grid, start, goal);
        }
        let (from, to) = (self.begin(grid, start)?, goal_index(grid, goal)?);
        let visits = &mut self.search.visits;
        if !(jump::JumpSearch { grid, visits, open: &mut self.jump_points, goal }).run(from) {
            return Err(NoPath::Unreachable);
        }
        let length = jump::unfold(grid, visits, to, &mut self.tiles);
        self.tiles.reverse();
        Ok(Path { tiles: &self.tiles, cost: length * grid.lowest_cost() })
    }

    /// A cheapest path by A*, whatever the grid.
    pub fn a_star(&mut self, grid: &Grid, start: Tile, goal: Tile) -> Result<Path<'_>, NoPath> {
        let (from, to) = (self.begin(grid, start)?, goal_index(grid, goal)?);
        let cost =
            graph::a_star(&mut self.search, &TileGraph { grid, goal, lowest_cost: grid.lowest_cost() }, from, to)?;
        Ok(self.path_to(grid, to, cost))
    }

    /// The path with the fewest steps to any tile for which `is_goal` holds, by breadth-first search.
    ///
    /// Tile costs do not steer it, but they do count in the path's `cost`.
    pub fn nearest(
        &mut self,
        grid: &Grid,
        start: Tile,
        mut is_goal: impl FnMut(Tile) -> bool,
    ) -> Result<Path<'_>, NoPath> {
        let start = self.begin(grid, start)?;
        self.search.visits.record(start, 0.0_f64.to_bits(), start);
        self.queue.push(start as u32);
        let mut head = 0;
        while let Some(from) = self.queue.get(head).map(|&index| index as usize) {
            head += 1;
            let cost = self.search.visits.cost(from).map_or(0.0, f64::from_bits);
            if is_goal(grid.tile(from)) {
                return Ok(self.path_to(grid, from, cost));
            }
            for (direction, to) in grid.steps_from(from) {
                if self.search.visits.cost(to).is_none() {
                    self.search.visits.record(to, (cost + grid.step_cost(direction, to)).to_bits(), from);
                    self.queue.push(to as u32);
                }
            }
        }
        Err(NoPath::Unreachable)
    }

    /// The cheapest path to any tile for which `is_goal` holds, by Dijkstra's algorithm.
    pub fn cheapest(
        &mut self,
        grid: &Grid,
        start: Tile,
        mut is_goal: impl FnMut(Tile) -> bool,
    ) -> Result<Path<'_>, NoPath> {
        let start = self.begin(grid, start)?;
        self.search.offer(start, 0.0, start, || 0.0);
        while let Some((from, cost)) = self.search.take_best() {
            if is_goal(grid.tile(from)) {
                return Ok(self.path_to(grid, from, cost));
            }
            for (direction, to) in grid.steps_from(from) {
                self.search.offer(to, cost + grid.step_cost(direction, to), from, || 0.0);
            }
        }
        Err(NoPath::Unreachable)
    }

    /// Readies the memory of every kind of query, so that the first is the only one to allocate.
    fn begin(&mut self, grid: &Grid, start: Tile) -> Result<usize, NoPath> {
        let count = grid.tile_count();
        self.search.reset(count);
        self.jump_points.clear();
        self.jump_points.reserve(count + 1);
        self.queue.clear();
        self.queue.reserve(count);
        self.tiles.clear();
        self.tiles.reserve(count);
        let index = grid.index(start).ok_or(NoPath::StartOutside)?;
        grid.is_open(start).then_some(index).ok_or(NoPath::StartBlocked)
    }

    fn path_to(&mut self, grid: &Grid, goal: usize, cost: f64) -> Path<'_> {
        self.tiles.extend(self.search.visits.trail(goal).map(|index| grid.tile(index)));
        self.tiles.reverse();
        Path { tiles: &self.tiles, cost }
    }
}

pub(super) fn goal_index(grid: &Grid, goal: Tile) -> Result<usize, NoPath> {
    let index = grid.index(goal).ok_or(NoPath::GoalOutside)?;
    grid.is_open(goal).then_some(index).ok_or(NoPath::GoalBlocked)
}

struct TileGraph<'a> {
    grid: &'a Grid,
    goal: Tile,
    lowest_cost: f64,
}

impl Graph for TileGraph<'_> {
    fn node_count(&self) -> usize {
        self.grid.tile_count()
    }

    fn edges(&self, from: usize) -> impl Iterator<Item = (usize, f64)> {
        self.grid.steps_from(from).map(|(direction, to)| (to, self.grid.step_cost(direction, to)))
    }

    fn estimate(&self, from: usize, _goal: usize) -> f64 {
        let apart = (self.goal - self.grid.tile(from)).abs().as_dvec2();
        let length = match self.grid.neighbours() {
            Neighbours::Four => apart.element_sum(),
            Neighbours::Eight => apart.max_element() + (SQRT_2 - 1.0) * apart.min_element(),
        };
        length * self.lowest_cost
    }
}
