//! The eight steps from a tile, numbered so that a set of them fits a byte.

use super::Tile;

/// East, south, west and north, then the diagonals. Diagonal `4 + d` lies between `d` and `clockwise(d)`.
pub(crate) const STEPS: [Tile; 8] = [
    Tile::new(1, 0),
    Tile::new(0, 1),
    Tile::new(-1, 0),
    Tile::new(0, -1),
    Tile::new(1, 1),
    Tile::new(-1, 1),
    Tile::new(-1, -1),
    Tile::new(1, -1),
];

pub(crate) const fn clockwise(straight: usize) -> usize {
    (straight + 1) % 4
}

pub(crate) const fn anticlockwise(straight: usize) -> usize {
    (straight + 3) % 4
}

pub(crate) const fn opposite(direction: usize) -> usize {
    direction ^ 2
}

/// The diagonal between `straight` and `clockwise(straight)`.
pub(crate) const fn diagonal_after(straight: usize) -> usize {
    4 + straight
}

pub(crate) const fn length(direction: usize) -> f64 {
    if direction < 4 { 1.0 } else { std::f64::consts::SQRT_2 }
}

/// A set of directions.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Directions(u8);

impl Directions {
    /// The legal steps from an open tile. A diagonal needs both tiles beside it open, so no corner is cut.
    pub(crate) fn legal(diagonals: bool, leads_to_open: impl Fn(usize) -> bool) -> Self {
        let mut set = Self((0..4).map(|straight| u8::from(leads_to_open(straight)) << straight).sum());
        for straight in (0..4).filter(|_| diagonals) {
            let diagonal = diagonal_after(straight);
            if set.has(straight) && set.has(clockwise(straight)) && leads_to_open(diagonal) {
                set.0 |= 1 << diagonal;
            }
        }
        set
    }

    pub(crate) const fn has(self, direction: usize) -> bool {
        self.0 & (1 << direction) != 0
    }

    /// Whether a walker who came here going `straight` has just passed the end of a wall on its clockwise side.
    pub(crate) const fn opens_clockwise(self, straight: usize) -> bool {
        self.has(clockwise(straight)) && !self.has(diagonal_after(clockwise(straight)))
    }

    /// The same, on its anticlockwise side.
    pub(crate) const fn opens_anticlockwise(self, straight: usize) -> bool {
        self.has(anticlockwise(straight)) && !self.has(diagonal_after(opposite(straight)))
    }
}

impl Iterator for Directions {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let first = (self.0 != 0).then_some(self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(first)
    }
}
