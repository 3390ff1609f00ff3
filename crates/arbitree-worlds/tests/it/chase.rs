use std::collections::HashSet;

use arbitree::{Brain, DVec2, Diagnostics, Trace};
use arbitree_worlds::{Intervention, Match, Part};
use serde_json::{Value, json};

use crate::support::{self, WORLDS, bundled, from_saved_scene, seeded, step};

const SECOND: usize = 30;

fn start(scene: &str, brains: &[&str], seed: u64) -> Box<dyn Match> {
    seeded(&bundled(scene, brains), seed)
}

/// A match of a scene with these keys, whose first seat runs `root`.
fn staged(scene: Value, root: Value) -> Result<Box<dyn Match>, Diagnostics> {
    let brain = Brain::parse(&json!({ "format": 1, "world": "chase", "root": root }).to_string(), WORLDS.registry())?;
    support::staged("chase", scene, [brain])?.start()
}

fn point(value: &Value) -> DVec2 {
    serde_json::from_value(value.clone()).unwrap()
}

fn positions(game: &dyn Match) -> Vec<DVec2> {
    game.frame(None)["boids"].as_array().unwrap().iter().map(|boid| point(&boid["position"])).collect()
}

/// Steps once, and names the leaf that moved the agent.
fn step_and_name_mover(game: &mut dyn Match, agent: usize) -> Option<String> {
    game.step();
    let agent = game.agent(agent).unwrap();
    let (_, _, node) = agent.command().motors().next()?;
    Some(agent.brain().nodes()[node as usize].label().to_owned())
}

fn edit(game: &mut dyn Match, edit: Value) {
    game.apply(Intervention::Edit { edit }).unwrap();
}

fn assert_outside_obstacles(game: &dyn Match) {
    let scenery = game.scenery();
    let obstacles: HashSet<[i32; 2]> = serde_json::from_value(scenery["obstacles"].clone()).unwrap();
    for boid in game.frame(None)["boids"].as_array().unwrap() {
        // Frames round to a tenth.
        let radius = scenery["radius"][boid["role"].as_str().unwrap()].as_f64().unwrap() - 0.1;
        for side in [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]] {
            let edge = point(&boid["position"]) + DVec2::from(side) * radius;
            assert!(edge.min_element() > 0.0 && edge.cmplt(point(&scenery["size"])).all(), "{boid} left the map");
            assert!(!obstacles.contains(&(edge / 20.0).as_ivec2().to_array()), "{boid} is in an obstacle");
        }
    }
}

#[test]
fn the_seeker_has_seven_nodes_and_the_monster_nine() {
    let nodes = |name| WORLDS.brain(name).unwrap().nodes().len();
    assert_eq!((nodes("seeker"), nodes("monster")), (7, 9));
}

#[test]
fn the_seeker_arrives_and_waits_five_seconds() {
    for seed in 0..8 {
        let mut game = start("seeker", &[], seed);
        let mut on_target = Vec::new();
        while game.outcome().is_none() {
            game.step();
            let target = point(&game.agent(0).unwrap().memory_json()["target"]);
            on_target.push(positions(&*game)[0].distance(target) < 5.0);
        }
        let mut spells: Vec<&[bool]> = on_target.chunk_by(|a, b| a == b).collect();
        spells.pop();
        let waits: Vec<usize> = spells.iter().filter(|spell| spell[0]).map(|spell| spell.len()).collect();
        assert!(waits.len() >= 4, "seed {seed}: {waits:?}");
        assert!(waits.iter().all(|wait| (5 * SECOND..=6 * SECOND).contains(wait)), "seed {seed}: {waits:?}");
    }
}

#[test]
fn the_seeker_gives_up_a_target_that_is_built_over() {
    let mut game = start("seeker", &[], 1);
    step(&mut game, 3);
    let target = |game: &dyn Match| point(&game.frame(None)["paths"][0]["target"]);
    let first = target(&*game);
    edit(&mut *game, json!({ "add_obstacles": [(first / 20.0).as_ivec2()] }));
    step(&mut game, SECOND);
    assert_ne!(target(&*game), first);
}

#[test]
fn the_monster_wanders_chases_within_range_and_a_catch_resets_both() {
    for seed in 0..5 {
        let mut game = start("monster", &[], seed);
        let (homes, mut catches) = (positions(&*game), 0.0);
        while game.outcome().is_none() {
            let before = positions(&*game);
            let apart = before[0].distance(before[1]);
            match step_and_name_mover(&mut *game, 0).as_deref() {
                Some("chase") => assert!(apart < 300.5),
                Some("wander") => assert!(apart > 249.5),
                other => assert_eq!(other, None),
            }
            if game.marks().iter().any(|mark| (&*mark.kind, mark.agent, mark.by) == ("catch", 1, Some(0))) {
                catches += 1.0;
                assert_eq!(positions(&*game), homes);
            }
        }
        let outcome = game.outcome().unwrap();
        assert_eq!((&outcome.winners[..], &outcome.scores[..]), (&[0][..], &[catches, -catches][..]), "seed {seed}");
    }
}

