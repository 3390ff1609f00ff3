//! Which parts of the arena are surely hidden from which, so that a crowd in a maze need not test every pair of tanks.

use std::sync::OnceLock;

use glam::{DVec2, IVec2};
use indexmap::IndexSet;

use super::geometry::Wall;

const SMALLEST_CELL: f64 = 2.0;
const MOST_CELLS_ON_A_SIDE: f64 = 40.0;
/// With more walls than this, working out a visible set would cost more than it saves.
pub(super) const MOST_WALLS: usize = 400;

/// The arena in square cells, with the visible set of each. It gives the same answers as testing every wall.
#[derive(Clone, Debug)]
pub(super) struct Shadows {
    side: f64,
    cells: IVec2,
    walls: Vec<Wall>,
    /// Each is worked out when a tank first looks from that cell.
    visible_sets: Vec<OnceLock<VisibleSet>>,
}

/// What stands between one cell and each other.
#[derive(Clone, Debug)]
pub(super) struct VisibleSet {
    /// For each cell, `HIDDEN` or its index in `between`. Many share one, which keeps a crowd's visible sets in the cache.
    views: Vec<u16>,
    /// The walls that may hide part of a cell.
    between: Vec<Box<[u16]>>,
}

/// One wall hides the whole cell.
const HIDDEN: u16 = u16::MAX;

impl VisibleSet {
    pub fn may_see(&self, cell: u16) -> bool {
        self.views[usize::from(cell)] != HIDDEN
    }
}

impl Shadows {
    pub fn new(size: DVec2, walls: &[Wall]) -> Self {
        let side = (size.max_element() / MOST_CELLS_ON_A_SIDE).max(SMALLEST_CELL);
        let cells = (size / side).ceil().as_ivec2();
        Self {
            side,
            cells,
            walls: walls.to_vec(),
            visible_sets: vec![OnceLock::new(); cells.element_product() as usize],
        }
    }

    pub fn cell(&self, point: DVec2) -> u16 {
        let cell = (point / self.side).as_ivec2().clamp(IVec2::ZERO, self.cells - 1);
        (cell.y * self.cells.x + cell.x) as u16
    }

    pub fn visible_set(&self, cell: u16) -> &VisibleSet {
        self.visible_sets[usize::from(cell)].get_or_init(|| self.survey(self.centre(cell.into())))
    }

    /// Whether no wall lies between `eye`, whose visible set is given, and `target` in a `cell` that it may see.
    #[inline(always)]
    pub fn is_clear(&self, visible_set: &VisibleSet, eye: DVec2, target: DVec2, cell: u16) -> bool {
        visible_set.between[usize::from(visible_set.views[usize::from(cell)])]
            .iter()
            .all(|wall| self.walls[usize::from(*wall)].crossing(eye, target - eye).is_none())
    }

    fn survey(&self, eye: DVec2) -> VisibleSet {
        let shadows: Vec<_> = self.walls.iter().filter_map(|wall| self.shadow(eye, wall)).collect();
        let mut between = IndexSet::new();
        let mut view = |centre: DVec2| {
            if shadows.iter().any(|edges| edges.iter().all(|edge| self.is_beyond(centre, edge))) {
                return HIDDEN;
            }
            // A line between two cells stays within half a diagonal of the line between their centres.
            let (line, reach) = (Wall { from: eye, to: centre }, 0.71 * self.side);
            let (low, high) = (eye.min(centre) - reach, eye.max(centre) + reach);
            let is_near = |wall: &Wall| {
                let boxes_meet = (wall.from.max(wall.to).cmpge(low) & wall.from.min(wall.to).cmple(high)).all();
                boxes_meet && wall.distance(&line) <= reach
            };
            let near = (0..).zip(&self.walls).filter(|(_, wall)| is_near(wall)).map(|(index, _)| index);
            between.insert_full(near.collect::<Box<[u16]>>()).0 as u16
        };
        let views = (0..self.cells.element_product()).map(|cell| view(self.centre(cell))).collect();
        VisibleSet { views, between: between.into_iter().collect() }
    }

    fn centre(&self, cell: i32) -> DVec2 {
        (IVec2::new(cell % self.cells.x, cell / self.cells.x).as_dvec2() + 0.5) * self.side
    }

    /// The edges of the region that a wall hides from all four corners of a cell, and so from all of the cell.
    fn shadow(&self, eye: DVec2, wall: &Wall) -> Option<Vec<Edge>> {
        let (left, right) =
            if (wall.from - eye).perp_dot(wall.to - eye) > 0.0 { (wall.from, wall.to) } else { (wall.to, wall.from) };
        let toward_eye = (right - left).perp();
        if !self.is_beyond(eye, &Edge { through: left, inward: toward_eye }) {
            return None;
        }
        let corners =
            [(-0.5, -0.5), (-0.5, 0.5), (0.5, -0.5), (0.5, 0.5)].map(|corner| eye + DVec2::from(corner) * self.side);
        let sides = corners.into_iter().flat_map(|corner| {
            [
                Edge { through: left, inward: (left - corner).perp() },
                Edge { through: right, inward: (corner - right).perp() },
            ]
        });
        Some(sides.chain([Edge { through: left, inward: -toward_eye }]).collect())
    }

    /// Whether all of the cell at `centre` is on the inner side of an edge, by more than any rounding.
    fn is_beyond(&self, centre: DVec2, edge: &Edge) -> bool {
        (centre - edge.through).dot(edge.inward) > 0.500_001 * self.side * edge.inward.abs().element_sum()
    }
}

struct Edge {
    through: DVec2,
    inward: DVec2,
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg32;

    use super::*;

    #[test]
    fn rules_out_much_and_agrees_with_trying_every_wall() {
        let mut rng = Pcg32::seed_from_u64(1);
        let mut point = || DVec2::new(rng.random_range(0.0..41.0), rng.random_range(0.0..30.0));
        let (mut blocked, mut ruled_out) = (0, 0);
        for _ in 0..20 {
            let walls: Vec<_> = (0..6).map(|_| Wall { from: point().round(), to: point().round() }).collect();
            let shadows = Shadows::new(DVec2::new(41.0, 30.0), &walls);
            for _ in 0..2000 {
                let (eye, target) = (point(), point());
                let is_blocked = walls.iter().any(|wall| wall.crossing(eye, target - eye).is_some());
                let (visible_set, cell) = (shadows.visible_set(shadows.cell(eye)), shadows.cell(target));
                let is_ruled_out = !visible_set.may_see(cell);
                let is_hidden = is_ruled_out || !shadows.is_clear(visible_set, eye, target, cell);
                assert_eq!(is_hidden, is_blocked, "from {eye} to {target} among {walls:?}");
                (blocked, ruled_out) = (blocked + u32::from(is_blocked), ruled_out + u32::from(is_ruled_out));
            }
        }
        assert!(ruled_out * 2 > blocked, "{ruled_out} of {blocked}");
    }
}
