//! Steering as leaves. Each only votes, so arbiters can mix them freely.

use arbitree::{Arg, DVec2, LeafResult, Motor, Spec, Status, Tick};
use arbitree_nav::steer::{Body, Flockmates, Route, Wander};
use serde::{Deserialize, Serialize};

use super::{ChasePercept, ChaseWorld};
use crate::Wiring;
use crate::paths::PATHFINDER;

/// How soon dynamic steering tries to reach the velocity that it wants, in seconds.
const RESPONSE: f64 = 0.1;
/// How near a waypoint must be before a boid may head for the next.
const WAYPOINT_REACH: f64 = 30.0;

type Chase = Wiring<ChaseWorld>;

#[derive(Clone, Copy)]
struct Motors {
    velocity: Motor<DVec2>,
    acceleration: Motor<DVec2>,
}

/// The arguments that every moving leaf has, and the vote that they shape.
#[derive(Clone, Copy)]
struct Drive {
    motors: Motors,
    speed: Arg<f64>,
    kinematic: Arg<bool>,
    avoid: Arg<f64>,
    priority: Arg<f64>,
}

impl Drive {
    fn new(spec: &mut Spec, motors: Motors) -> Self {
        Self {
            motors,
            speed: spec.ranged("speed", 1.0, 0.0..=1.0, "The share of its top speed to use."),
            kinematic: spec.arg("kinematic", false, "Vote a `velocity`, which has no inertia, not an `acceleration`."),
            avoid: spec.arg("avoid", 0.0, "Bend the wished-for way round obstacles that are within this distance."),
            priority: priority(spec),
        }
    }

    /// Votes for a velocity, if there is one, and goes on running.
    fn vote(self, me: &ChasePercept, tick: &mut Tick, wish: impl Into<Option<DVec2>>) -> LeafResult {
        let Some(mut wish) = wish.into() else { return Ok(Status::Running) };
        if tick.arg(self.avoid) > 0.0 {
            let mut wishful = me.body();
            (wishful.velocity, wishful.max_speed) = (wish, wish.length());
            wish = wishful.avoid_obstacles(me.grid(), tick.arg(self.avoid)).unwrap_or(wish);
        }
        wish *= tick.arg(self.speed).clamp(0.0, 1.0);
        if tick.arg(self.kinematic) {
            tick.vote(self.motors.velocity, wish);
        } else {
            tick.vote(self.motors.acceleration, me.body().acceleration_for(wish, RESPONSE.max(tick.dt())));
        }
        tick.priority(tick.arg(self.priority));
        Ok(Status::Running)
    }
}

/// A place to go to.
#[derive(Clone, Copy)]
struct Destination {
    target: Arg<DVec2>,
    within: Arg<f64>,
}

impl Destination {
    fn new(spec: &mut Spec) -> Self {
        Self {
            target: spec.required("target", "The place to go to."),
            within: spec.arg("within", 5.0, "Succeed when nearer than this; 0 never does."),
        }
    }

    /// The target, unless the boid has reached it.
    fn ahead(self, me: &mut ChasePercept, tick: &Tick) -> Option<DVec2> {
        let target = tick.arg(self.target);
        me.sketch.draw(target.is_finite().then_some(target), &[]);
        let reached = me.position.distance(target) < tick.arg(self.within);
        (!reached).then_some(target)
    }
}

/// Something to chase or run from: the nearest enemy, unless the brain names a target.
#[derive(Clone, Copy)]
struct Other(Arg<DVec2>);

impl Other {
    fn new(spec: &mut Spec) -> Self {
        Self(spec.optional("target", "Where the other is. Omitted: the nearest enemy."))
    }

    /// Its position, and its velocity if that is known.
    fn find(self, me: &ChasePercept, tick: &Tick) -> Option<(DVec2, DVec2)> {
        let given = tick.given(self.0).map(|position| (position, DVec2::ZERO));
        given.or(me.enemy.map(|enemy| (enemy.position, enemy.velocity)))
    }
}

fn steering(name: &str, summary: &str) -> Spec {
    Spec::new(name, summary).family("steering")
}