#[test]
fn the_teaser_plans_to_wander_then_seek_provokes_the_monster_and_runs_for_a_corner() {
    let mut game = start("tease", &[], 0);
    let mut trace = Trace::default();
    game.step_observed(&mut [(0, &mut trace)]);
    let report = serde_json::to_value(trace.report(game.agent(0).unwrap().brain())).unwrap();
    assert_eq!(report["nodes"][0]["plan"]["steps"], json!(["wander", "seek"]));

    let (mut movers, mut chased) = (Vec::new(), false);
    while game.outcome().is_none() {
        let mover = step_and_name_mover(&mut *game, 0);
        let paths = game.frame(None)["paths"].clone();
        chased |= paths[1]["agent"] == 1;
        if mover.as_deref() == Some("run") {
            let corner = point(&paths[0]["target"]);
            assert!([10.0, 990.0].contains(&corner.x) && [10.0, 710.0].contains(&corner.y), "{corner}");
        }
        movers.extend(mover);
    }
    movers.dedup();
    assert_eq!(movers[0], "wander");
    assert!(chased && movers.windows(2).filter(|pair| pair == &["seek", "run"]).count() >= 1, "{movers:?}");
}

#[test]
fn the_teaser_wanders_ten_seconds_before_it_runs_and_twenty_before_it_seeks_each_time() {
    let mut wanders_again = 0;
    for seed in 0..40 {
        let (mut game, mut movers) = (start("tease", &[], seed), Vec::new());
        while game.outcome().is_none() {
            movers.extend(step_and_name_mover(&mut *game, 0));
        }
        let spells: Vec<_> = movers.chunk_by(|a, b| a == b).collect();
        for pair in spells.windows(2).filter(|pair| pair[0][0] == "wander") {
            let least = if pair[1][0] == "seek" { 20 } else { 10 };
            assert!(pair[0].len() + 3 >= least * SECOND, "seed {seed}: {} after {} ticks", pair[1][0], pair[0].len());
        }
        assert!(spells.windows(2).all(|pair| pair[0][0] != "run" || pair[1][0] == "wander"), "seed {seed}");
        wanders_again += usize::from(spells[1..].iter().any(|spell| spell[0] == "wander"));
    }
    assert_eq!(wanders_again, 40);
}

#[test]
fn the_teaser_is_caught_far_less_than_a_wanderer_of_its_speed() {
    let caught = |brain| (0..10).map(|seed| start("tease", &[brain], seed).run().stats[0]["caught"]).sum::<f64>();
    let (teaser, wanderer) = (caught("teaser"), caught("wanderer"));
    assert!(teaser * 2.0 < wanderer, "{teaser} and {wanderer}");
}

#[test]
fn the_flock_lines_up_and_keeps_clear_of_the_predator() {
    let mut game = start("flock", &[], 0);
    assert_eq!(game.agents(), 501);
    let agreement = |game: &dyn Match| {
        let percepts = (1..=500).map(|agent| game.percept(agent).unwrap());
        let cosine = |me: Value| {
            DVec2::from_angle(me["heading"].as_f64().unwrap()).dot(point(&me["flock"]["velocity"]).normalize_or_zero())
        };
        percepts.map(cosine).sum::<f64>() / 500.0
    };
    game.step();
    assert!(agreement(&*game) < 0.4);
    for _ in 0..12 {
        step(&mut game, SECOND);
        assert_outside_obstacles(&*game);
    }
    assert!(agreement(&*game) > 0.7, "{}", agreement(&*game));
    let places = positions(&*game);
    let near = |center: DVec2| places.iter().filter(|place| place.distance(center) < 60.0).count();
    assert!(near(places[0]) * 500 < places[1..].iter().map(|&place| near(place)).sum());
}

#[test]
fn no_boid_enters_an_obstacle_even_one_dropped_on_it() {
    for scene in ["seeker", "monster", "tease"] {
        let mut game = start(scene, &[], 3);
        for tick in 0..40 * SECOND {
            game.step();
            if tick % (2 * SECOND) == 0 {
                let tiles: Vec<_> = positions(&*game).iter().map(|place| (place / 20.0).as_ivec2()).collect();
                edit(&mut *game, json!({ "add_obstacles": tiles }));
            }
            assert_outside_obstacles(&*game);
        }
    }
}

#[test]
fn follow_path_goes_round_a_new_wall_waits_while_shut_in_and_goes_on_when_it_opens() {
    let scene = json!({ "tiles": [9, 3], "seats": [{ "position": [10, 10] }] });
    let mut game = staged(scene, json!({ "type": "follow_path", "target": [170, 10] })).unwrap();
    step(&mut game, 5);
    edit(&mut *game, json!({ "add_obstacles": [[4, 0], [4, 1], [4, 2]] }));
    step(&mut game, 4 * SECOND);
    assert_eq!(game.agent(0).unwrap().command().status(), arbitree::Status::Failure);
    edit(&mut *game, json!({ "remove_obstacles": [[4, 2]] }));
    step(&mut game, 4 * SECOND);
    assert!(positions(&*game)[0].distance(DVec2::new(170.0, 10.0)) < 5.0);
}

