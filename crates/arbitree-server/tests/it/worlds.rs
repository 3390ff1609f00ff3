use arbitree_worlds::Worlds;
use serde_json::json;

use crate::rig::Rig;

#[test]
fn a_served_brain_decides_as_it_does_in_the_simulator() {
    let worlds = Worlds::bundled();
    for (scene, brain) in [("open", "duelist"), ("open", "rookie"), ("hunt", "hunter")] {
        let rig = Rig::new(&[brain]);
        rig.call("PUT", "/v1/agents/a", json!({})).ok();
        let lineup = worlds.lineup(&worlds.scene(scene).unwrap(), [worlds.brain(brain).unwrap()]).unwrap();
        let mut game = lineup.start().unwrap();
        while game.tick() < 100 && game.outcome().is_none() {
            let served = rig.step("a", json!({"dt": game.dt(), "inputs": game.percept(0)})).ok();
            game.step();
            let simulated = json!(game.agent(0).unwrap().command());
            for (motor, value) in simulated["motors"].as_object().unwrap() {
                let got = &served["motors"][motor];
                let near = got.as_f64().zip(value.as_f64()).is_some_and(|(a, b)| (a - b).abs() < 1e-9);
                assert!(near || got == value, "{brain}, tick {}: {served} is not {simulated}", game.tick());
            }
        }
    }
}

#[test]
fn a_key_that_is_not_the_percepts_is_refused() {
    let rig = Rig::new(&["rookie"]);
    rig.call("PUT", "/v1/agents/a", json!({})).ok();
    for (inputs, field) in [(json!({"hq": 1}), "hq"), (json!({"enemy": {}}), "enemy"), (json!({"hp": "low"}), "hp")] {
        rig.step("a", json!({"dt": 0.02, "inputs": inputs})).refused(400, &format!("inputs.{field}"));
    }
}

#[test]
fn a_leafs_error_is_in_its_agents_result_and_the_batch_goes_on() {
    let rig = Rig::new(&["hunter", "reflex"]);
    rig.call("PUT", "/v1/agents/lost", json!({})).ok();
    rig.call("PUT", "/v1/agents/alert", json!({"brain": "reflex"})).ok();
    let steps = json!([{"id": "lost"}, {"id": "alert", "inputs": {"monster_visible": true}}]);
    let results = rig.call("POST", "/v1/step", json!({"dt": 1, "steps": steps})).ok()["results"].clone();
    assert!(results[0]["error"].as_str().unwrap().contains("needs a map"), "{results}");
    assert_eq!(results[1]["motors"]["action"], "shoot");
}

#[test]
fn a_message_is_handed_to_the_game_once_in_the_form_that_a_teammate_takes() {
    let rig = Rig::new(&["scout"]);
    rig.call("POST", "/v1/agents", json!({"count": 2})).ok();
    let step = json!({"dt": 0.02, "inputs": {"color": "red", "team": "us", "position": [3, 4]}});
    let [first, second] = [(); 2].map(|()| rig.step("1", step.clone()).ok()["sent"].clone());
    assert_eq!(first.as_array().unwrap().len(), 1);
    assert_eq!((&first[0]["sender"], &first[0]["text"], &second), (&json!("red"), &json!("follow"), &first));

    let loner = rig.step("2", json!({"dt": 0.02, "inputs": {"messages": first}})).ok();
    assert!(loner.get("sent").is_none());
    assert_eq!(rig.get("/v1/agents/2")["inputs"]["messages"][0]["position"], json!([3.0, 4.0]));
}
