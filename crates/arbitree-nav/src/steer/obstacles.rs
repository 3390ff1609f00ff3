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
    /// It is a free direction near the present one. Where every direction is blocked it looks less far.
    pub fn avoid_obstacles(&self, grid: &Grid, look_ahead: f64) -> Option<DVec2> {
        let ahead = self.velocity.try_normalize().unwrap_or_else(|| self.forward());
        let is_free = |way: DVec2, reach: f64| grid.has_room(self.position, self.position + way * reach, self.radius);
        if is_free(ahead, look_ahead) {
            return None;
        }
        // Feelers lie on fixed bearings, the axes among them, so one of them fits down a narrow corridor.
        let spacing = PI / f64::from(FEELERS);
        let bearing = ahead.to_angle() / spacing;
        let nearer_side = (bearing - bearing.round()).signum();
        let turns = (0..FEELERS).flat_map(|feeler| [-f64::from(feeler), f64::from(feeler + 1)]);
        let ways = turns.map(|turn| DVec2::from_angle((bearing.round() + turn * nearer_side) * spacing));
        // A way with room to spare leads off a wall, where the first free one would only graze it.
        let sideways = DVec2::from_angle(spacing / 2.0);
        let is_roomy = |way: DVec2| {
            [way, way.rotate(sideways), way.rotate(sideways.with_y(-sideways.y))]
                .iter()
                .all(|&way| is_free(way, look_ahead))
        };
        let free = (ways.clone().take(FEELERS as usize + 1).find(|&way| is_roomy(way)))
            .or_else(|| ways.clone().find(|&way| is_free(way, look_ahead)))
            .or_else(|| ways.clone().find(|&way| is_free(way, look_ahead / 4.0)));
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
