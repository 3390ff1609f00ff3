//! Boards, their members and their rounds.

use std::fs;

use serde_json::{Value, json};

use crate::reload::after;
use crate::rig::{PORTER, Rig, SQUAD};

const GUARDS: [&str; 3] = ["ann", "bob", "cy"];

/// The board `red` with its alarm raised, and three guards who have joined it.
fn squad(brains: &[&str]) -> Rig {
    let rig = Rig::new(brains);
    rig.call("PUT", "/v1/boards/red", json!({"inputs": {"alarm": true, "covers": [{"id": 7, "safety": 1}]}})).ok();
    for id in GUARDS {
        rig.call("PUT", &format!("/v1/agents/{id}"), json!({"boards": ["red"]})).ok();
    }
    rig
}

fn batch(ids: &[&str]) -> Value {
    json!({"dt": 1, "steps": ids.iter().map(|id| json!({"id": id})).collect::<Value>()})
}

/// Plays rounds, and gives the motors of the last.
fn play(rig: &Rig, rounds: usize, ids: &[&str]) -> Value {
    let results = (0..rounds).fold(Value::Null, |_, _| rig.call("POST", "/v1/step", batch(ids)).ok()["results"].take());
    results.as_array().unwrap().iter().map(|result| result["motors"].clone()).collect()
}

fn holders(rig: &Rig, claim: &str) -> Value {
    let board = rig.get("/v1/boards/red");
    let places = board["claims"].as_array().unwrap().iter().filter(|place| place["claim"] == claim);
    places.map(|place| place["agent"].clone()).collect()
}

#[test]
fn a_batch_is_a_round_whatever_the_order_of_its_steps() {
    let rig = squad(&[SQUAD]);
    assert_eq!(play(&rig, 3, &["cy", "bob", "ann"]), json!([{"cover": 7}, {"fire": true}, {"fire": true}]));
    let board = rig.get("/v1/boards/red");
    assert_eq!(board["members"], json!(GUARDS));
    assert_eq!(board["claims"][2], json!({"claim": "cover", "key": 7, "member": 2, "agent": "cy"}));
    assert_eq!(rig.get("/v1/agents/bob")["boards"], json!({"squad": {"id": "red", "member": 1}}));

    rig.call("PATCH", "/v1/boards/red", json!({"inputs": {"alarm": false}, "memory": {"attacks": 10}})).ok();
    play(&rig, 1, &GUARDS);
    let board = rig.get("/v1/boards/red");
    assert_eq!((&board["memory"]["attacks"], &board["claims"]), (&json!(12.0), &json!([])));
}

#[test]
fn a_single_step_is_a_round_in_which_the_others_keep_their_claims() {
    let rig = squad(&[SQUAD]);
    for id in ["cy", "bob", "ann", "ann"] {
        rig.step(id, json!({"dt": 1})).ok();
    }
    assert_eq!((holders(&rig, "attack"), holders(&rig, "cover")), (json!(["bob", "cy"]), json!(["ann"])));
}

#[test]
fn however_a_member_goes_the_next_round_releases_its_claim() {
    for (method, path, attacks) in
        [("DELETE", "agents/ann", 1.0), ("PUT", "agents/ann", 0.0), ("DELETE", "boards/red/members/ann", 0.0)]
    {
        let rig = squad(&[SQUAD]);
        play(&rig, 3, &GUARDS);
        for _twice in 0..2 {
            rig.call(method, &format!("/v1/{path}"), json!({})).ok();
        }
        assert_eq!(holders(&rig, "attack"), json!([null, "bob"]));
        rig.call("POST", "/v1/step", json!({"steps": [], "boards": {"red": {}}})).ok();
        assert_eq!(holders(&rig, "attack"), json!(["bob"]));
        assert_eq!(rig.get("/v1/boards/red")["memory"]["attacks"], attacks);
    }
}

#[test]
fn an_agent_moves_between_boards_and_outlives_them() {
    let rig = squad(&[SQUAD]);
    rig.call("PUT", "/v1/boards/blue", json!({})).ok();
    for _twice in 0..2 {
        let agent = rig.call("PUT", "/v1/boards/blue/members/ann", json!({})).ok();
        assert_eq!(agent["boards"]["squad"], json!({"id": "blue", "member": 0}));
    }
    assert_eq!(play(&rig, 2, &GUARDS), json!([{}, {"fire": true}, {"fire": true}]));
    let anew = rig.call("PUT", "/v1/boards/red", json!({})).ok();
    assert_eq!((&anew["members"], &anew["claims"]), (&json!(["bob", "cy"]), &json!([])));

    for deleted in [1, 0] {
        assert_eq!(rig.call("DELETE", "/v1/boards/red", json!({})).ok()["deleted"], deleted);
    }
    assert_eq!(rig.get("/v1/boards")["boards"], json!([{"id": "blue", "brain": "squad", "name": "squad"}]));
    assert_eq!(rig.call("DELETE", "/v1/boards", json!({})).ok()["deleted"], 1);
    for id in GUARDS {
        rig.step(id, json!({"dt": 1, "inputs": {"squad.alarm": true}})).ok();
        play(&rig, 1, &[id]);
        assert_eq!(rig.get(&format!("/v1/agents/{id}"))["boards"]["squad"]["claims"][0]["claim"], "attack");
    }
}

