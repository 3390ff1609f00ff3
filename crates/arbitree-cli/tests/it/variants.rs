//! The commands on brains that extend others, share boards and halt slowly.

use serde_json::json;

use crate::support::{Folder, in_repository};

const BASE: &str = r#"{ "format": 1, "world": "tank",
  "params": { "sweep": { "value": 0.001, "min": 0, "max": 1 } },
  "boards": { "squad": { "claims": { "gun": {} } } },
  "root": { "type": "selector", "reactive": true, "children": [
    { "type": "pure_fire" },
    { "type": "claim", "name": "turn", "what": "squad.gun", "if": "time < 0", "child": { "type": "wait" } },
    { "type": "uninterruptible", "seconds": 0, "child": { "type": "vote", "motors": { "turret": "sweep" } } } ] } }"#;
const VARIANT: &str = r#"{ "format": 1, "extends": "base.json" }"#;

fn with_variant() -> Folder {
    let folder = Folder::new();
    folder.write("base.json", BASE);
    folder.write("variant.json", VARIANT);
    folder.write("brief.json", r#"{ "format": 1, "world": "tank", "time_limit": 0.2, "seats": [{}, {}] }"#);
    folder
}

#[test]
fn converted_variants_pass_the_tests_of_the_originals() {
    let (folder, brains) = (Folder::new(), in_repository("crates/arbitree/examples/stealth/brains"));
    for name in ["guard.json", "rookie.json", "veteran.json", "lookout.json"] {
        folder.ok(&["convert", &format!("{brains}/{name}"), "-o", name]);
        assert!(!folder.read(name).contains("\"extends\""));
    }
    folder.write("guards.test.json", std::fs::read(format!("{brains}/guards.test.json")).unwrap());
    assert_eq!(folder.json(&["test"], 0)["passed"], 9);
    assert_eq!(
        folder.json(&["convert", "rookie.json"], 0)["params"]["range"],
        json!({ "value": 5, "min": 2, "max": 20 })
    );
}

#[test]
fn tune_writes_an_inherited_param_into_the_variant_alone() {
    let folder = with_variant();
    let effort =
        ["--generations", "1", "--population", "4", "--matches", "1", "--check", "30", "--scene", "brief.json"];
    let args = [&["tune", "variant.json", "--against", "target", "-o", "tuned.json"][..], &effort].concat();
    let found = &folder.json(&args, 0)["params"][0];
    let tuned: serde_json::Value = serde_json::from_str(&folder.read("tuned.json")).unwrap();
    assert_eq!((&tuned["extends"], tuned["params"]["sweep"].as_f64()), (&json!("base.json"), found["new"].as_f64()));
    assert_eq!(folder.read("base.json"), BASE);
    folder.ok(&["check", "--strict", "tuned.json"]);
}

#[test]
fn graph_and_coverage_show_the_inherited_nodes() {
    let folder = with_variant();
    let drawn = folder.ok(&["graph", "variant.json"]);
    assert!(drawn.contains("turn: claim  [squad.gun; if time < 0]") && drawn.contains("uninterruptible  [seconds 0]"));
    let report =
        folder.ok(&["tournament", "variant.json", "target", "--seeds", "1", "--scene", "brief.json", "--coverage"]);
    assert!(report.contains("5 of 6 nodes ran") && report.contains("wait  base.json:6:"), "{report}");
}
