use arbitree::Brain;
use arbitree_worlds::Worlds;
use serde_json::{Value, json};

use crate::Rig;

fn ask(rig: &Rig, route: &str, body: Value) -> Value {
    let (status, reply) = rig.post(&format!("editing/{route}"), body);
    assert_eq!(status, 200, "{reply}");
    serde_json::from_str(&reply).unwrap()
}

#[test]
fn every_bundled_brain_opens_as_one_file_with_the_same_nodes() {
    let (rig, worlds) = (Rig::new(), Worlds::bundled());
    let identities = |brain: &Brain| (0..).zip(brain.nodes()).map(|(id, _)| brain.identity(id)).collect::<Vec<_>>();
    for bundled in worlds.brains() {
        let name = format!("{}/{}", bundled.world, bundled.name);
        let opened = ask(&rig, "open", json!({ "name": name }));
        let copy = Brain::parse(opened["text"].as_str().unwrap(), worlds.registry()).unwrap();
        assert_eq!(identities(&copy), identities(&worlds.brain(&name).unwrap()));
    }
}

#[test]
fn a_test_file_may_name_bundled_brains_too() {
    let rig = Rig::new();
    let test = |brain: &str| json!({ "name": brain, "brain": brain, "ticks": [{ "expect": { "status": "running" } }] });
    rig.write("inside/a.test.json", &json!({ "format": 1, "tests": [test("target"), test("a.json")] }).to_string());
    let text = r#"{ "format": 1, "root": { "type": "wait" } }"#;
    let outcomes = ask(&rig, "test", json!({ "name": "a.json", "text": text, "files": ["a.test.json"] }));
    assert_eq!(outcomes, json!([{ "file": "a.test.json", "name": "a.json", "failures": [] }]));
}
