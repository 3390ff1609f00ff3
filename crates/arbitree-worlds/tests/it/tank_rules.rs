use std::f64::consts::{FRAC_PI_2, PI};

use arbitree::DVec2;
use arbitree_worlds::Intervention;
use serde_json::{Value, json};

use crate::tanks::*;

fn wall(from: [f64; 2], to: [f64; 2]) -> Value {
    json!({ "from": from, "to": to })
}

fn gunner() -> arbitree::Brain {
    vote(json!({ "fire": true }))
}

#[test]
fn motors_are_clamped_and_turn_at_finite_rates() {
    let scene = json!({ "seats": [at(30.0, 20.0, 0.0), at(2.0, 2.0, 0.0)] });
    let mut game = start(scene.clone(), [vote(json!({ "drive": 9, "turn": -9, "turret": 9 }))]);
    step(&mut game, 50);
    assert_near(number(&*game, 0, "heading"), -2.5, 1e-9);
    assert_near(number(&*game, 0, "turret_heading"), 3.0, 1e-9);
    assert_near(number(&*game, 0, "speed"), 8.0, 1e-9);
    let mut within_range = start(scene, [vote(json!({ "drive": 1, "turn": -1, "turret": 1 }))]);
    step(&mut within_range, 50);
    assert_eq!(game.hash(), within_range.hash());
}

#[test]
fn the_gun_reloads_and_the_last_tank_wins_with_its_health() {
    let mut game = start(json!({ "seats": [at(10.0, 20.0, 0.0), at(20.0, 20.0, 0.0)] }), [gunner()]);
    let outcome = game.run();
    // Nine reloads of 35 ticks, and 15 ticks for the tenth bullet to fly 9 units.
    assert_near(outcome.ticks as f64, 330.0, 1.0);
    assert_eq!(
        (&*outcome.reason, &outcome.winners[..], &outcome.scores[..]),
        ("last_tank", &[0][..], &[100.0, 0.0][..])
    );
    assert_eq!(["shots", "hits", "damage_dealt", "kills"].map(|name| outcome.stats[0][name]), [10.0, 10.0, 100.0, 1.0]);
}

#[test]
fn tanks_that_kill_each_other_leave_no_winner() {
    let mut game = start(json!({ "seats": [at(10.0, 20.0, 0.0), at(20.0, 20.0, PI)] }), [gunner(), gunner()]);
    let outcome = game.run();
    assert_eq!((&*outcome.reason, outcome.winners.len()), ("no_tanks", 0));
    assert_eq!(start(json!({}), []).run().reason, "no_tanks");
}

#[test]
fn a_team_wins_together_but_tanks_without_one_fight_on() {
    let seats = [at(10.0, 20.0, 0.0), at(10.0, 30.0, 0.0), at(20.0, 20.0, 0.0)];
    let mut alone = start(json!({ "seats": seats }), [gunner()]);
    let outcome = alone.run();
    assert_eq!((&*outcome.reason, outcome.ticks, outcome.winners.len()), ("time_limit", 3000, 0));

    let [first, second, third] = seats;
    let mut together = start(json!({ "seats": [in_team("a", first), in_team("a", second), third] }), [gunner()]);
    let outcome = together.run();
    assert_eq!((&*outcome.reason, &outcome.winners[..]), ("last_team", &[0, 1][..]));
}

#[test]
fn the_healthiest_side_wins_at_the_time_limit_unless_the_rules_say_not() {
    for (healthiest_wins, winners) in [(true, vec![0]), (false, vec![])] {
        let seats = [at(10.0, 20.0, 0.0), at(20.0, 20.0, 0.0)];
        let mut game = start(
            json!({ "time_limit": 2, "seats": seats, "rules": { "healthiest_wins": healthiest_wins } }),
            [gunner()],
        );
        let outcome = game.run();
        assert_eq!((outcome.ticks, &outcome.winners, &outcome.scores[..]), (100, &winners, &[100.0, 70.0][..]));
    }
}

#[test]
fn damage_to_teammates_is_counted_apart() {
    for (friendly_fire, damage) in [(true, 30.0), (false, 0.0)] {
        let seats = [in_team("a", at(10.0, 20.0, 0.0)), in_team("a", at(20.0, 20.0, 0.0)), at(30.0, 20.0, 0.0)];
        let mut game = start(json!({ "seats": seats, "rules": { "friendly_fire": friendly_fire } }), [gunner()]);
        step(&mut game, 100);
        assert_eq!(["team_damage", "damage_dealt", "hits"].map(|name| stat(&*game, 0, name)), [damage, 0.0, 0.0]);
    }
}

#[test]
fn ramming_hurts_both_once_and_tanks_never_overlap() {
    let mut game = start(json!({ "seats": [at(10.0, 20.0, 0.0), at(20.0, 20.0, 0.0)] }), [vote(json!({ "drive": 1 }))]);
    assert_eq!(game.run().scores, [92.0, 84.0]);
    assert_near(position(&*game, 0).x, 17.98, 0.021);
}

