use serde_json::json;

use crate::support::Folder;

#[test]
fn a_starter_checks_clean_and_passes_its_test() {
    let folder = Folder::new();
    folder.ok(&["new", "my brains/gärd", "--world", "none"]);
    folder.ok(&["new", "tank.json"]);
    for world in ["chase", "hunter"] {
        folder.ok(&["new", world, "--world", world]);
        folder.ok(&["play", &format!("{world}.json"), "--time-limit", "30"]);
    }
    assert_eq!(folder.ok(&["check", ".", "--strict"]), "4 files checked: 0 errors, 0 warnings\n");
    assert_eq!(folder.json(&["test", "."], 0)["passed"], 4);
}

#[test]
fn check_passes_over_other_kinds_of_file_but_no_broken_brain() {
    let folder = Folder::new();
    folder.ok(&["new", "a"]);
    folder.write("yard.json", r#"{ "format": 1, "world": "tank" }"#);
    folder.write("web/package.json", r#"{ "name": "other" }"#);
    assert!(folder.ok(&["check", "a.json", "a.test.json", "yard.json"]).starts_with("1 file checked"));
    assert!(folder.ok(&["check", "."]).starts_with("1 file checked"));
    assert!(folder.run(&["check", "a.test.json"]).stdout.contains("this is a test file"));
    assert!(folder.run(&["check", "web"]).stderr.contains("no brain to check"));
    folder.write("cut.json", r#"{ "format": 1, "#);
    folder.write("numberless.json", r#"{ "root": { "type": "wait" } }"#);
    assert_eq!(folder.json(&["check", "."], 1)["errors"], 2);
}

#[test]
fn new_leaves_nothing_behind_when_it_fails() {
    let folder = Folder::new();
    folder.write("guard.test.json/in the way", "");
    assert!(folder.run(&["new", "guard", "--force"]).stderr.contains("cannot write"));
    assert!(!folder.path().join("guard.json").exists());
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_standard_output_is_named() {
    for arg in ["--help", "nodes"] {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        let output = std::process::Command::new(env!("CARGO_BIN_EXE_arbitree")).arg(arg).stdout(full).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(1) && said.contains("cannot write to standard output"), "{said}");
    }
}

#[test]
fn new_keeps_a_file_that_exists() {
    let folder = Folder::new();
    folder.write("guard.test.json", "mine");
    assert!(folder.run(&["new", "guard"]).stderr.contains("exists already"));
    assert_eq!(folder.read("guard.test.json"), "mine");
    assert!(!folder.path().join("guard.json").exists());
}

#[test]
fn check_places_every_error() {
    let folder = Folder::new();
    folder.write("a.json", "{ \"format\": 1, \"inputs\": { \"hp\": \"number\" },\n  \"root\": { \"type\": \"wiat\", \"if\": \"hq > 1\" } }");
    let found = folder.json(&["check", "a.json"], 1);
    let places: Vec<_> = found["diagnostics"]
        .as_array()
        .unwrap()
        .iter()
        .map(|one| json!([one["file"], one["line"], one["column"], one["severity"]]))
        .collect();
    assert_eq!(places, [json!(["a.json", 2, 21, "error"]), json!(["a.json", 2, 36, "error"])]);
    let text = folder.run(&["check", "a.json"]).stdout;
    assert!(
        text.contains("[a.json:2:21]") && text.contains("did you mean `wait`?") && text.contains("2 errors"),
        "{text}"
    );
}

#[test]
fn check_shows_hints_and_does_not_count_them() {
    let folder = Folder::new();
    let root = json!({ "type": "machine", "start": "a", "states": { "a": { "transitions": [{ "to": "a" }] } } });
    folder.write("a.json", json!({ "format": 1, "root": root }).to_string());
    let found = folder.json(&["check", "--strict", "a.json"], 0);
    assert_eq!((&found["diagnostics"], &found["warnings"]), (&json!([]), &json!(0)));
    assert_eq!(found["hints"][0]["severity"], "hint");
    let text = folder.run(&["check", "a.json"]).stdout;
    assert!(text.starts_with("hint: ") && text.contains("0 warnings, 1 hint"), "{text}");
}

#[test]
fn a_wrong_expectation_shows_the_difference() {
    let folder = Folder::new();
    let brain =
        json!({ "format": 1, "motors": { "speed": "number" }, "root": { "type": "vote", "motors": { "speed": 1 } } });
    let ticks = json!([{}, { "expect": { "motors": { "speed": 2 } } }]);
    folder.write(
        "a.test.json",
        json!({ "format": 1, "tests": [{ "name": "fast", "brain": brain, "ticks": ticks }] }).to_string(),
    );
    let output = folder.run(&["test", "a.test.json"]);
    assert_eq!(output.code, 1);
    assert!(output.stdout.contains("tick 2: the motor `speed` is 1.0, but 2 was expected"), "{}", output.stdout);
}

#[test]
fn exit_statuses_tell_refusals_from_wrong_usage() {
    let folder = Folder::new();
    assert!(folder.json(&["convert", "missing.json"], 1)["error"].as_str().unwrap().contains("missing.json"));
    assert!(folder.json(&["test", "."], 1)["error"].as_str().unwrap().contains("no *.test.json"));
    assert!(folder.json(&["nodes", "tnak"], 2)["error"].as_str().unwrap().contains("unknown world"));
    assert_eq!(folder.run(&["check"]).code, 2);
    assert!(folder.run(&["nodes", "tnak"]).stderr.contains("Usage: arbitree nodes"));
    assert!(folder.run(&["play", "--leaves", "ram.py"]).stderr.contains("python -m arbitree"));
}

#[test]
fn every_command_has_an_example_in_its_help() {
    let folder = Folder::new();
    let help = folder.ok(&["--help"]);
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands: Vec<_> =
        listed.filter_map(|line| line.split_whitespace().next()).filter(|name| *name != "help").collect();
    assert!(commands.contains(&"check"));
    for command in commands {
        let help = folder.ok(&[command, "--help"]);
        assert!(help.split_once("Example").unwrap().1.contains(&format!("arbitree {command}")), "{help}");
    }
}

#[test]
fn a_copy_of_a_bundled_brain_holds_its_includes_and_plays_alike() {
    let folder = Folder::new();
    assert_eq!(folder.json(&["convert", "sniper", "--out", "mine/first.json"], 0)["files"], json!(["mine/first.json"]));
    folder.write("piped.json", folder.ok(&["convert", "sniper"]));
    let hash = |brain| folder.json(&["play", brain, "rookie"], 0)["hash"].clone();
    assert_eq!([hash("mine/first.json"), hash("piped.json")], [hash("sniper"), hash("sniper")]);
}
