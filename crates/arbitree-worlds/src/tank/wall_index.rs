//! Finds the walls near a point or along a line, so that a maze costs little more than open ground.

use glam::{DVec2, IVec2};

use super::geometry::Wall;

const CELL: f64 = 4.0;

/// For each cell of a coarse grid, copies of the walls that come within some margin of it.
#[derive(Clone, Debug)]
pub(super) struct WallIndex {
    cells: IVec2,
    /// Cell `i` owns `walls[starts[i]..starts[i + 1]]`.
    starts: Vec<u32>,
    walls: Vec<Wall>,
}

impl WallIndex {
    pub fn new(size: DVec2, walls: &[Wall], margin: f64) -> Self {
        let cells = (size / CELL).ceil().as_ivec2().max(IVec2::ONE);
        let mut index = Self { cells, starts: vec![0], walls: Vec::new() };
        let mut lists: Vec<Vec<Wall>> = vec![Vec::new(); cells.element_product() as usize];
        for wall in walls {
            let low = index.cell_at(wall.from.min(wall.to) - margin);
            let high = index.cell_at(wall.from.max(wall.to) + margin);
            for cell in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| IVec2::new(x, y))) {
                let centre = (cell.as_dvec2() + 0.5) * CELL;
                if wall.nearest(centre).distance(centre) <= 0.71 * CELL + margin {
                    lists[index.number(cell)].push(*wall);
                }
            }
        }
        for list in lists {
            index.walls.extend(list);
            index.starts.push(index.walls.len() as u32);
        }
        index
    }

    /// Every wall within the margin of `point`, and perhaps others.
    pub fn near(&self, point: DVec2) -> &[Wall] {
        self.walls_in(self.cell_at(point))
    }

    /// The share of the way from `start` to `start + way` at which the first wall is met.
    pub fn crossing(&self, start: DVec2, way: DVec2) -> Option<f64> {
        let mut cell = self.cell_at(start);
        let step = way.signum().as_ivec2();
        let share_per_cell = (CELL / way.abs()).min(DVec2::MAX);
        let border = (cell + step.max(IVec2::ZERO)).as_dvec2();
        // Kept above zero, so that a line along a border never seems to cross it.
        let mut share_at_border = (border - start / CELL).abs().max(DVec2::splat(1e-12)) * share_per_cell;
        let mut first = f64::INFINITY;
        loop {
            for wall in self.walls_in(cell) {
                if let Some(share) = wall.crossing(start, way) {
                    first = first.min(share);
                }
            }
            let axis = share_at_border.min_position();
            cell[axis] += step[axis];
            let goes_on = share_at_border[axis] < first.min(1.0) && (0..self.cells[axis]).contains(&cell[axis]);
            if !goes_on {
                return first.is_finite().then_some(first);
            }
            share_at_border[axis] += share_per_cell[axis];
        }
    }

    fn cell_at(&self, point: DVec2) -> IVec2 {
        (point / CELL).as_ivec2().clamp(IVec2::ZERO, self.cells - 1)
    }

    fn number(&self, cell: IVec2) -> usize {
        (cell.y * self.cells.x + cell.x) as usize
    }

    fn walls_in(&self, cell: IVec2) -> &[Wall] {
        let number = self.number(cell);
        &self.walls[self.starts[number] as usize..self.starts[number + 1] as usize]
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg32;

    use super::*;

    #[test]
    fn agrees_with_trying_every_wall() {
        let mut rng = Pcg32::seed_from_u64(1);
        // Even whole numbers put many ends and lines exactly on cell borders.
        let mut point = |even: bool| {
            let point = DVec2::new(rng.random_range(0.0..40.0), rng.random_range(0.0..30.0));
            if even { (point / 2.0).round() * 2.0 } else { point }
        };
        for round in 0..200 {
            let even = round % 2 == 0;
            let walls: Vec<_> = (0..6).map(|_| Wall { from: point(even), to: point(even) }).collect();
            let index = WallIndex::new(DVec2::new(40.0, 30.0), &walls, 1e-6);
            for _ in 0..200 {
                let start = point(even);
                let way = point(even) - start;
                let expected = walls.iter().filter_map(|wall| wall.crossing(start, way)).reduce(f64::min);
                assert_eq!(index.crossing(start, way), expected, "{start} + {way} among {walls:?}");
            }
        }
    }
}
