//! The hunter's inputs, its motor, and the leaves that share its map.

use arbitree::{LeafResult, Motor, Spec, Status, Tick, Type};
use glam::DVec2;

use super::map::Map;
use super::pose::Action;
use super::rules::Order;
use super::{HunterPercept, HunterWorld, route};
use crate::{Fault, Wiring};

pub(super) fn wire(wiring: &mut Wiring<HunterWorld>) {
    declare_inputs(wiring);
    let motor = wiring.actuator::<String>(
        "action",
        "`move_forward`, `rotate_left`, `rotate_right` or `shoot`. Anything else does nothing.",
        |order, id| *order = Order(Action::from_id(id)),
    );
    declare_leaves(wiring, motor);
    wiring.test_context(|inputs| Fault::parse::<HunterPercept>(inputs).unwrap_or_default());
}

fn declare_inputs(wiring: &mut Wiring<HunterWorld>) {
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
}

fn declare_leaves(wiring: &mut Wiring<HunterWorld>, motor: Motor<String>) {
    // Each leaf takes in the percept itself, so that none acts on an old map when a brain leaves `remember` out.
    let mut leaf = |spec: Spec, decide: fn(&mut Map) -> Decision| {
        let tick = move |percept: &mut HunterPercept, map: &mut Map, tick: &mut Tick| -> LeafResult {
            map.remember(&percept.view().ok_or("the hunter needs a map: `MapSize` and `HunterPosition` are missing")?);
            Ok(match decide(map) {
                Decision::Only(holds) => {
                    if holds {
                        Status::Success
                    } else {
                        Status::Failure
                    }
                }
                Decision::Act(None) => Status::Failure,
                Decision::Act(Some(action)) => {
                    tick.vote(motor, action.id());
                    Status::Success
                }
            })
        };
        wiring.leaf_with_state(spec.shared("hunter_map").family("hunter"), tick);
    };
    leaf(
        Spec::new(
            "remember",
            "Adds what is in view to the map. Succeeds. When the count of monsters rises, all is unseen again.",
        ),
        |_| Decision::Only(true),
    );
    leaf(Spec::new("monster_known", "Succeeds if a monster is on the map, in view or not."), |map| {
        Decision::Only(!map.monsters.is_empty())
    });
    leaf(Spec::new("monster_in_line", "Succeeds if a shot would now hit a monster that is on the map."), |map| {
        Decision::Only(map.target().is_some())
    });
    leaf(Spec::new("shoot", "Votes `shoot`, takes the monster in line off the map, and succeeds.").acts(), |map| {
        if let Some(monster) = map.target() {
            map.strike_off(monster);
        }
        Decision::Act(Some(Action::Shoot))
    });
    leaf(
        Spec::new(
            "approach",
            "Votes the next move to the nearest firing position, and succeeds. Fails there, or with none.",
        ),
        |map| Decision::Act(route::approach(map)),
    );
    leaf(
        Spec::new("explore", "Votes the move that uncovers the most of the map, and succeeds. Fails when all is seen."),
        |map| Decision::Act(route::explore(map)),
    );
}

enum Decision {
    /// A status, with no vote.
    Only(bool),
    Act(Option<Action>),
}
