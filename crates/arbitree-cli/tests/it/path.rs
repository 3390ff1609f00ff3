use serde_json::{Value, json};

use crate::support::Folder;

const MAP: &str = "type octile\nheight 3\nwidth 5\nmap\n.@.@.\n.@.@@\n.....\n";
/// Reachable; shut in; blocked; outside; and one whose stated length is wrong.
const SCENARIO: &str =
    "version 1\n0 m 5 3 0 0 2 0 6\n0 m 5 3 0 0 4 0 0\n0 m 5 3 0 0 1 0 0\n0 m 5 3 0 0 9 9 0\n0 m 5 3 0 0 0 1 2\n";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("cour à.map", format!("\u{feff}{}", MAP.replace('\n', "\r\n")));
    folder.write("all.scen", SCENARIO);
    folder
}

/// The exit status, and all that was printed.
fn path(folder: &Folder, args: &str) -> (i32, String) {
    let output = folder.run(&["path", "cour à.map"].into_iter().chain(args.split(' ')).collect::<Vec<_>>());
    (output.code, output.stdout + &output.stderr)
}

#[test]
fn a_scenario_gives_a_length_or_null_for_each_query() {
    let (status, text) = path(&folder(), "--scen all.scen --json");
    let report: Value = serde_json::from_str(&text).unwrap();
    assert_eq!((status, &report["lengths"]), (0, &json!([6.0, null, null, null, 1.0])));
}

#[test]
fn check_fails_and_says_what_is_wrong_with_each_query() {
    let folder = folder();
    let (status, text) = path(&folder, "--scen all.scen --check");
    assert_eq!(status, 1);
    for cause in ["cannot be reached", "is blocked", "is outside", "the file states 2", "1 of 5 queries"] {
        assert!(text.contains(cause), "{text}");
    }
    assert_eq!(path(&folder, "--scen all.scen --check --query 0").0, 0);
}

#[test]
fn a_typed_query_is_drawn() {
    let folder = folder();
    assert_eq!(path(&folder, "--from 0,0 --to 2,2 --svg out.svg"), (0, "length 4.00000, through 5 tiles\n".into()));
    let picture = folder.read("out.svg");
    assert!(picture.contains(r#"points="0.5,0.5 0.5,1.5 0.5,2.5 1.5,2.5 2.5,2.5""#) && picture.contains("M3 1.5h2"));
}

#[test]
fn wrong_usage_exits_with_2_and_a_wrong_file_with_1() {
    let folder = folder();
    for args in ["--json", "--from 0,0", "--from 0 --to 1,1", "--scen all.scen --query 5"] {
        assert_eq!(path(&folder, args).0, 2, "{args}");
    }
    folder.write("cour à.map", SCENARIO);
    let (status, text) = path(&folder, "--scen all.scen");
    assert!(status == 1 && text.contains("cour à.map, line 1: expected `type octile`"), "{text}");
}

#[test]
fn water_is_crossed_from_water_and_never_entered_from_land() {
    let folder = Folder::new();
    folder.write("lake.map", "type octile\nheight 3\nwidth 3\nmap\nW.W\nWWW\n...\n");
    folder.write("all.scen", "version 1\n0 m 3 3 0 0 2 0 4\n0 m 3 3 1 0 1 2 0\n0 m 3 3 1 0 1 1 0\n0 m 3 3 0 2 2 2 2\n");
    assert_eq!(folder.json(&["path", "lake.map", "--scen", "all.scen"], 0)["lengths"], json!([4.0, null, null, 2.0]));
}
