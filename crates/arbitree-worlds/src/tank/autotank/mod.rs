//! AutoTank's agent files: a tree of `BehaviorType` objects is tank leaves under `arbitrate` nodes.

mod export;
mod import;

use arbitree::{Reference, Registry};
use serde_json::{Value, json};

pub use self::export::to_autotank;
pub(super) use self::import::AutoTank;

/// AutoTank's arbiters, with the `by` of each.
const ARBITERS: [(&str, &str); 8] = [
    ("AlternateEveryXSeconds", "alternate"),
    ("NoOp", "none"),
    ("Priority", "priority"),
    ("PriorityFusion", "priority_fusion"),
    ("Random", "random"),
    ("Subsumption", "subsumption"),
    ("SubsumptionWTA", "subsumption_wta"),
    (WEIGHTED, "random"),
];
const COMPOSITE: &str = "CompositeBehavior";
const TUTORIAL: &str = "Tutorial2";
const WEIGHTED: &str = "WeightedRandom";

/// A registry's leaves and arbiters, without the built-in nodes, which have no class in AutoTank.
fn classes(registry: &Registry) -> Reference {
    let (mut reference, built_in) = (registry.reference(), Registry::new().reference());
    reference.nodes.retain(|spec| !built_in.nodes.contains(spec));
    reference
}

/// The tutorial's own behavior, in its last form: sweep until an enemy is in view, then aim and fire.
fn tutorial() -> Value {
    json!({
        "type": "decide",
        "name": TUTORIAL,
        "test": "enemy.visible",
        "then": { "type": "vote", "motors": { "turret": "turret_toward(enemy.position)", "fire": true } },
        "else": { "type": "vote", "motors": { "turret": 1 } },
    })
}

fn pascal_case(snake_case: &str) -> String {
    let letters = snake_case.split('_').flat_map(|word| word.chars().enumerate());
    letters.map(|(index, letter)| if index == 0 { letter.to_ascii_uppercase() } else { letter }).collect()
}
