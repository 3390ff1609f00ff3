use arbitree_server::Server;
use arbitree_server::limits::{BODY_BYTES, ID_BYTES};
use arbitree_worlds::Worlds;
use serde_json::json;

use crate::rig::{PORTER, Rig, options};

#[test]
fn agents_of_any_served_brain_are_made_listed_and_deleted() {
    let rig = Rig::new(&["reflex", PORTER]);
    rig.call("PUT", "/v1/agents/2", json!({})).ok();
    let made = rig.call("POST", "/v1/agents", json!({"brain": "porter", "count": 2, "memory": {"paid": 5}})).ok();
    assert_eq!(made, json!({"ids": ["1", "3"]}));
    let brains: Vec<_> = (0..3).map(|i| rig.get("/v1/agents")["agents"][i]["brain"].clone()).collect();
    assert_eq!(brains, ["porter", "reflex", "porter"]);
    assert_eq!(rig.get("/v1/agents/3")["memory"]["paid"], 5.0);

    let open = rig.step("1", json!({"dt": 1, "inputs": {"busy": true}})).ok()["open"][0]["id"].clone();
    assert_eq!(rig.raw("DELETE", "/v1/agents/1", &[], "").ok()["halt"][0]["id"], open);
    rig.step("1", json!({"dt": 1})).refused(404, "id");
    assert_eq!(rig.raw("DELETE", "/v1/agents", &[], "").ok(), json!({"deleted": 2}));
}

#[test]
fn seeds_count_up_and_decide_chance() {
    let rig = Rig::new(&[PORTER]);
    rig.call("POST", "/v1/agents", json!({"count": 2, "seed": 4})).ok();
    rig.call("PUT", "/v1/agents/twin", json!({"seed": 5})).ok();
    let [first, second, twin] = ["1", "2", "twin"].map(|id| rig.step(id, json!({"dt": 1})).ok()["motors"].clone());
    assert_ne!(first, second);
    assert_eq!(second, twin);
}

#[test]
fn bad_or_too_many_agents_are_refused() {
    let rig = Rig::with(&[PORTER], |options| options.max_agents = 2);
    rig.call("POST", "/v1/agents", json!({"count": u64::MAX})).refused(409, "count");
    rig.call("POST", "/v1/agents", json!({"brain": "../porter"})).refused(404, "brain");
    rig.call("POST", "/v1/agents", json!({"memory": {"paid": true}})).refused(400, "memory.paid");
    rig.call("PUT", &format!("/v1/agents/{}", "x".repeat(ID_BYTES + 1)), json!({})).refused(400, "id");
    rig.call("PUT", "/v1/agents/%FF", json!({})).refused(400, "id");
    assert_eq!(rig.get("/v1/agents"), json!({"agents": []}));

    rig.call("POST", "/v1/agents", json!({"count": 2})).ok();
    rig.call("PUT", "/v1/agents/3", json!({})).refused(409, "id");
    rig.call("PUT", "/v1/agents/3/snapshot", rig.snapshot("1")).refused(409, "id");
    rig.call("PUT", "/v1/agents/2", json!({})).ok();
}

#[test]
fn a_snapshot_continues_alike_in_another_server() {
    let rig = Rig::porters(&["a"]);
    rig.step("a", json!({"dt": 0.1, "inputs": {"busy": true}})).ok();
    let other = Rig::new(&["reflex", PORTER]);
    assert_eq!(other.call("PUT", "/v1/agents/a/snapshot", rig.snapshot("a")).ok(), rig.get("/v1/agents/a"));
    for tick in 2..5 {
        let step = json!({"tick": tick, "dt": 0.1});
        assert_eq!(other.step("a", step.clone()).ok(), rig.step("a", step).ok());
    }
}

#[test]
fn a_stored_snapshot_of_format_1_is_restored() {
    let rig = Rig::new(&[PORTER]);
    rig.raw("PUT", "/v1/agents/a/snapshot", &[], include_str!("../fixtures/porter.snapshot.json")).ok();
    let next = rig.step("a", json!({"tick": 2, "dt": 0.1})).ok();
    assert_eq!((&next["motors"]["steps"], &next["open"][0]["name"]), (&json!(2.0), &json!("carry")));
}

#[test]
fn a_damaged_snapshot_leaves_the_agent_alone() {
    let rig = Rig::porters(&["a"]);
    let good = rig.snapshot("a");
    let cut = json!(good["snapshot"].as_str().unwrap()[..20]);
    for (field, value) in [("snapshot", cut), ("snapshot", json!("zz")), ("format", json!(2)), ("tick", json!(-1))] {
        let mut bad = good.clone();
        bad[field] = value;
        rig.call("PUT", "/v1/agents/a/snapshot", bad).refused(400, field);
    }
    rig.call("PUT", "/v1/agents/a/snapshot", json!({"state": [], "format": 2})).refused(400, "format");
    assert_eq!(rig.snapshot("a"), good);
}

#[test]
fn two_brains_of_one_name_are_refused() {
    let error = Server::bind(Worlds::bundled(), &[PORTER, PORTER], options(|_| ())).err().unwrap();
    assert!(error.to_string().contains("both be served as `porter`"), "{error}");
}

#[test]
fn a_snapshot_longer_than_any_other_body_is_restored() {
    let folder = tempfile::tempdir().unwrap();
    let brain = folder.path().join("reader.json");
    std::fs::write(&brain, r#"{"format": 1, "inputs": {"book": "text"}, "root": {"type": "wait"}}"#).unwrap();
    let rig = Rig::new(&[brain.to_str().unwrap()]);
    rig.call("PUT", "/v1/agents/a", json!({})).ok();
    rig.step("a", json!({"dt": 1, "inputs": {"book": "a".repeat(BODY_BYTES / 2)}})).ok();
    let saved = rig.raw("GET", "/v1/agents/a/snapshot", &[], "").text;
    assert!(saved.len() > BODY_BYTES);
    assert_eq!(rig.raw("PUT", "/v1/agents/b/snapshot", &[], &saved).ok()["tick"], 1);
}

#[test]
fn a_deletion_sent_again_gives_the_same_halts() {
    let rig = Rig::porters(&["a"]);
    let delete = || rig.raw("DELETE", "/v1/agents/a", &[], "");
    rig.step("a", json!({"dt": 1, "inputs": {"busy": true}})).ok();
    let first = delete().ok();
    assert_eq!(first["halt"][0]["name"], "carry");
    assert_eq!(delete().ok(), first);
    rig.call("PUT", "/v1/agents/a", json!({})).ok();
    assert_eq!([&delete().ok()["halt"], &delete().ok()["halt"]], [&json!([]); 2]);
    rig.raw("DELETE", "/v1/agents/b", &[], "").refused(404, "id");
}

#[test]
fn the_last_step_can_be_sent_again_wherever_its_snapshot_is_restored() {
    let (rig, other) = (Rig::porters(&["a"]), Rig::porters(&[]));
    let step = json!({"tick": 1, "dt": 0.1, "inputs": {"busy": true}});
    let mut first = rig.step("a", step.clone()).ok();
    other.call("PUT", "/v1/agents/b/snapshot", rig.snapshot("a")).ok();
    first["id"] = json!("b");
    assert_eq!(other.step("b", step).ok(), first);
    other.step("b", json!({"tick": 1, "dt": 0.2})).refused(409, "tick");
}
