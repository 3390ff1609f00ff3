//! Live arguments, events with data, and each kind of value.

use serde_json::{Value, json};

use crate::rig::Rig;

const LARGE_ID: &str = "18446744073709551615";

fn tracker() -> Rig {
    let rig = Rig::new(&["../../bindings/examples/tracker.json"]);
    rig.call("PUT", "/v1/agents/a", json!({})).ok();
    rig
}

fn hit(damage: usize) -> Value {
    json!({"hit": {"by": LARGE_ID, "damage": damage}})
}

#[test]
fn an_update_is_listed_only_when_a_live_argument_has_changed() {
    let rig = tracker();
    let tell = |inputs| rig.step("a", json!({"dt": 1, "inputs": inputs})).ok();
    assert!(tell(json!({"route": [[1, 2]], "friend": 7})).get("update").is_none());
    assert!(tell(json!({"friend": 8})).get("update").is_none());
    let target = json!({"who": LARGE_ID, "at": [3.0, 4.0], "role": "cover"});
    let args = json!({"target": target, "route": [[1.0, 2.0]], "friend": 7});
    assert_eq!(tell(json!({"target": target}))["update"], json!([{"id": 1, "name": "chase", "args": args}]));
}

#[test]
fn what_a_failure_returns_is_stored_and_saved() {
    let rig = tracker();
    rig.step("a", json!({"dt": 1})).ok();
    let returns = json!({"code": 4.0, "seen": [{"who": LARGE_ID, "at": [1.0, 2.0], "role": "cover"}]});
    rig.step("a", json!({"dt": 1, "finished": [{"id": 1, "status": "failure", "returns": returns}]})).ok();
    assert_eq!(rig.call("PUT", "/v1/agents/b/snapshot", rig.snapshot("a")).ok()["memory"], returns);
    assert_eq!(rig.call("PUT", "/v1/agents/c", json!({"memory": returns})).ok()["memory"], returns);
}

#[test]
fn queued_events_come_one_a_step_and_a_full_queue_refuses() {
    let rig = tracker();
    let post = |events: Vec<Value>| rig.step("a", json!({"dt": 1, "events": events}));
    let first = post((1..=256).map(hit).collect()).ok();
    assert_eq!((&first["motors"]["damage"], &first["motors"]["attacker"]), (&json!(1.0), &json!(LARGE_ID)));
    post(vec![hit(0), json!("hit")]).refused(400, "events[1]");
    assert_eq!(rig.get("/v1/agents/a")["queued_events"], 255);
    assert_eq!(post(Vec::new()).ok()["motors"]["damage"], 2.0);
}

#[test]
fn a_step_with_other_event_data_is_no_retry() {
    let rig = tracker();
    let post = |events: Value| rig.step("a", json!({"tick": 1, "dt": 1, "events": events}));
    let first = post(json!([hit(1), "hit"])).ok();
    assert_eq!(post(json!([{"hit": {"damage": 1, "by": LARGE_ID}}, "hit"])).ok(), first);
    for other in [json!([hit(2), "hit"]), json!(["hit", hit(1)]), json!(["hit", "hit"])] {
        post(other).refused(409, "tick");
    }
}

#[test]
fn a_value_that_does_not_fit_is_named() {
    let rig = tracker();
    for (key, wrong, field) in [
        ("inputs", json!({"target": {"role": "covr"}}), "inputs.target.role"),
        ("inputs", json!({"friend": 1u64 << 53}), "inputs.friend"),
        ("inputs", json!({"route": [[1, 2], 3]}), "inputs.route[1]"),
        ("events", json!([{"hit": {"damge": 1}}]), "events[0]"),
    ] {
        rig.step("a", json!({"dt": 1, key: wrong})).refused(400, field);
    }
}

#[test]
fn a_brain_is_described_with_its_types_spelled_out() {
    let brain = &tracker().get("/v1/brains")["brains"][0];
    assert_eq!(brain["events"], json!(["hit"]));
    assert_eq!(brain["event_details"], json!({"hit": {"data": {"by": "id", "damage": "number"}, "queue": true}}));
    let chase = &brain["actions"]["chase"];
    assert_eq!((&chase["live"], &chase["returns_on_failure"]), (&json!(["target"]), &json!(true)));
    assert_eq!(chase["args"]["target"]["record"]["role"], json!({"enum": ["attack", "cover"]}));
}

#[test]
fn hunter_ais_clients_may_send_more_fields_than_a_record_has() {
    let rig = tracker();
    rig.call("PUT", "/step", json!({"target": {"who": 5, "mood": "grim"}})).ok();
    assert_eq!(rig.get("/v1/agents/default")["inputs"]["target"]["who"], 5);
}
