//! `brains/nested.json`, which nests every kind of node, beside a twin written by hand. Both are between plans.

use std::hint::black_box;
use std::time::Duration;

use arbitree::{Agent, Brain, Input, Motor, Registry};

use crate::dice::{DT, Dice};
use crate::harness::{Bench, Figure, Target, allocations, cpu_time};

/// Where the commands have taken an agent. The twins must agree on it to the last bit.
#[derive(Debug, Default, PartialEq)]
struct Body {
    travelled: f64,
    turned: f64,
    shots: u32,
}

impl Body {
    fn obey(&mut self, speed: f64, turn: f64, fire: bool) {
        self.travelled += speed;
        self.turned += turn;
        self.shots += u32::from(fire);
    }
}

trait Sentry {
    fn tick(&mut self, input: usize, value: f64, body: &mut Body);
}

struct Ours {
    agent: Agent,
    inputs: [Input<f64>; 4],
    motors: (Motor<f64>, Motor<f64>, Motor<bool>),
}

impl Ours {
    /// An agent that has planned, and has begun its long step.
    fn new(brain: &Brain) -> Self {
        let mut agent = brain.spawn(0);
        for _ in 0..3 {
            agent.tick(&mut (), DT).expect("no leaf errs");
        }
        let declared = "the brain declares it";
        let inputs = ["threat", "courage", "range", "wall"].map(|name| brain.input(name).expect(declared));
        let [speed, turn] = ["speed", "turn"].map(|name| brain.motor(name).expect(declared));
        Self { agent, inputs, motors: (speed, turn, brain.motor("fire").expect(declared)) }
    }
}

impl Sentry for Ours {
    fn tick(&mut self, input: usize, value: f64, body: &mut Body) {
        self.agent.set(self.inputs[input], value);
        let command = self.agent.tick(&mut (), DT).expect("no leaf errs");
        let (speed, turn, fire) = self.motors;
        let number = |motor| command.get(motor).unwrap_or(0.0);
        body.obey(number(speed), number(turn), command.get(fire).unwrap_or(false));
    }
}

#[derive(Default)]
enum Mode {
    #[default]
    Patrol,
    Fight {
        ticks: u32,
        attacking: Option<bool>,
    },
}

#[derive(Default)]
struct ByHand {
    inputs: [f64; 4],
    relieved: bool,
    mode: Mode,
}

impl ByHand {
    fn stand_guard(&mut self) -> (f64, f64, bool) {
        let [threat, courage, range, wall] = self.inputs;
        match &mut self.mode {
            Mode::Patrol if threat > 0.7 => self.mode = Mode::Fight { ticks: 0, attacking: None },
            Mode::Patrol => {}
            Mode::Fight { ticks, .. } if threat < 0.3 || *ticks + 1 >= 10 => self.mode = Mode::Patrol,
            Mode::Fight { ticks, .. } => *ticks += 1,
        }
        let Mode::Fight { attacking, .. } = &mut self.mode else {
            return if courage > 0.5 { (courage * 2.0, 0.25, false) } else { (0.5, 0.0, false) };
        };
        let fear = 1.0 - courage;
        let attacks = match *attacking {
            None => courage >= fear,
            Some(true) => fear <= courage + 0.125,
            Some(false) => courage > fear + 0.125,
        };
        *attacking = Some(attacks);
        match (attacks, range < 0.5) {
            (true, true) => (0.0, range - 0.25, true),
            (true, false) => (1.0, wall, false),
            (false, _) => (-range, 0.0, false),
        }
    }
}

impl Sentry for ByHand {
    fn tick(&mut self, input: usize, value: f64, body: &mut Body) {
        self.inputs[input] = value;
        let (speed, turn, fire) = if self.relieved { (0.0, 0.0, false) } else { self.stand_guard() };
        body.obey(if self.inputs[3] > 0.9 { -1.0 } else { speed }, turn, fire);
    }
}

fn play(sentry: &mut impl Sentry, ticks: usize) -> Body {
    let (mut dice, mut body) = (Dice::for_agent(0).0, Body::default());
    for tick in 0..ticks {
        black_box(&mut *sentry).tick(tick % 4, dice.draw(), &mut body);
    }
    body
}

fn time(mut sentry: impl Sentry, ticks: usize, expected: &Body) -> Duration {
    cpu_time(|| assert_eq!(play(&mut sentry, ticks), *expected))
}

pub fn run(bench: &mut Bench) {
    let brain = Brain::parse(include_str!("../../brains/nested.json"), &Registry::new()).expect("the brain is sound");
    let ticks = bench.size(100_000, 10_000);
    let expected = play(&mut ByHand::default(), ticks);

    let times = bench
        .race([&mut || time(Ours::new(&brain), ticks, &expected), &mut || time(ByHand::default(), ticks, &expected)]);
    let [ours, by_hand] = times.map(|time| time / ticks as f64);
    let figure = Figure::new("every kind of node, nested", ours, "ns a tick");
    bench.report(figure.beside("hand-written Rust", by_hand).target(Target::Within(10.0)));

    let mut sentry = Ours::new(&brain);
    // An agent's buffers grow until it has cast the most votes that it ever will in a tick.
    play(&mut sentry, 1_000);
    let count = allocations(|| assert!(play(&mut sentry, ticks).shots > 0));
    assert_eq!(count, 0, "a tick allocated");
    let figure = Figure::new("every kind of node, 100,000 ticks after 1,000", count as f64, "allocations");
    bench.report(figure.target(Target::AtMost(0.0)));
}
