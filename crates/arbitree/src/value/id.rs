//! Ids, which name things in the game.

use std::fmt;

use glam::DVec2;
use serde::{Serialize, Serializer};

/// Below this, every JSON reader keeps a whole number exact.
const EXACT: u64 = 1 << 53;

/// 64 bits that name a thing in the game. A brain can store, pass and compare one, and nothing else.
///
/// In JSON it is a whole number if it is below 2^53, and otherwise a string of digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(pub u64);

impl Id {
    /// No thing: what a brain calls `none`.
    pub const NONE: Self = Self(0);

    /// Its upper and lower 32 bits, each of which a float holds exactly.
    #[inline(always)]
    pub(crate) fn halves(self) -> DVec2 {
        DVec2::new(f64::from((self.0 >> 32) as u32), f64::from(self.0 as u32))
    }

    #[inline(always)]
    pub(crate) fn from_halves(halves: DVec2) -> Self {
        Self(u64::from(halves.x as u32) << 32 | u64::from(halves.y as u32))
    }

    pub(super) fn from_json(json: &serde_json::Value) -> Option<Self> {
        match json.as_str() {
            Some(digits) if digits.bytes().all(|digit| digit.is_ascii_digit()) => digits.parse().ok().map(Self),
            _ => Self::from_number(json.as_f64()?),
        }
    }

    pub(crate) fn from_number(number: f64) -> Option<Self> {
        (number.fract() == 0.0 && (0.0..EXACT as f64).contains(&number)).then_some(Self(number as u64))
    }
}

impl Serialize for Id {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0 < EXACT { serializer.serialize_u64(self.0) } else { serializer.collect_str(&self.0) }
    }
}

impl fmt::Display for Id {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if *self == Self::NONE { out.write_str("none") } else { write!(out, "#{}", self.0) }
    }
}
