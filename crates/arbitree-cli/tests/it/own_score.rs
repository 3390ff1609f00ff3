//! `compare` and `tune` with `--run`. The games are shell scripts.
#![cfg(unix)]

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::support::Folder;

/// `throw` is a leaf of the game, which the command line does not know.
const BASE: &str = r#"{ "format": 1, "world": "fair", "include": ["parts/arm.json"],
  "params": { "power": { "value": 7, "min": 0, "max": 10 } },
  "root": { "type": "call", "tree": "toss" } }"#;
const ARM: &str = r#"{ "format": 1, "trees": { "toss": { "root": { "type": "throw", "power": "power" } } } }"#;
const WEAK: &str = r#"{ "format": 1, "extends": "base.json", "params": { "power": 1 } } // too weak"#;

/// A ring lies from 6 to 8 away, and a throw loses what it misses by. It refuses a brain that is not whole.
const GAME: &str = r#"exec awk -v seed="$2" '
  /"include"|"extends"/ { exit 9 }
  /"throw"/ { whole = 1 }
  sub(/.*"value": */, "") { power = $0 + 0 }
  END { if (!whole) exit 9; miss = power - 6 - seed % 21 / 10; print "thrown"; print (miss < 0 ? miss : -miss); print "" }' "$1""#;

const ENGINE: &str = r#"echo started >> starts; echo "Engine 4.2"
while read -r line; do
  brain=${line#*:\"}; seed=${line##*:}
  echo '{"log": "loading"}'
  echo "{\"score\": $(sh 'my game.sh' "${brain%%\",*}" "${seed%?}" | sed -n 2p)}"
done
echo quit >> quits"#;

const RUN: &str = "sh 'my game.sh' {brain} {seed}";
const WEAK_FILE: &str = "a $weak; {seed} one.json";

fn fair() -> Folder {
    let folder = Folder::new();
    let files =
        [("base.json", BASE), ("parts/arm.json", ARM), (WEAK_FILE, WEAK), ("my game.sh", GAME), ("engine.sh", ENGINE)];
    for (name, text) in files {
        folder.write(name, text);
    }
    folder
}

