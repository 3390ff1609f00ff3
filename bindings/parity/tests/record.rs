//! Plays a made-up game against the engine itself, and keeps the run for the bindings' tests to repeat.

use std::fs;

use arbitree::step::{Answer, Step};
use arbitree::{Agent, Brain, Registry};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::{Value, json};

fn next_step(agent: &Agent, rng: &mut Pcg32) -> Value {
    let mut number = || rng.random_range(-50.0..50.0);
    let mut inputs =
        json!({ "hp": number() + 50.0, "position": [number(), number()], "enemy.visible": number() > 0.0 });
    if number() > 30.0 {
        inputs["wind"] = json!([number(), number(), number()]);
        inputs["enemy.name"] = json!(if number() > 0.0 { "\"東京\" \\ 😀" } else { "orc" });
        inputs["loot"] =
            (0..2).map(|_| json!({ "position": [number(), number()], "worth": number() + 50.0 })).collect();
    }
    let events = if number() > 46.0 { json!(["alarm"]) } else { json!([]) };
    let finished = agent.open_actions().filter_map(|action| match (number(), action.name()) {
        (..20.0, _) => None,
        (..25.0, _) => Some(json!({ "id": action.id(), "status": "failure" })),
        (gold, "dig") => Some(json!({ "id": action.id(), "status": "success", "returns": { "gold": gold } })),
        _ => Some(json!({ "id": action.id(), "status": "success" })),
    });
    let finished: Vec<Value> = finished.collect();
    json!({ "dt": f64::from(rng.random_range(10..100)) / 1000.0, "inputs": inputs, "events": events, "finished": finished })
}

fn take(agent: &mut Agent, step: &Value) -> Value {
    let step: Step = serde_json::from_value(step.clone()).unwrap();
    step.tell(agent).unwrap();
    agent.tick(&mut (), step.dt).unwrap();
    json!(Answer::of(agent))
}

#[test]
fn the_recorded_run_is_what_rust_gives() {
    let mut agent = Brain::load("brain.json", &Registry::new()).unwrap().spawn(7);
    let mut rng = Pcg32::seed_from_u64(1);
    let (mut steps, mut commands) = (String::new(), String::new());
    for _ in 0..200 {
        let step = next_step(&agent, &mut rng);
        steps += &format!("{step}\n");
        commands += &format!("{}\n", take(&mut agent, &step));
    }
    for part in ["\"steer\"", "\"drift\"", "\"fire\"", "\"aim\"", "東京", "walk_to", "Zoë", "\"halt\":[{"] {
        assert!(commands.contains(part), "the run never shows {part}");
    }
    assert!(steps.contains("gold") && steps.contains("failure"));

    for (file, text) in [("steps.jsonl", steps), ("commands.jsonl", commands)] {
        if std::env::var_os("UPDATE_EXPECTED").is_some() {
            fs::write(file, &text).unwrap();
        }
        let recorded = fs::read_to_string(file).unwrap();
        for (line, (now, then)) in (1..).zip(text.lines().zip(recorded.lines())) {
            assert_eq!(now, then, "{file}:{line} has changed; if that is intended, run this with UPDATE_EXPECTED=1");
        }
        assert_eq!(text.lines().count(), recorded.lines().count(), "{file} has another length");
    }
}
