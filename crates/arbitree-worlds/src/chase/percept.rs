//! What a boid knows, and the inputs and functions that show it to brains.

use std::cell::RefCell;

use arbitree::{DVec2, Type, Value, ValueRef};
use arbitree_nav::steer::{Body, Flockmates};
use arbitree_nav::{Grid, Pathfinder};
use serde::{Deserialize, Serialize};

use super::ChaseWorld;
use super::map::Map;
use super::setup::Build;
use crate::Wiring;

thread_local! {
    /// Scratch memory only, so a whole flock can share it without one boid affecting another.
    pub(super) static PATHFINDER: RefCell<Pathfinder> = RefCell::default();
}

/// All that a boid knows in one tick: the context of the chase world's leaves. Its fields are named as the inputs are.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ChasePercept {
    /// Where it is.
    pub position: DVec2,
    /// How it is moving.
    pub velocity: DVec2,
    /// Where it faces.
    pub heading: f64,
    /// Half its width.
    pub radius: f64,
    /// Its top speed.
    pub max_speed: f64,
    /// How fast it can change its velocity.
    pub max_acceleration: f64,
    /// Seconds since it last moved.
    pub still_for: f64,
    /// Whether it caught or was caught in the last tick.
    pub caught: bool,
    /// How often that has happened.
    pub catches: u32,
    /// Seconds since it last did, or since the boid appeared.
    pub since_catch: f64,
    /// The nearest boid of the other role.
    pub enemy: Option<Enemy>,
    /// The boids of its own role that are near.
    pub flock: Flockmates,
    pub(super) map: Map,
    #[serde(skip)]
    pub(super) sketch: Sketch,
}

/// A boid of the other role.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Enemy {
    /// Where it is.
    pub position: DVec2,
    /// How it is moving.
    #[serde(default)]
    pub velocity: DVec2,
}

/// Where a leaf is taking the boid, for the picture.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Sketch {
    pub target: Option<DVec2>,
    pub points: Vec<DVec2>,
}

impl Sketch {
    pub fn draw(&mut self, target: Option<DVec2>, points: &[DVec2]) {
        self.target = target;
        points.clone_into(&mut self.points);
    }
}

impl Default for ChasePercept {
    fn default() -> Self {
        let Build { radius, max_speed, max_acceleration, .. } = Build::default();
        Self {
            position: DVec2::ZERO,
            velocity: DVec2::ZERO,
            heading: 0.0,
            radius,
            max_speed,
            max_acceleration,
            still_for: 0.0,
            caught: false,
            catches: 0,
            since_catch: 0.0,
            enemy: None,
            flock: Flockmates::default(),
            map: Map::default(),
            sketch: Sketch::default(),
        }
    }
}

impl ChasePercept {
    /// The boid, ready to steer.
    pub fn body(&self) -> Body {
        let mut body = Body::new(self.position, self.max_speed, self.max_acceleration);
        body.velocity = self.velocity;
        body.heading = self.heading;
        body.radius = self.radius;
        body
    }

    /// The map.
    pub fn grid(&self) -> &Grid {
        &self.map
    }

    fn path_length(&self, target: DVec2) -> f64 {
        let (start, goal) = (self.map.tile_at(self.position), self.map.tile_at(target));
        let tiles = PATHFINDER.with_borrow_mut(|finder| finder.find(&self.map, start, goal).map(|path| path.cost));
        tiles.map_or(f64::INFINITY, |tiles| tiles * self.map.tile_size())
    }

    /// The middle of the reachable tile that comes `fraction` of the way from the nearest to the farthest.
    fn reachable_place(&self, fraction: f64) -> DVec2 {
        let start = self.map.tile_at(self.position);
        PATHFINDER.with_borrow_mut(|finder| {
            let mut count = 0;
            // With no goal the search passes every reachable tile, which counts them.
            let _ = finder.nearest(&self.map, start, |_| {
                count += 1;
                false
            });
            let chosen = ((fraction * f64::from(count)) as u32).max(1).min(count.max(1) - 1);
            let mut passed = 0..;
            let path = finder.nearest(&self.map, start, |_| passed.next() == Some(chosen));
            path.ok().and_then(|path| path.tiles.last()).map_or(self.position, |&tile| self.map.center(tile))
        })
    }

