//! Keeping a body out of blocked tiles: by steering early, and by stopping it if that was not enough.

use std::f64::consts::PI;

use glam::DVec2;

use super::Body;
use crate::Grid;

/// How many directions are tried on each side of the way ahead.
const FEELERS: u32 = 8;

impl Body {
    /// A way round what blocks the next `look_ahead` units, or `None` if nothing does.
    ///
    /// It is the free direction nearest to the present one. Where every direction is blocked it looks less far.
    pub fn avoid_obstacles(&self, grid: &Grid, look_ahead: f64) -> Option<DVec2> {
        let ahead = self.velocity.try_normalize().unwrap_or_else(|| self.forward());
        let is_free = |way: DVec2, reach: f64| grid.has_room(self.position, self.position + way * reach, self.radius);
        if is_free(ahead, look_ahead) {
            return None;
        }
        let turns = (1..=FEELERS).map(|feeler| PI * f64::from(feeler) / f64::from(FEELERS));
        let ways = turns.flat_map(|turn| [turn, -turn]).map(|turn| ahead.rotate(DVec2::from_angle(turn)));
        let free = [1.0, 0.25].into_iter().find_map(|part| ways.clone().find(|&way| is_free(way, look_ahead * part)));
        Some(free.unwrap_or(-ahead) * self.max_speed)
    }

    /// Corrects the move that has just brought the body from `from`, so that it overlaps no blocked tile on the way.
    ///
    /// It slides along a wall, and loses the part of its velocity that led into it.
    pub fn collide(&mut self, grid: &Grid, from: DVec2) {
        if grid.has_room(from, self.position, self.radius) {
            return;
        }
        let wanted = self.position - from;
        self.position = from;
        for axis in [DVec2::X, DVec2::Y] {
            let slid = self.position + wanted * axis;
            if grid.has_room(self.position, slid, self.radius) {
                self.position = slid;
            } else {
                self.velocity -= self.velocity * axis;
            }
        }
    }
}
