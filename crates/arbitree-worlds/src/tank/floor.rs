//! The arena as a grid of the places where a tank fits, for finding routes and starting places.

use arbitree_nav::{Grid, Neighbours, Tile};
use glam::DVec2;

use super::arena::Arena;
use super::rules::TANK_RADIUS;
use crate::paths::PATHFINDER;

/// How far from walls the centres of open tiles are.
const CLEARANCE: f64 = 1.2 * TANK_RADIUS;
/// How far from closed tiles a shortcut stays.
const SHORTCUT_MARGIN: f64 = 0.45;

#[derive(Clone, Debug)]
pub(super) struct Floor {
    grid: Grid,
    spots: Vec<DVec2>,
}

impl Floor {
    pub fn new(arena: &Arena) -> Self {
        let size = arena.size().ceil();
        let cost = |tile: Tile| arena.has_room(tile.as_dvec2() + 0.5, CLEARANCE).then_some(1.0);
        let grid = Grid::from_fn(size.x as u32, size.y as u32, Neighbours::Eight, cost).expect("an arena fits a grid");
        let spots = largest_region(&grid).into_iter().map(|tile| grid.center(tile)).collect();
        Self { grid, spots }
    }

    /// Places in the largest connected region, so that no tank starts shut inside a pillar.
    pub fn spots(&self) -> &[DVec2] {
        &self.spots
    }

    /// Writes the points to pass on the way, last first, and tells whether there is a way.
    /// The last is `to`, or the nearest place to it where a tank fits.
    pub fn route(&self, arena: &Arena, from: DVec2, to: DVec2, waypoints: &mut Vec<DVec2>) -> bool {
        waypoints.clear();
        let to = to.clamp(DVec2::splat(TANK_RADIUS), arena.size() - TANK_RADIUS);
        if self.grid.has_room(from, to, SHORTCUT_MARGIN) {
            waypoints.push(to);
            return true;
        }
        let Some((start, goal)) = self.open_tile_near(arena, from).zip(self.open_tile_near(arena, to)) else {
            return false;
        };
        PATHFINDER.with_borrow_mut(|pathfinder| {
            let Ok(path) = pathfinder.find(&self.grid, start, goal) else { return false };
            self.grid.smooth(path.tiles, SHORTCUT_MARGIN, waypoints);
            waypoints.reverse();
            if arena.has_room(to, TANK_RADIUS) {
                waypoints[0] = to;
            }
            true
        })
    }

    fn open_tile_near(&self, arena: &Arena, point: DVec2) -> Option<Tile> {
        let own = self.grid.tile_at(point);
        let reaches = |tile: &Tile| self.grid.is_open(*tile) && arena.is_clear(point, self.grid.center(*tile));
        if self.grid.is_open(own) {
            return Some(own);
        }
        let distance = |tile: &Tile| self.grid.center(*tile).distance_squared(point);
        let around = (-2..=2).flat_map(|y| (-2..=2).map(move |x| own + Tile::new(x, y)));
        let open = around.clone().filter(|tile| self.grid.is_open(*tile));
        // A point that lies on a wall is on neither side of it.
        let nearest = |a: &Tile, b: &Tile| distance(a).total_cmp(&distance(b));
        around.filter(reaches).min_by(nearest).or_else(|| open.min_by(nearest))
    }
}

fn largest_region(grid: &Grid) -> Vec<Tile> {
    let mut seen = vec![false; (grid.width() * grid.height()) as usize];
    let mut is_new = |tile: Tile| {
        grid.is_open(tile) && !std::mem::replace(&mut seen[(tile.y * grid.width() as i32 + tile.x) as usize], true)
    };
    let mut largest = Vec::new();
    for seed in grid.tiles() {
        let mut region = Vec::from_iter(is_new(seed).then_some(seed));
        let mut next = 0;
        while let Some(&tile) = region.get(next) {
            region.extend(
                Tile::AXES.into_iter().flat_map(|axis| [tile + axis, tile - axis]).filter(|tile| is_new(*tile)),
            );
            next += 1;
        }
        if region.len() > largest.len() {
            largest = region;
        }
    }
    largest
}
