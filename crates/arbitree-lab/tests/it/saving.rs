use std::fs;

use arbitree::Source;
use serde_json::{Value, json};

use crate::Rig;

fn saved_scene(rig: &Rig, name: &str) -> (String, Value) {
    rig.obey(json!({ "do": "save_scene", "name": name, "overwrite": true }));
    let text = fs::read_to_string(rig.outside.path().join("inside").join(name)).unwrap();
    let value = Source::new(name, &text).json().unwrap().to_value();
    (text, value)
}

fn step(rig: &Rig, ticks: usize) {
    (0..ticks).for_each(|_| rig.obey(json!({ "do": "step" })));
}

#[test]
fn a_finished_hunt_is_saved_with_its_monsters_and_those_that_were_placed() {
    let rig = Rig::new();
    let scene = r#"{ "format": 1, "world": "hunter", "seats": [{ "brain": "hunter" }], // small
        "size": [4, 4], "monsters": [[0, 0]] }"#;
    rig.write("inside/small.json", scene);
    rig.obey(json!({ "do": "open", "scene": "small.json" }));
    rig.obey(json!({ "do": "edit", "edit": { "spawn": [3, 0] } }));
    step(&rig, 60);
    rig.refuse(json!({ "do": "try_out", "file": "hunter", "text": "" }), "the match is over");
    for _ in 0..2 {
        let (text, saved) = saved_scene(&rig, "again.json");
        assert_eq!(saved["monsters"], json!([[0, 0], [3, 0]]));
        assert!(text.contains("// small"), "{text}");
        rig.obey(json!({ "do": "reset" }));
    }
}

#[test]
fn a_scene_in_another_folder_names_the_same_brains() {
    let rig = Rig::new();
    rig.write("inside/own.json", r#"{ "format": 1, "world": "chase", "root": { "type": "wander" } }"#);
    let scene = json!({ "format": 1, "world": "chase", "seats": [{ "brain": "own.json" }],
        "extras": [{ "brain": "boid", "count": 2 }, { "brain": "own.json" }] });
    rig.write("inside/scene.json", &scene.to_string());
    rig.obey(json!({ "do": "open", "scene": "scene.json" }));
    for (name, own) in [("a/b/deep.json", "../../own.json"), ("back.json", "own.json")] {
        let (_, saved) = saved_scene(&rig, name);
        assert_eq!(saved["seats"], json!([{ "brain": own }]));
        assert_eq!(saved["extras"], json!([{ "brain": "boid", "count": 2 }, { "brain": own }]));
        rig.obey(json!({ "do": "open", "scene": name }));
    }
}

#[test]
fn no_save_replaces_a_file_of_another_kind_or_hides_its_own() {
    let rig = Rig::new();
    for (name, text) in [("fresh.json", r#"{ "format": 1, "world": "tank" }"#), ("notes.replay", "mine")] {
        rig.write(&format!("inside/{name}"), text);
    }
    rig.refuse(json!({ "do": "save_scene", "name": "fresh.json", "overwrite": true }), "not a scene");
    rig.refuse(json!({ "do": "save_replay", "name": "notes.replay", "overwrite": true }), "not a replay");
    for name in [".a.json", "a.test.json", "target/a.json", "a/b/c/d/e.json", "a.txt"] {
        rig.refuse(json!({ "do": "save_scene", "name": name, "overwrite": true }), "would not list");
    }
}

#[test]
fn a_test_that_is_recorded_in_any_world_passes() {
    let rig = Rig::new();
    let seats = [("tease", 0), ("tease", 1), ("monster", 0), ("seeker", 0), ("maze", 0), ("teams", 1), ("hunt", 0)];
    for (scene, seat) in seats {
        rig.obey(json!({ "do": "open", "scene": scene, "seed": 3 }));
        rig.obey(json!({ "do": "select", "seat": seat }));
        step(&rig, 120);
        let expect = ["motors", "status", "memory"];
        let to = if scene == "hunt" { 15 } else { 120 };
        let recording = json!({ "from": 5, "to": to, "file": "a.test.json", "name": scene, "expect": expect });
        assert_eq!(rig.post("editing/record", recording), (200, r#"{"brain":null,"failures":[]}"#.into()), "{scene}");
    }
}
