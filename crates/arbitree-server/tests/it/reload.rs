use std::fs;
use std::sync::{Arc, mpsc};
use std::thread::sleep;
use std::time::Duration;

use serde_json::{Value, json};

use crate::rig::Rig;

const BRAIN: &str = r#"{ "format": 1, "include": ["tuning.json"], "motors": { "speed": "number" }, "actions": { "dig": {} },
    "root": { "type": "parallel", "children": [{ "type": "dig" }, { "type": "vote", "motors": { "speed": "pace" } }] } }"#;

fn tuning(pace: u32) -> String {
    json!({"format": 1, "params": {"pace": {"value": pace}}}).to_string()
}

/// Makes a change, and waits for the server to describe its brain differently.
pub fn after(rig: &Rig, change: impl FnOnce() -> std::io::Result<()>) -> Value {
    let describe = || rig.get("/v1/brains")["brains"][0].clone();
    let before = describe();
    change().unwrap();
    let mut looks = (0..1000).map(|_| sleep(Duration::from_millis(20))).map(|()| describe());
    looks.find(|now| *now != before).expect("the change was never noticed")
}

#[test]
fn agents_follow_their_files_and_outlive_a_mistake() {
    let folder = tempfile::tempdir().unwrap();
    let [brain, include, spare] = ["mineur zélé.json", "tuning.json", "spare"].map(|name| folder.path().join(name));
    fs::write(&brain, BRAIN).unwrap();
    fs::write(&include, tuning(1)).unwrap();
    let rig = Rig::new(&[brain.to_str().unwrap()]);
    rig.call("PUT", "/v1/agents/a", json!({"brain": "mineur zélé"})).ok();
    let first = rig.step("a", json!({"tick": 1, "dt": 1})).ok();
    let saved = rig.snapshot("a");

    after(&rig, || fs::write(&include, tuning(22)));
    assert_eq!(rig.step("a", json!({"tick": 1, "dt": 1})).ok(), first);
    let next = rig.step("a", json!({"dt": 1})).ok();
    assert_eq!((&next["motors"]["speed"], &next["open"], &next["start"]), (&json!(22.0), &first["open"], &json!([])));

    let broken =
        after(&rig, || fs::write(&spare, BRAIN.replace("\"pace\"", "\"pase\"")).and(fs::rename(&spare, &brain)));
    assert!(broken["error"].as_str().unwrap().contains("pase"));
    assert_eq!(rig.step("a", json!({"dt": 1})).ok()["motors"]["speed"], 22.0);

    let without_digging = BRAIN.replace(r#"{ "type": "dig" }, "#, "");
    assert_eq!(
        after(&rig, || fs::write(&spare, without_digging).and(fs::rename(&spare, &brain)))["error"],
        Value::Null
    );
    assert_eq!(rig.step("a", json!({"dt": 1})).ok()["halt"][0]["name"], "dig");

    rig.call("PUT", "/v1/agents/a/snapshot", saved).ok();
    assert_eq!(rig.step("a", json!({"tick": 2, "dt": 1})).ok()["halt"][0]["name"], "dig");
}

#[test]
fn a_reload_is_logged_on_a_line_after_its_warnings() {
    let folder = tempfile::tempdir().unwrap();
    let brain = folder.path().join("idler.json");
    let children =
        |children: Value| json!({"format": 1, "root": {"type": "sequence", "children": children}}).to_string();
    fs::write(&brain, children(json!([{"type": "wait"}]))).unwrap();
    let (sender, lines) = mpsc::channel();
    let _rig = Rig::with(&[brain.to_str().unwrap()], |options| {
        options.log = Arc::new(move |line| drop(sender.send(line.to_owned())));
    });
    fs::write(&brain, children(json!([{"type": "wait"}, {"type": "wait"}]))).unwrap();
    let mut logged = std::iter::from_fn(|| lines.recv_timeout(Duration::from_secs(20)).ok());
    let line = logged.find(|line| line.contains("Reloaded")).unwrap();
    assert!(line.starts_with("warning") && line.ends_with("\nReloaded idler."), "{line}");
}

#[test]
fn what_brains_log_is_passed_on_when_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let brain = folder.path().join("talker.json");
    fs::write(&brain, json!({"format": 1, "root": {"type": "log", "message": "'Pew!'"}}).to_string()).unwrap();
    for (is_asked_for, expected) in [(false, &[][..]), (true, &["0.50 s  agent a: Pew!"])] {
        let (sender, lines) = mpsc::channel();
        let rig = Rig::with(&[brain.to_str().unwrap()], |options| {
            options.log = Arc::new(move |line| drop(sender.send(line.to_owned())));
            options.log_brains = is_asked_for;
        });
        rig.call("PUT", "/v1/agents/a", json!({})).ok();
        rig.step("a", json!({"dt": 0.5})).ok();
        assert_eq!(lines.try_iter().collect::<Vec<_>>(), expected);
    }
}
