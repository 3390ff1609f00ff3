//! Leaves that work the tracks, with no regard for what is in the way.

use arbitree::{DVec2, Registry, Status, Tick};

use super::{Motors, behavior, spec, speed_arg};
use crate::tank::TankPercept;

pub(super) fn register(registry: &mut Registry, motors: Motors) {
    drive_in_a_straight_line(registry, motors);
    drive_in_a_circle(registry, motors);
    hug_closest_wall(registry, motors);
    maintain_distance_to_enemy(registry, motors);
    stop_moving_when_enemy_spotted(registry, motors);
    drive_to(registry, motors);
    orbit(registry, motors);
}

impl Motors {
    /// Turns toward a point, and drives the faster the better the hull points at it.
    pub(super) fn head_for(self, me: &TankPercept, tick: &mut Tick, target: DVec2, speed: f64) {
        const STILL_BELOW: f64 = 0.7;
        let target = if speed < 0.0 { 2.0 * me.position - target } else { target };
        let alignment = me.heading.direction().dot((target - me.position).normalize_or_zero());
        tick.vote(self.turn, me.turn_toward(target));
        tick.vote(self.drive, speed * ((alignment - STILL_BELOW) / (1.0 - STILL_BELOW)).max(0.0));
    }
}

/// `speed`, or the share of top speed from which the tank can still stop within `distance` if that is less.
pub(super) fn braking(me: &TankPercept, distance: f64, speed: f64) -> f64 {
    let most = (1.5 * me.rules.acceleration * distance.max(0.0)).sqrt() / me.rules.speed;
    speed.abs().min(most).copysign(speed)
}

fn drive_in_a_straight_line(registry: &mut Registry, motors: Motors) {
    let mut spec = spec("drive_in_a_straight_line", "Drives without turning. Always running.");
    let speed = speed_arg(&mut spec);
    behavior(registry, spec, 0.5, move |_, tick| {
        tick.vote(motors.drive, tick.arg(speed));
        tick.vote(motors.turn, 0.0);
        Status::Running
    });
}

fn drive_in_a_circle(registry: &mut Registry, motors: Motors) {
    let mut spec = spec("drive_in_a_circle", "Drives and turns at steady rates. Always running.");
    let speed = speed_arg(&mut spec);
    let turn = spec.ranged("turn_tracks_right", 0.5, -1.0..=1.0, "The power of the turn; negative is to the left.");
    behavior(registry, spec, 0.5, move |_, tick| {
        tick.vote(motors.drive, tick.arg(speed));
        tick.vote(motors.turn, tick.arg(turn));
        Status::Running
    });
}

fn hug_closest_wall(registry: &mut Registry, motors: Motors) {
    let mut spec = spec("hug_closest_wall", "Drives to a distance from the nearest wall. Fails while it is there.");
    let speed = speed_arg(&mut spec);
    let wanted = spec.ranged("desired_distance", 3.0, 0.0..=500.0, "From the tank's centre to the wall.");
    let buffer = spec.ranged("buffer", 1.0, 0.0..=500.0, "How far off that distance is near enough.");
    behavior(registry, spec, 0.5, move |me, tick| {
        let wall = me.arena.nearest_wall(me.position);
        keep_distance(me, tick, motors, wall, [wanted, buffer, speed].map(|arg| tick.arg(arg)))
    });
}

fn maintain_distance_to_enemy(registry: &mut Registry, motors: Motors) {
    let summary =
        "Drives straight toward or away from the nearest enemy. Fails at the right distance, or with none in view.";
    let mut spec = spec("maintain_distance_to_enemy", summary);
    let speed = speed_arg(&mut spec);
    let wanted = spec.ranged("desired_distance", 12.0, 0.0..=500.0, "From centre to centre.");
    let buffer = spec.ranged("buffer", 1.5, 0.0..=500.0, "How far off that distance is near enough.");
    behavior(registry, spec, 0.5, move |me, tick| match me.enemy() {
        Some(enemy) => {
            keep_distance(me, tick, motors, enemy.position, [wanted, buffer, speed].map(|arg| tick.arg(arg)))
        }
        None => Status::Failure,
    });
}

/// Faces a point, and drives forward or backward until it is within `buffer` of the `wanted` distance.
fn keep_distance(
    me: &TankPercept,
    tick: &mut Tick,
    motors: Motors,
    point: DVec2,
    [wanted, buffer, speed]: [f64; 3],
) -> Status {
    let excess = point.distance(me.position) - wanted;
    if excess.abs() <= buffer {
        return Status::Failure;
    }
    let speed = braking(me, excess.abs(), speed.abs());
    let target = if excess > 0.0 { point } else { 2.0 * me.position - point };
    motors.head_for(me, tick, target, speed.copysign(excess));
    Status::Running
}

fn stop_moving_when_enemy_spotted(registry: &mut Registry, motors: Motors) {
    let spec =
        spec("stop_moving_when_enemy_spotted", "Votes to stop driving while an enemy is in view. Fails when none is.");
    behavior(registry, spec, 0.7, move |me, tick| {
        if me.enemy().is_none() {
            return Status::Failure;
        }
        tick.vote(motors.drive, 0.0);
        Status::Running
    });
}

fn drive_to(registry: &mut Registry, motors: Motors) {
    let mut spec = spec("drive_to", "Drives straight to a point, and succeeds there. `navigate_to` goes round walls.");
    let target = spec.required::<DVec2>("target", "The point.");
    let speed = speed_arg(&mut spec);
    let within = spec.ranged("within", 1.0, 0.0..=500.0, "How near counts as there.");
    behavior(registry, spec, 0.5, move |me, tick| {
        let distance = tick.arg(target).distance(me.position);
        if distance <= tick.arg(within) {
            return Status::Success;
        }
        motors.head_for(me, tick, tick.arg(target), braking(me, distance, tick.arg(speed)));
        Status::Running
    });
}

fn orbit(registry: &mut Registry, motors: Motors) {
    /// Being this far off the wanted distance turns the course by 45 degrees.
    const SLACK: f64 = 6.0;
    let summary = "Drives round a point, side on, so that it can dodge either way. Always running.";
    let mut spec = spec("orbit", summary);
    let target = spec.required::<DVec2>("target", "The point.");
    let wanted = spec.ranged("desired_distance", 12.0, 0.0..=500.0, "The radius that it spirals to.");
    let speed = speed_arg(&mut spec);
    behavior(registry, spec, 0.5, move |me, tick| {
        let (inward, distance) = (tick.arg(target) - me.position).normalize_and_length();
        let along = inward.perp() * inward.perp().dot(me.heading.direction()).signum();
        let pull = ((distance - tick.arg(wanted)) / SLACK).clamp(-1.0, 1.0) * tick.arg(speed).signum();
        tick.vote(motors.turn, me.turn_toward(me.position + along + inward * pull));
        tick.vote(motors.drive, tick.arg(speed));
        Status::Running
    });
}
