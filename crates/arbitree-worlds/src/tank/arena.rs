//! The ground that tanks fight on: its size and walls, and what they stop.

use std::sync::OnceLock;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::floor::Floor;
use super::geometry::Wall;
use super::rules::TANK_RADIUS;
use super::shadows::Shadows;
use super::wall_index::WallIndex;

pub(super) const DEFAULT_SIZE: DVec2 = DVec2::new(60.0, 40.0);
const MIN_SIDE: f64 = 8.0;
const MAX_SIDE: f64 = 500.0;
const MAX_WALLS: usize = 5_000;

/// A rectangle from (0, 0) to its size, with a wall on each side and any number inside.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Layout", into = "Layout")]
pub struct Arena {
    size: DVec2,
    /// The four sides, then the inner walls.
    walls: Vec<Wall>,
    // Made on first use: a percept that arrives as JSON may never need them.
    for_lines: OnceLock<WallIndex>,
    for_tanks: OnceLock<WallIndex>,
    floor: OnceLock<Floor>,
    shadows: OnceLock<Shadows>,
}

impl Arena {
    pub(super) fn new(size: DVec2, inner: &[Wall]) -> Result<Self, ArenaFault> {
        if !size.to_array().iter().all(|side| (MIN_SIDE..=MAX_SIDE).contains(side)) {
            return Err(ArenaFault::Size);
        }
        // The sides do not count, since a stored or sent arena lists them too.
        let arena = Self::unchecked(size, inner);
        if arena.inner_walls().len() > MAX_WALLS {
            return Err(ArenaFault::TooManyWalls);
        }
        match inner.iter().position(|wall| !arena.contains(wall.from) || !arena.contains(wall.to)) {
            Some(index) => Err(ArenaFault::WallOutside(index)),
            None => Ok(arena),
        }
    }

    fn unchecked(size: DVec2, inner: &[Wall]) -> Self {
        let corners = [DVec2::ZERO, size.with_y(0.0), size, size.with_x(0.0)];
        let sides = [0, 1, 2, 3].map(|side| Wall { from: corners[side], to: corners[(side + 1) % 4] });
        let walls = sides.iter().chain(inner.iter().filter(|wall| !sides.contains(wall))).copied().collect();
        Self {
            size,
            walls,
            for_lines: OnceLock::new(),
            for_tanks: OnceLock::new(),
            floor: OnceLock::new(),
            shadows: OnceLock::new(),
        }
    }

    /// Width and height.
    pub fn size(&self) -> DVec2 {
        self.size
    }

    /// Every wall, the four sides first.
    pub fn walls(&self) -> &[Wall] {
        &self.walls
    }

    pub(super) fn inner_walls(&self) -> &[Wall] {
        &self.walls[4..]
    }

    fn contains(&self, point: DVec2) -> bool {
        point.cmpge(DVec2::ZERO).all() && point.cmple(self.size).all()
    }

    /// Whether no wall lies between two points of the arena.
    #[inline]
    pub fn is_clear(&self, from: DVec2, to: DVec2) -> bool {
        self.inner_crossing(from, to - from).is_none()
    }

    /// How far it is to the first wall from `from` along the unit vector `direction`, up to `reach`.
    #[inline]
    pub fn free_distance(&self, from: DVec2, direction: DVec2, reach: f64) -> f64 {
        let mut free = reach;
        for axis in 0..2 {
            let room = if direction[axis] > 0.0 { self.size[axis] - from[axis] } else { from[axis] };
            if room < free * direction[axis].abs() {
                free = (room / direction[axis].abs()).max(0.0);
            }
        }
        self.inner_crossing(from, direction * free).map_or(free, |share| free * share)
    }

    /// True only if no wall is within `reach`. It is quick, and may miss such places.
    pub(super) fn is_open_around(&self, point: DVec2, reach: f64) -> bool {
        self.inner_walls().is_empty() && point.min(self.size - point).min_element() >= reach
    }

