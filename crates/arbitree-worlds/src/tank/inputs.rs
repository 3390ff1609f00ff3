//! The inputs and functions that tank brains can use in expressions.

use arbitree::{DVec2, ListWriter, Type, ValueRef};
use serde_json::{Value, json};

use super::percept::{Sighting, TankPercept};
use super::state::TankWorld;
use crate::{Fault, Wiring, given};

pub(super) fn declare(wiring: &mut Wiring<TankWorld>) {
    own_state(wiring);
    nearest_enemy(wiring);
    lists(wiring);
    rules(wiring);
    player(wiring);
    functions(wiring);
    given::percept_in_tests(wiring, percept_from_inputs);
}

fn own_state(wiring: &mut Wiring<TankWorld>) {
    wiring
        .sensor::<DVec2>("position", "The centre of the tank. x grows to the right and y downward.", |me| me.position);
    wiring.sensor::<DVec2>("velocity", "How it moves in a second.", |me| me.velocity);
    wiring.sensor::<f64>("speed", "The speed of its tracks; negative in reverse.", |me| me.speed);
    wiring.sensor::<f64>("heading", "The angle of its hull. It grows to the right.", |me| me.heading.angle());
    wiring.sensor::<f64>("turret_heading", "The angle of its turret.", |me| me.turret_heading.angle());
    wiring.sensor::<f64>("hp", "Its remaining health.", |me| me.hp);
    wiring.sensor::<bool>("gun_ready", "Whether the gun can fire in this tick.", |me| me.reload_left <= 0.0);
    wiring.sensor::<f64>("reload_left", "Seconds until the gun can fire.", |me| me.reload_left);
    wiring.sensor::<String>("color", "Its colour, which no other tank has.", |me| me.color.as_str());
    wiring.sensor::<String>("team", "Its team; empty if it fights alone.", |me| &me.team);
    wiring.sensor::<bool>("bumped", "Whether it ran into a wall or a tank in the last tick.", |me| me.bumped);
    wiring.sensor::<bool>("hit", "Whether it was damaged in the last tick.", |me| me.hit);
    wiring.sensor::<f64>("hit_from", "The angle toward whatever damaged it last.", |me| me.hit_from);
    wiring.sensor::<f64>("enemies_left", "How many enemies are alive, seen or not.", |me| me.enemies_left as f64);
    wiring.sensor::<DVec2>("arena_size", "The corner of the arena that lies opposite (0, 0).", |me| me.arena.size());
}

fn nearest_enemy(wiring: &mut Wiring<TankWorld>) {
    fn of<T: Default>(me: &TankPercept, field: impl Fn(&Sighting) -> T) -> T {
        me.enemy().map(field).unwrap_or_default()
    }
    let summary = "Whether an enemy is in view. The other `enemy` inputs tell of the nearest, or are zero.";
    wiring.sensor::<bool>("enemy.visible", summary, |me| me.enemy().is_some());
    wiring.sensor::<DVec2>("enemy.position", "Its centre.", |me| of(me, |enemy| enemy.position));
    wiring.sensor::<DVec2>("enemy.velocity", "How it moves in a second.", |me| of(me, |enemy| enemy.velocity));
    wiring.sensor::<f64>("enemy.distance", "How far away it is.", |me| of(me, |enemy| enemy.distance));
    wiring.sensor::<f64>("enemy.heading", "The angle of its hull.", |me| of(me, |enemy| enemy.heading));
    wiring.sensor::<f64>("enemy.turret_heading", "The angle of its turret.", |me| of(me, |enemy| enemy.turret_heading));
    wiring.sensor::<f64>("enemy.hp", "Its remaining health.", |me| of(me, |enemy| enemy.hp));
    wiring.sensor::<String>("enemy.color", "Its colour.", |me| me.enemy().map_or("", |enemy| enemy.color.as_str()));
}

fn lists(wiring: &mut Wiring<TankWorld>) {
    use Type::{Number, Text, Vec2};
    let tank = [
        ("color", Text),
        ("position", Vec2),
        ("velocity", Vec2),
        ("heading", Number),
        ("turret_heading", Number),
        ("hp", Number),
        ("distance", Number),
    ];
    fn write_tanks(tanks: &[Sighting], list: &mut ListWriter) {
        for tank in tanks {
            list.push(&[
                tank.color.as_str().into(),
                tank.position.into(),
                tank.velocity.into(),
                tank.heading.into(),
                tank.turret_heading.into(),
                tank.hp.into(),
                tank.distance.into(),
            ]);
        }
    }
    wiring.list_sensor("enemies", "Enemies in view, nearest first.", &tank, |me, list| write_tanks(&me.enemies, list));
    wiring.list_sensor("teammates", "Teammates in view, nearest first.", &tank, |me, list| {
        write_tanks(&me.teammates, list)
    });
    wiring.list_sensor(
        "bullets",
        "Other tanks' bullets in view.",
        &[("position", Vec2), ("velocity", Vec2)],
        |me, list| {
            for bullet in &me.bullets {
                list.push(&[bullet.position.into(), bullet.velocity.into()]);
            }
        },
    );
    wiring.list_sensor("walls", "Every wall, the four sides first.", &[("from", Vec2), ("to", Vec2)], |me, list| {
        for wall in me.arena.walls() {
            list.push(&[wall.from.into(), wall.to.into()]);
        }
    });
    let message = [
        ("sender", Text),
        ("receiver", Text),
        ("text", Text),
        ("position", Vec2),
        ("velocity", Vec2),
        ("value", Number),
    ];
    wiring.list_sensor("messages", "What teammates sent to this tank in the last tick.", &message, |me, list| {
        for message in &me.messages {
            let [sender, receiver, text] = [&*message.sender, &*message.receiver, &*message.text].map(ValueRef::Text);
            list.push(&[
                sender,
                receiver,
                text,
                message.position.into(),
                message.velocity.into(),
                message.value.into(),
            ]);
        }
    });
}

