#![no_main]

use std::sync::LazyLock;

use arbitree::{Agent, Brain, Registry};

const BRAIN: &str = r#"{ "format": 1, "events": ["e"], "define": { "d": "n * 2" }, "root": { "type": "wait" },
    "inputs": { "n": "number", "b": "bool", "v": "vec2", "w": "vec3", "t": "text", "v.hp": "number",
                "l": { "list": { "at": "vec3", "t": "text", "b": "bool" } } } }"#;

static AGENT: LazyLock<Agent> = LazyLock::new(|| {
    let brain = Brain::parse(BRAIN, &Registry::new()).unwrap();
    let mut agent = brain.spawn(0);
    agent.fill(brain.list_input("l").unwrap()).push(&[]);
    agent
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    match AGENT.brain().expression(text) {
        Ok(expression) => assert_eq!(AGENT.evaluate(&expression, &()).kind(), expression.kind()),
        Err(errors) => drop(errors[0].to_string()),
    }
});
