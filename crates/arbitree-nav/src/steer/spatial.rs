//! Finding the points near a place without looking at all of them.

use std::ops::Range;

use glam::{DVec2, IVec2};

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    position: DVec2,
    row: i32,
    id: u32,
}

/// Points sorted into square cells, so that a query costs as much as its neighbourhood holds.
///
/// Cells are hashed, so the world needs no bounds. Rebuild it whenever the points move: that takes linear time, and
/// allocates only for more points than it has held before.
#[derive(Clone, Debug, Default)]
pub struct SpatialIndex {
    cells_per_unit: f64,
    /// Where each bucket starts in `entries`, and then their end.
    starts: Vec<u32>,
    entries: Vec<Entry>,
}

impl SpatialIndex {
    /// An index of no points.
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces the points. `cell_size` only affects speed, which is best near the usual radius of a query.
    pub fn rebuild(&mut self, cell_size: f64, points: impl Iterator<Item = DVec2> + Clone) {
        let count = points.clone().count();
        self.cells_per_unit = if cell_size > 0.0 { cell_size.recip() } else { 0.0 };
        self.entries.resize(count, Entry::default());
        self.starts.clear();
        self.starts.resize((2 * count).next_power_of_two() + 1, 0);
        for point in points.clone() {
            let bucket = self.bucket(self.cell(point));
            self.starts[bucket] += 1;
        }
        for bucket in 1..self.starts.len() {
            self.starts[bucket] += self.starts[bucket - 1];
        }
        for (position, id) in points.zip(0..) {
            let cell = self.cell(position);
            let bucket = self.bucket(cell);
            self.starts[bucket] -= 1;
            self.entries[self.starts[bucket] as usize] = Entry { position, row: cell.y, id };
        }
    }

    /// The numbers of the points at most `radius` from `center`, in an order that depends on the points alone.
    pub fn within(&self, center: DVec2, radius: f64) -> impl Iterator<Item = usize> {
        let (low, high) = (self.cell(center - radius), self.cell(center + radius));
        let (columns, rows) = (high.x.abs_diff(low.x) as usize + 1, high.y.abs_diff(low.y) as usize + 1);
        // A query over more cells than there are points is quicker as one pass over the points.
        let by_cells = radius.is_finite() && columns.saturating_mul(rows) <= self.entries.len();
        let in_rows = (low.y..=high.y).take(if by_cells { rows } else { 0 }).flat_map(move |row| {
            let runs = self.runs(IVec2::new(low.x, row), columns);
            runs.into_iter().flat_map(|run| &self.entries[run]).filter(move |entry| entry.row == row)
        });
        let reach = radius * radius.abs();
        in_rows
            .chain(if by_cells { &[][..] } else { &self.entries })
            .filter(move |entry| entry.position.distance_squared(center) <= reach)
            .map(|entry| entry.id as usize)
    }

    fn cell(&self, point: DVec2) -> IVec2 {
        // Rounding toward zero makes the cells on the axes twice as wide, and is much cheaper than `floor`.
        (point * self.cells_per_unit).as_ivec2()
    }

    fn bucket_count(&self) -> usize {
        self.starts.len() - 1
    }

    /// Cells that follow each other in a row get buckets that follow each other, so a query reads a row in one run.
    fn bucket(&self, cell: IVec2) -> usize {
        const GOLDEN: u32 = 0x9E37_79B9;
        let row_start = (u64::from((cell.y as u32).wrapping_mul(GOLDEN)) * self.bucket_count() as u64) >> 32;
        (row_start as u32).wrapping_add_signed(cell.x) as usize & (self.bucket_count() - 1)
    }

    /// The entries of `columns` cells from `first`: two runs, since buckets wrap round.
    fn runs(&self, first: IVec2, columns: usize) -> [Range<usize>; 2] {
        let (start, count) = (self.bucket(first), self.bucket_count());
        let entries = |from: usize, to: usize| self.starts[from] as usize..self.starts[to] as usize;
        [entries(start, (start + columns).min(count)), entries(0, (start + columns).saturating_sub(count))]
    }
}
