use arbitree::{BoardSnapshot, Brain, Id, Registry, Snapshot, SnapshotError, Status};
use serde_json::json;

use crate::course::Course;
use crate::random::{self, Maker, seeds};
use crate::support::{self, brain};

#[test]
fn a_restored_agent_goes_on_bit_for_bit() {
    for seed in seeds(400) {
        let mut maker = Maker::new(seed);
        maker.errors = seed % 4 == 0;
        let document = maker.document();
        let mut original = Course::new(&random::compile(&document), seed);
        let other_copy = random::compile(&document);
        let mut hopper = Course::new(&other_copy, seed);
        for tick in 0..30 {
            original.prepare();
            hopper.prepare();
            let bytes = hopper.agent.snapshot().to_bytes();
            hopper.agent = other_copy.restore(&Snapshot::from_bytes(&bytes).unwrap()).unwrap();
            assert_eq!(hopper.agent.snapshot().to_bytes(), bytes, "seed {seed}, tick {tick}");
            assert_eq!(hopper.tick(None), original.tick(None), "seed {seed}, tick {tick}");
        }
    }
}

#[test]
fn a_wait_goes_on_where_it_was_saved() {
    let brain = brain(json!({ "root": { "type": "wait", "seconds": 1 } }));
    let mut agent = brain.spawn(0);
    (0..5).for_each(|_| drop(agent.tick(&mut (), 0.1)));
    let stored = serde_json::to_string(&agent.snapshot()).unwrap();
    let mut restored = brain.restore(&serde_json::from_str(&stored).unwrap()).unwrap();
    let ticks = (1..).find(|_| restored.tick(&mut (), 0.1).unwrap().status() == Status::Success);
    assert_eq!(ticks, Some(6));
}

#[test]
fn another_brain_is_refused_but_not_another_layout() {
    let snapshot = brain(json!({ "name": "old", "root": { "type": "wait", "seconds": 1 } })).spawn(0).snapshot();
    let edited = brain(json!({ "name": "old", "root": { "type": "wait", "seconds": 2 } }));
    assert_eq!(edited.restore(&snapshot).unwrap_err(), SnapshotError::OtherBrain("old".into()));
    let retyped =
        "// the same\r\n{ \"name\": \"old\", \"root\": { \"type\": \"wait\", \"seconds\": 1.0 }, \"format\": 1, }";
    assert!(Brain::parse(retyped, &Registry::new()).unwrap().restore(&snapshot).is_ok());
}

#[test]
fn any_damage_is_refused_with_its_cause() {
    let mut course = Course::new(&Maker::new(3).brain(), 3);
    course.run(5);
    let bytes = course.agent.snapshot().to_bytes();
    for index in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[index] ^= 2;
        assert!(Snapshot::from_bytes(&changed).is_err() && Snapshot::from_bytes(&bytes[..index]).is_err());
    }
    assert_eq!(Snapshot::from_bytes(b"{}").unwrap_err(), SnapshotError::NotASnapshot);
    assert_eq!(Snapshot::from_bytes(b"arbitree snapshot\n\x09").unwrap_err(), SnapshotError::Format(9));
    assert!(Snapshot::from_bytes(&bytes[..bytes.len() - 1]).unwrap_err().to_string().contains("checksum"));
}

#[test]
fn a_leaf_whose_state_has_changed_type_is_named() {
    let text = r#"{ "format": 1, "root": { "type": "job" } }"#;
    let mut agent = Brain::parse(text, &support::registry()).unwrap().spawn(0);
    support::tick(&mut agent, json!({}));
    let mut changed = Registry::new();
    changed.leaf_with_state(arbitree::Spec::new("job", ""), |(): &mut (), _: &mut [f64; 4], _| Ok(Status::Running));
    let error = Brain::parse(text, &changed).unwrap().restore(&agent.snapshot()).unwrap_err();
    assert!(matches!(error, SnapshotError::LeafState { leaf, .. } if leaf == "job"));
}

#[test]
fn a_stored_snapshot_of_format_1_goes_on() {
    let brain = Brain::parse(include_str!("../fixtures/everything.json"), &Registry::new()).unwrap();
    let mut twin = brain.spawn(1);
    twin.set_inputs(&json!({ "word": "home", "items": [{ "at": [1, 2] }] })).unwrap();
    (0..4).for_each(|_| drop(twin.tick(&mut (), 1.0)));
    twin.finish(1, true, &json!({ "steps": 7 })).unwrap();
    let stored = Snapshot::from_bytes(&std::fs::read("tests/fixtures/everything.snapshot").unwrap()).unwrap();
    let mut agent = brain.restore(&stored).unwrap();
    assert_eq!(json!(agent.tick(&mut (), 1.0).unwrap())["motors"], json!({ "speed": 3.0, "aim": [1.0, 2.0] }));
    assert_eq!(agent.memory_json(), json!({ "laps": 1.0, "steps": 7.0 }));
    twin.tick(&mut (), 1.0).unwrap();
    for _ in 0..20 {
        assert_eq!(json!(agent.tick(&mut (), 1.0).unwrap()), json!(twin.tick(&mut (), 1.0).unwrap()));
        assert_eq!(agent.memory_json(), twin.memory_json());
    }
}

/// They were taken after three rounds of a second, in the last of which the alarm began a halt, and with two hits queued.
#[test]
fn stored_snapshots_of_format_2_go_on_from_mid_halt() {
    let brain = Brain::parse(include_str!("../fixtures/squad.json"), &Registry::new()).unwrap();
    let read = |name: &str| std::fs::read(format!("tests/fixtures/{name}.snapshot")).unwrap();
    let mut agent = brain.restore(&Snapshot::from_bytes(&read("mid-halt-2")).unwrap()).unwrap();
    let mut board = brain.restore_board(&BoardSnapshot::from_bytes(&read("board-2")).unwrap()).unwrap();
    assert_eq!((agent.membership("squad"), agent.queued_events()), (Some((5, 3)), 2));
    assert_eq!(board.to_json()["claims"], json!([{ "claim": "spot", "key": 2, "member": 3 }]));
    let mut round = |agent: &mut arbitree::Agent| {
        board.begin_round(agent);
        let command = json!(agent.tick(&mut (), 1.0).unwrap());
        board.end_round(agent);
        (command, board.to_json())
    };

    let (command, _) = round(&mut agent);
    assert_eq!(command["update"], json!([{ "id": 1, "name": "climb", "args": { "to": [4.0, 8.0] } }]));
    assert_eq!(command["motors"], json!({ "look": Id(u64::MAX) }));
    agent.finish(1, true, &json!(null)).unwrap();
    let (_, shared) = round(&mut agent);
    assert_eq!((&shared["memory"], &shared["claims"]), (&json!({ "damage": 321.0, "left": [2] }), &json!([])));
    assert_eq!(agent.memory_json(), json!({ "last": { "id": 2, "at": [1.0, 2.0] } }));
    assert_eq!(round(&mut agent).0["start"][0]["name"], "shout");
}
