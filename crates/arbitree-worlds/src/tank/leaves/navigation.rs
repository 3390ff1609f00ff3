//! `navigate_to`: finds a way round the walls, and follows it.

use arbitree::{DVec2, Registry, Status, Tick};
use serde::{Deserialize, Serialize};

use super::movement::braking;
use super::{Motors, priority_arg, spec, speed_arg};
use crate::tank::TankPercept;

/// What an agent's budget is charged for each tick of `navigate_to`, since any of them may search.
const WORK_OF_A_ROUTE: u32 = 4_000;

/// A new route is found when the target has moved this far,
const TARGET_DRIFT: f64 = 2.0;
/// or after this many seconds, since other leaves may have driven the tank off it,
const ROUTE_SECONDS: f64 = 2.0;
/// or after this many if the tank has run into something.
const BUMPED_SECONDS: f64 = 0.3;
/// How near counts as having passed a waypoint.
const PASSED: f64 = 1.2;

#[derive(Clone, Default, Serialize, Deserialize)]
struct Route {
    target: DVec2,
    /// Last first.
    waypoints: Vec<DVec2>,
    age: f64,
}

pub(super) fn register(registry: &mut Registry, motors: Motors) {
    let summary = "Drives to a point by a short way round the walls, and succeeds there, or as near as a tank fits. \
                   Fails if there is no way.";
    let mut spec = spec("navigate_to", summary).work(WORK_OF_A_ROUTE);
    let target = spec.required::<DVec2>("target", "The point. It may move.");
    let speed = speed_arg(&mut spec);
    let within = spec.ranged("within", 1.0, 0.0..=500.0, "How near counts as there, with no wall between.");
    let priority = priority_arg(&mut spec, 0.5);
    registry.leaf_with_state(spec, move |me: &mut TankPercept, route: &mut Route, tick: &mut Tick| {
        let target = tick.arg(target);
        route.age += tick.dt();
        let is_stale = route.waypoints.is_empty()
            || route.target.distance_squared(target) > TARGET_DRIFT * TARGET_DRIFT
            || route.age > if me.bumped { BUMPED_SECONDS } else { ROUTE_SECONDS };
        if is_stale {
            if !target.is_finite() || !me.arena.floor().route(&me.arena, me.position, target, &mut route.waypoints) {
                return Ok(Status::Failure);
            }
            (route.target, route.age) = (target, 0.0);
        }
        let is_near = |point: DVec2, within: f64| point.distance_squared(me.position) <= within * within;
        while matches!(route.waypoints[..], [_, .., next] if is_near(next, PASSED)) {
            route.waypoints.pop();
        }
        let (end, next) = (route.waypoints[0], route.waypoints[route.waypoints.len() - 1]);
        if is_near(end, tick.arg(within)) && me.arena.is_clear(me.position, end) {
            return Ok(Status::Success);
        }
        motors.head_for(me, tick, next, braking(me, next.distance(me.position), tick.arg(speed)));
        tick.priority(tick.arg(priority));
        Ok(Status::Running)
    });
}
