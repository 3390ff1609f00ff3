use std::time::Duration;

use arbitree_bevy::Mind;
use arbitree_bevy::arbitree::{Budget, Status};
use bevy_ecs::prelude::*;

use crate::game::Game;

fn sentry(dress: impl Fn(Mind) -> Mind) -> (Game, Entity) {
    let mut game = Game::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../examples"));
    let brain = game.load("sentry.json");
    let entity = game.spawn(dress(Mind::new(brain)));
    (game, entity)
}

fn mind(game: &Game, entity: Entity) -> &Mind {
    game.0.world().get(entity).unwrap()
}

#[test]
fn an_action_is_listed_until_it_ends_or_is_halted() {
    let (mut game, entity) = sentry(|mind| mind);
    game.0.update();
    assert_eq!(game.news(), ["start walk_to"]);
    let mut actions = game.actions(entity);
    let walk = actions.named("walk_to").next().unwrap();
    assert_eq!(walk.vec2::<[f32; 2]>("target"), [3.0, 4.0]);
    walk.succeed();
    game.0.update();
    assert_eq!(game.decision(entity).status(), Some(Status::Success));

    game.0.update();
    game.inputs(entity).set("hp", 100.0).set("enemy.visible", true);
    game.0.update();
    assert_eq!(game.news(), ["start walk_to", "halt walk_to"]);
    assert_eq!(game.actions(entity).iter().count(), 0);
    assert!(game.decision(entity).bool("fire"));
    assert!(game.decision(entity).get("speed").is_none());
}

#[test]
fn despawning_removing_and_replacing_each_halt_once() {
    let endings: [fn(EntityWorldMut); 3] = [
        |entity| entity.despawn(),
        |mut entity| _ = entity.remove::<Mind>(),
        |mut entity| _ = entity.insert(Mind::new(Default::default())),
    ];
    for end in endings {
        let (mut game, entity) = sentry(|mind| mind);
        game.0.update();
        end(game.0.world_mut().entity_mut(entity));
        assert_eq!(game.news(), ["start walk_to", "halt walk_to"]);
        game.0.update();
        assert!(game.news().is_empty());
    }
}

#[test]
fn a_chosen_rate_holds_though_frames_do_not_divide_it() {
    let (mut game, entity) = sentry(|mind| mind.every(Duration::from_millis(250)));
    let mut times = Vec::new();
    for _ in 0..10 {
        game.0.update();
        times.extend(mind(&game, entity).agent().map(|agent| agent.time()));
    }
    times.dedup();
    assert_eq!(times, [0.3, 0.5, 0.8, 1.0]);
}

#[test]
fn a_misspelt_input_is_reported_once_and_the_others_count() {
    let (mut game, entity) = sentry(|mind| mind);
    game.inputs(entity).set("enemy.visble", true).set("hp", 100.0);
    game.0.update();
    assert!(game.errors()[0].contains("did you mean `enemy.visible`"));
    game.0.update();
    assert!(game.errors().is_empty());
    assert_eq!(game.decision(entity).number("speed"), 0.5);
}

#[test]
fn an_action_that_returns_the_wrong_thing_fails() {
    let (mut game, entity) = sentry(|mind| mind);
    game.0.update();
    game.actions(entity).get_mut(1).unwrap().succeed_with([("steps", 3.0.into())]);
    game.0.update();
    assert!(game.errors()[0].contains("steps"));
    assert_eq!(game.decision(entity).number("speed"), 0.5);
}

#[test]
fn a_saved_mind_goes_on_with_its_action() {
    let (mut game, entity) = sentry(|mind| mind);
    game.0.update();
    let actions = serde_json::to_string(&*game.actions(entity)).unwrap();
    let (handle, agent) = (mind(&game, entity).brain.clone(), mind(&game, entity).agent().unwrap());
    let restored = Mind::new(handle).with_agent(agent.brain().restore(&agent.snapshot()).unwrap());
    let twin = game.spawn((restored, serde_json::from_str::<arbitree_bevy::Actions>(&actions).unwrap()));
    game.actions(twin).named("walk_to").next().unwrap().succeed();
    game.0.update();
    assert_eq!(game.decision(twin).status(), Some(Status::Success));
}

#[test]
fn actions_of_format_1_still_open_and_a_later_format_is_refused() {
    let stored = include_str!("../fixtures/actions-1.json");
    let actions: arbitree_bevy::Actions = serde_json::from_str(stored).unwrap();
    let running: Vec<_> = actions.iter().map(|action| (action.id(), action.vec2::<[f32; 2]>("target"))).collect();
    assert_eq!(running, [(2, [3.0, 4.0])]);
    let later = serde_json::from_str::<arbitree_bevy::Actions>(&stored.replace("\"format\":1", "\"format\":2"));
    assert!(later.unwrap_err().to_string().contains("format 2"));
}

#[test]
fn a_traced_mind_says_why() {
    let (mut game, entity) = sentry(Mind::traced);
    game.inputs(entity).set("hp", 100.0);
    game.0.update();
    assert!(mind(&game, entity).why().unwrap().join("\n").contains("Patrol"));
}

#[test]
fn a_mind_that_uses_up_its_budget_is_halted() {
    let mut budget = Budget::GENEROUS;
    budget.total_work = 1_000;
    let (mut game, _) = sentry(|mind| mind.with_budget(budget));
    let (mut news, mut errors) = (Vec::new(), Vec::new());
    game.run_until(|game| {
        news.extend(game.news());
        errors = game.errors();
        !errors.is_empty()
    });
    assert!(errors[0].contains("over its budget of 1000 units"), "{errors:?}");
    assert_eq!(news, ["start walk_to", "halt walk_to"]);
}
