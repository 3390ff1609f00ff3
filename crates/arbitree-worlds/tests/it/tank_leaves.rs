use std::f64::consts::{FRAC_PI_2, PI};

use arbitree::{Brain, DVec2, Status};
use arbitree_worlds::{Intervention, Match};
use serde_json::{Value, json};

use crate::tanks::*;

/// The brain at (20, 20) facing right, and a target that it sees, or one behind it.
fn facing(brain: Brain, enemy_in_view: bool) -> Box<dyn Match> {
    let enemy = if enemy_in_view { at(45.0, 24.0, 0.0) } else { at(5.0, 20.0, 0.0) };
    start(json!({ "seats": [at(20.0, 20.0, 0.0), enemy] }), [brain])
}

fn first_tick(brain: Brain, enemy_in_view: bool) -> (Status, Value) {
    let mut game = facing(brain, enemy_in_view);
    game.step();
    (status(&*game), motors(&*game, 0))
}

fn status(game: &dyn Match) -> Status {
    game.agent(0).unwrap().command().status()
}

#[test]
fn behaviors_fail_when_they_abstain() {
    let idle = "no_op avoid_walls dodge_bullet lead_fire pure_fire maintain_distance_to_enemy shoot_on_sight stop_moving_when_enemy_spotted";
    for kind in idle.split(' ') {
        assert_eq!(first_tick(leaf(kind), false), (Status::Failure, json!({})), "{kind}");
    }
}

#[test]
fn simple_behaviors_run_and_vote_only_on_their_motors() {
    for (kind, motors) in [
        ("do_nothing", json!({ "drive": 0.0, "turn": 0.0, "turret": 0.0, "fire": false })),
        ("shoot_on_sight", json!({ "fire": true })),
        ("stop_moving_when_enemy_spotted", json!({ "drive": 0.0 })),
        ("find_enemy", json!({ "turret": 1.0 })),
        ("pure_fire", json!({ "turret": 1.0 })),
        ("drive_in_a_straight_line", json!({ "drive": 1.0, "turn": 0.0 })),
    ] {
        assert_eq!(first_tick(leaf(kind), true), (Status::Running, motors), "{kind}");
    }
}

#[test]
fn drive_in_a_straight_line_keeps_its_speed() {
    let mut game = facing(brain(json!({ "type": "drive_in_a_straight_line", "desired_speed": 0.4 })), false);
    step(&mut game, 100);
    assert_eq!((position(&*game, 0).y, number(&*game, 0, "speed")), (20.0, 3.2));
}

#[test]
fn drive_in_a_circle_comes_round_again() {
    let mut game = facing(brain(json!({ "type": "drive_in_a_circle", "turn_tracks_right": -PI / 5.0 })), false);
    step(&mut game, 50);
    let start = position(&*game, 0);
    step(&mut game, 100);
    assert_near(position(&*game, 0).distance(start), 2.0 * 8.0 / FRAC_PI_2, 0.01);
    step(&mut game, 100);
    assert_near(position(&*game, 0).distance(start), 0.0, 1e-6);
}

#[test]
fn find_enemy_sweeps_at_high_priority_and_tracks_at_low() {
    let mut game = facing(leaf("find_enemy"), false);
    game.step();
    assert_eq!(game.agent(0).unwrap().command().priority(), Some(1.0));
    step(&mut game, 60);
    assert_near(number(&*game, 0, "turret_heading").abs(), PI, 1e-9);
    assert_eq!(game.agent(0).unwrap().command().priority(), Some(0.1));
}

#[test]
fn leading_shots_hit_a_crossing_target_that_pure_shots_miss() {
    let [lead, pure] = ["lead_fire", "pure_fire"].map(|kind| {
        let shooter = brain(json!({ "type": kind, "firing_zone_percent_turret_rotation": 1 }));
        let seats = [at(60.0, 35.0, -2.3), at(40.0, 15.0, 0.0)];
        let scene = json!({ "size": [120, 40], "time_limit": 6, "seats": seats, "rules": { "acceleration": 1000 } });
        let mut game = start(scene, [shooter, leaf("drive_in_a_straight_line")]);
        game.run();
        assert!(stat(&*game, 0, "shots") >= 8.0);
        stat(&*game, 0, "hits")
    });
    assert!(lead >= 6.0 && pure == 0.0, "leading shots hit {lead} times, and pure shots {pure}");
}

#[test]
fn dodging_takes_fewer_hits() {
    let [dodging, still] = ["dodge_bullet", "no_op"].map(|kind| {
        let scene =
            json!({ "time_limit": 20, "seats": [at(20.0, 20.0, 0.5), at(42.0, 20.0, PI)], "rules": { "hp": 1000 } });
        let mut game = start(scene, [fusion(json!([{ "type": "find_enemy" }, { "type": kind }])), leaf("lead_fire")]);
        game.run().stats[1]["hits"]
    });
    assert!(still >= 27.0 && dodging <= 5.0, "{dodging} hits when dodging, and {still} when not");
}

#[test]
fn avoiding_walls_hits_fewer() {
    for scene in ["open", "pillars", "cross", "rooms"] {
        let [careful, careless] = ["avoid_walls", "no_op"].map(|kind| {
            let mut lineup = bundled(scene, &["target", "target"]);
            lineup.seats[0].brain =
                fusion(json!([{ "type": kind }, { "type": "drive_in_a_circle", "turn_tracks_right": 0.15 }]));
            (0..5).map(|seed| seeded(&lineup, seed).run().stats[0]["wall_hits"]).sum::<f64>()
        });
        assert!(careful * 2.0 < careless, "{scene}: {careful} hits when avoiding, and {careless} when not");
    }
}

