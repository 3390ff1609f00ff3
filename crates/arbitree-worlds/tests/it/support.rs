//! Sets up matches of any world for the tests.

use std::sync::LazyLock;

use arbitree::{Brain, Diagnostics, Source};
use arbitree_worlds::{Lineup, Match, Worlds};
use serde_json::Value;

pub static WORLDS: LazyLock<Worlds> = LazyLock::new(Worlds::bundled);

/// The lineup of a scene with these keys.
pub fn staged(world: &str, mut keys: Value, brains: impl IntoIterator<Item = Brain>) -> Result<Lineup, Diagnostics> {
    (keys["format"], keys["world"]) = (1.into(), world.into());
    WORLDS.lineup(&WORLDS.scene_from(Source::new("scene.json", keys.to_string()))?, brains)
}

/// A new match of the scene that a match would save now.
pub fn from_saved_scene(game: &dyn Match) -> Box<dyn Match> {
    let scene = WORLDS.scene_from(Source::new("saved.json", game.scene_text())).unwrap();
    WORLDS.lineup(&scene, []).unwrap().start().unwrap()
}

pub fn bundled(scene: &str, brains: &[&str]) -> Lineup {
    WORLDS.lineup(&WORLDS.scene(scene).unwrap(), brains.iter().map(|name| WORLDS.brain(name).unwrap())).unwrap()
}

pub fn seeded(lineup: &Lineup, seed: u64) -> Box<dyn Match> {
    let mut lineup = lineup.clone();
    lineup.seed = seed;
    lineup.start().unwrap()
}

pub fn step(game: &mut Box<dyn Match>, ticks: usize) {
    for _ in 0..ticks {
        game.step();
    }
}
