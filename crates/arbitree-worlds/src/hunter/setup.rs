//! The keys of a hunter scene.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::pose::{Heading, on_map};
use super::{MAP_SIDE, MONSTERS, VISION};
use crate::Fault;
use crate::fault::check_range;

/// The keys of a hunter scene.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Setup {
    pub(super) size: IVec2,
    pub(super) vision: i32,
    pub(super) range: i32,
    pub(super) rotation: f64,
    pub(super) monsters: Monsters,
    pub(super) arrivals: Vec<Arrival>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected how many monsters there are, or a list of their cells")]
pub(super) enum Monsters {
    Anywhere(usize),
    At(Vec<IVec2>),
}

/// A monster that appears later.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Arrival {
    /// It is there once this many steps have been taken.
    pub step: u64,
    pub cell: Option<IVec2>,
}

impl Default for Setup {
    fn default() -> Self {
        let monsters = Monsters::Anywhere(3);
        Self { size: IVec2::splat(10), vision: 3, range: 3, rotation: 0.0, monsters, arrivals: Vec::new() }
    }
}

impl Setup {
    pub(super) fn check(&self) -> Result<(), Fault> {
        check_range("size[0]", self.size.x, 1..=MAP_SIDE)?;
        check_range("size[1]", self.size.y, 1..=MAP_SIDE)?;
        check_range("vision", self.vision, 0..=VISION)?;
        check_range("range", self.range, 1..=MAP_SIDE)?;
        self.heading()?;
        let room = MONSTERS.min(self.size.element_product() as usize - 1);
        let count = match &self.monsters {
            Monsters::Anywhere(count) => *count,
            Monsters::At(cells) => cells.len(),
        };
        if count > room {
            return Err(Fault::new("monsters", format!("there is room for {room} at most")));
        }
        if self.arrivals.len() > MONSTERS {
            return Err(Fault::new("arrivals", format!("there may be {MONSTERS} at most")));
        }
        match self.arrivals.iter().position(|arrival| arrival.cell.is_some_and(|cell| !on_map(cell, self.size))) {
            Some(index) => Err(Fault::new(format!("arrivals[{index}].cell"), "this cell is not on the map")),
            None => Ok(()),
        }
    }

    pub(super) fn heading(&self) -> Result<Heading, Fault> {
        Heading::from_degrees(self.rotation).ok_or_else(|| Fault::new("rotation", "must be 0, 90, 180 or 270"))
    }
}
