//! Sets up small tank matches for the tests.

use arbitree::{Brain, DVec2, Document};
use arbitree_worlds::{Lineup, Match, Worlds};
use serde_json::{Value, json};

pub use crate::support::*;

pub fn brain(root: Value) -> Brain {
    brain_in(&WORLDS, json!({ "format": 1, "world": "tank", "root": root }))
}

pub fn brain_in(worlds: &Worlds, file: Value) -> Brain {
    worlds.compile_for("tank", &Document::from_value("test.json", &file).unwrap()).unwrap()
}

pub fn leaf(kind: &str) -> Brain {
    brain(json!({ "type": kind }))
}

pub fn vote(motors: Value) -> Brain {
    brain(json!({ "type": "vote", "motors": motors }))
}

pub fn fusion(children: Value) -> Brain {
    brain(json!({ "type": "arbitrate", "by": "priority_fusion", "children": children }))
}

/// A seat at a fixed place.
pub fn at(x: f64, y: f64, heading: f64) -> Value {
    json!({ "brain": "target", "position": [x, y], "heading": heading })
}

pub fn in_team(team: &str, mut seat: Value) -> Value {
    seat["team"] = team.into();
    seat
}

pub fn lineup(scene: Value, brains: impl IntoIterator<Item = Brain>) -> Lineup {
    staged("tank", scene, brains).unwrap()
}

pub fn start(scene: Value, brains: impl IntoIterator<Item = Brain>) -> Box<dyn Match> {
    lineup(scene, brains).start().unwrap()
}

pub fn sensed(game: &dyn Match, agent: usize, field: &str) -> Value {
    game.percept(agent).unwrap()[field].clone()
}

pub fn number(game: &dyn Match, agent: usize, field: &str) -> f64 {
    sensed(game, agent, field).as_f64().unwrap()
}

pub fn position(game: &dyn Match, agent: usize) -> DVec2 {
    serde_json::from_value(sensed(game, agent, "position")).unwrap()
}

pub fn stat(game: &dyn Match, agent: usize, name: &str) -> f64 {
    game.info(agent).unwrap().stats[name]
}

pub fn motors(game: &dyn Match, agent: usize) -> Value {
    serde_json::to_value(game.agent(agent).unwrap().command()).unwrap()["motors"].clone()
}

#[track_caller]
pub fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}
