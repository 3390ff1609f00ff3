//! `arbitree test --coverage`.

use crate::support::Folder;

const BRAIN: &str = r#"{ "format": 1, "inputs": { "hp": "number" }, "root": { "type": "machine", "start": "calm",
  "states": {
    "calm": { "do": { "type": "sequence", "name": "stroll", "children": [{ "type": "wait", "name": "pause" }] },
      "transitions": [{ "to": "hurt", "if": "hp < 50" }] },
    "hurt": { "do": { "type": "wait", "name": "limp" }, "transitions": [{ "to": "dead", "if": "hp <= 0" }] },
    "dead": { "do": { "type": "wait", "name": "lie" } } } } }"#;

const TESTS: &str = r#"{ "format": 1, "tests": [
  { "name": "is hurt", "brain": "brain.json", "mocks": { "stroll": "R" },
    "ticks": [{ "inputs": { "hp": 90 } }, { "inputs": { "hp": 10 }, "expect": { "status": "running" } }] },
  { "name": "strolls", "brain": "brain.json", "ticks": [{ "inputs": { "hp": 90 }, "expect": { "status": "running" } }] }
] }"#;

#[test]
fn it_lists_what_no_test_reaches() {
    let folder = Folder::new();
    folder.write("brain.json", BRAIN);
    folder.write("brain.test.json", TESTS);
    let gaps = |args: &[&str]| {
        let printed = folder.ok(&[&["test", "--coverage"], args].concat());
        let gaps = printed.lines().filter_map(|line| line.strip_prefix("  never "));
        gaps.map(|gap| gap.split_whitespace().take(2).collect::<Vec<_>>().join(" ")).collect::<Vec<_>>()
    };
    assert_eq!(gaps(&[]), ["entered dead", "taken hurt", "ran lie"]);
    assert_eq!(gaps(&["--only", "hurt"]), ["entered dead", "taken hurt", "ran pause", "ran lie"]);

    let nodes = &folder.json(&["test", "--coverage"], 0)["coverage"][0]["nodes"];
    let ran: Vec<u64> = nodes.as_array().unwrap().iter().map(|node| node["ran"].as_u64().unwrap()).collect();
    assert_eq!(ran, [3, 2, 1, 1, 0]);
    assert!(folder.json(&["test"], 0).get("coverage").is_none());
}
