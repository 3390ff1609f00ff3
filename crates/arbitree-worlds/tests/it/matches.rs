use arbitree::{Spec, Status, Tick, Trace};
use arbitree_worlds::tank::TankPercept;
use arbitree_worlds::{Intervention, Match, Part, Worlds};
use serde_json::json;

use crate::tanks::*;

/// A team match in which every kind of intervention has happened by tick 300, with an order still waiting.
pub fn eventful(mut after_step: impl FnMut(&dyn Match)) -> Box<dyn Match> {
    let mut game = seeded(&bundled("teams", &[]), 3);
    let rookie = WORLDS.brain("rookie").unwrap();
    let interventions = [
        Intervention::Edit { edit: json!({ "add_wall": { "from": [0, 0], "to": [0.5, 0.5] } }) },
        Intervention::Spawn { part: Part::default(), brain: WORLDS.brain("player").unwrap() },
        Intervention::Controls { agent: 4, controls: json!({ "keys": { "forward": true, "left": true } }) },
        Intervention::Switch { agent: 2, on: false },
        Intervention::SetMemory { agent: 0, name: "has_lead".into(), value: true.into() },
        Intervention::Swap { agent: 3, brain: rookie.clone() },
        Intervention::Force {
            agent: 3,
            node: rookie.identity(rookie.find("find_enemy")[0]),
            status: Some(Status::Failure),
        },
        Intervention::Drive { agent: 1, motors: json!({ "turn": 1 }) },
        Intervention::Switch { agent: 1, on: true },
        Intervention::Drive { agent: 2, motors: json!({ "drive": -1, "fire": true }) },
    ];
    after_step(&*game);
    for intervention in interventions {
        for _ in 0..30 {
            game.step();
            after_step(&*game);
        }
        game.apply(intervention).unwrap();
    }
    game
}

#[test]
fn a_rewound_match_follows_the_old_course_until_it_is_changed() {
    let mut kept = None;
    let later = eventful(|game| {
        if game.tick() == 60 {
            kept = Some(game.fork());
        }
    });
    let mut same = kept.unwrap();
    same.follow(later.history());
    let mut changed = same.fork();
    changed.apply(Intervention::Switch { agent: 0, on: true }).unwrap();
    step(&mut same, 240);
    step(&mut changed, 240);
    assert_eq!((same.hash(), same.history().len()), (later.hash(), 10));
    assert_eq!(changed.history().len(), 3);
    assert_ne!(changed.hash(), later.hash());
}

#[test]
fn a_long_history_is_dropped_without_recursion() {
    let mut game = bundled("open", &[]).start().unwrap();
    for _ in 0..200_000 {
        game.apply(Intervention::Switch { agent: 0, on: true }).unwrap();
    }
    assert_eq!(game.history().len(), 200_000);
}

#[test]
fn watching_changes_nothing() {
    let lineup = bundled("pillars", &[]);
    let (mut watched, mut trace) = (seeded(&lineup, 5), Trace::default());
    while watched.outcome().is_none() {
        watched.step_observed(&mut [(0, &mut trace)]);
        watched.inputs(1);
    }
    assert!(!trace.is_empty());
    assert_eq!(watched.outcome(), Some(seeded(&lineup, 5).run()));
}

#[test]
fn outside_orders_last_one_tick_and_a_brain_can_be_switched_off_or_forced() {
    let mut game = start(json!({ "seats": [at(30.0, 20.0, 0.0), at(5.0, 5.0, 0.0)] }), [vote(json!({ "turret": 1 }))]);
    let root = game.agent(0).unwrap().brain().identity(0);
    for (intervention, turret) in [
        (Intervention::Drive { agent: 0, motors: json!({ "turret": -0.5 }) }, 0.03),
        (Intervention::Switch { agent: 0, on: false }, 0.03),
        (Intervention::Switch { agent: 0, on: true }, 0.15),
        (Intervention::Force { agent: 0, node: root.clone(), status: Some(Status::Success) }, 0.15),
        (Intervention::Force { agent: 0, node: root, status: None }, 0.27),
    ] {
        game.apply(intervention).unwrap();
        step(&mut game, 2);
        assert_near(number(&*game, 0, "turret_heading"), turret, 1e-9);
    }
}

