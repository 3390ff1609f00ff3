//! What a boid knows in one tick.

use arbitree::DVec2;
use arbitree_nav::Grid;
use arbitree_nav::steer::{Body, Flockmates};
use serde::{Deserialize, Serialize};

use super::map::Map;
use super::setup::Build;
use crate::paths::PATHFINDER;

/// All that a boid knows in one tick: the context of the chase world's leaves. Its fields are named as the inputs are.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ChasePercept {
    /// Where it is.
    pub position: DVec2,
    /// How it is moving.
    pub velocity: DVec2,
    /// Where it faces.
    pub heading: f64,
    /// Half its width.
    pub radius: f64,
    /// Its top speed.
    pub max_speed: f64,
    /// How fast it can change its velocity.
    pub max_acceleration: f64,
    /// Seconds since it last moved.
    pub still_for: f64,
    /// Whether it caught or was caught in the last tick.
    pub caught: bool,
    /// How often that has happened.
    pub catches: u32,
    /// Seconds since it last did, or since the boid appeared.
    pub since_catch: f64,
    /// The nearest boid of the other role.
    pub enemy: Option<Enemy>,
    /// The boids of its own role that are near.
    pub flock: Flockmates,
    pub(super) map: Map,
    #[serde(skip)]
    pub(super) sketch: Sketch,
}

/// A boid of the other role.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Enemy {
    /// Where it is.
    pub position: DVec2,
    /// How it is moving.
    #[serde(default)]
    pub velocity: DVec2,
}

/// Where a leaf is taking the boid, for the picture.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Sketch {
    pub target: Option<DVec2>,
    pub points: Vec<DVec2>,
}

impl Sketch {
    pub fn draw(&mut self, target: Option<DVec2>, points: &[DVec2]) {
        self.target = target;
        points.clone_into(&mut self.points);
    }
}

impl Default for ChasePercept {
    fn default() -> Self {
        let Build { radius, max_speed, max_acceleration, .. } = Build::default();
        Self {
            position: DVec2::ZERO,
            velocity: DVec2::ZERO,
            heading: 0.0,
            radius,
            max_speed,
            max_acceleration,
            still_for: 0.0,
            caught: false,
            catches: 0,
            since_catch: 0.0,
            enemy: None,
            flock: Flockmates::default(),
            map: Map::default(),
            sketch: Sketch::default(),
        }
    }
}

impl ChasePercept {
    /// The boid, ready to steer.
    pub fn body(&self) -> Body {
        let mut body = Body::new(self.position, self.max_speed, self.max_acceleration);
        body.velocity = self.velocity;
        body.heading = self.heading;
        body.radius = self.radius;
        body
    }

    /// The map.
    pub fn grid(&self) -> &Grid {
        &self.map
    }

    pub(super) fn path_length(&self, target: DVec2) -> f64 {
        let (start, goal) = (self.map.tile_at(self.position), self.map.tile_at(target));
        let tiles = PATHFINDER.with_borrow_mut(|finder| finder.find(&self.map, start, goal).map(|path| path.cost));
        tiles.map_or(f64::INFINITY, |tiles| tiles * self.map.tile_size())
    }

    /// The middle of the reachable tile that comes `fraction` of the way from the nearest to the farthest.
    pub(super) fn reachable_place(&self, fraction: f64) -> DVec2 {
        let start = self.map.tile_at(self.position);
        PATHFINDER.with_borrow_mut(|finder| {
            let mut count = 0;
            // With no goal the search passes every reachable tile, which counts them.
            let _ = finder.nearest(&self.map, start, |_| {
                count += 1;
                false
            });
            let chosen = ((fraction * f64::from(count)) as u32).max(1).min(count.max(1) - 1);
            let mut passed = 0..;
            let path = finder.nearest(&self.map, start, |_| passed.next() == Some(chosen));
            path.ok().and_then(|path| path.tiles.last()).map_or(self.position, |&tile| self.map.center(tile))
        })
    }
}
