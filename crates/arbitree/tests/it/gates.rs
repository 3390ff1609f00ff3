//! An unwatched tick skips branches by their opening comparisons, and a watched one does not. They must agree.

use arbitree::Trace;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_xoshiro::SplitMix64;
use serde_json::{Value, json};

use crate::random::{Maker, Running, compile};

const BOUNDS: [f64; 8] = [-1.0, -0.0, 0.0, 0.3, 0.5, 0.7, 0.9, 2.0];
const OTHER_VALUES: [f64; 4] = [0.4, f64::NAN, f64::INFINITY, f64::NEG_INFINITY];

fn condition(rng: &mut SplitMix64) -> String {
    let (name, sign) = (["x", "y"].choose(rng).unwrap(), ["<", "<=", ">", ">=", "==", "!="].choose(rng).unwrap());
    if rng.random_bool(0.1) {
        "random() < 0.8".into()
    } else {
        format!("{name} {sign} {}", BOUNDS.choose(rng).unwrap())
    }
}

fn node(rng: &mut SplitMix64, depth: u32) -> Value {
    let mut node = match rng.random_range(0..if depth == 0 { 5 } else { 11 }) {
        0..=2 => json!({ "type": "check", "that": condition(rng) }),
        3 => json!({ "type": "probe", "ticks": rng.random_range(1..5), "ends": "'success'" }),
        4 => json!({ "type": "vote", "motors": { "speed": "random()" }, "status": "failure" }),
        kind => json!({
            "type": if kind % 2 == 0 { "sequence" } else { "selector" },
            "reactive": rng.random_bool(0.5),
            "shuffle": rng.random_bool(0.1),
            "children": (0..rng.random_range(0..if depth == 1 { 20 } else { 4 })).map(|_| node(rng, depth - 1)).collect::<Vec<_>>(),
        }),
    };
    for guard in ["if", "while", "until"] {
        if rng.random_bool(0.1) {
            node[guard] = condition(rng).into();
        }
    }
    node
}

#[test]
fn skipping_branches_changes_nothing() {
    for seed in 0..400 {
        let rng = &mut Maker::new(seed).rng;
        let inputs = json!({ "x": "number", "y": "number" });
        let root = json!({ "type": "selector", "reactive": true, "children": [node(rng, 3), node(rng, 3)] });
        let brain = compile(&json!({ "format": 1, "inputs": inputs, "motors": { "speed": "number" }, "root": root }));
        let inputs = ["x", "y"].map(|name| brain.input::<f64>(name).unwrap());
        let (mut fast, mut watched) = (brain.spawn(seed), brain.spawn(seed));
        let (mut fast_leaves, mut watched_leaves) = (Running::default(), Running::default());
        for _ in 0..30 {
            let (input, value) =
                (*inputs.choose(rng).unwrap(), *[&BOUNDS[..], &OTHER_VALUES].concat().choose(rng).unwrap());
            fast.set(input, value);
            watched.set(input, value);
            let expected = json!(watched.tick_traced(&mut watched_leaves, 0.1, &mut Trace::default()).unwrap());
            assert_eq!(json!(fast.tick(&mut fast_leaves, 0.1).unwrap()), expected, "{root}");
            assert_eq!(fast_leaves.0, watched_leaves.0, "{root}");
        }
        assert_eq!(fast.snapshot().to_bytes(), watched.snapshot().to_bytes(), "{root}");
    }
}

#[test]
fn a_long_sequence_that_is_halted_far_along_starts_afresh() {
    let mut children = vec![json!({ "type": "set", "memory": { "starts": "starts + 1" } })];
    children.extend((0..300).map(|_| json!({ "type": "succeed" })).chain([json!({ "type": "wait" })]));
    let root = json!({ "type": "sequence", "children": children });
    let mut agent = compile(&json!({ "format": 1, "memory": { "starts": 0 }, "root": root })).spawn(0);
    for _ in 0..2 {
        agent.tick(&mut (), 0.1).unwrap();
        agent.tick(&mut (), 0.1).unwrap();
        agent.halt(&mut ()).unwrap();
    }
    assert_eq!(agent.memory_json(), json!({ "starts": 2.0 }));
}

#[test]
fn a_branch_whose_running_end_is_edited_away_does_not_go_back() {
    let count = json!({ "type": "set", "memory": { "runs": "runs + 1" } });
    let brain = |children: Value| {
        let root = json!({ "type": "selector", "children": [{ "type": "sequence", "children": children }] });
        compile(&json!({ "format": 1, "memory": { "runs": 0 }, "root": root }))
    };
    let check = json!({ "type": "check", "that": "runs < 5" });
    let mut agent = brain(json!([check, count, { "type": "wait" }])).spawn(0);
    agent.tick(&mut (), 0.1).unwrap();
    agent.migrate(&brain(json!([check, count])));
    assert_eq!(agent.tick(&mut (), 0.1).unwrap().status(), arbitree::Status::Success);
    assert_eq!(agent.memory_json(), json!({ "runs": 1.0 }));
}
