use arbitree::{Brain, Diagnostics, Document, Source};
use arbitree_worlds::tank::to_autotank;
use arbitree_worlds::{Intervention, Part, Replay};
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
    let classes = "AvoidWalls DodgeBullet DoNothing DriveInACircle DriveInAStraightLine FindEnemy HugClosestWall LagFire LeadFire \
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

#[test]
fn tanks_of_the_team_none_must_win_alone() {
    let seats = [in_team("None", at(10.0, 10.0, 0.0)), in_team("none", at(20.0, 10.0, 0.0))];
    let mut lineup = lineup(json!({ "seats": seats, "time_limit": 1 }), []);
    assert_eq!(lineup.scene.seats()[1].team, None);
    lineup.seats.iter_mut().for_each(|seat| seat.team = Some("None".into()));
    assert!(lineup.warnings().is_empty());
    let (mut game, mut part) = (lineup.start().unwrap(), Part::default());
    part.team = Some("None".into());
    game.apply(Intervention::Spawn { part, brain: WORLDS.brain("target").unwrap() }).unwrap();
    let mut restored = WORLDS.restore(&game.save()).unwrap();
    assert!((0..3).all(|tank| restored.info(tank).unwrap().team.is_none()));
    let mut again = Replay::record(&mut *game).rerun(&WORLDS).unwrap();
    assert_eq!([&game.run().reason, &restored.run().reason, &again.run().reason], ["time_limit"; 3]);
}

#[test]
fn nobody_wins_at_the_time_limit_in_last_standing() {
    let [open, last_standing] = ["open", "last_standing"].map(|scene| {
        let mut lineup = bundled(scene, &["sniper", "target"]);
        lineup.time_limit = 5.0;
        seeded(&lineup, 0).run().winners.clone()
    });
    assert_eq!((open, last_standing), (vec![0], vec![]));
}

#[test]
fn lag_fire_aims_behind_a_moving_enemy() {
    let shooter = load(&behavior("LagFire").to_string()).unwrap();
    let scene = json!({ "seats": [at(10.0, 20.0, 0.0), at(40.0, 15.0, std::f64::consts::FRAC_PI_2)] });
    let mut game = start(scene, [shooter, leaf("drive_in_a_straight_line")]);
    step(&mut game, 50);
    let aimed_at = 20.0 + 30.0 * number(&*game, 0, "turret_heading").tan();
    // A tenth of a second and the last tick, at top speed.
    assert_near(position(&*game, 1).y - aimed_at, 0.12 * 8.0, 0.01);
}

fn exported(file: &Value) -> Result<String, Diagnostics> {
    to_autotank(&load(&file.to_string()).unwrap(), WORLDS.registry().world("tank").unwrap())
}

#[test]
fn an_agent_is_saved_as_it_was_loaded() {
    let lag = json!({ "BehaviorType": "AT.UBF.Behaviors.LagFire", "Seconds": 0.25 });
    let guns = json!([behavior("LeadFire"), behavior("PureFire"), lag]);
    let guns = composite(json!({ "Weights": [60, 30, 10] }), "WeightedRandom", guns);
    let turns = composite(json!({ "Seconds": 3.0 }), "AlternateEveryXSeconds", json!([behavior("Tutorial2"), guns]));
    for class in ["NoOp", "Priority", "PriorityFusion", "Random", "Subsumption", "SubsumptionWTA"] {
        let agent = composite(json!({}), class, json!([behavior("AvoidWalls"), turns]));
        assert_eq!(serde_json::from_str::<Value>(&exported(&agent).unwrap()).unwrap(), agent);
    }
}

#[test]
fn a_brain_with_params_and_calls_plays_the_same_as_an_agent() {
    let guns = json!([{ "type": "lead_fire", "weight": 3 }, { "type": "pure_fire" }]);
    let children = json!([
        { "type": "orbit", "target": [1, 1], "disabled": true },
        { "type": "call", "tree": "guns" },
        { "type": "find_enemy", "name": "look" },
        { "type": "drive_in_a_circle", "desired_speed": "pace", "priority": 1 },
    ]);
    let file = json!({
        "format": 1, "world": "tank", "params": { "pace": { "value": 1 } },
        "trees": { "guns": { "root": { "type": "arbitrate", "by": "random", "children": guns } } },
        "root": { "type": "arbitrate", "by": "subsumption", "children": children },
    });
    let text = exported(&file).unwrap();
    assert!(
        ["[75, 25]", "\"DesiredSpeed\": 1.0", "\"Priority\": 1.0"].iter().all(|part| text.contains(part)),
        "{text}"
    );
    let [ours, theirs] = [file.to_string(), text].map(|text| {
        let mut lineup = bundled("open", &["target", "rookie"]);
        lineup.seats[0].brain = load(&text).unwrap();
        seeded(&lineup, 4).run().hash
    });
    assert_eq!(ours, theirs);
}

#[test]
fn what_an_agent_cannot_hold_is_named() {
    let under =
        |by: &str, child: Value| json!({ "type": "arbitrate", "by": by, "children": [child, { "type": "no_op" }] });
    for (root, cause) in [
        (json!({ "type": "sequence", "children": [] }), "the node `sequence`"),
        (json!({ "type": "orbit", "target": [1, 1] }), "the node `orbit`"),
        (json!({ "type": "find_enemy", "while": "hit" }), "the key `while`"),
        (json!({ "type": "do_nothing", "priority": "hp / 100" }), "an expression"),
        (under("blend", json!({ "type": "no_op" })), "the arbiter `blend`"),
        (under("priority", json!({ "type": "no_op", "weight": 2 })), "the key `weight`"),
        (under("random", json!({ "type": "no_op", "weight": 2 })), "whole percentages"),
    ] {
        let errors = exported(&json!({ "format": 1, "world": "tank", "root": root })).unwrap_err();
        assert!(errors[0].message.contains(cause), "{errors}");
    }
}