#[test]
fn each_leaf_moves_the_boid_its_way_with_or_without_inertia() {
    let scene = json!({ "seats": [{ "position": [300, 300] }, { "role": "predator", "brain": "wanderer", "position": [900, 300] }] });
    for (leaf, way) in
        [("seek", 1.0), ("arrive", 1.0), ("follow_path", 1.0), ("pursue", 1.0), ("flee", -1.0), ("evade", -1.0)]
    {
        for (kinematic, speed) in [(true, 100.0), (false, 20.0)] {
            let root = json!({ "type": leaf, "target": "enemy.position", "kinematic": kinematic });
            let mut game = staged(scene.clone(), root).unwrap();
            game.step();
            let velocity = point(&game.percept(0).unwrap()["velocity"]);
            assert!(velocity.distance(DVec2::X * way * speed) < speed / 20.0, "{leaf}: {velocity}");
        }
    }
}

#[test]
fn arbiters_blend_two_wishes_and_let_a_boid_face_elsewhere() {
    let seek = |target| json!({ "type": "seek", "target": target, "kinematic": true });
    let children = json!([seek([900, 300]), seek([300, 700]), { "type": "face", "target": "position - vec2(0, 1)" }]);
    let scene = json!({ "seats": [{ "position": [300, 300], "heading": 0 }] });
    let mut game = staged(scene, json!({ "type": "arbitrate", "by": "blend", "children": children })).unwrap();
    game.step();
    assert_eq!(game.percept(0).unwrap()["velocity"], json!([50.0, 50.0]));
    step(&mut game, SECOND);
    assert_eq!(game.frame(None)["boids"][0]["heading"], -1.57);
}

#[test]
fn wild_arguments_neither_fail_a_brain_nor_lose_its_boid() {
    for leaf in ["seek", "arrive", "follow_path", "pursue", "flee", "evade"] {
        for wild in ["0 / 0", "1 / 0", "-1e300", "1e300"] {
            let root = json!({ "type": leaf, "target": format!("vec2({wild}, 0)"), "avoid": wild });
            let mut game = staged(json!({ "seats": [{}], "time_limit": 1 }), root).unwrap();
            assert!(game.run().failures.is_empty());
            assert_outside_obstacles(&*game);
        }
    }
}

#[test]
fn a_seed_decides_the_map_and_a_saved_match_goes_on_the_same() {
    assert_eq!(start("tease", &[], 1).scenery(), start("tease", &[], 1).scenery());
    assert_ne!(start("tease", &[], 1).scenery(), start("tease", &[], 2).scenery());
    let mut game = start("tease", &[], 1);
    step(&mut game, 12 * SECOND);
    edit(&mut *game, json!({ "add_obstacles": [[0, 0]] }));
    game.apply(Intervention::Spawn { part: Part::default(), brain: WORLDS.brain("boid").unwrap() }).unwrap();
    let mut restored = WORLDS.restore(&game.save()).unwrap();
    assert_eq!(restored.run().hash, game.run().hash);

    assert_eq!(from_saved_scene(&*game).scenery(), game.scenery());
}

#[test]
fn bad_scenes_and_edits_are_refused_with_their_cause() {
    let idle = json!({ "type": "wait" });
    for (scene, expected) in [
        (json!({ "tiles": [100000, 100000] }), "1 to 512 tiles"),
        (json!({ "obstacles": [[0, 0], [50, 0]] }), "[50, 0] is outside the map"),
        (json!({ "tiles": [1, 1], "obstacles": [[0, 0]] }), "must stay open"),
        (json!({ "random_obstacles": 20 }), "from 0 to 0.3"),
        (json!({ "prey": { "radius": 30 } }), "from 1 to 9"),
        (json!({ "prey": { "speed": 30 } }), "unknown key `speed`"),
        (json!({ "seats": [{ "role": "Predator" }] }), "`prey` or `predator`"),
        (json!({ "seats": [{ "position": [-5, 0] }] }), "outside the map"),
        (json!({ "extras": [{ "role": "predator", "brain": "monster", "count": 257 }] }), "at most 256"),
    ] {
        let errors = staged(scene, idle.clone()).err().expect(expected);
        assert!(errors[0].message.contains(expected), "{errors}");
    }
    let mut game = staged(json!({}), idle).unwrap();
    let fault = game.apply(Intervention::Edit { edit: json!({ "add_obstacles": [[1, 1], [-1, 0]] }) }).unwrap_err();
    assert_eq!((&*fault.field, &game.scenery()["obstacles"]), ("add_obstacles[1]", &json!([])));
}

#[test]
fn steering_leaves_run_on_a_percept_sent_as_json() {
    let (remote, mut game) = (WORLDS.remote("chase").unwrap(), start("flock", &[], 0));
    game.step();
    let sent = game.percept(1).unwrap();
    let mut percept = remote.parse(&sent).unwrap();
    assert_eq!(percept.to_json(), sent);
    let mut agent = WORLDS.brain("boid").unwrap().spawn(0);
    assert!(remote.tick(&mut agent, &mut percept, remote.dt(), None).unwrap().named("acceleration").is_some());
}