#[test]
fn a_batch_sent_again_neither_repeats_nor_undoes_its_round() {
    let rig = squad(&[SQUAD]);
    play(&rig, 2, &GUARDS);
    let batch = json!({"dt": 1, "steps": GUARDS.map(|id| json!({"id": id, "tick": 3})),
        "boards": {"red": {"inputs": {"alarm": false}, "memory": {"attacks": 10}}}});
    let first = rig.call("POST", "/v1/step", batch.clone()).ok();
    let saved = rig.get("/v1/boards/red/snapshot");
    assert_eq!(rig.call("POST", "/v1/step", batch).ok(), first);
    assert_eq!(rig.get("/v1/boards/red/snapshot"), saved);
    assert_eq!(rig.get("/v1/boards/red")["memory"]["attacks"], 12.0);
}

#[test]
fn a_refusal_names_its_field_and_changes_no_board_and_no_agent() {
    let rig = squad(&[SQUAD, PORTER]);
    rig.call("PUT", "/v1/agents/pat", json!({"brain": "porter"})).ok();
    let state = || (rig.get("/v1/boards/red/snapshot"), rig.get("/v1/boards"), rig.get("/v1/agents"));
    let (before, calm) = (state(), json!({"alarm": false}));
    let round = |step: Value, boards: Value| json!({"dt": 1, "steps": [{"id": "ann"}, step], "boards": boards});
    let (bob, long) = (json!({"id": "bob"}), "x".repeat(129));
    let meddler = json!({"id": "bob", "inputs": {"squad.alarm": false}});
    for (method, path, body, status, field) in [
        ("PUT", "boards/red", json!({"name": "sqad"}), 400, "name"),
        ("PUT", "boards/red", json!({"brain": "porter"}), 400, "brain"),
        ("PUT", "boards/red", json!({"inputs": {"alarm": 1}}), 400, "inputs.alarm"),
        ("PUT", &format!("boards/{long}"), json!({}), 400, "id"),
        ("PATCH", "boards/rad", json!({}), 404, "id"),
        ("PATCH", "boards/red", json!({"inputs": 7}), 400, "inputs"),
        ("PATCH", "boards/red", json!({"inputs": calm, "memory": {"atacks": 1}}), 400, "memory.atacks"),
        ("PUT", "boards/red/members/dee", json!({}), 404, "agent"),
        ("PUT", "boards/red/members/pat", json!({}), 400, "agent"),
        ("PUT", "boards/blue/snapshot", before.0.clone(), 400, "id"),
        ("PUT", "boards/red/snapshot", json!({"format": 2}), 400, "format"),
        ("PUT", "boards/red/snapshot", json!({"format": 1, "snapshot": "00"}), 400, "snapshot"),
        ("PUT", &format!("agents/{long}"), json!({"boards": ["red"]}), 400, "id"),
        ("POST", "agents", json!({"boards": ["red", "rad"]}), 404, "boards[1]"),
        ("POST", "agents", json!({"boards": ["red", "red"]}), 400, "boards[1]"),
        ("POST", "agents", json!({"brain": "porter", "boards": ["red"]}), 400, "boards[0]"),
        ("POST", "step", round(meddler, json!({"red": {"inputs": calm}})), 400, "steps[1].inputs.squad.alarm"),
        ("POST", "step", round(bob.clone(), json!({"red": {"inputs": calm}, "rad": {}})), 404, "boards.rad"),
        ("POST", "step", round(bob, json!({"red": {"inputs": {"alarn": true}}})), 400, "boards.red.inputs.alarn"),
    ] {
        rig.call(method, &format!("/v1/{path}"), body).refused(status, field);
        assert_eq!(state(), before, "{method} {path}");
    }
}

#[test]
fn there_are_no_more_boards_than_the_limit() {
    let rig = Rig::with(&[SQUAD], |options| options.max_agents = 1);
    for _twice in 0..2 {
        rig.call("PUT", "/v1/boards/red", json!({})).ok();
    }
    rig.call("PUT", "/v1/boards/blue", json!({})).refused(409, "id");
}

