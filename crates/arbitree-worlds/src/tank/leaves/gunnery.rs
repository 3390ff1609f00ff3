//! Leaves that work the turret and the gun. Those that follow an enemy take the nearest in view.

use arbitree::{DVec2, Registry, Spec, Status, Tick};

use super::{Motors, behavior, spec};
use crate::tank::{Sighting, TankPercept};

pub(super) fn register(registry: &mut Registry, motors: Motors) {
    find_enemy(registry, motors);
    shoot_on_sight(registry, motors);
    aim_at(registry, motors);
    let summary = "Aims at where the enemy is, and fires once on target. Fails with no enemy in view.";
    aimed_fire(registry, motors, spec("pure_fire", summary), 0.1, |_, enemy, _| enemy.position);
    let summary = "Aims at where the enemy will be if it keeps its velocity, and fires once on target. \
                   Fails with no enemy in view.";
    aimed_fire(registry, motors, spec("lead_fire", summary), 1.0, |me, enemy, _| {
        me.intercept(enemy.position, enemy.velocity)
    });
    let mut spec =
        spec("lag_fire", "Aims behind a moving enemy, and fires once on target. Fails with no enemy in view.");
    let lag = spec.required::<f64>("seconds", "It aims at where the enemy was this long ago, going by its velocity.");
    aimed_fire(registry, motors, spec, 1.0, move |_, enemy, tick| enemy.position - enemy.velocity * tick.arg(lag));
}

fn find_enemy(registry: &mut Registry, motors: Motors) {
    let mut spec =
        spec("find_enemy", "Sweeps the turret until an enemy is in view, then points at it. Always running.");
    let searching = spec.arg("priority_when_no_enemy_in_sight", 1.0, "The priority of the sweep.");
    let tracking = spec.arg("priority_when_enemy_in_sight", 0.1, "The priority of pointing at the enemy.");
    let sweep = spec.ranged("turret_turn_speed_when_no_enemy_in_sight", 1.0, -1.0..=1.0, "The power of the sweep.");
    registry.leaf(spec, move |me: &mut TankPercept, tick: &mut Tick| {
        let (turret, priority) = match me.enemy() {
            Some(enemy) => (me.turret_toward(enemy.position), tracking),
            None => (tick.arg(sweep), searching),
        };
        tick.vote(motors.turret, turret);
        tick.priority(tick.arg(priority));
        Ok(Status::Running)
    });
}

fn aimed_fire(
    registry: &mut Registry,
    motors: Motors,
    mut spec: Spec,
    default_zone: f64,
    aim: impl Fn(&TankPercept, &Sighting, &Tick) -> DVec2 + Send + Sync + 'static,
) {
    let firing = spec.arg("priority_when_enemy_within_firing_zone", 1.0, "The priority when it fires.");
    let turning = spec.arg("priority_when_enemy_outside_firing_zone", 1.0, "The priority when it only aims.");
    let summary = "It fires when the turret needs less than this share of full power.";
    let zone = spec.ranged("firing_zone_percent_turret_rotation", default_zone, 0.0..=2.0, summary);
    registry.leaf(spec, move |me: &mut TankPercept, tick: &mut Tick| {
        let Some(enemy) = me.enemy() else { return Ok(Status::Failure) };
        let turret = me.turret_toward(aim(me, enemy, tick));
        tick.vote(motors.turret, turret);
        let on_target = turret.abs() < tick.arg(zone);
        if on_target {
            tick.vote(motors.fire, true);
        }
        tick.priority(tick.arg(if on_target { firing } else { turning }));
        Ok(Status::Running)
    });
}

fn shoot_on_sight(registry: &mut Registry, motors: Motors) {
    let spec = spec("shoot_on_sight", "Fires, without aiming, while an enemy is in view. Fails when none is.");
    behavior(registry, spec, 1.0, move |me, tick| {
        if me.enemy().is_none() {
            return Status::Failure;
        }
        tick.vote(motors.fire, true);
        Status::Running
    });
}

fn aim_at(registry: &mut Registry, motors: Motors) {
    let mut spec = spec("aim_at", "Turns the turret to a point. Succeeds in the tick whose turn brings it there.");
    let target = spec.required::<DVec2>("target", "The point.");
    behavior(registry, spec, 0.5, move |me, tick| {
        let turret = me.turret_toward(tick.arg(target));
        tick.vote(motors.turret, turret);
        if turret.abs() < 1.0 { Status::Success } else { Status::Running }
    });
}
