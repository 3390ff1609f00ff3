//! Following a path.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::Body;
use crate::{Grid, NoPath, Pathfinder};

/// The waypoints that a body has yet to pass.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Route {
    waypoints: Vec<DVec2>,
    next: usize,
}

impl Route {
    /// A route through the given world points.
    pub fn new(waypoints: Vec<DVec2>) -> Self {
        Self { waypoints, next: 0 }
    }

    /// Becomes a smoothed cheapest path from the body to `target`, or empty if there is none.
    ///
    /// It ends at the middle of the target's tile if the body would not fit on the target itself. The body must be no
    /// wider than a tile.
    pub fn plan(&mut self, finder: &mut Pathfinder, grid: &Grid, body: &Body, target: DVec2) -> Result<(), NoPath> {
        self.waypoints.clear();
        self.next = 0;
        let goal = grid.tile_at(target);
        grid.smooth(finder.find(grid, grid.tile_at(body.position), goal)?.tiles, body.radius, &mut self.waypoints);
        if grid.has_room(grid.center(goal), target, body.radius) {
            self.waypoints.push(target);
        }
        // The middles of the first and last tiles are detours when the body can do without them.
        if let [.., before, _, end] = self.waypoints[..]
            && end == target
            && grid.has_room(before, end, body.radius)
        {
            self.waypoints.swap_remove(self.waypoints.len() - 2);
        }
        self.next = usize::from(self.waypoints.get(1).is_some_and(|&to| grid.has_room(body.position, to, body.radius)));
        Ok(())
    }

    /// The waypoints still ahead. The last stays even once it is reached.
    pub fn remaining(&self) -> &[DVec2] {
        self.waypoints.get(self.next..).unwrap_or_default()
    }

    /// Whether the body has room all the way. If not, the map has changed or the body has strayed: plan again.
    pub fn is_clear(&self, grid: &Grid, body: &Body) -> bool {
        let starts = std::iter::once(&body.position).chain(self.remaining());
        starts.zip(self.remaining()).all(|(&from, &to)| grid.has_room(from, to, body.radius))
    }

    /// Seeks each waypoint until within `reach` of it, and arrives at the last. An empty route gives zero.
    pub fn follow(&mut self, body: &Body, reach: f64, slow_within: f64) -> DVec2 {
        self.follow_until(body, slow_within, |waypoint, _| body.position.distance(waypoint) <= reach)
    }

    /// The same, but leaves a waypoint only once the body has room to go straight to the next, so it clips no corner.
    pub fn follow_on(&mut self, grid: &Grid, body: &Body, reach: f64, slow_within: f64) -> DVec2 {
        self.follow_until(body, slow_within, |waypoint, next| {
            body.position.distance(waypoint) <= reach && grid.has_room(body.position, next, body.radius)
        })
    }

    fn follow_until(&mut self, body: &Body, slow_within: f64, passed: impl Fn(DVec2, DVec2) -> bool) -> DVec2 {
        loop {
            match *self.remaining() {
                [] => return DVec2::ZERO,
                [last] => return body.arrive(last, slow_within),
                [waypoint, next, ..] if passed(waypoint, next) => self.next += 1,
                [waypoint, ..] => return body.seek(waypoint),
            }
        }
    }
}
