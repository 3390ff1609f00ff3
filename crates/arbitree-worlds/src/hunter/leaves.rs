//! The hunter's motor, and the leaves that share its map.

use arbitree::{LeafResult, Motor, Spec, Status, Tick};

use super::map::Map;
use super::pose::Action;
use super::world::Order;
use super::{HunterPercept, HunterWorld, breadth_first, route};
use crate::Wiring;

pub(super) fn wire(wiring: &mut Wiring<HunterWorld>) {
    let motor = wiring.actuator::<String>(
        "action",
        "`move_forward`, `rotate_left`, `rotate_right` or `shoot`. Anything else does nothing.",
        |order, id| *order = Order(Action::from_id(id)),
    );
    declare_leaves(wiring, motor);
}

fn declare_leaves(wiring: &mut Wiring<HunterWorld>, motor: Motor<String>) {
    let mut leaf =
        |spec: Spec, decide: fn(&mut Map) -> Decision| add_leaf(wiring, motor, spec, move |map, _| Ok(decide(map)));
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
        |map| Decision::Act(map.search(route::explore)),
    );

    let summary =
        "Votes the next move to the nearest cell of a kind, found breadth first, and succeeds. Fails with none.";
    let mut spec = Spec::new("step_toward", summary);
    let nearest =
        spec.required::<String>("nearest", "'unseen_cell', or 'firing_position', where it turns to the monster.");
    add_leaf(wiring, motor, spec, move |map, tick| match tick.arg(nearest) {
        "unseen_cell" => Ok(Decision::Act(map.search(breadth_first::to_unseen))),
        "firing_position" => Ok(Decision::Act(breadth_first::to_firing_position(map))),
        _ => Err("`nearest` is 'unseen_cell' or 'firing_position'"),
    });
}

fn add_leaf(
    wiring: &mut Wiring<HunterWorld>,
    motor: Motor<String>,
    spec: Spec,
    decide: impl Fn(&mut Map, &Tick) -> Result<Decision, &'static str> + Send + Sync + 'static,
) {
    // Each leaf takes in the percept itself, so that none acts on an old map when a brain leaves `remember` out.
    let tick = move |percept: &mut HunterPercept, map: &mut Map, tick: &mut Tick| -> LeafResult {
        map.remember(&percept.view().ok_or("the hunter needs a map: `MapSize` and `HunterPosition` are missing")?);
        Ok(match decide(map, tick)? {
            Decision::Only(holds) => holds.into(),
            Decision::Act(None) => Status::Failure,
            Decision::Act(Some(action)) => {
                tick.vote(motor, action.id());
                Status::Success
            }
        })
    };
    wiring.leaf_with_state(spec.shared("hunter_map").family("hunter"), tick);
}

enum Decision {
    /// A status, with no vote.
    Only(bool),
    Act(Option<Action>),
}
