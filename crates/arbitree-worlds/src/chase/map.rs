//! The chase world's tiles.

use std::sync::{Arc, LazyLock, OnceLock};

use arbitree::DVec2;
use arbitree_nav::{Grid, Neighbours, Tile};
use rand::RngExt;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use crate::Fault;

pub(super) const TILE_SIZE: f64 = 20.0;
pub(super) const DEFAULT_TILES: [u32; 2] = [50, 36];
const MAX_SIDE: u32 = 512;
/// The longest side of a random block, in tiles.
const BLOCK_SIDE: i32 = 4;

/// A grid that forks and percepts share until one of them edits it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "Layout", try_from = "Layout")]
pub(super) struct Map(Arc<Tiles>);

#[derive(Clone, Debug)]
struct Tiles {
    grid: Grid,
    /// Listed when they are first asked for, since an input may ask in every tick.
    obstacles: OnceLock<Vec<Tile>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Layout {
    tiles: [u32; 2],
    #[serde(default)]
    obstacles: Vec<Tile>,
}

impl Map {
    pub fn new([width, height]: [u32; 2], obstacles: &[Tile]) -> Result<Self, Fault> {
        if [width, height].iter().any(|side| !(1..=MAX_SIDE).contains(side)) {
            return Err(Fault::new(
                "tiles",
                format!("each side must be 1 to {MAX_SIDE} tiles, not {width} × {height}"),
            ));
        }
        let grid =
            Grid::new(width, height, Neighbours::Eight).and_then(|grid| grid.with_layout(DVec2::ZERO, TILE_SIZE));
        Self::of(grid.map_err(|error| Fault::new("tiles", error))?).with("obstacles", obstacles, true)
    }

    fn of(grid: Grid) -> Self {
        Self(Arc::new(Tiles { grid, obstacles: OnceLock::new() }))
    }

    /// This map with some tiles blocked or opened. `field` names the list in a fault.
    pub fn with(&self, field: &str, tiles: &[Tile], blocked: bool) -> Result<Self, Fault> {
        let mut grid = Grid::clone(self);
        for (index, &tile) in tiles.iter().enumerate() {
            let cost = (!blocked).then_some(1.0);
            grid.set_cost(tile, cost).map_err(|error| Fault::new(format!("{field}[{index}]"), error))?;
        }
        if !grid.tiles().any(|tile| grid.is_open(tile)) {
            return Err(Fault::new(field, "at least one tile must stay open"));
        }
        Ok(Self::of(grid))
    }

    /// Scatters blocks until they cover `share` of the map or no more fit, but none on a tile in `spared`.
    ///
    /// Each has open ground all round it, so none cuts the map in two.
    pub fn scatter(&mut self, share: f64, spared: &[Tile], rng: &mut Pcg32) {
        let [width, height] = self.tile_counts().map(|side| side as i32);
        let Tiles { grid, obstacles } = Arc::make_mut(&mut self.0);
        obstacles.take();
        let mut left = (share * f64::from(width * height)) as i32;
        for _ in 0..4 * width * height {
            let corner = Tile::new(rng.random_range(0..width), rng.random_range(0..height));
            let size = Tile::new(rng.random_range(1..=BLOCK_SIDE), rng.random_range(1..=BLOCK_SIDE));
            if size.element_product() <= left
                && rectangle(corner - 1, size + 2).all(|tile| grid.is_open(tile))
                && rectangle(corner, size).all(|tile| !spared.contains(&tile))
            {
                left -= rectangle(corner, size).filter(|&tile| grid.block(tile).is_ok()).count() as i32;
            }
        }
    }

    pub fn tile_counts(&self) -> [u32; 2] {
        [self.width(), self.height()]
    }

    /// In world units.
    pub fn size(&self) -> DVec2 {
        DVec2::from(self.tile_counts().map(f64::from)) * TILE_SIZE
    }

    pub fn obstacles(&self) -> &[Tile] {
        self.0.obstacles.get_or_init(|| self.tiles().filter(|&tile| !self.is_open(tile)).collect())
    }

    /// `point` if a body fits there, else the middle of the nearest open tile.
    pub fn place_near(&self, point: DVec2, radius: f64) -> DVec2 {
        if self.has_room(point, point, radius) {
            return point;
        }
        let own = self.tile_at(point);
        if self.is_open(own) {
            return self.center(own);
        }
        let open = self.tiles().filter(|&tile| self.is_open(tile)).map(|tile| self.center(tile));
        open.min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point))).unwrap_or(point)
    }

    /// A random place where a body fits.
    pub fn random_place(&self, radius: f64, rng: &mut Pcg32) -> DVec2 {
        let anywhere = DVec2::new(rng.random(), rng.random()) * self.size();
        self.place_near(anywhere, radius)
    }

    /// An open place in each corner of the map.
    pub fn corners(&self) -> [DVec2; 4] {
        let (near, far) = (DVec2::splat(TILE_SIZE / 2.0), self.size() - TILE_SIZE / 2.0);
        [near, near.with_x(far.x), far, near.with_y(far.y)].map(|corner| self.place_near(corner, 0.0))
    }
}

fn rectangle(corner: Tile, size: Tile) -> impl Iterator<Item = Tile> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| corner + Tile::new(x, y)))
}

impl std::ops::Deref for Map {
    type Target = Grid;

    fn deref(&self) -> &Grid {
        &self.0.grid
    }
}

impl Default for Map {
    fn default() -> Self {
        // Every agent's percept starts with this map, so it is built once.
        static OPEN: LazyLock<Map> = LazyLock::new(|| Map::new(DEFAULT_TILES, &[]).expect("the default size is valid"));
        OPEN.clone()
    }
}

impl From<Map> for Layout {
    fn from(map: Map) -> Self {
        Self { tiles: map.tile_counts(), obstacles: map.obstacles().to_vec() }
    }
}

impl TryFrom<Layout> for Map {
    type Error = Fault;

    fn try_from(layout: Layout) -> Result<Self, Fault> {
        Self::new(layout.tiles, &layout.obstacles)
    }
}
