//! The exact text that edits give.

use arbitree_edit::{EditError, apply, copy, set_param};
use serde_json::json;

use crate::edit;

const GUARD: &str = r#"// A guard.
{
  "format": 1,
  "params": { "fear": { "value": 30, "min": 0 }, "pace": 0.50 }, // tuned
  "root": { "type": "selector", "children": [
    // Run first.
    { "type": "flee", "while": "hp < fear" }, // always
    { "type": "sequence", "children": [
      { "type": "aim" },
      { "type": "fire" }
    ] },
    { "type": "wait" }
  ] }
}
"#;

fn as_windows_saves_it(text: &str) -> String {
    format!("\u{feff}{}", text.replace('\n', "\r\n").replace("  ", "\t"))
}

/// Checks an edit on the file as it is, and with a BOM, CRLF and tabs.
#[track_caller]
fn check(change: serde_json::Value, replacements: &[(&str, &str)]) {
    let mut expected = GUARD.to_owned();
    for (old, new) in replacements {
        assert!(expected.contains(old), "{old}");
        expected = expected.replacen(old, new, 1);
    }
    assert_eq!(edit(GUARD, change.clone()), expected);
    assert_eq!(edit(&as_windows_saves_it(GUARD), change), as_windows_saves_it(&expected));
}

#[test]
fn no_edit_changes_no_byte() {
    for text in [GUARD, &as_windows_saves_it(GUARD), "/**/{ /*a*/ \"é\" /*b*/ : //c\r\n [ 1e3 /*d*/ , ] , } //e"] {
        assert_eq!(apply(text, &[]).unwrap().text, text);
    }
}

#[test]
fn a_parameter_changes_alone() {
    assert_eq!(set_param(GUARD, "fear", &json!(12.5)).unwrap(), GUARD.replace("30", "12.5"));
    let windows = as_windows_saves_it(GUARD);
    assert_eq!(set_param(&windows, "pace", &json!(1)).unwrap(), windows.replace("0.50", "1"));
    assert_eq!(set_param(GUARD, "haste", &json!(1)), Err(EditError::NoSuchParam("haste".into())));
}

#[test]
fn a_setting_goes_before_the_children() {
    check(
        json!({"op": "set", "at": "/root/reactive", "value": true}),
        &[(r#""selector","#, r#""selector", "reactive": true,"#)],
    );
}

#[test]
fn a_new_node_gets_a_line() {
    let change = json!({"op": "add", "at": "/root/children/-", "value": {"type": "fail"}});
    check(change, &[("\"wait\" }\n", "\"wait\" },\n    { \"type\": \"fail\" }\n")]);
}

const FLEE: &str = "    // Run first.\n    { \"type\": \"flee\", \"while\": \"hp < fear\" }, // always\n";

#[test]
fn a_removed_node_takes_its_comments() {
    check(json!({"op": "remove", "at": "/root/children/0"}), &[(FLEE, "")]);
}

#[test]
fn a_moved_node_takes_its_comments_and_is_indented() {
    let moved = "\"fire\" },\n      // Run first.\n      { \"type\": \"flee\", \"while\": \"hp < fear\" } // always\n";
    let change = json!({"op": "move", "from": "/root/children/0", "to": "/root/children/1/children/2"});
    check(change, &[(FLEE, ""), ("\"fire\" }\n", moved)]);
}

#[test]
fn a_wrapped_node_keeps_its_comments() {
    let wrapped = r#"    { "type": "invert",
      // Run first.
      "child": { "type": "flee", "while": "hp < fear" } // always
    },
"#;
    check(
        json!({"op": "wrap", "at": "/root/children/0", "wrapper": {"type": "invert"}, "slot": "/child"}),
        &[(FLEE, wrapped)],
    );
}

#[test]
fn unwrapping_undoes_wrapping() {
    for at in ["/root", "/root/children/0", "/root/children/1", "/root/children/2"] {
        for slot in ["/child", "/children/0"] {
            let wrapped = edit(GUARD, json!({"op": "wrap", "at": at, "wrapper": {"type": "any"}, "slot": slot}));
            assert_eq!(edit(&wrapped, json!({"op": "unwrap", "at": at})), GUARD);
        }
    }
}

#[test]
fn cutting_and_pasting_back_changes_nothing() {
    for at in ["/root/children/0", "/root/children/1", "/root/children/2"] {
        for text in [GUARD.to_owned(), as_windows_saves_it(GUARD)] {
            let cut = edit(&text, json!({"op": "remove", "at": at}));
            assert_eq!(edit(&cut, json!({"op": "paste", "at": at, "text": copy(&text, at).unwrap()})), text);
        }
    }
}

#[test]
fn states_change_places_with_their_comments() {
    let text = "{\n  \"a\": {}, // first\n  \"b\": {}\n}";
    let reordered = edit(text, json!({"op": "reorder", "at": "/a", "index": 1}));
    assert_eq!(reordered, "{\n  \"b\": {},\n  \"a\": {} // first\n}");
    assert_eq!(edit(&reordered, json!({"op": "reorder", "at": "/a", "index": 0})), text);
}

#[test]
fn a_comment_within_a_line_stays_with_its_item() {
    assert_eq!(edit("[1, /* two */ 2]", json!({"op": "remove", "at": "/0"})), "[/* two */ 2]");
}

#[test]
fn a_section_heading_stays() {
    let text = "[\n  // Combat\n\n  // Mine\n  1,\n  2,\n]";
    assert_eq!(edit(text, json!({"op": "remove", "at": "/0"})), "[\n  // Combat\n\n  2,\n]");
}

#[test]
fn a_formatted_file_stays_formatted() {
    let pretty =
        |children| serde_json::to_string_pretty(&json!({"root": {"type": "sequence", "children": children}})).unwrap();
    let node = json!({"type": "vote", "motors": {"fire": true}});
    assert_eq!(
        edit(&pretty(json!([])), json!({"op": "add", "at": "/root/children/0", "value": node})),
        pretty(json!([node]))
    );
}

#[test]
fn a_machine_built_from_nothing_reads_well() {
    let changes = [
        json!({"op": "add", "at": "/root", "value": {"type": "machine"}}),
        json!({"op": "add", "at": "/root/states/idle", "value": {}}),
        json!({"op": "add", "at": "/root/states/done", "value": {"end": "success"}}),
        json!({"op": "add", "at": "/root/states/idle/do", "value": {"type": "wait"}}),
        json!({"op": "add", "at": "/root/states/idle/transitions/-", "value": {"to": "done", "after": 1}}),
        json!({"op": "set", "at": "/memory/shots", "value": 0}),
    ];
    let expected = r#"{
  "format": 1,
  "memory": { "shots": 0 },
  "root": { "type": "machine", "start": "idle", "states": {
    "idle": { "do": { "type": "wait" }, "transitions": [
      { "to": "done", "after": 1 }
    ] },
    "done": { "end": "success" }
  } }
}"#;
    assert_eq!(
        changes.into_iter().fold("{\n  \"format\": 1\n}".to_owned(), |text, change| edit(&text, change)),
        expected
    );
}
