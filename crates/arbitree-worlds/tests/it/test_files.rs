use serde_json::{Value, json};

use crate::support::WORLDS;

/// The failures of a test of one tick.
fn run(world: &str, root: &Value, inputs: Value, expect: Value) -> Vec<String> {
    let brain = json!({ "format": 1, "world": world, "root": root });
    let file = json!({ "format": 1, "tests": [{ "name": "t", "brain": brain, "ticks": [{ "inputs": inputs, "expect": expect }] }] });
    let source = arbitree::Source::new("a.test.json", file.to_string());
    arbitree::testing::run_source(&source, WORLDS.registry(), &mut |_| unreachable!()).unwrap().remove(0).failures
}

#[test]
fn leaves_run_on_the_inputs_given() {
    let flee = json!({ "type": "flee", "kinematic": true });
    let hunted = json!({ "exists": true, "position": [50, 90] });
    let cases = [
        (
            "tank",
            json!({ "type": "lead_fire" }),
            json!({ "position": [10, 10], "enemies_left": 2, "enemy": { "visible": true, "position": [20, 10] } }),
            json!({ "turret": 0, "fire": true }),
        ),
        (
            "tank",
            json!({ "type": "vote", "motors": { "drive": "wall_distance(0)" } }),
            json!({ "position": [10, 10], "arena_size": [25, 25] }),
            json!({ "drive": 15 }),
        ),
        ("chase", flee.clone(), json!({ "position": [50, 50], "enemy": hunted }), json!({ "velocity": [0, -100] })),
        (
            "chase",
            flee.clone(),
            json!({ "position": [50, 50], "max_speed": 30, "enemy": hunted }),
            json!({ "velocity": [0, -30] }),
        ),
        ("chase", flee, json!({ "position": [50, 0], "enemy.exists": true }), json!({ "velocity": [100, 0] })),
        (
            "chase",
            json!({ "type": "vote", "motors": { "face": "reachable_place(1)" } }),
            json!({ "map_size": [60, 20] }),
            json!({ "face": [50, 10] }),
        ),
        (
            "hunter",
            json!({ "type": "explore" }),
            json!({ "MapSize": [1, 9], "HunterRotation": 180, "MonsterCount": 1 }),
            json!({ "action": "move_forward" }),
        ),
        (
            "hunter",
            json!({ "type": "vote", "motors": { "action": "'shoot'" }, "if": "monster_visible" }),
            json!({ "monster_visible": true }),
            json!({ "action": "shoot" }),
        ),
    ];
    for (world, root, inputs, motors) in cases {
        assert_eq!(run(world, &root, inputs, json!({ "motors": motors })), [""; 0], "{root}");
    }
}

#[test]
fn inputs_that_make_no_percept_fail_the_test_with_their_cause() {
    let cases = [
        ("tank", json!({ "arena_size": [0, 40] }), "each side of the arena must be from 8 to 500"),
        ("tank", json!({ "walls": [{ "from": [1, 1], "to": [99, 1] }] }), "a wall reaches outside the arena"),
        ("tank", json!({ "enemy": { "visible": true, "color": "a".repeat(21) } }), "`enemy.color`"),
        ("tank", json!({ "enemies_left": -1 }), "`enemies_left`"),
        ("tank", json!({ "rules.speed": 99 }), "`rules.speed`: must be from 0.1 to 25, not 99"),
        ("chase", json!({ "flock.count": 2.5 }), "`flock.count`"),
        ("chase", json!({ "map_size": [-20, 20] }), "`map_size`"),
        ("hunter", json!({ "MapSize": [5, 5], "HunterPosition": [5, 0] }), "`HunterPosition` is outside `MapSize`"),
        ("hunter", json!({ "MapSize": [5, 5], "HunterRotation": 45 }), "`HunterRotation` must be 0, 90, 180 or 270"),
    ];
    for (world, inputs, cause) in cases {
        let failures = run(world, &json!({ "type": "wait" }), inputs, json!({})).concat();
        assert!(
            failures.starts_with("tick 1: the leaves cannot run on these inputs") && failures.contains(cause),
            "{cause}: {failures}"
        );
    }
}
