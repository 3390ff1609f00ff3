//! Plays made-up games against the engine itself, and keeps the runs for the bindings' tests to repeat.

use std::fs;

use arbitree::step::{Answer, Step};
use arbitree::{Agent, Brain, Id, Registry};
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

    compare([("steps.jsonl", steps), ("commands.jsonl", commands)]);
}

/// Every third id is too large for a JSON number.
fn id(number: u64) -> Id {
    Id(if number.is_multiple_of(3) { u64::MAX - number } else { number })
}

fn next_jobs(rng: &mut Pcg32) -> Value {
    let job = |number: u64| {
        let (trade, pay) = (["mine", "haul"][number as usize % 2], rng.random_range(1..10));
        rng.random_bool(0.9).then(|| json!({ "id": id(number), "pay": pay, "trade": trade }))
    };
    json!({ "jobs": (1..4).filter_map(job).collect::<Value>() })
}

fn next_crew_step(agent: &Agent, rng: &mut Pcg32) -> Value {
    let inputs = if rng.random_bool(0.3) { json!({ "energy": rng.random::<f64>() }) } else { json!({}) };
    let tips = if rng.random_bool(0.1) { 1..4 } else { 0..0 };
    let events: Value = tips.map(|number| json!({ "tip": { "from": id(number), "amount": number } })).collect();
    let finished = agent.open_actions().filter(|_| rng.random_bool(0.3));
    let finished: Value = finished.map(|action| json!({ "id": action.id(), "status": "success" })).collect();
    json!({ "dt": 0.125, "inputs": inputs, "events": events, "finished": finished })
}

/// A round is five lines in each file: the board's inputs and four steps; four commands and the board.
#[test]
fn the_recorded_rounds_are_what_rust_gives() {
    let brain = Brain::load("crew.json", &Registry::new()).unwrap();
    let mut board = brain.spawn_board("crew", 1).unwrap();
    let mut agents: Vec<Agent> = (0..4).map(|seed| brain.spawn(seed)).collect();
    for agent in &mut agents {
        board.join(agent).unwrap();
    }
    let mut rng = Pcg32::seed_from_u64(1);
    let (mut steps, mut commands) = (String::new(), String::new());
    for _ in 0..60 {
        let inputs = next_jobs(&mut rng);
        steps += &format!("{inputs}\n");
        board.set_inputs(&inputs).unwrap();
        board.begin_round(&mut agents);
        for agent in &mut agents {
            let step = next_crew_step(agent, &mut rng);
            steps += &format!("{step}\n");
            commands += &format!("{}\n", take(agent, &step));
        }
        board.end_round(&mut agents);
        let mut state = board.to_json();
        (state["name"], state["id"]) = ("crew".into(), 1.into());
        commands += &format!("{state}\n");
    }
    for part in [r#""update""#, r#""halt":[{"#, r#""resting""#, r#""job":"18446"#, r#""tipper":"18446"#, r#""done":["#]
    {
        assert!(commands.contains(part), "the run never shows {part}");
    }
    compare([("crew.steps.jsonl", steps), ("crew.commands.jsonl", commands)]);
}

fn compare(files: [(&str, String); 2]) {
    for (file, text) in files {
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