#[test]
fn nothing_tunnels_at_the_highest_speeds() {
    let rules = json!({ "speed": 25, "acceleration": 10000, "bullet_speed": 100000 });
    let seats = [at(10.0, 20.0, 0.0), at(40.0, 20.0, 0.0)];
    let scene = json!({ "seats": seats, "rules": rules, "walls": [wall([30.0, 0.0], [30.0, 40.0])] });
    let mut game = start(scene, [vote(json!({ "drive": 1, "fire": true }))]);
    assert_eq!(game.run().scores, [100.0, 100.0]);
    assert_eq!(position(&*game, 0), DVec2::new(29.0, 20.0));

    let mut no_wall = start(json!({ "seats": seats, "rules": rules }), [gunner()]);
    no_wall.step();
    assert_eq!(number(&*no_wall, 1, "hp"), 90.0);
}

#[test]
fn wild_drivers_stay_clear_of_walls_and_of_each_other() {
    let walls = [wall([2.0, 2.0], [18.0, 5.0]), wall([18.0, 5.0], [2.0, 9.0]), wall([10.0, 20.0], [10.0, 12.0])];
    let ends = |wall: &Value| ["from", "to"].map(|end| serde_json::from_value::<DVec2>(wall[end].clone()).unwrap());
    let scene =
        json!({ "size": [20, 20], "walls": walls, "rules": { "speed": 25, "acceleration": 200, "ram_damage": 0 } });
    let swerve = json!({ "type": "vote", "motors": { "drive": "random() * 3 - 1", "turn": "random() * 2 - 1" } });
    let driver = brain(json!({ "type": "every", "seconds": 0.3, "child": swerve }));
    let mut game = start(scene, vec![driver; 6]);
    for _ in 0..3000 {
        game.step();
        let frame = game.frame(None);
        let tanks = frame["tanks"].as_array().unwrap().iter();
        let places: Vec<DVec2> = tanks.map(|tank| serde_json::from_value(tank["position"].clone()).unwrap()).collect();
        for (index, place) in places.iter().enumerate() {
            assert!(place.min_element() >= 0.999 && place.max_element() <= 19.001);
            assert!(places[..index].iter().all(|other| other.distance(*place) > 1.999), "tick {}", game.tick());
            for [from, to] in walls.iter().map(ends) {
                assert!(arbitree_worlds::tank::Wall::new(from, to).nearest(*place).distance(*place) > 0.999);
            }
        }
    }
    assert!(stat(&*game, 0, "wall_hits") > 20.0);
}

#[test]
fn a_tank_sees_only_what_is_in_its_cone_and_not_hidden() {
    let seats = [
        in_team("a", at(10.0, 20.0, 0.0)),
        at(40.0, 20.0, FRAC_PI_2),
        at(20.0, 22.0, FRAC_PI_2),
        in_team("a", at(20.0, 17.0, 0.0)),
        at(30.0, 31.0, FRAC_PI_2),  // behind the wall
        at(15.0, 10.0, -FRAC_PI_2), // outside the cone
        at(55.0, 20.0, FRAC_PI_2),  // too far
    ];
    let mut brains = vec![gunner(); 7];
    brains[3] = leaf("do_nothing");
    let mut game =
        start(json!({ "seats": seats, "walls": [wall([25.0, 26.0], [25.0, 35.0])], "rules": { "sight": 40 } }), brains);
    game.step();
    let list = |name: &str, field: &str| {
        Value::from_iter(sensed(&*game, 0, name).as_array().unwrap().iter().map(|item| item[field].clone()))
    };
    assert_eq!(list("enemies", "color"), json!(["green", "blue"]));
    assert_eq!(list("teammates", "color"), json!(["orange"]));
    assert_eq!(list("bullets", "position"), json!([[40.0, 20.6], [20.0, 22.6]]));
    assert_eq!((list("walls", "from").as_array().unwrap().len(), number(&*game, 0, "enemies_left")), (5, 5.0));

    let fogged = game.frame(Some(0));
    assert_eq!(
        Value::from_iter(fogged["tanks"].as_array().unwrap().iter().map(|tank| tank["agent"].clone())),
        json!([0, 1, 2, 3])
    );
}

#[test]
fn an_enemy_that_comes_into_view_is_seen_in_the_next_tick_from_every_seat() {
    let watcher = brain(json!({ "type": "vote", "motors": { "turret": 1, "fire": "enemy.visible" } }));
    let seats = [at(10.0, 20.0, -FRAC_PI_2), at(20.0, 20.0, FRAC_PI_2)];
    let mut game = start(json!({ "seats": seats }), [watcher.clone(), watcher]);
    // The cone's edge has 0.97 radians to go, at 0.06 a tick.
    step(&mut game, 17);
    assert_eq!([0, 1].map(|seat| stat(&*game, seat, "shots")), [0.0, 0.0]);
    game.step();
    assert_eq!([0, 1].map(|seat| stat(&*game, seat, "shots")), [1.0, 1.0]);
}

