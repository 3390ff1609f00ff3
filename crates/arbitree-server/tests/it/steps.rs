use std::sync::{Arc, Mutex};

use arbitree::{Agent, Trace};
use arbitree_server::Watcher;
use arbitree_server::limits::BODY_BYTES;
use serde_json::{Value, json};

use crate::rig::{PORTER, Rig};

#[test]
fn host_actions_start_stay_open_finish_and_halt() {
    let rig = Rig::porters(&["a"]);
    let first = rig.step("a", json!({"dt": 0.1, "inputs": {"busy": true, "goal": {"x": 3, "y": 4}}})).ok();
    let id = &first["start"][0]["id"];
    assert_eq!(first["start"], json!([{"id": id, "name": "carry", "args": {"to": [3.0, 4.0]}}]));

    let second = rig.step("a", json!({"dt": 0.1})).ok();
    assert_eq!((&second["start"], &second["open"][0]["id"]), (&json!([]), id));

    let report = json!({"id": id, "status": "success", "returns": {"fee": 7}});
    let paid = rig.step("a", json!({"dt": 0.1, "finished": [report]})).ok();
    assert_eq!((&paid["motors"]["paid"], &paid["open"]), (&json!(7.0), &json!([])));

    let again = rig.step("a", json!({"dt": 0.1})).ok();
    let halted = rig.step("a", json!({"dt": 0.1, "events": ["whistle"]})).ok();
    assert_eq!(halted["halt"], json!([{"id": again["start"][0]["id"], "name": "carry"}]));
    assert_eq!(halted["tick"], 5);
}

#[test]
fn a_step_sent_again_gets_the_same_reply_and_no_second_tick() {
    let rig = Rig::porters(&["a"]);
    let step = json!({"tick": 1, "dt": 0.1, "inputs": {"busy": true, "body": {"hp": 3}}});
    let first = rig.step("a", step.clone()).ok();
    assert_eq!(rig.step("a", step.clone()).ok(), first);
    let reordered = json!({"inputs": {"body": {"hp": 3}, "busy": true}, "dt": 0.1, "tick": 1});
    assert_eq!(rig.step("a", reordered).ok(), first);

    rig.step("a", json!({"tick": 1, "dt": 0.1, "events": ["whistle"]})).refused(409, "tick");
    rig.step("a", json!({"tick": 3, "dt": 0.1})).refused(409, "tick");
    assert_eq!(rig.step("a", json!({"tick": 2, "dt": 0.1})).ok()["motors"]["steps"], 2.0);
    rig.step("a", step).refused(409, "tick");
}

#[test]
fn a_batch_of_thousands_answers_in_order_and_can_be_sent_again() {
    let rig = Rig::new(&[PORTER]);
    let ids = rig.call("POST", "/v1/agents", json!({"count": 2000})).ok()["ids"].as_array().unwrap().clone();
    let steps: Vec<_> = (0..).zip(&ids).map(|(i, id)| json!({"id": id, "tick": 1, "inputs": {"body.hp": i}})).collect();
    let batch = json!({"dt": 0.1, "steps": steps});
    let reply = rig.call("POST", "/v1/step", batch.clone()).ok();
    for (i, id) in ids.iter().enumerate() {
        assert_eq!((&reply["results"][i]["id"], &reply["results"][i]["motors"]["hp"]), (id, &json!(i as f64)));
    }
    assert_eq!(rig.call("POST", "/v1/step", batch).ok(), reply);
}

