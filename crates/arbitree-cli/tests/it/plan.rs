use serde_json::json;

use crate::support::{Folder, in_repository};

fn problem(name: &str) -> String {
    in_repository(&format!("crates/arbitree-cli/tests/plans/{name}.json"))
}

#[test]
fn each_problem_costs_what_is_known_to_be_least() {
    let folder = Folder::new();
    for (name, cost) in include_str!("../plans/costs.tsv").lines().map(|line| line.split_once('\t').unwrap()) {
        let plan = folder.json(&["plan", &problem(name)], 0);
        assert_eq!(plan["cost"].as_f64(), cost.parse().ok(), "{name}");
        let outcome = match name {
            "unsolvable_finite" => "impossible",
            "unsolvable_unbounded" => "limit",
            _ => "found",
        };
        assert_eq!(plan["outcome"], outcome, "{name}");
    }
}

#[test]
fn a_fast_plan_costs_at_most_twice_the_least() {
    let folder = Folder::new();
    for (name, cost) in include_str!("../plans/costs.tsv").lines().map(|line| line.split_once('\t').unwrap()) {
        let Ok(least) = cost.parse::<f64>() else { continue };
        let mut brain: serde_json::Value =
            serde_json::from_str(&std::fs::read_to_string(problem(name)).unwrap()).unwrap();
        brain["root"]["search"] = json!("fast");
        folder.write("fast.json", brain.to_string());
        let plan = folder.json(&["plan", "fast.json"], 0);
        assert!((least..=2.0 * least).contains(&plan["cost"].as_f64().unwrap()), "{name}: {plan}");
    }
}

#[test]
fn a_plan_is_listed_in_order() {
    let (folder, file) = (Folder::new(), problem("one_action_many_goals"));
    assert_eq!(folder.json(&["plan", &file], 0)["steps"], json!(["fetch_fuse", "fit_fuse", "main_switch"]));
    let text = folder.ok(&["plan", &file]);
    assert!(
        text.contains("costs 3 ") && text.ends_with("1. fetch_fuse\n   2. fit_fuse\n   3. main_switch\n"),
        "{text}"
    );
}

#[test]
fn each_kind_of_ending_is_told_apart() {
    let folder = Folder::new();
    for (name, words) in [
        ("already_satisfied", "met already"),
        ("unsolvable_finite", "no order of steps"),
        ("unsolvable_unbounded", "reached its limit"),
    ] {
        assert!(folder.ok(&["plan", &problem(name)]).contains(words), "{name}");
    }
}

#[test]
fn the_fact_that_no_step_brings_about_is_named() {
    let folder = Folder::new();
    folder.write(
        "door.json",
        r#"{ "format": 1, "root": { "type": "plan", "facts": { "gold": 0, "key": false, "open": false },
             "goals": [ { "name": "enter", "want": { "open": true } } ],
             "steps": [ { "name": "mine", "effects": { "gold": ["add", 1] } },
                        { "name": "unlock", "needs": { "gold": [">=", 3], "key": true }, "effects": { "open": true } } ] } }"#,
    );
    assert_eq!(
        folder.ok(&["plan", "door.json"]),
        "There is no plan for `enter`. No step can bring about:\n  key = true\n"
    );
}

#[test]
fn a_brain_that_does_not_plan_is_refused() {
    let folder = Folder::new();
    folder.write("idle.json", r#"{ "format": 1, "root": { "type": "wait" } }"#);
    let output = folder.run(&["plan", "idle.json"]);
    assert_eq!(output.code, 1);
    assert!(output.stderr.contains("idle.json has no `plan` node"), "{}", output.stderr);
}

#[test]
fn inputs_memory_and_params_can_be_set() {
    let folder = Folder::new();
    let steps = json!([{ "name": "chop", "cost": "effort", "effects": { "wood": ["add", 1] } }]);
    let brain = json!({ "format": 1, "inputs": { "pile.logs": "number" }, "memory": { "carried": 0 },
        "params": { "effort": { "value": 1 } },
        "root": { "type": "plan", "facts": { "wood": "pile.logs + carried" }, "steps": steps,
            "goals": [{ "name": "warm", "want": { "wood": [">=", 5] } }] } });
    folder.write("b.json", brain.to_string());
    assert_eq!(folder.json(&["plan", "b.json"], 0)["cost"], 5.0);
    let set = ["plan", "b.json", "--set", "pile.logs=2", "--set", "carried=1", "--set", "effort=10"];
    assert_eq!(folder.json(&set, 0)["cost"], 20.0);
    assert!(folder.json(&["plan", "b.json", "--set", "caried=1"], 1).to_string().contains("did you mean `carried`?"));
}
