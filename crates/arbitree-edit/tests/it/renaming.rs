//! In each text `@` marks the name and its uses. Wherever `old` is written out, it is something else and must stay.

use serde_json::json;

use crate::{edit, try_edit};

#[track_caller]
fn check(at: &str, text: &str) {
    let renamed = edit(&text.replace('@', "old"), json!({"op": "rename", "at": at, "to": "neué"}));
    assert_eq!(renamed, text.replace('@', "neué"));
}

#[test]
fn memory_is_renamed_in_expressions_and_assignments() {
    check(
        "/memory/old",
        r#"{ "inputs": { "old.y": "number" }, "memory": { "@": [0, 0], "word": "old" }, // old
        "define": { "far": "length(@) > @.x + old.y + old.seen + foes[0].old + older + old(1)" },
        "trees": { "hides": { "args": { "old": "number" }, "root": { "type": "check", "that": "old > 1" } },
                   "sees": { "root": { "type": "check", "that": "@.x>1" } } },
        "root": { "type": "machine", "name": "old", "start": "old", "states": { "old": {
          "enter": { "type": "set", "memory": { "@": "-@", "word": "'old'" } },
          "do": { "type": "walk", "to": "@", "into": { "@": "old" }, "until": "@.x>0" },
          "exit": { "type": "plan", "facts": { "old": "@.x > 0" }, "steps": [{ "name": "old", "cost": "@.x" }] },
          "transitions": [{ "to": "old", "if": "@.x>1", "do": { "type": "call", "tree": "hides", "with": { "old": "@.x" } } }] } } } }"#,
    );
}

#[test]
fn events_lists_and_motors() {
    check("/events/0", r#"{"events": ["@"], "root": {"type": "emit", "event": "@", "if": "since(@) > 1"}}"#);
    check(
        "/inputs/old",
        r#"{"inputs": {"@": {"list": {}}}, "root": {"type": "pick", "from": "@", "best": "@[0].old"}}"#,
    );
    check("/motors/old", r#"{"motors": {"@": "bool"}, "root": {"type": "vote", "motors": {"@": "old"}}}"#);
}

#[test]
fn actions_with_their_arguments_and_results() {
    check("/actions/old", r#"{"actions": {"@": {}}, "root": {"type": "@", "name": "old"}}"#);
    check(
        "/actions/go/args/old",
        r#"{"actions": {"go": {"args": {"@": "bool"}}}, "root": {"type": "go", "@": "old"}}"#,
    );
    check(
        "/actions/go/returns/old",
        r#"{"actions": {"go": {"returns": {"@": "bool"}}}, "root": {"type": "go", "into": {"old": "@"}}}"#,
    );
}

#[test]
fn callers_follow_a_tree_and_its_arguments() {
    check("/trees/old", r#"{"trees": {"@": {}}, "root": {"type": "call", "tree": "@", "if": "old"}}"#);
    check(
        "/trees/t/args/old",
        r#"{"trees": {"t": {"args": {"@": "bool"}, "root": {"type": "check", "that": "!@"}}},
            "root": {"type": "call", "tree": "t", "with": {"@": "old"}}}"#,
    );
}

#[test]
fn a_state_is_renamed_in_its_own_machine_only() {
    check(
        "/root/states/old",
        r#"{"root": {"type": "machine", "start": "@", "transitions": [{"to": "@", "if": "old"}], "states": {"@": {
            "transitions": [{"to": "@"}], "do": {"type": "machine", "start": "old", "states": {"old": {}}}}}}}"#,
    );
}

#[test]
fn a_fact_is_renamed_in_goals_and_steps() {
    check(
        "/root/facts/old",
        r#"{"root": {"type": "plan", "facts": {"@": "old"}, "goals": [{"want": {"@": true}}],
            "steps": [{"needs": {"@": false}, "effects": {"@": true}}]}}"#,
    );
}

#[test]
fn a_name_that_clashes_or_cannot_be_read_is_refused() {
    let text = r#"{"memory": {"a": 0}, "events": ["b"], "trees": {"t": {"args": {"c": "bool"}, "root": {"type": "check", "that": "a"}}}}"#;
    for (to, reason) in
        [("b", "taken"), ("c", "taken"), ("two words", "cannot be read"), ("1st", "cannot be read"), ("", "empty")]
    {
        let message = try_edit(text, json!({"op": "rename", "at": "/memory/a", "to": to})).unwrap_err().to_string();
        assert!(message.contains(reason), "{to}: {message}");
    }
}

#[test]
fn items_lambdas_and_arguments_hide_a_name() {
    check(
        "/memory/old",
        r#"{"memory": {"@": 0}, "define": {"f(old)": "old + 1", "g(x)": "x + @"},
            "root": {"type": "choose", "from": "xs", "as": "old", "if": "@ > 0", "margin": "@", "best": "old.hp",
              "child": {"type": "add", "to": "@", "value": "old.hp"},
              "until": "sum(xs, old => min(old.a, old.b)) > @ || f(any(xs, old => old), @)"}}"#,
    );
    check(
        "/root/as",
        r#"{"root": {"type": "choose", "from": "old", "as": "@", "if": "old", "key": "@.id + @_index", "child":
            {"type": "pick", "if": "@.near", "from": "xs", "as": "old", "best": "old.hp"}}}"#,
    );
}

#[test]
fn a_renaming_that_would_hide_a_name_is_refused() {
    let text = r#"{"memory": {"a": 0}, "define": {"f(arg)": "arg + a + min(time, 1)"},
        "root": {"type": "pick", "from": "xs", "as": "foe", "best": "a + count(xs, x => x > a)"}}"#;
    let clashes = [
        ("/memory/a", "foe"),
        ("/memory/a", "x"),
        ("/memory/a", "arg"),
        ("/memory/a", "time"),
        ("/root/as", "a"),
        ("/define/f(arg)", "f(a)"),
        ("/define/f(arg)", "min"),
    ];
    for (at, to) in clashes {
        let message = try_edit(text, json!({"op": "rename", "at": at, "to": to})).unwrap_err().to_string();
        assert!(message.contains("taken"), "{at} to {to}: {message}");
    }
}

#[test]
fn a_definition_is_renamed_with_its_arguments() {
    let text = r#"{"define": {"f(a, b)": "a.x - b"}, "root": {"type": "check", "that": "f(a, b) > 0"}}"#;
    let renamed = edit(text, json!({"op": "rename", "at": "/define/f(a, b)", "to": "g(b, a)"}));
    assert_eq!(renamed, r#"{"define": {"g(b, a)": "b.x - a"}, "root": {"type": "check", "that": "g(a, b) > 0"}}"#);
}

#[test]
fn plans_results_and_written_out_records() {
    check(
        "/root/facts/old",
        r#"{"root": {"type": "plan", "facts": {"@": 1}, "steps": [{"holds": {"@": [">", "old"]}, "cost": "planned.@"}]}}"#,
    );
    check(
        "/trees/t/memory/old",
        r#"{"trees": {"t": {"memory": {"@": 0}}}, "root": {"type": "call", "tree": "t", "into": {"old": "@"}}}"#,
    );
    check(
        "/events/hit/data/old",
        r#"{"events": {"hit": {"data": {"@": "number"}}},
            "root": {"type": "emit", "event": "hit", "with": {"@": "hit.@ + old"}}}"#,
    );
    check(
        "/params/old",
        r#"{"params": {"@": 1}, "actions": {"pick": {"args": {"as": {"type": "number", "default": "@"}}}},
            "root": {"type": "pick", "as": "@", "exit": [{"old": "@"}]}}"#,
    );
}