fn rules(wiring: &mut Wiring<TankWorld>) {
    wiring.sensor::<f64>("rules.hp", "Health at the start.", |me| me.rules.hp);
    wiring.sensor::<f64>("rules.speed", "Top speed.", |me| me.rules.speed);
    wiring.sensor::<f64>("rules.acceleration", "Change of speed in a second.", |me| me.rules.acceleration);
    wiring.sensor::<f64>("rules.turn_rate", "Radians that the hull turns in a second.", |me| me.rules.turn_rate);
    wiring.sensor::<f64>("rules.turret_rate", "Radians that the turret turns in a second.", |me| me.rules.turret_rate);
    wiring.sensor::<f64>("rules.field_of_view", "The full width of the cone of sight.", |me| me.rules.field_of_view);
    wiring.sensor::<f64>("rules.sight", "How far a tank sees.", |me| me.rules.sight);
    wiring.sensor::<f64>("rules.reload", "Seconds between shots.", |me| me.rules.reload);
    wiring.sensor::<f64>("rules.bullet_speed", "How far a bullet flies in a second.", |me| me.rules.bullet_speed);
}

fn player(wiring: &mut Wiring<TankWorld>) {
    wiring.sensor::<bool>("keys.forward", "Whether the player holds W.", |me| me.keys.forward);
    wiring.sensor::<bool>("keys.back", "Whether the player holds S.", |me| me.keys.back);
    wiring.sensor::<bool>("keys.left", "Whether the player holds A.", |me| me.keys.left);
    wiring.sensor::<bool>("keys.right", "Whether the player holds D.", |me| me.keys.right);
    wiring.sensor::<bool>("keys.fire", "Whether the player holds space or the mouse button.", |me| me.keys.fire);
    wiring.sensor::<bool>("pointing", "Whether the player points at the arena.", |me| me.pointing);
    wiring.sensor::<DVec2>("pointer", "Where the player points.", |me| me.pointer);
}

fn functions(wiring: &mut Wiring<TankWorld>) {
    use Type::{Bool, Number, Vec2};
    let summary = "The value of the `turret` motor that points the turret at a point soonest.";
    wiring.function("turret_toward", summary, &[Vec2], Number, |me: &TankPercept, args| {
        me.turret_toward(args[0].vec2()).into()
    });
    let summary = "The value of the `turn` motor that points the hull at a point soonest.";
    wiring.function("turn_toward", summary, &[Vec2], Number, |me: &TankPercept, args| {
        me.turn_toward(args[0].vec2()).into()
    });
    let summary = "Where a bullet fired now meets something at a position that keeps a velocity.";
    wiring.function("intercept", summary, &[Vec2, Vec2], Vec2, |me: &TankPercept, args| {
        me.intercept(args[0].vec2(), args[1].vec2()).into()
    });
    let summary = "Whether no wall lies between the tank and a point of the arena.";
    wiring.function("clear_line", summary, &[Vec2], Bool, |me: &TankPercept, args| {
        me.arena.is_clear(me.position, args[0].vec2()).into()
    });
    let summary = "How far it is from the tank's centre to the first wall at an angle.";
    wiring.function("wall_distance", summary, &[Number], Number, |me: &TankPercept, args| {
        me.arena.range(me.position, DVec2::from_angle(args[0].number())).into()
    });
}

/// The percept that leaves get in a test file, where there are only inputs.
fn percept_from_inputs(mut inputs: Value) -> Result<TankPercept, Fault> {
    let enemy = given::take(&mut inputs, "enemy");
    if enemy["visible"] == true && inputs["enemies"].is_null() {
        let enemy: Sighting = Fault::parse(&enemy).map_err(|fault| fault.within("enemy"))?;
        inputs["enemies"] = json!([enemy]);
    }
    let mut percept: TankPercept = Fault::parse(&inputs)?;
    percept.rules.check()?;
    for tank in percept.enemies.iter_mut().chain(&mut percept.teammates) {
        tank.distance = tank.position.distance(percept.position);
    }
    Ok(percept)
}
