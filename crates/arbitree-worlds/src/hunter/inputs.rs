//! The inputs that hunter brains can use in expressions.

use arbitree::{DVec2, Type};
use serde_json::{Value, json};

use super::{HunterPercept, HunterWorld};
use crate::{Fault, Wiring};

pub(super) fn declare(wiring: &mut Wiring<HunterWorld>) {
    wiring.sensor::<bool>("monster_visible", "Whether a monster is in view.", |percept| percept.monster_visible);
    wiring.list_sensor(
        "Vision",
        "The cells in view. `Content` is 0 for an empty one, 1 for a monster and 2 for the hunter.",
        &[("Position", Type::Vec2), ("Content", Type::Number)],
        |percept, list| {
            for glimpse in &percept.vision {
                list.push(&[glimpse.position.as_dvec2().into(), f64::from(glimpse.content as u8).into()]);
            }
        },
    );
    wiring.sensor::<f64>("MonsterCount", "Living monsters, seen or not.", |percept| percept.monster_count.into());
    wiring.sensor::<DVec2>("MapSize", "Columns and rows.", |percept| percept.map_size.as_dvec2());
    wiring.sensor::<DVec2>("HunterPosition", "The hunter's cell.", |percept| percept.position.as_dvec2());
    wiring.sensor::<f64>("HunterRotation", "0, 90, 180 or 270: turning right adds 90.", |percept| {
        percept.rotation.into()
    });
    wiring.sensor::<f64>("HunterProjectileDistance", "How many cells a shot travels.", |percept| {
        percept.projectile_distance.into()
    });
    wiring.test_context(percept_from_inputs);
}

/// The percept that leaves get in a test file. One that gives no map is like a client that sends none.
fn percept_from_inputs(inputs: &Value) -> Result<HunterPercept, Fault> {
    if inputs["MapSize"] == json!([0.0, 0.0]) {
        return Fault::parse(&json!({ "monster_visible": inputs["monster_visible"] }));
    }
    Fault::parse(inputs)
}
