//! The map: tiles, their costs, and where they lie in the world.

pub(crate) mod direction;
mod jumps;
mod sight;
mod stored;

use std::collections::BTreeMap;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use direction::{Directions, STEPS};

/// A tile's column `x` and row `y`, both counted from zero.
pub type Tile = glam::IVec2;

const BLOCKED: f64 = f64::INFINITY;

/// Which steps a walker may take from a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Neighbours {
    /// Along rows and columns.
    Four,
    /// Diagonals too, where both tiles beside the diagonal are open.
    Eight,
}

/// Why a grid could not be made or edited. A refused edit changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// The width and height are zero or past the limits.
    #[error("a map of {0} × {1} tiles is not allowed: each side must be 1 to {side}, with at most {tiles} tiles in all",
        side = Grid::MAX_SIDE, tiles = Grid::MAX_TILES)]
    Size(u32, u32),
    /// The tile is not on the grid.
    #[error("tile {0} is outside the map")]
    Outside(Tile),
    /// The cost is not above zero, or is past [`Grid::MAX_COST`].
    #[error("a tile's cost must be above 0 and at most {max:e}, not {0}", max = Grid::MAX_COST)]
    Cost(f64),
    /// The origin or tile size is not finite, or the size is not above zero.
    #[error("a map's origin must be finite, and its tile size finite and above 0")]
    Layout,
}

/// A rectangle of square tiles, each blocked or open at a cost.
///
/// A step costs its length in tiles (1 or √2) times the cost of the tile it enters. Everything outside the grid counts
/// as blocked. Edits take effect at once, and there is nothing to rebuild after them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "stored::StoredGrid", try_from = "stored::StoredGrid")]
pub struct Grid {
    size: Tile,
    neighbours: Neighbours,
    origin: DVec2,
    tile_size: f64,
    costs: Vec<f64>,
    /// How many open tiles have each cost, keyed by its bits, which sort as positive numbers do.
    cost_counts: BTreeMap<u64, u32>,
    moves: Vec<Directions>,
    /// Empty with four neighbours.
    jumps: Vec<[jumps::Jump; 4]>,
}

impl Grid {
    /// The greatest width or height.
    pub const MAX_SIDE: u32 = 16_384;
    /// The most tiles in a grid: 4,096 × 4,096.
    pub const MAX_TILES: u32 = 1 << 24;
    /// The greatest cost of a tile.
    pub const MAX_COST: f64 = 1e12;

    /// A grid whose tiles are all open at cost 1. Tiles are one world unit wide, and start at the world's origin.
    pub fn new(width: u32, height: u32, neighbours: Neighbours) -> Result<Self, GridError> {
        Self::from_fn(width, height, neighbours, |_| Some(1.0))
    }

    /// A grid with the cost that `cost` gives each tile, row by row; `None` blocks it.
    pub fn from_fn(
        width: u32,
        height: u32,
        neighbours: Neighbours,
        mut cost: impl FnMut(Tile) -> Option<f64>,
    ) -> Result<Self, GridError> {
        Self::check_size(width, height)?;
        let size = Tile::new(width as i32, height as i32);
        let costs: Vec<f64> = tiles_in(size).map(|tile| checked_cost(cost(tile))).collect::<Result<_, _>>()?;
        let mut cost_counts = BTreeMap::new();
        for run in costs.chunk_by(|a, b| a == b).filter(|run| run[0] != BLOCKED) {
            *cost_counts.entry(run[0].to_bits()).or_default() += run.len() as u32;
        }
        let (origin, tile_size) = (DVec2::ZERO, 1.0);
        let mut grid = Self { size, neighbours, origin, tile_size, costs, cost_counts, moves: vec![], jumps: vec![] };
        grid.moves = tiles_in(size).map(|tile| grid.legal_moves(tile)).collect();
        if neighbours == Neighbours::Eight {
            grid.build_jumps();
        }
        Ok(grid)
    }

    pub(crate) fn check_size(width: u32, height: u32) -> Result<(), GridError> {
        let sides = 1..=Self::MAX_SIDE;
        let fits = sides.contains(&width) && sides.contains(&height) && width * height <= Self::MAX_TILES;
        if fits { Ok(()) } else { Err(GridError::Size(width, height)) }
    }

    /// Places the grid in the world: `origin` is the outer corner of tile (0, 0). Path costs stay in tiles.
    pub fn with_layout(self, origin: DVec2, tile_size: f64) -> Result<Self, GridError> {
        let valid = origin.is_finite() && tile_size.is_finite() && tile_size > 0.0;
        if valid { Ok(Self { origin, tile_size, ..self }) } else { Err(GridError::Layout) }
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.size.x as u32
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.size.y as u32
    }

    /// Which steps are allowed.
    pub fn neighbours(&self) -> Neighbours {
        self.neighbours
    }

