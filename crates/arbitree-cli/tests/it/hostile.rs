//! Odd files and names, and outputs that cannot be written.

use serde_json::json;

use crate::support::Folder;

const FORGED: &str = "\u{1b}[2J\u{9b}H\u{202e}\r\nFORGED";
const FINDER: &str = r#"{"format": 1, "world": "tank", "root": {"type": "find_enemy"}}"#;

#[test]
fn a_brain_s_text_never_controls_the_terminal_or_starts_a_line() {
    let folder = Folder::new();
    let children = json!([{"type": "find_enemy", "name": FORGED}, {"type": "wait", "name": format!("{FORGED}2")}]);
    let root = json!({"type": "selector", "children": children});
    folder.write("named.json", json!({"format": 1, "world": "tank", "name": FORGED, "root": root}).to_string());
    folder.write("class/broken.json", json!({"format": 1, "world": "tank", "root": {"type": FORGED}}).to_string());
    let steps = json!([{"name": FORGED, "effects": {"a": true}}]);
    let plan = json!({"type": "plan", "facts": {"a": false}, "goals": [{"name": FORGED, "want": {"a": true}}], "steps": steps});
    folder.write("plan.json", json!({"format": 1, "root": plan}).to_string());
    for command in [
        "check class/broken.json",
        "check class/broken.json --json",
        "tournament class rookie --seeds 1",
        "tournament named.json target --seeds 1 --coverage",
        "play named.json target --time-limit 0.1 --replay r",
        "why r --seat 0 --tick 1",
        "why r --seat 0 --tick 1 --motor nothing",
        "plan plan.json",
    ] {
        let output = folder.run(&command.split(' ').collect::<Vec<_>>());
        let all = output.stdout + &output.stderr;
        assert!(all.contains("FORGED"), "{command}: {all}");
        assert!(
            !all.contains(['\u{1b}', '\u{9b}', '\u{202e}', '\r']) && !all.contains("\nFORGED"),
            "{command}: {all:?}"
        );
    }
    let message = folder.json(&["check", "class/broken.json"], 1)["diagnostics"][0]["message"].clone();
    assert!(message.as_str().unwrap().contains(FORGED));
}