    /// How far a bullet flies from `from` along the unit vector `direction`.
    pub(super) fn range(&self, from: DVec2, direction: DVec2) -> f64 {
        self.free_distance(from, direction, self.size.element_sum())
    }

    #[inline]
    fn inner_crossing(&self, start: DVec2, way: DVec2) -> Option<f64> {
        if self.inner_walls().is_empty() {
            return None;
        }
        self.for_lines.get_or_init(|| WallIndex::new(self.size, self.inner_walls(), 1e-6)).crossing(start, way)
    }

    /// The point on any wall that is nearest to `point`.
    pub fn nearest_wall(&self, point: DVec2) -> DVec2 {
        let candidates = self.walls.iter().map(|wall| wall.nearest(point));
        candidates.min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point))).unwrap_or(point)
    }

    fn inner_walls_near(&self, point: DVec2) -> &[Wall] {
        if self.inner_walls().is_empty() {
            return &[];
        }
        self.for_tanks.get_or_init(|| WallIndex::new(self.size, self.inner_walls(), 2.0 * TANK_RADIUS)).near(point)
    }

    /// Whether no wall is within `radius` (two tank radii at most) of `point`.
    pub(super) fn has_room(&self, point: DVec2, radius: f64) -> bool {
        let clear_of = |wall: &Wall| wall.nearest(point).distance_squared(point) >= radius * radius;
        self.contains(point - radius)
            && self.contains(point + radius)
            && self.inner_walls_near(point).iter().all(clear_of)
    }

    /// Where a tank ends up that drives from `from` to `to`, at most half a radius away, sliding along walls.
    pub(super) fn slide(&self, from: DVec2, to: DVec2) -> DVec2 {
        let mut end = to.clamp(DVec2::splat(TANK_RADIUS), self.size - TANK_RADIUS);
        if self.inner_walls().is_empty() {
            return end;
        }
        let mut pushed = false;
        for wall in self.inner_walls_near(to) {
            let nearest = wall.nearest(end);
            if nearest.distance_squared(end) < TANK_RADIUS * TANK_RADIUS {
                end = nearest + (end - nearest).normalize_or_zero() * TANK_RADIUS;
                pushed = true;
            }
        }
        // In a sharp corner, one wall pushes the tank into the other.
        let wedged = pushed && !(self.has_room(end, TANK_RADIUS - 1e-6) && end.distance(from) < TANK_RADIUS);
        if wedged { from } else { end }
    }

    pub(super) fn shadows(&self) -> &Shadows {
        self.shadows.get_or_init(|| Shadows::new(self.size, self.inner_walls()))
    }

    pub(super) fn floor(&self) -> &Floor {
        self.floor.get_or_init(|| Floor::new(self))
    }
}

impl Default for Arena {
    fn default() -> Self {
        Self::unchecked(DEFAULT_SIZE, &[])
    }
}

#[derive(Debug, thiserror::Error)]
pub(super) enum ArenaFault {
    #[error("each side of the arena must be from {MIN_SIDE} to {MAX_SIDE}")]
    Size,
    #[error("an arena holds at most {MAX_WALLS} walls")]
    TooManyWalls,
    #[error("a wall reaches outside the arena")]
    WallOutside(usize),
}

/// An arena as it is stored and sent.
#[derive(Serialize, Deserialize)]
#[serde(default)]
struct Layout {
    arena_size: DVec2,
    walls: Vec<Wall>,
}

impl Default for Layout {
    fn default() -> Self {
        Self { arena_size: DEFAULT_SIZE, walls: Vec::new() }
    }
}

impl TryFrom<Layout> for Arena {
    type Error = String;

    fn try_from(layout: Layout) -> Result<Self, String> {
        Self::new(layout.arena_size, &layout.walls).map_err(|fault| fault.to_string())
    }
}

impl From<Arena> for Layout {
    fn from(arena: Arena) -> Self {
        Self { arena_size: arena.size, walls: arena.walls }
    }
}
