//! Straight lines over a grid: line of sight, room for a body, and path smoothing.

use glam::DVec2;

use super::{Grid, Tile};

/// In tiles. Far above rounding error, so that a line through the very corner of a tile always has one answer.
const HAIR: f64 = 1e-9;

impl Grid {
    /// Whether the line between two world points touches only open tiles. Grazing a blocked corner counts as touching.
    pub fn line_of_sight(&self, from: DVec2, to: DVec2) -> bool {
        self.has_room(from, to, 0.0)
    }

    /// Whether a body can go straight between two world points and overlap only open tiles.
    ///
    /// The body is taken as a square that reaches `radius` to each side, so a disc of that radius fits too.
    pub fn has_room(&self, from: DVec2, to: DVec2, radius: f64) -> bool {
        self.sweep(from, to, radius, |tile| self.is_open(tile))
    }

    /// Replaces `waypoints` with the world points of a path that leaves out needless turns, both ends included.
    ///
    /// Each shortcut has room for a body of `radius`, and crosses no tile dearer than those it replaces.
    pub fn smooth(&self, path: &[Tile], radius: f64, waypoints: &mut Vec<DVec2>) {
        waypoints.clear();
        let Some((&first, &last)) = path.first().zip(path.last()) else { return };
        let cost = |tile: Tile| self.cost(tile).unwrap_or(f64::INFINITY);
        let mut anchor = first;
        let mut cheapest = f64::INFINITY;
        waypoints.push(self.center(first));
        for (&turn, &next) in path.iter().skip(1).zip(path.iter().skip(2)) {
            cheapest = cheapest.min(cost(turn)).min(cost(next));
            let no_dearer = |tile: Tile| tile == anchor || self.cost(tile).is_some_and(|cost| cost <= cheapest);
            if !self.sweep(self.center(anchor), self.center(next), radius, no_dearer) {
                waypoints.push(self.center(turn));
                (anchor, cheapest) = (turn, f64::INFINITY);
            }
        }
        if path.len() > 1 {
            waypoints.push(self.center(last));
        }
    }

    /// Whether the body stays on the grid, and `allowed` holds for every tile that it passes over.
    fn sweep(&self, from: DVec2, to: DVec2, radius: f64, allowed: impl Fn(Tile) -> bool) -> bool {
        // A body may slide along a wall, but a bare line may not slip between two tiles that meet at a corner.
        let reach = (radius / self.tile_size - HAIR).max(HAIR);
        let (from, to) = (self.in_tiles(from), self.in_tiles(to));
        let on_grid = |point: DVec2| {
            let margin = reach - HAIR;
            point.cmpge(DVec2::splat(margin)).all() && (point + margin).cmple(self.size.as_dvec2()).all()
        };
        if !on_grid(from) || !on_grid(to) {
            return false;
        }
        let span = |a: f64, b: f64, count: i32| (a.min(b) - reach) as i32..=((a.max(b) + reach) as i32).min(count - 1);
        let delta = to - from;
        let x_at = |y: f64| from.x + delta.x * ((y - from.y) / delta.y).clamp(0.0, 1.0);
        span(from.y, to.y, self.size.y).all(|y| {
            let (top, bottom) = (f64::from(y) - reach, f64::from(y + 1) + reach);
            let (enters, leaves) = if delta.y == 0.0 { (from.x, to.x) } else { (x_at(top), x_at(bottom)) };
            span(enters, leaves, self.size.x).all(|x| allowed(Tile::new(x, y)))
        })
    }
}