    /// The side of a tile, in world units.
    pub fn tile_size(&self) -> f64 {
        self.tile_size
    }

    /// Every tile, row by row.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> + use<> {
        tiles_in(self.size)
    }

    /// Whether the tile is on the grid.
    pub fn contains(&self, tile: Tile) -> bool {
        (tile.x as u32) < self.width() && (tile.y as u32) < self.height()
    }

    /// Whether the tile is on the grid and not blocked.
    pub fn is_open(&self, tile: Tile) -> bool {
        self.cost(tile).is_some()
    }

    /// The cost of entering the tile, or `None` if it is blocked or outside.
    pub fn cost(&self, tile: Tile) -> Option<f64> {
        self.index(tile).map(|index| self.costs[index]).filter(|&cost| cost != BLOCKED)
    }

    /// Blocks a tile.
    pub fn block(&mut self, tile: Tile) -> Result<(), GridError> {
        self.set_cost(tile, None)
    }

    /// Opens a tile at cost 1.
    pub fn open(&mut self, tile: Tile) -> Result<(), GridError> {
        self.set_cost(tile, Some(1.0))
    }

    /// Opens a tile at a cost, or blocks it with `None`.
    pub fn set_cost(&mut self, tile: Tile, cost: Option<f64>) -> Result<(), GridError> {
        let index = self.index(tile).ok_or(GridError::Outside(tile))?;
        let new = checked_cost(cost)?;
        let old = std::mem::replace(&mut self.costs[index], new);
        if new != BLOCKED {
            *self.cost_counts.entry(new.to_bits()).or_default() += 1;
        }
        if let Some(count) = self.cost_counts.get_mut(&old.to_bits()) {
            *count -= 1;
            if *count == 0 {
                self.cost_counts.remove(&old.to_bits());
            }
        }
        if (old == BLOCKED) != (new == BLOCKED) {
            for near in STEPS.into_iter().chain([Tile::ZERO]).map(|step| tile + step) {
                if let Some(index) = self.index(near) {
                    self.moves[index] = self.legal_moves(near);
                }
            }
            if self.neighbours == Neighbours::Eight {
                self.mend_jumps(tile);
            }
        }
        Ok(())
    }

    /// The tile under a world point. It may be outside the grid, and is so for a point that is not finite.
    pub fn tile_at(&self, point: DVec2) -> Tile {
        if point.is_finite() { self.in_tiles(point).floor().as_ivec2() } else { Tile::MIN }
    }

    /// The world point at the middle of a tile.
    pub fn center(&self, tile: Tile) -> DVec2 {
        self.origin + (tile.as_dvec2() + 0.5) * self.tile_size
    }

    fn in_tiles(&self, point: DVec2) -> DVec2 {
        (point - self.origin) / self.tile_size
    }

    fn legal_moves(&self, tile: Tile) -> Directions {
        if !self.is_open(tile) {
            return Directions::default();
        }
        Directions::legal(self.neighbours == Neighbours::Eight, |direction| self.is_open(tile + STEPS[direction]))
    }

    pub(crate) fn tile_count(&self) -> usize {
        self.costs.len()
    }

    pub(crate) fn index(&self, tile: Tile) -> Option<usize> {
        self.contains(tile).then(|| (tile.y * self.size.x + tile.x) as usize)
    }

    pub(crate) fn tile(&self, index: usize) -> Tile {
        let index = index as u32;
        Tile::new((index % self.width()) as i32, (index / self.width()) as i32)
    }

    /// What a step adds to an index.
    pub(crate) fn offset(&self, direction: usize) -> isize {
        (STEPS[direction].y * self.size.x + STEPS[direction].x) as isize
    }

    pub(crate) fn moves(&self) -> &[Directions] {
        &self.moves
    }

    /// The direction and destination of each legal step from a tile.
    pub(crate) fn steps_from(&self, index: usize) -> impl Iterator<Item = (usize, usize)> {
        self.moves[index].map(move |direction| (direction, index.wrapping_add_signed(self.offset(direction))))
    }

    pub(crate) fn step_cost(&self, direction: usize, entered: usize) -> f64 {
        direction::length(direction) * self.costs[entered]
    }

    pub(crate) fn lowest_cost(&self) -> f64 {
        self.cost_counts.first_key_value().map_or(1.0, |(&bits, _)| f64::from_bits(bits))
    }

    pub(crate) fn is_uniform(&self) -> bool {
        self.cost_counts.len() <= 1
    }
}

fn tiles_in(size: Tile) -> impl Iterator<Item = Tile> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| Tile::new(x, y)))
}

fn checked_cost(cost: Option<f64>) -> Result<f64, GridError> {
    match cost {
        None => Ok(BLOCKED),
        Some(cost) if cost > 0.0 && cost <= Grid::MAX_COST => Ok(cost),
        Some(cost) => Err(GridError::Cost(cost)),
    }
}
