//! A grid as serde sees it: runs of equal costs, without the tables that are worked out from them.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::{BLOCKED, Grid, Neighbours};

#[derive(Serialize, Deserialize)]
pub(super) struct StoredGrid {
    width: u32,
    height: u32,
    neighbours: Neighbours,
    origin: DVec2,
    tile_size: f64,
    runs: Vec<(u32, Option<f64>)>,
}

impl From<Grid> for StoredGrid {
    fn from(grid: Grid) -> Self {
        let runs = grid.costs.chunk_by(|a, b| a == b);
        Self {
            width: grid.width(),
            height: grid.height(),
            neighbours: grid.neighbours,
            origin: grid.origin,
            tile_size: grid.tile_size,
            runs: runs.map(|run| (run.len() as u32, Some(run[0]).filter(|&cost| cost != BLOCKED))).collect(),
        }
    }
}

impl TryFrom<StoredGrid> for Grid {
    type Error = Box<dyn std::error::Error>;

    fn try_from(stored: StoredGrid) -> Result<Self, Self::Error> {
        let StoredGrid { width, height, neighbours, origin, tile_size, runs } = stored;
        let count: u64 = runs.iter().map(|&(length, _)| u64::from(length)).sum();
        if count != u64::from(width) * u64::from(height) {
            return Err(format!("a map of {width} × {height} tiles cannot have {count} costs").into());
        }
        let mut costs = runs.into_iter().flat_map(|(length, cost)| std::iter::repeat_n(cost, length as usize));
        Ok(Grid::from_fn(width, height, neighbours, |_| costs.next().flatten())?.with_layout(origin, tile_size)?)
    }
}