fn priority(spec: &mut Spec) -> Arg<f64> {
    spec.arg("priority", 0.5, "The priority of its vote.")
}

fn slow_within(spec: &mut Spec) -> Arg<f64> {
    spec.arg("slow_within", 40.0, "How far from the target it begins to slow.")
}

pub(super) fn wire(wiring: &mut Chase) {
    let summary = "Kinematic movement: the velocity to take at once. It overrides `acceleration`.";
    let velocity = wiring.actuator::<DVec2>("velocity", summary, |order, value| order.velocity = Some(value));
    let summary = "Dynamic movement: the change of velocity in a second. With neither motor set, the boid brakes.";
    let acceleration =
        wiring.actuator::<DVec2>("acceleration", summary, |order, value| order.acceleration = Some(value));
    let motors = Motors { velocity, acceleration };
    for add in [seek, arrive, follow_path, flee, pursue_and_evade, wander, avoid_obstacles, flocking] {
        add(wiring, motors);
    }
    face(wiring);
}

fn seek(wiring: &mut Chase, motors: Motors) {
    let mut spec = steering("seek", "Heads straight for a place at full speed. Succeeds there.");
    let (destination, drive) = (Destination::new(&mut spec), Drive::new(&mut spec, motors));
    wiring.leaf(spec, move |me: &mut ChasePercept, tick: &mut Tick| {
        let Some(target) = destination.ahead(me, tick) else { return Ok(Status::Success) };
        drive.vote(me, tick, me.body().seek(target))
    });
}