#[test]
fn messages_reach_teammates_on_the_next_tick_only() {
    let sends = json!([
        { "type": "send", "text": "'hello'" },
        { "type": "send", "to": "'blue'", "text": "'go'", "position": [1, 2], "velocity": "vec2(hp, 3)", "value": "hp / 4" },
        { "type": "send", "to": "'orange'", "text": "'secret'" },
    ]);
    let sender = brain(json!({ "type": "once", "child": { "type": "sequence", "children": sends } }));
    let reader = vote(
        json!({ "turn": "count(messages) / 10", "fire": "messages[1].text == 'go' && messages[1].sender == 'red' && messages[1].value == messages[1].velocity.x / 4" }),
    );
    let seats = [5.0, 10.0, 15.0].map(|x| in_team("a", at(x, 5.0, 0.0)));
    let mut game = start(json!({ "seats": seats }), [sender, reader.clone(), reader.clone(), reader]);
    game.step();
    assert_eq!(motors(&*game, 1), json!({ "turn": 0.0, "fire": false }));
    let hello = json!({ "sender": "red", "receiver": "all", "text": "hello", "position": [5.0, 5.0], "velocity": [0.0, 0.0], "value": 0.0 });
    let go = json!({ "sender": "red", "receiver": "blue", "text": "go", "position": [1.0, 2.0], "velocity": [100.0, 3.0], "value": 25.0 });
    assert_eq!(
        [0, 1, 2, 3].map(|seat| sensed(&*game, seat, "messages")),
        [json!([]), json!([hello, go]), json!([hello]), json!([])]
    );
    game.step();
    assert_eq!(motors(&*game, 1), json!({ "turn": 0.2, "fire": true }));
    assert_eq!(sensed(&*game, 1, "messages"), json!([]));
}

#[test]
fn a_hundred_tanks_get_their_own_colours_and_places() {
    let game = bundled("maze", &["target"; 100]).start().unwrap();
    let colors: std::collections::BTreeSet<_> = (0..100).map(|seat| game.info(seat).unwrap().color.unwrap()).collect();
    assert_eq!(colors.len(), 100);
    let places: Vec<DVec2> = (0..100).map(|seat| position(&*game, seat)).collect();
    assert!((0..100).all(|a| (0..a).all(|b| places[a].distance(places[b]) >= 2.0)));
}

#[test]
fn a_crowd_sees_by_the_same_rule_as_a_few() {
    let mut game = bundled("maze", &["brawler"; 70]).start().unwrap();
    step(&mut game, 60);
    let (mut tanks, mut bullets) = (0, 0);
    for seat in (0..70).filter(|seat| game.info(*seat).unwrap().active) {
        // A frame under fog tests each line by itself.
        let frame = game.frame(Some(seat));
        let others = |list: &str| frame[list].as_array().unwrap().iter().filter(|item| item["agent"] != seat).count();
        let seen = ["enemies", "bullets"].map(|list| sensed(&*game, seat, list).as_array().unwrap().len());
        assert_eq!(seen, [others("tanks"), others("bullets")]);
        (tanks, bullets) = (tanks + seen[0], bullets + seen[1]);
    }
    assert!(tanks > 50 && bullets > 5, "{tanks} {bullets}");
}

#[test]
fn no_tank_starts_inside_a_pillar() {
    let lineup =
        lineup(json!({ "size": [30, 12], "walls": [wall([8.0, 0.0], [8.0, 12.0])] }), [leaf("no_op"), leaf("no_op")]);
    assert!((0..50).all(|seed| position(&*seeded(&lineup, seed), 0).x > 9.0));
}

#[test]
fn a_wall_drawn_in_a_match_stops_bullets_in_flight_and_is_saved() {
    let mut game = start(json!({ "seats": [at(10.0, 20.0, 0.0), at(40.0, 20.0, 0.0)] }), [gunner()]);
    step(&mut game, 5);
    let mut edit = |edit: Value| game.apply(Intervention::Edit { edit }).map_err(|fault| fault.to_string());
    assert_eq!(
        edit(json!({ "add_wall": wall([10.5, 0.0], [10.5, 40.0]) })),
        Err("`add_wall`: a tank is in the way".into())
    );
    edit(json!({ "add_wall": wall([30.0, 0.0], [30.0, 40.0]) })).unwrap();
    step(&mut game, 100);
    assert_eq!(number(&*game, 1, "hp"), 100.0);

    assert_eq!(from_saved_scene(&*game).scenery()["walls"], json!([wall([30.0, 0.0], [30.0, 40.0])]));
    game.apply(Intervention::Edit { edit: json!({ "remove_wall": [31, 5] }) }).unwrap();
    assert_eq!(game.run().winners, [0]);
}

#[test]
fn a_team_s_name_may_be_long_and_in_any_script() {
    let start = |team: &str| lineup(json!({ "seats": [in_team(team, at(5.0, 5.0, 0.0))] }), []).start();
    let name = "Красная команда 红队 ".repeat(5);
    assert_eq!(sensed(&*start(&name).unwrap(), 0, "team"), name);
    assert!(start(&"я".repeat(101)).err().unwrap()[0].message.contains("at most 100 characters"));
}
