//! The inputs and functions that chase brains can use in expressions.

use arbitree::{DVec2, Type, ValueRef};
use serde_json::{Value, json};

use super::map::{Map, TILE_SIZE};
use super::{ChasePercept, ChaseWorld};
use crate::{Fault, Wiring, given};

pub(super) fn declare(wiring: &mut Wiring<ChaseWorld>) {
    wiring.sensor::<DVec2>("position", "Where the boid is.", |me| me.position);
    wiring.sensor::<DVec2>("velocity", "How it is moving, in units a second.", |me| me.velocity);
    wiring.sensor::<f64>("heading", "Where it faces, in radians.", |me| me.heading);
    wiring.sensor::<f64>("max_speed", "Its top speed.", |me| me.max_speed);
    wiring.sensor::<f64>("body.radius", "Half its width.", |me| me.radius);
    wiring.sensor::<f64>("body.max_acceleration", "How fast it can change its velocity.", |me| me.max_acceleration);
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

    let summary = "The blocked tiles, by column and row.";
    wiring.list_sensor("map.obstacles", summary, &[("tile", Type::Vec2)], |me, list| {
        me.map.obstacles().iter().for_each(|tile| list.push(&[tile.as_dvec2().into()]));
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
    given::percept_in_tests(wiring, percept_from_inputs);
}

/// The boid of a test file: the default build on an empty map, but for what its inputs say.
fn percept_from_inputs(mut inputs: Value) -> Result<ChasePercept, Fault> {
    let taken = ["enemy", "body", "map", "map_size", "corners"].map(|name| given::take(&mut inputs, name));
    let [enemy, body, map, map_size, _] = taken;
    for (name, value) in body.as_object().into_iter().flatten() {
        inputs[name] = value.clone();
    }
    if enemy["exists"] == true {
        let point = |name: &str| enemy.get(name).cloned().unwrap_or(json!([0, 0]));
        inputs["enemy"] = json!({ "position": point("position"), "velocity": point("velocity") });
    }
    let mut percept: ChasePercept = Fault::parse(&inputs)?;
    if let Some(size) = Fault::parse::<Option<DVec2>>(&map_size)? {
        let tiles = (size / TILE_SIZE).ceil().to_array().map(|side| side as u32);
        percept.map = Map::new(tiles, &[]).map_err(|fault| Fault::new("map_size", fault.message))?;
    }
    if let Some(obstacles) = map["obstacles"].as_array() {
        let tiles = obstacles.iter().map(|obstacle| Ok(Fault::parse::<DVec2>(&obstacle["tile"])?.as_ivec2()));
        percept.map = percept.map.with("map.obstacles", &tiles.collect::<Result<Vec<_>, Fault>>()?, true)?;
    }
    Ok(percept)
}