#[test]
fn one_bad_step_is_named_and_changes_no_agent() {
    let rig = Rig::porters(&["a", "b"]);
    let open = rig.step("b", json!({"dt": 1, "inputs": {"busy": true}})).ok()["open"][0]["id"].clone();
    let before = [rig.snapshot("a"), rig.snapshot("b")];
    let cases = [
        (json!({"inputs": {"busy": false, "body": {"hp": "low"}}}), 400, "inputs.body.hp"),
        (json!({"inputs": {"buzy": true}}), 400, "inputs.buzy"),
        (json!({"inputs": [1]}), 400, "inputs"),
        (json!({"events": ["whistle", "bell"]}), 400, "events[1]"),
        (json!({"events": [3]}), 400, "events[0]"),
        (json!({"finished": [{"id": open, "status": "running"}]}), 400, "finished[0].status"),
        (
            json!({"finished": [{"id": open, "status": "success", "returns": {"fee": []}}]}),
            400,
            "finished[0].returns.fee",
        ),
        (json!({"dt": -1}), 400, "dt"),
        (json!({"dt": 1e300}), 400, "dt"),
        (json!({"dt": "1"}), 400, "dt"),
        (json!({"input": {}}), 400, "input"),
        (json!({"tick": 0}), 409, "tick"),
        (json!({"id": "a"}), 400, "id"),
        (json!({"id": null}), 400, "id"),
        (json!({"id": "c"}), 404, "id"),
    ];
    for (mut bad, status, field) in cases {
        bad.as_object_mut().unwrap().entry("id").or_insert("b".into());
        let good = json!({"id": "a", "inputs": {"busy": true}, "events": ["whistle"]});
        rig.call("POST", "/v1/step", json!({"dt": 1, "steps": [good, bad]}))
            .refused(status, &format!("steps[1].{field}"));
        assert_eq!([rig.snapshot("a"), rig.snapshot("b")], before);
    }
    rig.step("a", json!({})).refused(400, "dt");
}

#[test]
fn bodies_that_are_not_json_too_deep_or_too_long_are_refused() {
    let rig = Rig::porters(&["a"]);
    let post = |body: &str| rig.raw("POST", "/v1/agents/a/step", &[], body);
    let deep = format!(r#"{{"inputs": {}"#, "[".repeat(100_000));
    for body in ["dt=1", r#"{"dt": 1"#, r#"{"dt": NaN}"#, r#"{"dt": 1, "dt": 2}"#, r#"{"dt": 1} 2"#, &deep] {
        let reply = post(body);
        assert_eq!((reply.status, reply.json()["error"].is_string()), (400, true), "{reply:?}");
    }
    let padded = |length: usize| r#"{"dt": 1}"#.to_owned() + &" ".repeat(length - 9);
    post(&padded(BODY_BYTES + 1)).refused(413, "");
    assert_eq!(post(&padded(BODY_BYTES)).ok()["tick"], 1);
    assert_eq!(post("\u{feff}{\"dt\": 1}\r\n").ok()["tick"], 2);
    rig.raw("GET", "/v1/step", &[], "").refused(405, "");
    rig.raw("GET", "/v1/nothing", &[], "").refused(404, "");
}

#[test]
fn a_watcher_gets_the_traces_that_it_wants() {
    #[derive(Default)]
    struct Notes(Mutex<Vec<Value>>);

    impl Watcher for Notes {
        fn wants(&self, id: &str) -> bool {
            id == "a"
        }

        fn record(&self, id: &str, agent: &Agent, trace: &Trace) {
            self.0.lock().unwrap().push(json!([
                id,
                agent.time(),
                trace.why(agent.brain()).join("\n").contains("luck")
            ]));
        }

        fn remove(&self, id: &str) {
            self.0.lock().unwrap().push(json!([id]));
        }
    }

    let notes = Arc::new(Notes::default());
    let rig = Rig::with(&[PORTER], |options| options.watcher = Some(notes.clone()));
    for id in ["a", "b"] {
        rig.call("PUT", &format!("/v1/agents/{id}"), json!({})).ok();
        rig.step(id, json!({"dt": 0.5})).ok();
    }
    rig.raw("DELETE", "/v1/agents/a", &[], "").ok();
    assert_eq!(*notes.0.lock().unwrap(), [json!(["a", 0.5, true]), json!(["a"])]);
}
