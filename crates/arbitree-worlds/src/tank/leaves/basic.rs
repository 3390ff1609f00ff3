//! Leaves that do no thinking of their own: idling, obeying a player, and sending messages.

use arbitree::{DVec2, Registry, Status, Tick};

use super::{Motors, behavior, spec};
use crate::tank::{Message, TankPercept};

pub(super) fn register(registry: &mut Registry, motors: Motors) {
    registry.leaf(spec("no_op", "Abstains, and so fails."), |_: &mut TankPercept, _: &mut Tick| Ok(Status::Failure));
    do_nothing(registry, motors);
    player_controlled(registry, motors);
    send(registry);
}

fn do_nothing(registry: &mut Registry, motors: Motors) {
    behavior(registry, spec("do_nothing", "Votes to keep every motor still. Always running."), 0.5, move |_, tick| {
        for motor in [motors.drive, motors.turn, motors.turret] {
            tick.vote(motor, 0.0);
        }
        tick.vote(motors.fire, false);
        Status::Running
    });
}

fn player_controlled(registry: &mut Registry, motors: Motors) {
    let spec = spec("player_controlled", "Drives and fires by the `keys`, and aims at the `pointer`. Always running.");
    behavior(registry, spec, 1.0, move |me, tick| {
        tick.vote(motors.drive, f64::from(me.keys.forward) - f64::from(me.keys.back));
        tick.vote(motors.turn, f64::from(me.keys.right) - f64::from(me.keys.left));
        tick.vote(motors.turret, if me.pointing { me.turret_toward(me.pointer) } else { 0.0 });
        tick.vote(motors.fire, me.keys.fire);
        Status::Running
    });
}

fn send(registry: &mut Registry) {
    let summary =
        "Sends a message, which teammates read in `messages` on the next tick. Fails if the tank has no team.";
    let mut spec = spec("send", summary).acts();
    let receiver = spec.arg("to", Message::ALL.to_owned(), "The colour of one teammate, or 'all'.");
    let text = spec.arg("text", String::new(), "What it says.");
    let position = spec.optional::<DVec2>("position", "The place that it is about; unless given, the sender's own.");
    let velocity = spec.arg("velocity", DVec2::ZERO, "A vector to go with it, such as how an enemy there moves.");
    let value = spec.arg("value", 0.0, "A number to go with it, such as the sender's `hp`.");
    registry.leaf(spec, move |me: &mut TankPercept, tick: &mut Tick| {
        let Some(message) = me.send(tick.arg(receiver), tick.arg(text)) else { return Ok(Status::Failure) };
        message.position = tick.given(position).unwrap_or(message.position);
        (message.velocity, message.value) = (tick.arg(velocity), tick.arg(value));
        Ok(Status::Success)
    });
}
