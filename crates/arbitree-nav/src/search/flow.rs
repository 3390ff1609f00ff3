//! Flow fields: one search that serves every walker with the same goals.

use glam::DVec2;

use super::NoPath;
use super::best_first::BestFirst;
use super::pathfinder::goal_index;
use crate::{Grid, Tile};

/// The cheapest way from every tile to the nearest of some goals, by Dijkstra's algorithm.
///
/// It describes the grid as it was when filled, so fill it again after an edit. That allocates nothing.
///
/// ```
/// use arbitree_nav::{FlowField, Grid, Neighbours, Tile};
///
/// let grid = Grid::new(5, 1, Neighbours::Four)?;
/// let mut field = FlowField::new();
/// field.fill(&grid, [Tile::new(4, 0)])?;
/// assert_eq!(field.cost(Tile::new(1, 0)), Some(3.0));
/// assert_eq!(field.next(Tile::new(1, 0)), Some(Tile::new(2, 0)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct FlowField {
    search: BestFirst,
    size: Tile,
}

impl FlowField {
    /// A field in which no tile leads anywhere.
    pub fn new() -> Self {
        Self::default()
    }

    /// Works out the field for `goals`. Blocked and outside goals are left out; if that leaves none, the error is
    /// that of the last, and no tile leads anywhere.
    pub fn fill(&mut self, grid: &Grid, goals: impl IntoIterator<Item = Tile>) -> Result<(), NoPath> {
        self.size = Tile::new(grid.width() as i32, grid.height() as i32);
        self.search.reset(grid.tile_count());
        let mut outcome = Err(NoPath::Unreachable);
        for goal in goals {
            let seeded = goal_index(grid, goal).map(|goal| self.search.offer(goal, 0.0, goal, || 0.0));
            outcome = outcome.or(seeded);
        }
        while let Some((nearer, cost)) = self.search.take_best() {
            for (direction, farther) in grid.steps_from(nearer) {
                // Walkers go the other way, so the tile they enter is the nearer one.
                self.search.offer(farther, cost + grid.step_cost(direction, nearer), nearer, || 0.0);
            }
        }
        outcome
    }

    /// The cost from a tile to its nearest goal, or `None` if there is no way.
    pub fn cost(&self, tile: Tile) -> Option<f64> {
        self.search.visits.cost(self.index(tile)?).map(f64::from_bits)
    }

    /// The tile to step to, or `None` at a goal or if there is no way.
    pub fn next(&self, tile: Tile) -> Option<Tile> {
        self.cost(tile)?;
        let next = self.search.visits.trail(self.index(tile)?).nth(1)? as i32;
        Some(Tile::new(next % self.size.x, next / self.size.x))
    }

    /// The unit vector toward [`next`](Self::next), or zero where there is none.
    pub fn direction(&self, tile: Tile) -> DVec2 {
        self.next(tile).map_or(DVec2::ZERO, |next| (next - tile).as_dvec2().normalize())
    }

    fn index(&self, tile: Tile) -> Option<usize> {
        (tile.cmpge(Tile::ZERO).all() && tile.cmplt(self.size).all()).then(|| (tile.y * self.size.x + tile.x) as usize)
    }
}
