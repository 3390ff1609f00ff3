//! The tank's motors and leaves. A behavior is running while it votes, and fails when it abstains.

mod basic;
mod evasion;
mod gunnery;
mod movement;
mod navigation;

use arbitree::{Arg, Motor, Registry, Spec, Status, Tick};

use super::percept::TankPercept;
use super::state::TankWorld;
use crate::Wiring;

#[derive(Clone, Copy)]
struct Motors {
    drive: Motor<f64>,
    turn: Motor<f64>,
    turret: Motor<f64>,
    fire: Motor<bool>,
}

pub(super) fn register(wiring: &mut Wiring<TankWorld>) {
    let power = |value: f64| value.clamp(-1.0, 1.0);
    let motors = Motors {
        drive: wiring.actuator::<f64>("drive", "From -1, full reverse, to 1, full ahead.", move |order, value| {
            order.drive = power(value);
        }),
        turn: wiring.actuator::<f64>("turn", "Turns the hull: from -1, left, to 1, right.", move |order, value| {
            order.turn = power(value);
        }),
        turret: wiring.actuator::<f64>(
            "turret",
            "Turns the turret: from -1, left, to 1, right.",
            move |order, value| {
                order.turret = power(value);
            },
        ),
        fire: wiring.actuator::<bool>("fire", "Fires if the gun is ready.", |order, fire| order.fire = fire),
    };
    basic::register(wiring, motors);
    gunnery::register(wiring, motors);
    movement::register(wiring, motors);
    evasion::register(wiring, motors);
    navigation::register(wiring, motors);
}

fn spec(name: &str, summary: &str) -> Spec {
    Spec::new(name, summary).family("tank")
}

fn speed_arg(spec: &mut Spec) -> Arg<f64> {
    spec.ranged("desired_speed", 1.0, -1.0..=1.0, "The share of top speed.")
}

/// Registers a leaf without state whose vote has the priority of its `priority` argument.
fn behavior(
    registry: &mut Registry,
    mut spec: Spec,
    default_priority: f64,
    run: impl Fn(&TankPercept, &mut Tick) -> Status + Send + Sync + 'static,
) {
    let priority = priority_arg(&mut spec, default_priority);
    registry.leaf(spec, move |me: &mut TankPercept, tick: &mut Tick| {
        tick.priority(tick.arg(priority));
        Ok(run(me, tick))
    });
}

fn priority_arg(spec: &mut Spec, default: f64) -> Arg<f64> {
    spec.arg("priority", default, "The priority of its vote.")
}
