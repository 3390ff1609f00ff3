use std::fs;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::support::Folder;

const SHOOTER: &str = r#"{ "format": 1, "world": "tank", "root": { "type": "arbitrate", "by": "priority",
    "children": [{ "type": "find_enemy" }, { "type": "pure_fire" }] } }"#;
const IDLER: &str = r#"{ "format": 1, "world": "tank", "root": { "type": "wait" } }"#;
const LIBRARY: &str = r#"{ "format": 1, "world": "tank", "trees": { "idle": { "root": { "type": "wait" } } } }"#;

/// A folder with a small scene, `pit.json`, whose matches are short.
pub fn with_pit() -> Folder {
    let folder = Folder::new();
    let pit = json!({ "format": 1, "world": "tank", "time_limit": 4, "size": [20, 16], "rules": { "hp": 20 } });
    folder.write("pit.json", pit.to_string());
    folder
}

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

fn including(path: &str) -> String {
    json!({ "format": 1, "world": "tank", "include": [path], "root": { "type": "call", "tree": "idle" } }).to_string()
}

fn standing<'a>(report: &'a Value, name: &str) -> &'a Value {
    report["standings"].as_array().unwrap().iter().find(|standing| standing["name"] == name).unwrap()
}

#[test]
fn a_class_folder_runs_whatever_was_handed_in() {
    let folder = with_pit();
    folder.write("class/Zoë O'Neil.JSON", format!("\u{feff}// mine\r\n{SHOOTER}"));
    folder.write("class/autotank.json", r#"{ "BehaviorType": "AT.UBF.Behaviors.FindEnemy" }"#);
    folder.write("class/typo.json", SHOOTER.replace("pure_fire", "pure_fier"));
    folder.write("class/empty.json", "");
    folder.write("class/own folder/tank.json", including("lib.json"));
    folder.write("class/own folder/lib.json", LIBRARY);
    folder.write("class/own folder/tank.test.json", "{}");
    folder.write("class/borrower/brain.json", including("../own folder/lib.json"));
    folder.write("class/climber.json", including("../outside.json"));
    folder.write("class/forgetful.json", including("parts/lib.json"));
    folder.write("class/prober.json", including("../absent.json"));
    folder.write("class/undecided/a.json", IDLER);
    folder.write("class/undecided/b.json", IDLER);
    folder.write("class/essay.docx", "");
    folder.write("class/typo.TEST.json", "");
    folder.write("class/._litter.json", "");
    folder.write("outside.json", LIBRARY);

    let report = folder.json(&words("tournament class --scene pit.json --seeds 1"), 0);
    assert_eq!((&report["matches"], &report["standings"][0]["name"]), (&json!(90), &json!("Zoë O'Neil")));
    for name in ["autotank", "own folder"] {
        assert_eq!(standing(&report, name)["error"], Value::Null);
    }
    let causes = [("typo", "pure_fire"), ("empty", "empty"), ("undecided", "brain.json"), ("forgetful", "cannot read")];
    let strays = ["borrower", "climber", "prober"].map(|name| (name, "leads outside the folder"));
    for (name, cause) in causes.into_iter().chain(strays) {
        let standing = standing(&report, name);
        assert!(standing["error"].as_str().unwrap().contains(cause) && standing["losses"] == 18, "{standing}");
    }
    let output = folder.run(&words("tournament class --scene pit.json --seeds 1 --include-within ."));
    assert!(output.stderr.contains("essay.docx") && output.stdout.contains("typo forfeited"), "{}", output.stdout);
    assert!(!output.stdout.contains("climber forfeited") && !output.stderr.contains(".test."));
}

#[test]
fn a_folder_of_shared_parts_is_no_entrant_but_a_borrowed_from_submission_still_is() {
    let folder = with_pit();
    folder.write("a.json", including("parts/lib.json"));
    folder.write("parts/lib.json", LIBRARY);
    folder.write("b.json", including("c/lib.json"));
    folder.write("c/lib.json", LIBRARY);
    folder.write("c/brain.json", including("lib.json"));
    let report = folder.json(&words("tournament . --scene pit.json --seeds 1"), 0);
    let names: Vec<&Value> = report["standings"].as_array().unwrap().iter().map(|standing| &standing["name"]).collect();
    assert_eq!(names, ["a", "b", "c"]);
}

#[test]
fn every_row_plays_again_from_its_command() {
    let folder = with_pit();
    folder.write("my brains/it's.json", SHOOTER);
    folder.write("my brains/pair/seat1.json", SHOOTER);
    folder.write("my brains/pair/seat2.json", IDLER);
    for format in ["--scene pit.json", "--scene pit.json --melee 3 --team-size 2", "--scene teams"] {
        let args =
            [&["tournament", "my brains", "rookie", "--seeds", "1", "--seed", "7", "--list"], &words(format)[..]];
        let report = folder.json(&args.concat(), 0);
        for row in report["rows"].as_array().unwrap().iter().step_by(2) {
            let command = shlex::split(row["command"].as_str().unwrap()).unwrap();
            let played = folder.json(&command[1..].iter().map(String::as_str).collect::<Vec<_>>(), 0);
            assert_eq!(played["hash"], row["hash"], "{command:?}");
        }
    }
}

#[test]
fn names_stay_text_in_sheets_and_pages() {
    let folder = with_pit();
    folder.write("class/=1+1.json", SHOOTER);
    folder.write("class/<b>.json", IDLER);
    folder.write("class/@a,b.json", "<script>");
    folder.ok(&words("tournament class --scene pit.json --seeds 1 --csv s.csv --matches-csv m.csv --html r.html"));
    let (standings, matches, page) = (folder.read("s.csv"), folder.read("m.csv"), folder.read("r.html"));
    assert!(standings.contains("\n1,'=1+1,") && standings.contains(",\"'@a,b\","), "{standings}");
    assert!(matches.lines().count() == 13 && !matches.contains(",=") && !matches.contains(",\"@"), "{matches}");
    assert!(page.contains("&lt;b&gt;") && !page.contains("<b>") && !page.contains("<script"));
}

#[test]
fn a_killed_tournament_resumes_to_the_same_table() {
    let folder = with_pit();
    let args =
        words("tournament rookie spinner circler --scene pit.json --seeds 120 --threads 1 --results r.jsonl --resume");
    let mut command = Command::new(env!("CARGO_BIN_EXE_arbitree"));
    // Nobody reads its list of matches, so it stalls on a full pipe at the latest.
    let mut child =
        command.args(&args).arg("--list").current_dir(folder.path()).stdout(Stdio::piped()).spawn().unwrap();
    let lines = || fs::read_to_string(folder.path().join("r.jsonl")).map_or(0, |text| text.lines().count());
    while lines() < 10 && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert!((10..721).contains(&lines()));
    assert_eq!(folder.json(&args, 0), folder.json(&args[..8], 0));
}

#[test]
fn slips_in_the_command_are_errors_and_not_forfeits() {
    let folder = with_pit();
    folder.write("later.jsonl", "{ \"format\": 2 }\n");
    for (args, code, cause) in [
        ("tournament --csv pit.json rookie sniper", 1, "is not a report"),
        ("evolve --plot pit.json", 1, "is not a report"),
        ("graph rookie --format svg --out pit.json", 1, "is not a report"),
        ("tournament rookie sniper --results later.jsonl --resume", 1, "it has format 2"),
        ("evolve --checkpoint later.jsonl --resume", 1, "it has format 2"),
        ("tournament rookie snipper", 1, "did you mean `sniper`"),
        ("tournament rookie", 1, "two entrants"),
        ("tournament rookie sniper --seeds 0", 2, "`seeds` must be from 1"),
        ("tournament rookie sniper --html nowhere/r.html", 1, "folder does not exist"),
        ("tournament rookie sniper --scene open,hunt", 2, "different games"),
        ("tournament hunter reflex --melee 2", 2, "one entrant at a time"),
        ("compare rookie hunter", 1, "hunter world"),
        ("compare rookie sniper --alpha NaN", 2, "`alpha`"),
        ("compare rookie sniper --seat 2", 2, "no seat 2"),
        ("tune sniper", 2, "--out"),
        ("tune target --dry-run", 1, "nothing to tune"),
        ("tune rookie --dry-run --param cruse", 1, "did you mean `cruise`"),
        ("evolve --out pit.json", 1, "exists already"),
        ("evolve --without nothing", 2, "no leaf or arbiter"),
    ] {
        let output = folder.run(&words(args));
        assert!(output.code == code && output.stderr.contains(cause), "{args}: {} {}", output.code, output.stderr);
    }
}

#[test]
fn the_exit_status_of_compare_suits_ci() {
    let folder = with_pit();
    folder.write("shooter.json", SHOOTER);
    let compare = |brains: &str, code| {
        folder.json(&words(&format!("compare {brains} --scene pit.json --against target")), code)["verdict"].clone()
    };
    let hasty = folder.json(&words("compare target shooter.json --scene pit.json --max-pairs 2"), 1);
    assert_eq!((&hasty["low"], &hasty["high"]), (&json!(-100.0), &json!(100.0)));
    assert_eq!(compare("target shooter.json --require-better", 0), "better");
    assert_eq!(compare("shooter.json target", 1), "worse");
    assert_eq!(compare("shooter.json shooter.json", 0), "same");
    assert_eq!(compare("shooter.json shooter.json --require-better", 1), "same");
}

#[test]
fn tune_changes_only_the_value_and_only_for_a_gain() {
    let folder = with_pit();
    let text = "\u{feff}{ \"format\": 1, \"world\": \"tank\",\r\n  // how fast it looks\r\n  \"params\": { \"sweep\": { \"value\": VALUE, \"min\": 0, \"max\": 1, }, \"idle\": { \"value\": 2, \"min\": 0, \"max\": 4 } },\r\n\t\"root\": { \"type\": \"selector\", \"reactive\": true, \"children\": [{ \"type\": \"pure_fire\" }, { \"type\": \"vote\", \"motors\": { \"turret\": \"sweep\" } }] } }";
    folder.write("my tank.json", text.replace("VALUE", "0.001"));
    let tune = |param| {
        let options =
            words("--scene pit.json --against rookie --generations 4 --population 6 --matches 12 --check 100");
        folder.json(&[&["tune", "my tank.json", "--param", param], &options[..]].concat(), 0)
    };
    assert_eq!(tune("idle")["written"], Value::Null);
    assert_eq!(folder.read("my tank.json"), text.replace("VALUE", "0.001"));
    let new = tune("sweep")["params"][0]["new"].as_f64().unwrap();
    assert_eq!(folder.read("my tank.json"), text.replace("VALUE", &new.to_string()));
}

#[test]
fn a_variant_is_tuned_in_the_params_that_it_inherits() {
    let folder = with_pit();
    let params = r#""params": { "idle": { "value": 2, "min": 0, "max": 4 } }"#;
    folder.write(
        "own/base.json",
        format!(r#"{{ "format": 1, "world": "tank", {params}, "root": {{ "type": "wait" }} }}"#),
    );
    folder.write("own/brain.json", r#"{ "format": 1, "extends": "base.json" }"#);
    for out in ["alone.json", "own/variant.json"] {
        let search = "--scene pit.json --against target --generations 1 --population 4 --matches 1 --check 30";
        let tuned = folder.json(&words(&format!("tune own/brain.json --out {out} {search}")), 0);
        folder.ok(&["check", out]);
        let written: Value = serde_json::from_str(&folder.read(out)).unwrap();
        let idle = &written["params"]["idle"];
        let value = if out == "alone.json" { &idle["value"] } else { idle };
        assert_eq!(value.as_f64(), Some(tuned["params"][0]["new"].as_f64().unwrap()));
    }
}

#[test]
fn a_tuned_copy_loads_wherever_it_is_written() {
    let folder = with_pit();
    let params = r#"{ "params": { "idle": { "value": 2, "min": 0, "max": 4 } },"#;
    folder.write("own/brain.json", including("lib.json").replacen('{', params, 1));
    folder.write("own/lib.json", LIBRARY);
    for (brain, out) in [("sniper", "a.json"), ("own/brain.json", "b.json"), ("own/brain.json", "own/c.json")] {
        let search = "--scene pit.json --against target --generations 1 --population 4 --matches 1 --check 30";
        folder.ok(&words(&format!("tune {brain} --out {out} {search}")));
        folder.ok(&["check", out]);
        assert_eq!(folder.read(out).contains("\"include\""), out == "own/c.json");
    }
}

#[test]
fn evolve_writes_a_brain_that_plays_and_a_plot() {
    let folder = with_pit();
    folder.ok(&words(
        "evolve --scene pit.json --against rookie --generations 3 --population 8 --matches 2 --check 30 --plot p.html",
    ));
    folder.ok(&words("play evolved.json rookie --scene pit.json"));
    assert_eq!(folder.read("p.html").matches("<polyline").count(), 4);
}