#[test]
fn bad_interventions_name_their_field_and_are_not_recorded() {
    let mut game = bundled("open", &[]).start().unwrap();
    let worldless =
        arbitree::Brain::parse(r#"{ "format": 1, "root": { "type": "wait" } }"#, WORLDS.registry()).unwrap();
    for (intervention, field) in [
        (Intervention::Switch { agent: 2, on: false }, "agent"),
        (Intervention::Drive { agent: 0, motors: json!({ "fire": 3 }) }, "fire"),
        (Intervention::Drive { agent: 0, motors: json!({ "jump": 1 }) }, "jump"),
        (Intervention::Controls { agent: 0, controls: json!({ "keys": { "left": "yes" } }) }, "keys.left"),
        (Intervention::Force { agent: 0, node: "nowhere".into(), status: Some(Status::Success) }, "node"),
        (Intervention::Edit { edit: json!({ "add_wall": { "from": [0, 0], "to": [-5, 0] } }) }, "add_wall"),
        (Intervention::Swap { agent: 0, brain: worldless }, "world"),
    ] {
        assert_eq!(game.apply(intervention).unwrap_err().field, field);
    }
    assert!(game.history().is_empty());
}

#[test]
fn a_failing_brain_forfeits() {
    let mut worlds = Worlds::bundled();
    let jam = |_: &mut TankPercept, tick: &mut Tick| {
        if tick.time() < 1.0 { Ok(Status::Running) } else { Err("jammed".into()) }
    };
    worlds.registry_mut().world_mut("tank").unwrap().leaf(Spec::new("jam", "Breaks after a second."), jam);
    let mut game =
        start(json!({}), [brain_in(&worlds, json!({ "format": 1, "root": { "type": "jam" } })), leaf("do_nothing")]);
    let outcome = game.run();
    assert_eq!((outcome.ticks, &outcome.winners[..], &outcome.scores[..]), (50, &[1][..], &[0.0, 100.0][..]));
    assert!(outcome.failures[0].message.contains("jammed"));
    assert!(game.error(0).is_some());
}

#[test]
fn inputs_that_the_brain_does_not_read_can_be_looked_at() {
    let mut game = start(json!({ "seats": [at(30.0, 20.0, 0.0), at(40.0, 20.0, 0.0)] }), []);
    game.step();
    let expression = game.agent(0).unwrap().brain().expression("enemy.distance + wall_distance(pi)").unwrap();
    assert_eq!(game.evaluate(0, &expression), Some(40.0.into()));
    assert_eq!(game.inputs(0).unwrap()["hp"], 100.0);
}

#[test]
fn a_percept_sent_as_json_gives_the_simulator_s_command() {
    let remote = WORLDS.remote("tank").unwrap();
    let mut game = seeded(&bundled("bunkers", &[]), 2);
    let mut agent = game.agent(0).unwrap().clone();
    while game.outcome().is_none() {
        let text = game.percept(0).unwrap().to_string();
        let mut percept = remote.parse(&serde_json::from_str(&text).unwrap()).unwrap();
        let command = serde_json::to_value(remote.tick(&mut agent, &mut percept, remote.dt(), None).unwrap()).unwrap();
        game.step();
        assert_eq!(command["motors"], motors(&*game, 0), "tick {}", game.tick());
    }
    assert_eq!(remote.parse(&json!({ "enemies": [{ "hp": "full" }] })).err().unwrap().field, "enemies[0].hp");
}

#[test]
fn a_spawn_that_no_world_could_take_is_refused() {
    type Change = fn(&mut Part);
    let changes: [(&str, Change); 3] = [
        ("heading", |part| part.heading = Some(f64::NAN)),
        ("position", |part| part.position = Some(arbitree::DVec2::INFINITY)),
        ("count", |part| part.count = Some(5)),
    ];
    for (scene, brain) in [("open", "target"), ("seeker", "boid")] {
        let mut game = bundled(scene, &[]).start().unwrap();
        for (field, change) in changes {
            let (mut part, brain) = (Part::default(), WORLDS.brain(brain).unwrap());
            change(&mut part);
            assert_eq!(game.apply(Intervention::Spawn { part, brain }).unwrap_err().field, field);
        }
    }
}

#[test]
fn a_game_that_runs_elsewhere_gets_what_a_tank_sent() {
    let remote = WORLDS.remote("tank").unwrap();
    let mut agent = brain(json!({ "type": "send", "text": "'here'" })).spawn(0);
    let mut percept = remote.parse(&json!({ "color": "red", "team": "a", "position": [3, 4] })).unwrap();
    remote.tick(&mut agent, &mut percept, remote.dt(), None).unwrap();
    let sent = remote.take_sent(&mut percept);
    assert_eq!(
        (sent.len(), &sent[0]["sender"], &sent[0]["text"], &sent[0]["position"]),
        (1, &json!("red"), &json!("here"), &json!([3.0, 4.0]))
    );
    assert!(remote.take_sent(&mut percept).is_empty());
    assert_eq!(remote.parse(&json!({ "messages": sent })).unwrap().to_json()["messages"], json!(sent));
}

#[test]
fn a_lineup_warns_of_what_was_probably_not_meant() {
    let said = |lineup: arbitree_worlds::Lineup| {
        assert!(!lineup.warnings().has_errors());
        lineup.warnings().iter().map(|warning| warning.message.clone()).collect::<Vec<_>>()
    };
    for scene in WORLDS.scenes() {
        assert_eq!(said(bundled(&format!("{}/{}", scene.world, scene.name), &[])), [""; 0]);
    }
    let seats = [5.0, 10.0].map(|x| in_team("Alpha", at(x, 5.0, 0.0)));
    assert_eq!(
        said(lineup(json!({ "seats": seats }), [])),
        ["every seat is on the team `Alpha`, so none has an opponent"]
    );
    assert_eq!(said(lineup(json!({}), [])), ["no brain takes part"]);
    let file = json!({ "format": 1, "world": "tank", "actions": { "wave": {} }, "root": { "type": "wave" } });
    assert_eq!(
        said(lineup(json!({}), vec![brain_in(&WORLDS, file); 2])),
        ["nothing carries out the host action `wave` in a match, so it never ends"]
    );
}