fn eventually(what: &str, holds: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(30);
    while !holds() {
        assert!(Instant::now() < deadline, "{what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn a_poor_param_is_tuned_to_a_clear_gain() {
    let folder = fair();
    let small = ["--generations", "16", "--population", "6", "--matches", "2", "--check", "30"];
    let flat = folder.json(&[&["tune", WEAK_FILE, "--run", "sh -c 'echo 1' {brain}"], &small[..]].concat(), 0);
    assert_eq!((flat["improved"].as_bool(), folder.read(WEAK_FILE).as_str()), (Some(false), WEAK));

    let tuned = folder.json(&[&["tune", WEAK_FILE, "--run", RUN], &small[..]].concat(), 0);
    let power = tuned["params"][0]["new"].as_f64().unwrap();
    assert!(tuned["check"]["low"].as_f64().unwrap() > 3.0 && (5.5..8.5).contains(&power), "{tuned}");
    assert_eq!(folder.read(WEAK_FILE), WEAK.replace(r#""power": 1"#, &format!(r#""power": {power}"#)));
}

#[test]
fn a_command_that_stays_alive_gives_the_same_comparison() {
    let folder = fair();
    let compare =
        |run, threads| folder.json(&["compare", "base.json", WEAK_FILE, "--run", run, "--threads", threads], 1);
    let found = compare(RUN, "3");
    assert_eq!((found["verdict"].as_str(), found["worst_seeds"][0]["after"].is_number()), (Some("worse"), true));
    assert_eq!(compare("sh engine.sh", "2"), found);
    let [starts, quits] = ["starts", "quits"].map(|name| folder.read(name).lines().count());
    assert!(starts <= 2 && quits == starts, "{starts} {quits}");
}

#[test]
fn episodes_run_side_by_side() {
    let folder = fair();
    folder.write("meet.sh", "touch here.$$; until [ $(ls here.* | wc -l) -ge 2 ]; do sleep 0.05; done; echo 1");
    let run = ["--run", "sh meet.sh {brain}", "--threads", "2", "--max-pairs", "1", "--timeout", "30"];
    assert_eq!(folder.json(&[&["compare", "base.json", "base.json"], &run[..]].concat(), 0)["pairs"], 1);
}

#[test]
fn a_failure_is_reported_with_its_seed_and_the_commands_errors() {
    let folder = fair();
    let (once, alive) = ("sh bad.sh {brain} {seed}", "sh bad.sh");
    for (run, script, said) in [
        (once, "echo 5; exit 3", "the command failed (exit status: 3)"),
        (once, "echo 5; echo done", "last line is no number: `done`"),
        (once, "echo nan", "last line is no number: `nan`"),
        (once, "echo 1e200", "the score 1e200 is no number"),
        (once, "", "printed no score"),
        (alive, "read line; exit 4", "ended with no answer (exit status: 4)"),
        (alive, r#"read line; echo '{"score": NaN}'; read line"#, "`score` is no number"),
    ] {
        folder.write("bad.sh", format!("printf 'no \\033[2Jlevel\\377\\n' >&2; {script}"));
        let output = folder.run(&["compare", "base.json", WEAK_FILE, "--seed", "41", "--run", run]);
        let errors = output.stderr;
        assert!(output.code == 1 && errors.contains("base.json, on seed 41: ") && errors.contains(said), "{errors}");
        assert!(!errors.contains('\x1b') && (errors.contains("[2Jlevel") || script == "echo 1e200"), "{errors}");
    }
    let errors = folder.run(&["tune", WEAK_FILE, "--run", "./absent {brain}"]).stderr;
    assert!(errors.contains("with power = ") && errors.contains("cannot run `./absent`"), "{errors}");
    assert_eq!(folder.read(WEAK_FILE), WEAK);
}

#[test]
fn wrong_usage_is_refused() {
    let folder = fair();
    for (args, said) in [
        (&["--run", ""][..], "empty"),
        (&["--run", "sh 'game"], "quote"),
        (&["--run", "sh game {seed}"], "no `{brain}`"),
        (&["--run", RUN, "--timeout", "nan"], "`timeout` must be"),
        (&["--run", RUN, "--scene", "open"], "cannot be used with"),
        (&["--run", RUN, "--coverage"], "cannot be used with"),
        (&["--timeout", "3"], "--run"),
    ] {
        let output = folder.run(&[&["compare", "base.json", "base.json"], args].concat());
        assert!(output.code == 2 && output.stderr.contains(said), "{args:?}: {}", output.stderr);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn no_process_is_left_behind() {
    let start = |script: &str, run: &str, timeout: &str| {
        let folder = fair();
        folder.write("parent.sh", format!("sleep 100 & echo $! $$ > new; mv new pids; {script}"));
        let mut command = Command::new(assert_cmd::cargo::cargo_bin!("arbitree"));
        command.args(["compare", "base.json", "base.json", "--max-pairs", "1", "--threads", "1"]);
        command.args(["--run", run, "--timeout", timeout]).current_dir(folder.path()).env("TMPDIR", folder.path());
        (command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap(), folder)
    };
    let all_end = |folder: &Folder| {
        for pid in folder.read("pids").split_whitespace() {
            let stat = || std::fs::read_to_string(format!("/proc/{pid}/stat"));
            eventually("a process is left", || !stat().is_ok_and(|stat| !stat.contains(") Z")));
        }
    };
    for (script, run, timeout, said) in [
        ("echo 1", "sh parent.sh {brain}", "60", ""),
        ("wait", "sh parent.sh {brain}", "2", "timed out after 2s"),
        ("wait", "sh parent.sh", "2", "timed out after 2s"),
        (r#"while read line; do echo '{"score": 1}'; done; wait"#, "sh parent.sh", "60", ""),
    ] {
        let (arbitree, folder) = start(script, run, timeout);
        let output = arbitree.wait_with_output().unwrap();
        let errors = String::from_utf8(output.stderr).unwrap();
        assert!(errors.contains(said) && output.status.success() == said.is_empty(), "{script}: {errors}");
        all_end(&folder);
    }
    let (mut arbitree, folder) = start("wait", "sh parent.sh {brain}", "60");
    eventually("the game never started", || folder.path().join("pids").exists());
    arbitree.kill().unwrap();
    arbitree.wait().unwrap();
    all_end(&folder);
}