fn arrive(wiring: &mut Chase, motors: Motors) {
    let mut spec = steering("arrive", "Heads straight for a place, and slows to stop on it. Succeeds there.");
    let (destination, slow_within) = (Destination::new(&mut spec), slow_within(&mut spec));
    let drive = Drive::new(&mut spec, motors);
    wiring.leaf(spec, move |me: &mut ChasePercept, tick: &mut Tick| {
        let Some(target) = destination.ahead(me, tick) else { return Ok(Status::Success) };
        drive.vote(me, tick, me.body().arrive(target, tick.arg(slow_within)))
    });
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Journey {
    target: Option<DVec2>,
    route: Route,
}

fn follow_path(wiring: &mut Chase, motors: Motors) {
    let summary = "Follows a shortest path to a place, planning again when the place moves or the way is blocked. \
                   Succeeds there, or as near as it fits; fails if there is no way.";
    let mut spec = steering("follow_path", summary);
    let (destination, slow_within) = (Destination::new(&mut spec), slow_within(&mut spec));
    let drive = Drive::new(&mut spec, motors);
    wiring.leaf_with_state(spec, move |me: &mut ChasePercept, journey: &mut Journey, tick: &mut Tick| {
        let Some(target) = destination.ahead(me, tick) else { return Ok(Status::Success) };
        let (body, route) = (me.body(), &mut journey.route);
        if journey.target.replace(target) != Some(target) || !route.is_clear(me.grid(), &body) {
            let planned = PATHFINDER.with_borrow_mut(|finder| route.plan(finder, me.grid(), &body, target));
            if let Err(reason) = planned {
                tick.log(reason);
                return Ok(Status::Failure);
            }
        }
        let wish = route.follow_on(me.grid(), &body, WAYPOINT_REACH, tick.arg(slow_within));
        me.sketch.draw(Some(target), route.remaining());
        match route.remaining() {
            [end] if end.distance(me.position) < tick.arg(destination.within) => Ok(Status::Success),
            _ => drive.vote(me, tick, wish),
        }
    });
}

fn flee(wiring: &mut Chase, motors: Motors) {
    let mut spec = steering("flee", "Runs straight away from something. Fails if there is nothing to run from.");
    let (other, drive) = (Other::new(&mut spec), Drive::new(&mut spec, motors));
    wiring.leaf(spec, move |me: &mut ChasePercept, tick: &mut Tick| {
        let Some((position, _)) = other.find(me, tick) else { return Ok(Status::Failure) };
        drive.vote(me, tick, me.body().flee(position))
    });
}

fn pursue_and_evade(wiring: &mut Chase, motors: Motors) {
    type Behaviour = fn(&Body, DVec2, DVec2, f64) -> DVec2;
    let behaviours: [(&str, &str, Behaviour); 2] = [
        ("pursue", "Heads for where a moving quarry will be. Fails if there is none.", Body::pursue),
        ("evade", "Runs from where a moving threat will be. Fails if there is none.", Body::evade),
    ];
    for (name, summary, behaviour) in behaviours {
        let mut spec = steering(name, summary);
        let other = Other::new(&mut spec);
        let velocity = spec.optional::<DVec2>("velocity", "How the other moves. Omitted: as the enemy, or not at all.");
        let look_ahead = spec.arg("look_ahead", 1.0, "The most seconds to predict.");
        let drive = Drive::new(&mut spec, motors);
        wiring.leaf(spec, move |me: &mut ChasePercept, tick: &mut Tick| {
            let Some((position, known)) = other.find(me, tick) else { return Ok(Status::Failure) };
            let wish = behaviour(&me.body(), position, tick.given(velocity).unwrap_or(known), tick.arg(look_ahead));
            drive.vote(me, tick, wish)
        });
    }
}

fn wander(wiring: &mut Chase, motors: Motors) {
    let mut spec = steering("wander", "Roams along a smooth random course. Always running.");
    let jitter = spec.ranged("jitter", 2.0, 0.0..=100.0, "How soon the bend of its course changes.");
    let drive = Drive::new(&mut spec, motors);
    wiring.leaf_with_state(spec, move |me: &mut ChasePercept, wander: &mut Wander, tick: &mut Tick| {
        let wish = wander.steer(&me.body(), tick.arg(jitter), tick.random(), tick.dt());
        drive.vote(me, tick, wish)
    });
}

fn avoid_obstacles(wiring: &mut Chase, motors: Motors) {
    let summary = "Turns away from an obstacle or edge that lies ahead, and otherwise abstains. Always running.";
    let mut spec = steering("avoid_obstacles", summary);
    let distance = spec.arg("distance", 40.0, "How far ahead it looks.");
    let drive = Drive::new(&mut spec, motors);
    wiring.leaf(spec, move |me: &mut ChasePercept, tick: &mut Tick| {
        let wish = me.body().avoid_obstacles(me.grid(), tick.arg(distance));
        drive.vote(me, tick, wish)
    });
}

fn flocking(wiring: &mut Chase, motors: Motors) {
    type Rule = fn(&Body, &Flockmates) -> Option<DVec2>;
    let rules: [(&str, &str, Rule); 3] = [
        ("separation", "Moves away from flockmates that are too close", Body::separation),
        ("alignment", "Flies the way that its flockmates do", Body::alignment),
        ("cohesion", "Heads for the middle of its flockmates", Body::cohesion),
    ];
    for (name, summary, rule) in rules {
        let mut spec = steering(name, &format!("{summary}, and abstains if there are none. Always running."));
        let drive = Drive::new(&mut spec, motors);
        wiring.leaf(spec, move |me: &mut ChasePercept, tick: &mut Tick| {
            drive.vote(me, tick, rule(&me.body(), &me.flock))
        });
    }
}

fn face(wiring: &mut Chase) {
    let summary = "The direction to turn toward. Unset or zero: the way that the boid moves.";
    let motor = wiring.actuator::<DVec2>("face", summary, |order, value| order.face = value);
    let mut spec = steering("face", "Turns toward a place, however the boid moves. Succeeds once it faces it.");
    let target = spec.required::<DVec2>("target", "The place to face.");
    let within = spec.arg("within", 0.05, "Succeed when the angle left is below this; 0 never does.");
    let priority = priority(&mut spec);
    wiring.leaf(spec, move |me: &mut ChasePercept, tick: &mut Tick| {
        let target = tick.arg(target);
        tick.vote(motor, target - me.position);
        tick.priority(tick.arg(priority));
        let angle_left = me.body().face(target, f64::INFINITY, 1.0).abs();
        Ok(if angle_left < tick.arg(within) { Status::Success } else { Status::Running })
    });
}
