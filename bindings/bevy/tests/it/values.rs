use arbitree_bevy::arbitree::{DVec2, Value};
use arbitree_bevy::{Actions, Mind, entity_of, id_of};
use bevy_ecs::prelude::*;
use serde_json::json;

use crate::game::Game;

fn tracker() -> (Game, Entity) {
    let mut game = Game::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../examples"));
    let brain = game.load("tracker.json");
    let entity = game.spawn(Mind::new(brain));
    (game, entity)
}

/// Its generation is so high that no JSON number holds its bits.
fn ancient() -> Entity {
    Entity::from_bits(u64::MAX - 6)
}

#[test]
fn an_entity_comes_back_as_it_went_in() {
    let (mut game, entity) = tracker();
    for friend in [Some(entity), Some(ancient()), None] {
        game.inputs(entity).set_entity("friend", friend);
        game.0.update();
        assert_eq!(game.decision(entity).entity("friend"), friend);
    }
    assert_eq!(game.actions(entity).get_mut(1).unwrap().entity("friend"), Some(entity));
}

#[test]
fn a_live_argument_changes_in_place_and_is_announced() {
    let (mut game, entity) = tracker();
    game.0.update();
    game.inputs(entity).set_json("target", json!({ "who": id_of(ancient()), "role": "cover" }));
    game.0.update();
    game.0.update();
    assert_eq!(game.news(), ["update chase"]);
    let mut actions = game.actions(entity);
    let target = actions.get_mut(1).unwrap().arg("target").unwrap().record();
    assert_eq!(entity_of(target.get("who").unwrap().id()), Some(ancient()));
    assert_eq!(game.decision(entity).text("role"), "cover");
}

#[test]
fn what_a_failure_returns_is_stored() {
    let (mut game, entity) = tracker();
    game.0.update();
    let sighting = Value::Record([("who", id_of(ancient()).into())].into_iter().collect());
    let seen = Value::List([sighting].into_iter().collect());
    game.actions(entity).get_mut(1).unwrap().fail_with([("code", 4.0.into()), ("seen", seen)]);
    game.0.update();
    assert_eq!(game.decision(entity).number("code"), 4.0);
    let memory = game.0.world().get::<Mind>(entity).unwrap().agent().unwrap().memory_json();
    assert_eq!(memory["seen"][0]["who"], json!(id_of(ancient())));
}

#[test]
fn queued_events_come_in_order_and_a_full_queue_is_reported() {
    let (mut game, entity) = tracker();
    for damage in 1..=300 {
        game.inputs(entity).post_with("hit", [("by", id_of(ancient()).into()), ("damage", f64::from(damage).into())]);
    }
    game.0.update();
    assert!(game.errors()[0].contains("already holds 256"));
    assert_eq!(game.decision(entity).entity("attacker"), Some(ancient()));
    for damage in (1..=256).chain([0]) {
        assert_eq!(game.decision(entity).number("damage"), f64::from(damage));
        game.0.update();
    }
}

#[test]
fn saved_arguments_keep_their_types() {
    let (mut game, entity) = tracker();
    let route = Value::List([DVec2::X.into(), DVec2::Y.into()].into_iter().collect());
    game.inputs(entity).set_entity("friend", entity).set("route", route.clone());
    game.inputs(entity).set_json("target", json!({ "who": id_of(ancient()) }));
    game.0.update();
    let actions = game.actions(entity).clone();
    let loaded: Actions = serde_json::from_str(&serde_json::to_string(&actions).unwrap()).unwrap();
    let [before, after] = [&actions, &loaded].map(|actions| actions.iter().next().unwrap());
    assert_eq!(after.arg("route"), Some(route.as_ref()));
    assert_eq!(after.args().collect::<Vec<_>>(), before.args().collect::<Vec<_>>());
}

#[test]
fn a_list_lasts_for_the_next_mind() {
    let (mut game, entity) = tracker();
    game.inputs(entity).set("route", Value::List([DVec2::X.into()].into_iter().collect()));
    game.0.update();
    let brain = game.load("tracker.json");
    game.0.world_mut().entity_mut(entity).insert(Mind::new(brain));
    game.0.update();
    assert_eq!(game.actions(entity).get_mut(1).unwrap().arg("route").unwrap().list().len(), 1);
}
