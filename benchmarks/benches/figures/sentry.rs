//! `examples/sentry.json`, a brain that was not written for a benchmark, in a crowd. It changes state and plans.

use std::time::Duration;

use arbitree::{Brain, Crowd, Registry, Trace};

use crate::dice::Dice;
use crate::harness::{Bench, Figure, cpu_time};

const TICKS: usize = 50;
const DT: f64 = 0.1;

/// The time taken, and the sum of all speeds. In each tick, one of five inputs of every agent is drawn anew.
fn play(brain: &Brain, agents: usize, mut trace: Option<&mut Trace>) -> (Duration, f64) {
    let declared = "the brain declares it";
    let [hp, distance] = ["hp", "enemy.distance"].map(|name| brain.input::<f64>(name).expect(declared));
    let [visible, grenade, kit] =
        ["enemy.visible", "grenade_near", "has_kit"].map(|name| brain.input::<bool>(name).expect(declared));
    let speed = brain.motor::<f64>("speed").expect(declared);
    let (mut crowd, mut travelled) = (Crowd::new(brain), 0.0);
    let mut dice: Vec<Dice> = (0..agents).map(|_| Dice::for_agent(crowd.spawn(0)).0).collect();
    let time = cpu_time(|| {
        for tick in 0..TICKS {
            crowd.for_each(&mut dice, |agent, dice| {
                match (tick % 5, dice.draw()) {
                    (0, draw) => agent.set(hp, 30.0 + 70.0 * draw),
                    (1, draw) => agent.set(distance, 20.0 * draw),
                    (2, draw) => agent.set(visible, draw < 0.3),
                    (3, draw) => agent.set(grenade, draw < 0.1),
                    (_, draw) => agent.set(kit, draw < 0.5),
                }
                let command = agent.tick_watched(&mut (), DT, trace.as_deref_mut()).expect("no leaf errs");
                travelled += command.get(speed).unwrap_or(0.0);
            });
        }
    });
    (time, travelled)
}

pub fn run(bench: &mut Bench) {
    let brain = Brain::parse(include_str!("../../../examples/sentry.json"), &Registry::new()).expect("it is sound");
    let agents = bench.size(10_000, 100);
    let (_, expected) = play(&brain, agents, Some(&mut Trace::default()));
    assert!(expected > 0.0);
    let [time] = bench.race([&mut || {
        let (time, travelled) = play(&brain, agents, None);
        assert_eq!(travelled, expected);
        time
    }]);
    bench.report(Figure::new("`sentry.json`, 10,000 agents", time / (agents * TICKS) as f64, "ns a tick"));
}
