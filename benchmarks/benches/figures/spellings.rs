//! One eight-way decision with a motor, written in the ways that people write it, each beside its own twin in Rust.
//!
//! On each tick, every agent of a crowd draws one of its four numbers anew, decides, and adds up its speed.

use std::hint::black_box;
use std::time::Duration;

use arbitree::{Brain, Crowd, DVec2, Registry};
use serde_json::{Value, json};

use crate::dice::{DT, Dice};
use crate::harness::{Bench, Figure, Target, cpu_time};

const TICKS: usize = 10;

/// One option: the input that must be high, the one that must be low, and the bound of the first.
#[derive(Clone, Copy)]
struct Branch {
    high: usize,
    low: usize,
    bound: f64,
}

const fn branch(high: usize, low: usize, bound: f64) -> Branch {
    Branch { high, low, bound }
}

const BRANCHES: [Branch; 8] = [
    branch(0, 1, 0.75),
    branch(1, 2, 0.75),
    branch(2, 3, 0.75),
    branch(3, 0, 0.75),
    branch(0, 2, 0.5),
    branch(1, 3, 0.5),
    branch(2, 0, 0.5),
    branch(3, 1, 0.5),
];

impl Branch {
    /// The place that it is about, for the spelling with `distance`.
    fn post(self) -> DVec2 {
        DVec2::new(0.125 + 0.25 * self.high as f64, self.bound * 2.0 - 0.75)
    }
}

/// The game's side of one agent.
struct Body {
    dice: Dice,
    inputs: [f64; 4],
    travelled: f64,
}

impl Body {
    fn position(&self) -> DVec2 {
        DVec2::new(self.inputs[0], self.inputs[1])
    }
}

fn bodies(agents: usize) -> Vec<Body> {
    (0..agents).map(Dice::for_agent).map(|(dice, inputs)| Body { dice, inputs, travelled: 0.0 }).collect()
}

fn travelled(bodies: &[Body]) -> f64 {
    bodies.iter().map(|body| body.travelled).sum()
}

/// A brain whose root has a child for each branch. `child` is given the vote that the branch should cast.
fn brain(mut root: Value, child: impl Fn(Branch, Value) -> Value) -> Brain {
    let vote = |speed: u32| json!({ "type": "vote", "motors": { "speed": speed } });
    root["children"] = BRANCHES.into_iter().zip(1..).map(|(branch, speed)| child(branch, vote(speed))).collect();
    let inputs = json!({ "f0": "number", "f1": "number", "f2": "number", "f3": "number", "pos": "vec2" });
    let text = json!({ "format": 1, "inputs": inputs, "motors": { "speed": "number" }, "root": root });
    Brain::parse(&text.to_string(), &Registry::new()).expect("the brain is sound")
}

fn with(mut node: Value, key: &str, expression: String) -> Value {
    node[key] = expression.into();
    node
}

fn by_brain(brain: &Brain, agents: usize, has_position: bool) -> (Duration, f64) {
    let inputs = ["f0", "f1", "f2", "f3"].map(|name| brain.input::<f64>(name).expect("it is declared"));
    let (position, speed) =
        (brain.input::<DVec2>("pos").expect("it is declared"), brain.motor::<f64>("speed").expect("so is this"));
    let (mut crowd, mut bodies) = (Crowd::with_capacity(brain, agents), bodies(agents));
    for body in &bodies {
        let index = crowd.spawn(0);
        inputs.into_iter().zip(body.inputs).for_each(|(input, value)| crowd.agent(index).set(input, value));
    }
    let time = cpu_time(|| {
        for input in (0..TICKS).map(|tick| black_box(tick % 4)) {
            crowd.for_each(&mut bodies, |agent, body| {
                body.inputs[input] = body.dice.draw();
                agent.set(inputs[input], body.inputs[input]);
                if has_position {
                    agent.set(position, body.position());
                }
                let speed: Option<f64> = agent.tick(&mut (), DT).expect("no leaf errs").get(speed);
                body.travelled += speed.unwrap_or(0.0);
            });
        }
    });
    (time, travelled(&bodies))
}