#[test]
fn a_brain_for_another_game_is_not_played_in_a_world_that_nobody_chose() {
    let folder = Folder::new();
    let vote = json!({"type": "vote", "motors": {"fire": "near < 8"}});
    let guard = json!({"format": 1, "inputs": {"near": "number"}, "motors": {"fire": "bool"}, "root": vote});
    folder.write("guard.json", guard.to_string());
    for command in [
        "compare guard.json guard.json",
        "compare sniper guard.json",
        "tune guard.json",
        "tournament guard.json guard.json",
    ] {
        let error = folder.json(&command.split(' ').collect::<Vec<_>>(), 1)["error"].to_string();
        assert!(error.contains("names no `world`") && error.contains("tank world"), "{command}: {error}");
    }
    folder.write("finder.json", r#"{"format": 1, "root": {"type": "find_enemy"}}"#);
    folder.ok(&["tournament", "finder.json", "finder.json", "--seeds", "1"]);
    folder.ok(&["tournament", "guard.json", "guard.json", "--seeds", "1", "--scene", "open"]);
}

#[cfg(target_os = "linux")]
mod linux {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;
    use std::process::Command;

    use super::*;

    fn shell(folder: &Folder, script: &str) -> bool {
        let mut command = Command::new("sh");
        command.args(["-c", script, env!("CARGO_BIN_EXE_arbitree")]).current_dir(folder.path());
        command.output().unwrap().status.success()
    }

    #[test]
    fn a_pipe_in_a_folder_is_never_opened() {
        let folder = Folder::new();
        folder.write("class/a.json", r#"{"format": 1, "include": ["pipe.json"], "root": {"type": "wait"}}"#);
        assert!(shell(&folder, "mkfifo class/pipe.json class/pipe.test.json"));
        assert_eq!(
            folder.ok(&["tournament", "class", "rookie", "--seeds", "1"]).matches("not a regular file").count(),
            2
        );
        assert_eq!(folder.json(&["check", "class"], 1)["errors"], 1);
        assert!(folder.run(&["test", "class"]).stderr.contains("holds no *.test.json"));
        folder.write("finder.json", FINDER);
        assert!(shell(&folder, r#"cat finder.json | "$0" check /dev/stdin"#));
    }

    #[test]
    fn the_printed_command_finds_a_file_whose_name_cannot_be_printed() {
        for name in [&b"caf\xe9"[..], b"a\x1b[8m\nb"] {
            let folder = Folder::new();
            let own = folder.path().join("class").join(OsStr::from_bytes(name));
            std::fs::create_dir_all(&own).unwrap();
            std::fs::write(own.join("brain.json"), FINDER.replacen('{', r#"{"include": ["part.json"],"#, 1)).unwrap();
            std::fs::write(own.join("part.json"), r#"{"format": 1}"#).unwrap();
            let listed = folder.ok(&["tournament", "class", "rookie", "--seeds", "1", "--list"]);
            let command = listed.lines().next().unwrap().split_once("arbitree ").expect(&listed).1;
            let words = shlex::split(command).unwrap();
            folder.ok(&words.iter().map(String::as_str).collect::<Vec<_>>());
        }
    }

    #[test]
    fn a_sheet_that_cannot_be_finished_leaves_the_old_one_and_the_standings() {
        let folder = Folder::new();
        folder.write("m.csv", "old");
        let script =
            r#"trap '' XFSZ; ulimit -f 4; "$0" tournament sniper rookie --seeds 20 --matches-csv m.csv --csv s.csv"#;
        assert!(!shell(&folder, script));
        assert_eq!(folder.read("m.csv"), "old");
        assert!(folder.read("s.csv").contains("sniper"));
        assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 2);
    }

    #[test]
    fn an_output_that_cannot_be_written_is_refused_first_or_else_the_result_is_printed() {
        let folder = Folder::new();
        let evolve = "evolve --against target --generations 1 --population 4 --matches 1 --check 30 --force --out";
        let run = |command: String| folder.run(&command.split(' ').collect::<Vec<_>>());
        // Not even root can make a file in /proc.
        for command in [evolve, "tune sniper --out", "tournament sniper rookie --csv", "play --log --replay"] {
            let output = run(format!("{command} /proc/new"));
            assert!(output.code == 1 && output.stdout.is_empty(), "{command}: {}", output.stdout);
            assert!(output.stderr.starts_with("error: cannot write /proc/new"), "{command}: {}", output.stderr);
        }
        let output = run(format!("{evolve} /dev/full"));
        assert!(output.code == 1 && output.stderr.contains("\"root\""), "{}", output.stderr);
    }
}

#[test]
fn an_entrant_past_its_budget_forfeits_while_the_rest_go_on() {
    let folder = Folder::new();
    let xs = serde_json::json!({ "type": { "list": "number" }, "value": (0..250).collect::<Vec<_>>() });
    let think = "any(xs, a => any(xs, b => any(xs, c => any(xs, d => a + b + c + d < 0))))";
    let root = serde_json::json!({ "type": "check", "name": "ponder", "that": think });
    folder.write(
        "slow.json",
        serde_json::json!({ "format": 1, "world": "tank", "memory": { "xs": xs }, "root": root }).to_string(),
    );
    let standings = folder.ok(&["tournament", "slow.json", "rookie", "target", "--seeds", "1", "--budget", "0.01"]);
    assert!(
        standings.contains("`ponder`") && standings.contains("budget of 500000 units of work in one tick"),
        "{standings}"
    );

    // The replay keeps the budget, so it plays alike without the flag.
    let played = folder.json(&["play", "slow.json", "rookie", "--budget", "0.01", "--replay", "slow.replay"], 1);
    assert!(played.to_string().contains("over its budget"), "{played}");
    let why = folder.ok(&["why", "slow.replay", "--tick", "1"]);
    assert!(why.contains("budget of 500000 units"), "{why}");
    assert_eq!(folder.run(&["play", "rookie", "rookie", "--budget", "0"]).code, 2);
}
