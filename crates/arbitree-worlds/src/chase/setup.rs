//! The keys of a chase scene.

use arbitree_nav::Tile;
use serde::{Deserialize, Serialize};

use super::map::{DEFAULT_TILES, Map};
use crate::Fault;
use crate::fault::check_range;

/// What a scene file says of the chase world.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Setup {
    tiles: [u32; 2],
    obstacles: Vec<Tile>,
    pub(super) random_obstacles: f64,
    prey: Build,
    predator: Build,
    on_catch: OnCatch,
    flock_range: f64,
    personal_space: f64,
    #[serde(skip)]
    pub(super) map: Map,
}

/// What the bodies of one role can do.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Build {
    pub max_speed: f64,
    pub max_acceleration: f64,
    pub turn_rate: f64,
    pub radius: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum OnCatch {
    /// Both go back to where they started.
    ResetBoth,
    /// The prey turns up at a random place.
    RespawnPrey,
}

/// The part of a setup that a match keeps.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Rules {
    pub prey: Build,
    pub predator: Build,
    pub on_catch: OnCatch,
    pub flock_range: f64,
    pub personal_space: f64,
}

impl Default for Build {
    fn default() -> Self {
        Self { max_speed: 100.0, max_acceleration: 600.0, turn_rate: 10.0, radius: 7.0 }
    }
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            tiles: DEFAULT_TILES,
            obstacles: Vec::new(),
            random_obstacles: 0.0,
            prey: Build::default(),
            predator: Build::default(),
            on_catch: OnCatch::ResetBoth,
            flock_range: 60.0,
            personal_space: 24.0,
            map: Map::default(),
        }
    }
}

impl Setup {
    pub(super) fn prepare(&mut self) -> Result<(), Fault> {
        check_range("random_obstacles", self.random_obstacles, 0.0..=0.3)?;
        check_range("flock_range", self.flock_range, 0.0..=200.0)?;
        check_range("personal_space", self.personal_space, 0.0..=200.0)?;
        for (role, build) in [("prey", self.prey), ("predator", self.predator)] {
            check_range(&format!("{role}.max_speed"), build.max_speed, 0.0..=600.0)?;
            check_range(&format!("{role}.max_acceleration"), build.max_acceleration, 1.0..=100_000.0)?;
            check_range(&format!("{role}.turn_rate"), build.turn_rate, 0.0..=100.0)?;
            // Narrower than a tile, so that every path has room.
            check_range(&format!("{role}.radius"), build.radius, 1.0..=9.0)?;
        }
        self.map = Map::new(self.tiles, &self.obstacles)?;
        Ok(())
    }

    pub(super) fn rules(&self) -> Rules {
        let Self { prey, predator, on_catch, flock_range, personal_space, .. } = *self;
        Rules { prey, predator, on_catch, flock_range, personal_space }
    }
}
