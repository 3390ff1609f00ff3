//! A watched tick works out its comparisons in other code than an unwatched one. They must agree, also on NaN.

use arbitree::Trace;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_xoshiro::SplitMix64;
use serde_json::{Value, json};

use crate::course::Running;
use crate::random::{Maker, compile, seeds};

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
fn watched_and_unwatched_comparisons_agree() {
    for seed in seeds(400) {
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
