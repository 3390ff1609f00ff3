use std::time::Duration;

use arbitree_bevy::arbitree::Value;
use arbitree_bevy::{Action, ActionMessage, Mind};
use bevy_ecs::prelude::*;
use bevy_time::TimeUpdateStrategy;
use serde_json::{Value as Json, json};

use crate::game::Game;

fn tell(game: &mut Game, entity: Entity, step: &Json) {
    for (name, json) in step["inputs"].as_object().unwrap() {
        match Value::infer(json) {
            Some(value) => game.inputs(entity).set(name.clone(), value),
            None => game.inputs(entity).set_json(name, json.clone()),
        };
    }
    for event in step["events"].as_array().unwrap() {
        game.inputs(entity).post(event.as_str().unwrap().to_owned());
    }
    for report in step["finished"].as_array().unwrap() {
        let mut actions = game.actions(entity);
        let action = actions.get_mut(report["id"].as_u64().unwrap()).unwrap();
        let returns = report["returns"].as_object().into_iter().flatten();
        if report["status"] == "success" {
            action.succeed_with(returns.map(|(name, json)| (name.as_str(), Value::infer(json).unwrap())));
        } else {
            action.fail();
        }
    }
}

fn command(game: &mut Game, entity: Entity, news: &[ActionMessage]) -> Json {
    let bare = |action: &Action| json!({ "id": action.id(), "name": action.name() });
    let (mut halt, mut start) = (Vec::new(), Vec::new());
    for message in news {
        match message {
            ActionMessage::Halt(whose, action) if *whose == entity => halt.push(bare(action)),
            ActionMessage::Start(whose, action) if *whose == entity => {
                let args: Json = action.args().map(|(name, value)| (name, value.to_json())).collect();
                start.push(json!({ "id": action.id(), "name": action.name(), "args": args }));
            }
            _ => {}
        }
    }
    let open: Json = game.actions(entity).iter().map(bare).collect();
    let decision = game.decision(entity);
    let motors: Json = decision.motors().map(|(name, value)| (name, value.to_json())).collect();
    json!({ "status": decision.status(), "priority": decision.priority(), "motors": motors, "halt": halt, "start": start, "open": open })
}

#[test]
fn minds_ticked_in_parallel_each_repeat_the_recorded_run() {
    let mut game = Game::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../parity"));
    let brain = game.load("brain.json");
    let entities: Vec<Entity> = (0..16).map(|_| game.spawn(Mind::new(brain.clone()).with_seed(7))).collect();
    let lines = |text: &'static str| text.lines().map(|line| serde_json::from_str::<Json>(line).unwrap());
    let commands = lines(include_str!("../../../parity/commands.jsonl"));
    for (step, expected) in lines(include_str!("../../../parity/steps.jsonl")).zip(commands) {
        entities.iter().for_each(|entity| tell(&mut game, *entity, &step));
        game.0
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(step["dt"].as_f64().unwrap())));
        game.0.update();
        let news = game.messages();
        for entity in &entities {
            assert_eq!(command(&mut game, *entity, &news), expected);
        }
    }
}
