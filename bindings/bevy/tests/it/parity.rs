use std::time::Duration;

use arbitree_bevy::arbitree::Value;
use arbitree_bevy::{Action, ActionMessage, Board, Mind};
use bevy_ecs::prelude::*;
use bevy_time::TimeUpdateStrategy;
use serde_json::{Value as Json, json};

use crate::game::Game;

fn values(object: &Json) -> impl Iterator<Item = (&str, Value)> {
    object.as_object().into_iter().flatten().map(|(name, json)| (name.as_str(), Value::infer(json).unwrap()))
}

fn lines(text: &str) -> Vec<Json> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Plays a frame that is as long as the step, and gives its messages.
fn play(game: &mut Game, step: &Json) -> Vec<ActionMessage> {
    game.0.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(step["dt"].as_f64().unwrap())));
    game.0.update();
    game.messages()
}

fn tell(game: &mut Game, entity: Entity, step: &Json) {
    for (name, json) in step["inputs"].as_object().unwrap() {
        match Value::infer(json) {
            Some(value) => game.inputs(entity).set(name.clone(), value),
            None => game.inputs(entity).set_json(name, json.clone()),
        };
    }
    for event in step["events"].as_array().unwrap() {
        match event.as_object().and_then(|post| post.iter().next()) {
            Some((name, data)) => game.inputs(entity).post_with(name.clone(), values(data)),
            None => game.inputs(entity).post(event.as_str().unwrap().to_owned()),
        };
    }
    for report in step["finished"].as_array().unwrap() {
        let mut actions = game.actions(entity);
        let action = actions.get_mut(report["id"].as_u64().unwrap()).unwrap();
        if report["status"] == "success" {
            action.succeed_with(values(&report["returns"]));
        } else {
            action.fail();
        }
    }
}

fn command(game: &mut Game, entity: Entity, news: &[ActionMessage]) -> Json {
    let bare = |action: &Action| json!({ "id": action.id(), "name": action.name() });
    let whole = |action: &Action| {
        let args: Json = action.args().map(|(name, value)| (name, value.to_json())).collect();
        json!({ "id": action.id(), "name": action.name(), "args": args })
    };
    let (mut halt, mut update, mut start) = (Vec::new(), Vec::new(), Vec::new());
    for message in news {
        match message {
            ActionMessage::Halt(whose, action) if *whose == entity => halt.push(bare(action)),
            ActionMessage::Start(whose, action) if *whose == entity => start.push(whole(action)),
            ActionMessage::Update(whose, action) if *whose == entity => update.push(whole(action)),
            _ => {}
        }
    }
    let open: Json = game.actions(entity).iter().map(bare).collect();
    let decision = game.decision(entity);
    let motors: Json = decision.motors().map(|(name, value)| (name, value.to_json())).collect();
    let mut command = json!({ "status": decision.status(), "priority": decision.priority(), "motors": motors,
        "halt": halt, "start": start, "open": open });
    if !update.is_empty() {
        command["update"] = update.into();
    }
    command
}

#[test]
fn minds_ticked_in_parallel_each_repeat_the_recorded_run() {
    let mut game = Game::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../parity"));
    let brain = game.load("brain.json");
    let entities: Vec<Entity> = (0..16).map(|_| game.spawn(Mind::new(brain.clone()).with_seed(7))).collect();
    let commands = lines(include_str!("../../../parity/commands.jsonl"));
    for (step, expected) in lines(include_str!("../../../parity/steps.jsonl")).into_iter().zip(commands) {
        entities.iter().for_each(|entity| tell(&mut game, *entity, &step));
        let news = play(&mut game, &step);
        for entity in &entities {
            assert_eq!(command(&mut game, *entity, &news), expected);
        }
    }
}

#[test]
fn crews_ticked_in_parallel_each_repeat_the_recorded_rounds() {
    let mut game = Game::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../parity"));
    let brain = game.load("crew.json");
    let crews = [(); 4].map(|()| {
        let board = game.spawn(Board::new(brain.clone(), "crew"));
        (board, [0, 1, 2, 3].map(|seed| game.spawn(Mind::new(brain.clone()).with_seed(seed).with_board(board))))
    });
    let commands = lines(include_str!("../../../parity/crew.commands.jsonl"));
    for (told, expected) in lines(include_str!("../../../parity/crew.steps.jsonl")).chunks(5).zip(commands.chunks(5)) {
        for (board, members) in crews {
            game.board(board).inputs.set_json("jobs", told[0]["jobs"].clone());
            members.iter().zip(&told[1..]).for_each(|(member, step)| tell(&mut game, *member, step));
        }
        let news = play(&mut game, &told[1]);
        for (board, members) in crews {
            assert_eq!(members.map(|member| command(&mut game, member, &news)), expected[..4]);
            let board = game.board(board).state().unwrap().to_json();
            assert_eq!((&board["memory"], &board["claims"]), (&expected[4]["memory"], &expected[4]["claims"]));
        }
    }
}
