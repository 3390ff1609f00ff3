use arbitree::{Brain, Diagnostics, Document, Source};
use serde_json::{Value, json};

use crate::tanks::*;

fn load(text: &str) -> Result<Brain, Diagnostics> {
    Brain::compile(&Document::parse(Source::new("agent.json", text), WORLDS.registry())?, WORLDS.registry())
}

fn root(file: Value) -> Value {
    let brain = load(&file.to_string()).unwrap();
    serde_json::from_str::<Value>(brain.document().text()).unwrap()["root"].clone()
}

fn behavior(class: &str) -> Value {
    json!({ "BehaviorType": format!("AT.UBF.Behaviors.{class}") })
}

fn composite(mut arbiter: Value, class: &str, children: Value) -> Value {
    arbiter["ArbiterType"] = format!("AT.UBF.Arbiters.{class}").into();
    json!({ "BehaviorType": "AT.UBF.CompositeBehavior", "Arbiter": arbiter, "Children": children })
}

#[test]
fn every_behavior_loads() {
    let classes = "AvoidWalls DodgeBullet DoNothing DriveInACircle DriveInAStraightLine FindEnemy HugClosestWall LeadFire \
                   MaintainDistanceToEnemy NoOp PlayerControlled PureFire ShootOnSight StopMovingWhenEnemySpotted";
    for class in classes.split(' ') {
        assert_eq!(root(behavior(class))["type"].as_str().unwrap().replace('_', ""), class.to_lowercase());
    }
}

#[test]
fn every_arbiter_loads() {
    let children = json!([behavior("FindEnemy"), behavior("PureFire")]);
    for (class, by) in [
        ("NoOp", "none"),
        ("Priority", "priority"),
        ("PriorityFusion", "priority_fusion"),
        ("Random", "random"),
        ("Subsumption", "subsumption"),
        ("SubsumptionWTA", "subsumption_wta"),
    ] {
        let expected =
            json!({ "type": "arbitrate", "by": by, "children": [{ "type": "find_enemy" }, { "type": "pure_fire" }] });
        assert_eq!(root(composite(json!({}), class, children.clone())), expected);
    }
    let alternate = root(composite(json!({ "Seconds": 3 }), "AlternateEveryXSeconds", children.clone()));
    assert_eq!((&alternate["by"], &alternate["seconds"]), (&json!("alternate"), &json!(3)));
    let weighted = root(composite(json!({ "Weights": [70, 30] }), "WeightedRandom", children));
    assert_eq!(
        (&weighted["by"], &weighted["children"][1]),
        (&json!("random"), &json!({ "type": "pure_fire", "weight": 30 }))
    );
}

#[test]
fn the_tutorial_s_agents_destroy_a_target() {
    for file in
        [behavior("Tutorial2"), composite(json!({}), "Priority", json!([behavior("FindEnemy"), behavior("PureFire")]))]
    {
        let scene = json!({ "seats": [at(30.0, 20.0, 0.0), at(10.0, 10.0, 0.0)] });
        assert_eq!(start(scene, [load(&file.to_string()).unwrap()]).run().scores, [100.0, 0.0]);
    }
}

#[test]
fn old_spellings_and_the_converted_file_play_the_same_match() {
    let circle =
        json!({ "BehaviorType": "AT.UBF.Behaviors.DriveInACircle", "TurnTracksRight": -0.25, "DesiredSpeed": 1 });
    let guns = composite(
        json!({ "Weights": [60, 40] }),
        "WeightedRandom",
        json!([behavior("LeadFire"), behavior("PureFire")]),
    );
    let text =
        composite(json!({}), "PriorityFusion", json!([behavior("AvoidWalls"), circle, behavior("FindEnemy"), guns]))
            .to_string();
    let old = text
        .replace("\"BehaviorType", "\"_BehaviorType")
        .replace("\"ArbiterType", "\"_ArbiterType")
        .replace("AT.UBF.", "UBF.AT.");
    let converted = load(&text).unwrap().document().text().to_owned();
    let [first, others @ ..] = [&text, &old, &text.replace(":1}", ":1.0}"), &converted].map(|text| {
        let mut lineup = bundled("open", &["target", "rookie"]);
        lineup.seats[0].brain = load(text).unwrap();
        seeded(&lineup, 4).run().clone()
    });
    assert!(first.stats[0]["hits"] > 0.0 && !converted.contains("BehaviorType"));
    assert!(others.iter().all(|other| *other == first));
}

#[test]
fn an_unknown_argument_is_a_warning_with_a_suggestion() {
    let brain =
        load("{ \"BehaviorType\": \"AT.UBF.Behaviors.DriveInAStraightLine\",\n  \"DesiredSped\": 0.4 }").unwrap();
    let warning = &brain.warnings()[0];
    assert_eq!((warning.line, warning.column, warning.help.as_deref()), (2, 3, Some("did you mean `DesiredSpeed`?")));
}

#[test]
fn errors_name_their_cause() {
    let two = json!([behavior("NoOp"), behavior("NoOp")]);
    for (file, cause) in [
        (composite(json!({ "Weights": [60, 30] }), "WeightedRandom", two.clone()), "total 90"),
        (composite(json!({ "Weights": [100] }), "WeightedRandom", two.clone()), "1 weights for 2 children"),
        (composite(json!({ "Weights": [110, -10] }), "WeightedRandom", two.clone()), "none negative"),
        (composite(json!({}), "WeightedRandom", two.clone()), "`Weights` is missing"),
        (composite(json!({}), "Priorty", two), "did you mean `Priority`?"),
        (composite(json!({}), "Priority", json!([3])), "expected an object"),
        (json!({ "BehaviorType": "AT.UBF.CompositeBehavior", "Children": [] }), "`Arbiter` is missing"),
        (behavior("FindEnemey"), "did you mean `FindEnemy`?"),
        (behavior("Sequence"), "unknown behavior"),
        (json!({ "BehaviourType": "AT.UBF.Behaviors.NoOp" }), "did you mean `BehaviorType`?"),
        (json!({ "behaviortype": "AT.UBF.Behaviors.NoOp" }), "did you mean `BehaviorType`?"),
        (json!({ "BehaviorType": "AT.UBF.Behaviors.DoNothing", "Priority": "high" }), "`Priority`"),
    ] {
        let errors = load(&file.to_string()).unwrap_err();
        assert!(format!("{} {:?}", errors[0].message, errors[0].help).contains(cause), "{file}: {errors}");
    }
}

#[test]
fn a_misspelt_required_key_is_one_error_and_no_warning() {
    let errors = load(r#"{ "BehaviorType": "AT.UBF.CompositeBehavior", "arbiter": {}, "children": [] }"#).unwrap_err();
    let said: Vec<&str> = errors.iter().map(|error| &*error.message).collect();
    assert_eq!(said, ["unknown key `arbiter`", "unknown key `children`"]);
}