#[test]
fn a_restored_member_waits_for_its_board_and_a_copy_holds_nothing() {
    let (rig, other) = (squad(&[SQUAD]), Rig::new(&[SQUAD]));
    play(&rig, 3, &GUARDS);
    for (id, original) in [("ann", "ann"), ("bob", "bob"), ("twin", "ann")] {
        other.call("PUT", &format!("/v1/agents/{id}/snapshot"), rig.snapshot(original)).ok();
    }
    other.step("ann", json!({"dt": 1})).refused(409, "id");
    other.call("PUT", "/v1/boards/red/snapshot", rig.get("/v1/boards/red/snapshot")).ok();
    assert_eq!(play(&other, 5, &["ann", "bob", "twin"]), json!([{"fire": true}, {"fire": true}, {"cover": 7}]));
    assert_eq!(holders(&other, "cover"), json!(["twin"]));
}

#[test]
fn a_stored_squad_of_format_1_goes_on() {
    let rig = Rig::new(&["tests/fixtures/squad.json"]);
    let stored: Value = serde_json::from_str(include_str!("../fixtures/squad.snapshots.json")).unwrap();
    for (path, snapshot) in stored.as_object().unwrap() {
        rig.call("PUT", path, snapshot.clone()).ok();
    }
    assert_eq!(play(&rig, 1, &GUARDS), json!([{"fire": true}, {"fire": true}, {"cover": 7}]));
}

#[test]
fn a_board_follows_its_brain_and_members_of_another_must_agree() {
    let (folder, text) = (tempfile::tempdir().unwrap(), fs::read_to_string(SQUAD).unwrap());
    let file = folder.path().join("edited.json");
    fs::write(&file, &text).unwrap();
    let rig = squad(&[file.to_str().unwrap(), SQUAD]);
    rig.call("PUT", "/v1/agents/dee", json!({"brain": "squad", "boards": ["red"]})).ok();
    rig.call("PATCH", "/v1/boards/red", json!({"memory": {"attacks": 5}})).ok();
    play(&rig, 3, &["ann", "bob", "cy", "dee"]);

    let brain = after(&rig, || fs::write(&file, text.replace("\"limit\": 2", "\"limit\": 1 ")));
    assert_eq!(brain["boards"]["squad"]["claims"], json!({"attack": {"limit": 1}, "cover": {"limit": 1, "key": "id"}}));
    rig.call("POST", "/v1/step", batch(&["ann", "dee"])).refused(409, "steps[1].id");
    assert_eq!(play(&rig, 1, &GUARDS), json!([{"fire": true}, {}, {"cover": 7}]));
    assert_eq!(
        (holders(&rig, "attack"), &rig.get("/v1/boards/red")["memory"]["attacks"]),
        (json!(["ann"]), &json!(6.0))
    );

    after(&rig, || {
        fs::write(&file, text.replace(r#""type": "claim", "what": "squad.attack""#, r#""type": "forever""#))
    });
    rig.step("dee", json!({"dt": 1})).ok();
    assert_eq!(holders(&rig, "attack"), json!(["dee"]));
}

#[test]
fn the_recorded_rounds_repeat_through_a_change_of_server() {
    let path = |file: &str| format!("../../bindings/parity/crew.{file}");
    let lines = |file| {
        let text = fs::read_to_string(path(file)).unwrap();
        text.lines().map(|line| serde_json::from_str(line).unwrap()).collect::<Vec<Value>>()
    };
    let mut rig = Rig::new(&[&path("json")]);
    rig.call("PUT", "/v1/boards/crew", json!({})).ok();
    rig.call("POST", "/v1/agents", json!({"count": 4, "boards": ["crew"]})).ok();
    for (round, (told, expected)) in lines("steps.jsonl").chunks(5).zip(lines("commands.jsonl").chunks(5)).enumerate() {
        if round % 15 == 14 {
            let next = Rig::new(&[&path("json")]);
            for saved in ["agents/3", "agents/1", "boards/crew", "agents/4", "agents/2"] {
                let saved = format!("/v1/{saved}/snapshot");
                next.call("PUT", &saved, rig.get(&saved)).ok();
            }
            rig = next;
        }
        let mut steps = told[1..].to_vec();
        steps.iter_mut().zip(1..).for_each(|(step, id)| step["id"] = id.to_string().into());
        let reply = rig.call("POST", "/v1/step", json!({"steps": steps, "boards": {"crew": {"inputs": told[0]}}})).ok();
        for (result, expected) in reply["results"].as_array().unwrap().iter().zip(expected) {
            let mut command = result.as_object().unwrap().clone();
            command.retain(|key, _| key != "id" && key != "tick");
            assert_eq!(&Value::from(command), expected, "round {round}");
        }
        assert_eq!(rig.get("/v1/boards/crew")["memory"], expected[4]["memory"]);
    }
}
