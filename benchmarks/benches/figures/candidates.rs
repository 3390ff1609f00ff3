//! Finding the best of 300 meals on a board, a third of which are claimed, beside the same loop in Rust.

use std::hint::black_box;

use arbitree::{Agent, Brain, DVec2, Id, Registry};
use serde_json::json;

use crate::dice::{DT, Dice};
use crate::harness::{Bench, Figure, Target, allocations, cpu_time};

const MEALS: usize = 300;

const BRAIN: &str = r#"{
  "format": 1,
  "inputs": { "pos": "vec2", "hunger": "number", "reserves": "id" },
  "boards": { "village": {
    "inputs": { "food": { "list": { "id": "id", "pos": "vec2", "value": "number" } } },
    "claims": { "meal": { "key": "id" } } } },
  "motors": { "target": "id" },
  "root": { "type": "decide", "test": "reserves != none",
    "then": { "type": "claim", "what": "village.meal", "key": "reserves", "child": { "type": "wait" } },
    "else": { "type": "choose", "from": "village.food", "key": "it.id", "where": "available(village.meal, it.id)",
      "best": "hunger * hunger * (it.value / (1 + distance(pos, it.pos) / 50))",
      "child": { "type": "vote", "motors": { "target": "it.id" }, "status": "success" } } }
}"#;

struct Meal {
    id: u64,
    pos: DVec2,
    value: f64,
    is_claimed: bool,
}

fn by_hand(meals: &[Meal], pos: DVec2, hunger: f64) -> u64 {
    let mut best = (f64::NEG_INFINITY, 0);
    for meal in meals.iter().filter(|meal| !meal.is_claimed) {
        let score = hunger * hunger * (meal.value / (1.0 + pos.distance(meal.pos) / 50.0));
        if score > best.0 {
            best = (score, meal.id);
        }
    }
    best.1
}

/// An agent on a board that lists the meals, on which others hold their claims.
fn seeker(brain: &Brain, meals: &[Meal]) -> Agent {
    let mut board = brain.spawn_board("village", 0).expect("the brain declares it");
    let food: Vec<_> =
        meals.iter().map(|meal| json!({ "id": meal.id, "pos": meal.pos.to_array(), "value": meal.value })).collect();
    board.set_inputs(&json!({ "food": food })).expect("the meals fit");
    let reserved = meals.iter().filter(|meal| meal.is_claimed).map(|meal| meal.id);
    let mut agents: Vec<Agent> = Vec::new();
    for id in reserved.chain([0]) {
        let agent = agents.push_mut(brain.spawn(0));
        board.join(agent).expect("it is the same brain");
        agent.set(brain.input::<Id>("reserves").expect("the brain declares it"), Id(id));
        agent.tick(&mut (), DT).expect("no leaf errs");
    }
    board.end_round(&mut agents);
    agents.pop().expect("the last reserves nothing")
}

/// The sum of the ids that are chosen from many places.
fn play(looks: usize, mut choose: impl FnMut(DVec2, f64) -> u64) -> u64 {
    let mut dice = Dice::for_agent(1).0;
    (0..looks).map(|_| choose(DVec2::new(dice.draw(), dice.draw()) * 200.0, dice.draw())).sum()
}

pub fn run(bench: &mut Bench) {
    let mut dice = Dice::for_agent(0).0;
    let meal = |id| {
        let pos = DVec2::new(dice.draw(), dice.draw()) * 200.0;
        Meal { id, pos, value: 0.5 + dice.draw(), is_claimed: dice.draw() < 1.0 / 3.0 }
    };
    let meals: Vec<Meal> = (1..=MEALS as u64).map(meal).collect();
    let brain = Brain::parse(BRAIN, &Registry::new()).expect("the brain is sound");
    let (mut agent, declared) = (seeker(&brain, &meals), "the brain declares it");
    let (pos, hunger) = (brain.input::<DVec2>("pos").expect(declared), brain.input::<f64>("hunger").expect(declared));
    let target = brain.motor::<Id>("target").expect(declared);
    let mut ours = |at: DVec2, need: f64| {
        agent.set(pos, at);
        agent.set(hunger, need);
        agent.tick(&mut (), DT).expect("no leaf errs").get(target).map_or(0, |id| id.0)
    };
    let twin = |at, need| by_hand(black_box(&meals), at, need);

    let looks = bench.size(2_000, 50);
    let expected = play(looks, twin);
    let times = bench.race([&mut || cpu_time(|| assert_eq!(play(looks, &mut ours), expected)), &mut || {
        cpu_time(|| assert_eq!(play(looks, twin), expected))
    }]);
    assert_eq!(allocations(|| assert_eq!(play(looks, &mut ours), expected)), 0, "a tick allocated");
    let [ours, by_hand] = times.map(|time| time / (looks * MEALS) as f64);
    let figure = Figure::new("scoring 300 candidates", ours, "ns each");
    bench.report(figure.beside("hand-written Rust", by_hand).target(Target::Within(5.0)));
}