    /// The boid of a test file: it has the default build on the default map, and whatever else its inputs say.
    fn from_inputs(inputs: &serde_json::Value) -> Self {
        let point = |name: &str| Value::from_json(&inputs[name], Type::Vec2).map_or(DVec2::ZERO, |v| v.as_ref().vec2());
        let mut flock = Flockmates::default();
        flock.count = inputs["flock.count"].as_f64().unwrap_or_default() as u32;
        flock.center = point("flock.center");
        flock.velocity = point("flock.velocity");
        flock.crowding = point("flock.crowding");
        Self {
            position: point("position"),
            velocity: point("velocity"),
            heading: inputs["heading"].as_f64().unwrap_or_default(),
            enemy: (inputs["enemy.exists"] == true)
                .then(|| Enemy { position: point("enemy.position"), velocity: point("enemy.velocity") }),
            flock,
            ..Self::default()
        }
    }
}

pub(super) fn wire(wiring: &mut Wiring<ChaseWorld>) {
    wiring.sensor::<DVec2>("position", "Where the boid is.", |me| me.position);
    wiring.sensor::<DVec2>("velocity", "How it is moving, in units a second.", |me| me.velocity);
    wiring.sensor::<f64>("heading", "Where it faces, in radians.", |me| me.heading);
    wiring.sensor::<f64>("max_speed", "Its top speed.", |me| me.max_speed);
    wiring.sensor::<f64>("still_for", "Seconds since it last moved.", |me| me.still_for);
    wiring.sensor::<bool>("caught", "It caught or was caught in the last tick.", |me| me.caught);
    wiring.sensor::<f64>("catches", "How often it has caught or been caught.", |me| me.catches.into());
    wiring.sensor::<f64>("since_catch", "Seconds since its last catch, or since it appeared.", |me| me.since_catch);
    wiring.sensor::<DVec2>("map_size", "The width and height of the map.", |me| me.map.size());

    let enemy = |me: &ChasePercept| me.enemy.unwrap_or_default();
    wiring.sensor::<bool>("enemy.exists", "There is a boid of the other role.", |me| me.enemy.is_some());
    wiring.sensor::<DVec2>("enemy.position", "Where the nearest one is.", move |me| enemy(me).position);
    wiring.sensor::<DVec2>("enemy.velocity", "How it is moving.", move |me| enemy(me).velocity);
    wiring.sensor::<f64>("enemy.distance", "How far away it is; a million if there is none.", |me| {
        me.enemy.map_or(1e6, |enemy| enemy.position.distance(me.position))
    });

    wiring.sensor::<f64>("flock.count", "How many boids of its own role are near.", |me| me.flock.count.into());
    wiring.sensor::<DVec2>("flock.center", "Their mean position.", |me| me.flock.center);
    wiring.sensor::<DVec2>("flock.velocity", "Their mean velocity.", |me| me.flock.velocity);
    wiring.sensor::<DVec2>("flock.crowding", "The push away from those that are too close.", |me| me.flock.crowding);

    let fields = [("position", Type::Vec2), ("distance", Type::Number)];
    wiring.list_sensor("corners", "An open place in each corner of the map.", &fields, |me, list| {
        for corner in me.map.corners() {
            list.push(&[corner.into(), corner.distance(me.position).into()]);
        }
    });

    let summary = "The length of the shortest way to a place, between tiles' middles; infinite if there is none.";
    wiring.function("path_length", summary, &[Type::Vec2], Type::Number, |me: &ChasePercept, args: &[ValueRef]| {
        me.path_length(args[0].vec2()).into()
    });
    let summary = "Whether there is a way to a place.";
    wiring.function("reachable", summary, &[Type::Vec2], Type::Bool, |me: &ChasePercept, args: &[ValueRef]| {
        me.path_length(args[0].vec2()).is_finite().into()
    });
    let summary = "Another tile that it can reach: 0 gives the nearest, 1 the farthest, and `random()` any.";
    wiring.function("reachable_place", summary, &[Type::Number], Type::Vec2, |me: &ChasePercept, args: &[ValueRef]| {
        me.reachable_place(args[0].number()).into()
    });
    let summary = "Whether the straight line to a place is free of obstacles.";
    wiring.function("in_sight", summary, &[Type::Vec2], Type::Bool, |me: &ChasePercept, args: &[ValueRef]| {
        me.map.line_of_sight(me.position, args[0].vec2()).into()
    });
    wiring.test_context(ChasePercept::from_inputs);
}