#[test]
fn avoid_walls_takes_the_shorter_turn() {
    for (heading, turn) in [(0.3, 1.0), (-0.3, -1.0)] {
        let mut game = start(json!({ "seats": [at(56.0, 20.0, heading), at(5.0, 5.0, 0.0)] }), [leaf("avoid_walls")]);
        game.step();
        assert_eq!(motors(&*game, 0), json!({ "turn": turn }));
    }
}

#[test]
fn hug_closest_wall_stops_voting_at_its_distance() {
    let mut game = start(json!({ "seats": [at(30.0, 15.0, 1.0), at(5.0, 35.0, 0.0)] }), [leaf("hug_closest_wall")]);
    step(&mut game, 300);
    assert_near(position(&*game, 0).y, 3.0, 1.0);
    assert_eq!((status(&*game), stat(&*game, 0, "wall_hits")), (Status::Failure, 0.0));
}

#[test]
fn maintain_distance_to_enemy_closes_in_and_backs_off() {
    for distance in [8.0, 35.0] {
        let keep = json!({ "type": "maintain_distance_to_enemy", "desired_distance": distance });
        let mut game = facing(fusion(json!([{ "type": "find_enemy" }, keep])), true);
        step(&mut game, 300);
        assert_near(position(&*game, 0).distance(position(&*game, 1)), distance, 1.5);
    }
}

#[test]
fn player_controlled_obeys_keys_and_pointer() {
    let mut game = facing(leaf("player_controlled"), false);
    let controls = json!({ "keys": { "back": true, "left": true, "fire": true }, "pointer": [20, 30] });
    game.apply(Intervention::Controls { agent: 0, controls }).unwrap();
    step(&mut game, 2);
    assert_eq!(motors(&*game, 0), json!({ "drive": -1.0, "turn": -1.0, "turret": 1.0, "fire": true }));
}

#[test]
fn drive_to_and_aim_at_succeed_on_their_target() {
    let steps = json!([{ "type": "drive_to", "target": [10, 35] }, { "type": "wait", "seconds": 1 }, { "type": "aim_at", "target": [10, 0] }]);
    let mut game = facing(brain(json!({ "type": "once", "child": { "type": "sequence", "children": steps } })), true);
    step(&mut game, 400);
    assert_eq!(status(&*game), Status::Success);
    assert_near(position(&*game, 0).distance(DVec2::new(10.0, 35.0)), 0.0, 1.0);
    assert_near(number(&*game, 0, "turret_heading"), (DVec2::new(10.0, 0.0) - position(&*game, 0)).to_angle(), 1e-9);
}

#[test]
fn orbit_circles_at_its_distance_either_way() {
    for speed in [1, -1] {
        let orbit = json!({ "type": "orbit", "target": [35, 20], "desired_distance": 8, "desired_speed": speed });
        let mut game = facing(brain(orbit), false);
        step(&mut game, 400);
        let offset = position(&*game, 0) - DVec2::new(35.0, 20.0);
        assert_near(offset.length(), 8.0, 0.3);
        step(&mut game, 157);
        assert_near((position(&*game, 0) - DVec2::new(35.0, 20.0)).distance(-offset), 0.0, 0.6);
    }
}

#[test]
fn navigate_to_finds_its_way_through_the_maze() {
    let mut lineup = bundled("maze", &["target", "target"]);
    let navigate = json!({ "type": "navigate_to", "target": "enemy_start", "within": 4 });
    for seed in 0..25 {
        let goal = position(&*seeded(&lineup, seed), 1);
        let file = json!({ "format": 1, "params": { "enemy_start": { "value": goal } }, "root": { "type": "once", "child": navigate } });
        lineup.seats[0].brain = brain_in(&WORLDS, file);
        let mut game = seeded(&lineup, seed);
        step(&mut game, 2000);
        assert_eq!(status(&*game), Status::Success, "seed {seed}");
        assert!(position(&*game, 0).distance(goal) <= 4.0 && stat(&*game, 0, "wall_hits") <= 6.0, "seed {seed}");
    }
}

#[test]
fn navigate_to_fails_while_there_is_no_way() {
    let scene =
        json!({ "seats": [at(10.0, 20.0, 0.0), at(5.0, 5.0, 0.0)], "walls": [{ "from": [30, 0], "to": [30, 40] }] });
    let mut game = start(scene, [brain(json!({ "type": "navigate_to", "target": [500, 20] }))]);
    game.step();
    assert_eq!(status(&*game), Status::Failure);
    game.apply(Intervention::Edit { edit: json!({ "remove_wall": [30, 9] }) }).unwrap();
    step(&mut game, 400);
    assert_near(position(&*game, 0).distance(DVec2::new(59.0, 20.0)), 0.0, 1.0);
}

#[test]
fn find_enemy_and_pure_fire_can_be_written_in_a_file() {
    let aim = "turret_toward(enemy.position)";
    let written = json!([
        { "type": "vote", "priority": "enemy.visible ? 0.1 : 1", "motors": { "turret": format!("enemy.visible ? {aim} : 1") } },
        { "type": "vote", "priority": 1, "while": "enemy.visible", "motors": { "turret": aim, "fire": format!("abs({aim}) < 0.1") } },
    ]);
    let [written, native] = [written, json!([{ "type": "find_enemy" }, { "type": "pure_fire" }])].map(|children| {
        let mut lineup = bundled("open", &["target", "rookie"]);
        lineup.seats[0].brain = fusion(children);
        seeded(&lineup, 1).run().clone()
    });
    assert!(native.stats[0]["hits"] > 0.0);
    assert_eq!(written, native);
}