fn by_hand(agents: usize, speed: impl Fn(&Body) -> f64) -> (Duration, f64) {
    let mut bodies = bodies(agents);
    let time = cpu_time(|| {
        for input in (0..TICKS).map(|tick| black_box(tick % 4)) {
            for body in &mut bodies {
                body.inputs[input] = body.dice.draw();
                body.travelled += speed(body);
            }
        }
    });
    (time, travelled(&bodies))
}

/// The speed of the first branch that holds. The compiler unrolls this into a chain of `if`s.
#[inline(always)]
fn first(holds: impl Fn(Branch) -> bool) -> f64 {
    BRANCHES.into_iter().position(holds).map_or(0.0, |index| index as f64 + 1.0)
}

#[inline(always)]
fn best(score: impl Fn(Branch) -> f64) -> f64 {
    let (mut best, mut speed) = (0.0, 0.0);
    for (index, score) in BRANCHES.into_iter().map(score).enumerate() {
        if score > best {
            (best, speed) = (score, index as f64 + 1.0);
        }
    }
    speed
}

fn measure(bench: &mut Bench, spelling: &str, brain: Brain, has_position: bool, twin: impl Fn(&Body) -> f64 + Copy) {
    let agents = bench.size(10_000, 500);
    let (_, expected) = by_hand(agents, twin);
    let checked = |(time, travelled): (Duration, f64)| {
        assert_eq!(travelled, expected, "{spelling}");
        time
    };
    let times =
        bench.race([&mut || checked(by_brain(&brain, agents, has_position)), &mut || checked(by_hand(agents, twin))]);
    let [ours, by_hand] = times.map(|time| time / (agents * TICKS) as f64);
    let figure = Figure::new(format!("eight ways, {spelling}"), ours, "ns a tick");
    bench.report(figure.beside("hand-written Rust", by_hand).target(Target::Within(7.0)));
}

pub fn run(bench: &mut Bench) {
    let selector = || json!({ "type": "selector", "reactive": true });
    let compares =
        |body: &Body| first(|Branch { high, low, bound }| body.inputs[high] > bound && body.inputs[low] < 0.5);

    let checks = brain(selector(), |Branch { high, low, bound }, vote| {
        let check = |that: String| json!({ "type": "check", "that": that });
        let children = [check(format!("f{high} > {bound}")), check(format!("f{low} < 0.5")), vote];
        json!({ "type": "sequence", "reactive": true, "children": children })
    });
    measure(bench, "two `check`s", checks, false, compares);

    let guards = brain(selector(), |Branch { high, low, bound }, vote| {
        with(vote, "while", format!("f{high} > {bound} && f{low} < 0.5"))
    });
    measure(bench, "one `while` with `&&`", guards, false, compares);

    let arithmetic = brain(selector(), |Branch { high, low, bound }, vote| {
        with(vote, "while", format!("f{high} * 2 - 0.75 > {bound} && f{low} + f{high} / 4 < 0.7"))
    });
    measure(bench, "with arithmetic", arithmetic, false, |Body { inputs, .. }| {
        first(|Branch { high, low, bound }| inputs[high] * 2.0 - 0.75 > bound && inputs[low] + inputs[high] / 4.0 < 0.7)
    });

    let distances = brain(selector(), |branch, vote| {
        let DVec2 { x, y } = branch.post();
        with(vote, "while", format!("distance(pos, vec2({x}, {y})) < 0.25 && f{} < 0.5", branch.low))
    });
    measure(bench, "with `distance`", distances, true, |body| {
        first(|branch| body.position().distance(branch.post()) < 0.25 && body.inputs[branch.low] < 0.5)
    });

    let scores = brain(json!({ "type": "utility" }), |Branch { high, low, bound }, vote| {
        with(vote, "score", format!("f{high} * (1 - f{low}) * {bound}"))
    });
    measure(bench, "`utility` scores", scores, false, |Body { inputs, .. }| {
        best(|Branch { high, low, bound }| inputs[high] * (1.0 - inputs[low]) * bound)
    });
}
