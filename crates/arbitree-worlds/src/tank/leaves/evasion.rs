//! Leaves that keep a tank away from walls and bullets.

use std::f64::consts::FRAC_1_SQRT_2;

use arbitree::{DVec2, Registry, Status, Tick};

use super::{Motors, behavior, priority_arg, spec};
use crate::tank::TankPercept;
use crate::tank::rules::TANK_RADIUS;

pub(super) fn register(registry: &mut Registry, motors: Motors) {
    avoid_walls(registry, motors);
    dodge_bullet(registry, motors);
}

fn avoid_walls(registry: &mut Registry, motors: Motors) {
    const HALF_RIGHT: DVec2 = DVec2::new(FRAC_1_SQRT_2, FRAC_1_SQRT_2);
    const HALF_LEFT: DVec2 = DVec2::new(FRAC_1_SQRT_2, -FRAC_1_SQRT_2);
    let mut spec =
        spec("avoid_walls", "Takes the shortest turn away from a wall in its path. Fails when there is none.");
    let reach = spec.ranged("look_ahead", 6.0, 0.0..=500.0, "How far ahead of its centre it feels for walls.");
    let priority = priority_arg(&mut spec, 0.8);
    // The state is the turn that it has begun. Keeping to it gets a tank out of a corner.
    registry.leaf_with_state(spec, move |me: &mut TankPercept, turn: &mut f64, tick: &mut Tick| {
        let reach = tick.arg(reach);
        if me.arena.is_open_around(me.position, reach) {
            return Ok(Status::Failure);
        }
        let course = if me.speed < 0.0 { -me.heading.direction() } else { me.heading.direction() };
        let feel = |direction: DVec2| me.arena.free_distance(me.position, direction, reach);
        let (left, ahead, right) = (feel(HALF_LEFT.rotate(course)), feel(course), feel(HALF_RIGHT.rotate(course)));
        if ahead >= reach && left.min(right) >= 0.45 * reach {
            return Ok(Status::Failure);
        }
        if *turn == 0.0 {
            *turn = if left > right { -1.0 } else { 1.0 };
        }
        tick.vote(motors.turn, *turn);
        // Too near to turn away at this speed: the turning circle must shrink.
        let fastest = (ahead.min(1.5 * left.min(right)) - 2.0 * TANK_RADIUS).max(0.0) * me.rules.turn_rate;
        if me.speed.abs() > fastest {
            tick.vote(motors.drive, (fastest / me.rules.speed).copysign(me.speed));
        }
        tick.priority(tick.arg(priority));
        Ok(Status::Running)
    });
}

fn dodge_bullet(registry: &mut Registry, motors: Motors) {
    const DRIVES: [f64; 3] = [1.0, 0.0, -1.0];
    let summary = "Stays, drives forward or backs up, whichever the bullets in view threaten least. \
                   Fails when they threaten none of these.";
    let mut spec = spec("dodge_bullet", summary);
    let margin = spec.ranged("margin", 0.4, 0.0..=10.0, "A bullet that would pass this near to the hull is a threat.");
    behavior(registry, spec, 0.9, move |me, tick| {
        if me.bullets.is_empty() {
            return Status::Failure;
        }
        let (hull, clearance) = (me.heading.direction(), TANK_RADIUS + tick.arg(margin));
        let room = |direction: DVec2| me.arena.free_distance(me.position, direction, me.rules.speed) - TANK_RADIUS;
        let (ahead, behind) = (room(hull), room(-hull));
        let mut dangers = [0.0; 3];
        let mut lengthwise = None;
        for bullet in &me.bullets {
            let speed = bullet.velocity.length();
            let (course, offset) = (bullet.velocity / speed, me.position - bullet.position);
            let seconds = offset.dot(course) / speed;
            if seconds <= 0.0 || speed == 0.0 {
                continue;
            }
            for (danger, drive) in dangers.iter_mut().zip(DRIVES) {
                let moved = travel(me, drive, seconds).min(ahead).max(-behind);
                let threat = clearance - course.perp_dot(offset + hull * moved).abs();
                *danger += threat.max(0.0);
                if threat > 0.0 && course.dot(hull).abs() > FRAC_1_SQRT_2 {
                    lengthwise = Some(course.perp() * course.perp().dot(hull).signum());
                }
            }
        }
        if dangers == [0.0; 3] {
            return Status::Failure;
        }
        // Among equal dangers, the least change of speed.
        let rank = |option: usize| dangers[option] + 1e-6 * (DRIVES[option] * me.rules.speed - me.speed).abs();
        let best = (0..3).min_by(|a, b| rank(*a).total_cmp(&rank(*b))).unwrap_or(0);
        tick.vote(motors.drive, DRIVES[best]);
        // Driving along a bullet's line gets nowhere, so turn side on.
        if let Some(across) = lengthwise {
            tick.vote(motors.turn, me.turn_toward(me.position + across));
        }
        Status::Running
    });
}

/// How far along its hull the tank gets in some seconds with the `drive` motor held at one value.
fn travel(me: &TankPercept, drive: f64, seconds: f64) -> f64 {
    let change = drive * me.rules.speed - me.speed;
    let changing = (change.abs() / me.rules.acceleration).min(seconds);
    me.speed * seconds + me.rules.acceleration.copysign(change) * changing * (seconds - changing / 2.0)
}
