//! The table behind jump point search: how far each tile is from the next corner or wall, in each straight direction.
//!
//! It turns a scan along a row or column into one read. Diagonals are left out, so that an edit only has to mend the
//! few rows and columns that pass by it.

use super::direction::{STEPS, opposite};
use super::{Grid, Tile};

/// Above zero: the steps to the next jump point. Otherwise: minus the steps that can be taken before a wall.
pub(crate) type Jump = i16;

impl Grid {
    pub(crate) fn jumps(&self) -> &[[Jump; 4]] {
        &self.jumps
    }

    pub(super) fn build_jumps(&mut self) {
        let count = self.tile_count();
        self.jumps = vec![[0; 4]; count];
        // Each entry is made from the one ahead of it, so east and south are filled from the far end.
        for (backward, forward) in (0..count).rev().zip(0..count) {
            for (index, direction) in [(backward, 0), (backward, 1), (forward, 2), (forward, 3)] {
                self.jumps[index][direction] = self.work_out_jump(index, direction);
            }
        }
    }

    /// Mends the table after `edited` opened or closed, which changed the legal steps of the 3 × 3 tiles around it.
    pub(super) fn mend_jumps(&mut self, edited: Tile) {
        for direction in 0..4 {
            let (ahead, back) = (STEPS[direction], STEPS[opposite(direction)]);
            for lane in -1..=1 {
                let mut tile = edited + ahead + ahead.perp() * lane;
                for steps_back in 0.. {
                    let changed = self.index(tile).is_some_and(|index| {
                        let jump = self.work_out_jump(index, direction);
                        std::mem::replace(&mut self.jumps[index][direction], jump) != jump
                    });
                    if !changed && steps_back >= 3 {
                        break;
                    }
                    tile += back;
                }
            }
        }
    }

    fn work_out_jump(&self, index: usize, direction: usize) -> Jump {
        if !self.moves[index].has(direction) {
            return 0;
        }
        let next = index.wrapping_add_signed(self.offset(direction));
        if self.moves[next].opens_clockwise(direction) || self.moves[next].opens_anticlockwise(direction) {
            return 1;
        }
        let onward = self.jumps[next][direction];
        if onward > 0 { onward + 1 } else { onward - 1 }
    }
}
