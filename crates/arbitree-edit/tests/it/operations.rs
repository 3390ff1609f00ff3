//! What edits mean, where the model of the property test does not reach.

use serde_json::json;

use crate::{edit, try_edit, value};

#[test]
fn a_removed_state_takes_its_arrows_and_the_start_moves() {
    let text = r#"{"root": {"type": "machine", "start": "a", "transitions": [{"to": "a"}, {"to": "b"}, {"to": "a"}],
        "states": {"a": {}, "b": {"transitions": [{"to": "a"}, {"to": "b"}]}}}}"#;
    assert_eq!(
        value(&edit(text, json!({"op": "remove", "at": "/root/states/a"})))["root"],
        json!({"type": "machine", "start": "b", "transitions": [{"to": "b"}], "states": {"b": {"transitions": [{"to": "b"}]}}})
    );
}

#[test]
fn a_removed_argument_is_no_longer_live() {
    let text = r#"{"actions": {"go": {"args": {"a": "bool", "b": "bool"}, "live": ["a", "b"]}}}"#;
    let edited = value(&edit(text, json!({"op": "remove", "at": "/actions/go/args/a"})));
    assert_eq!(edited["actions"]["go"], json!({"args": {"b": "bool"}, "live": ["b"]}));
}

#[test]
fn a_duplicated_state_gets_a_free_name() {
    let text = r#"{"root": {"type": "machine", "states": {"a": {"end": "success"}, "a_2": {}}}}"#;
    let edited = value(&edit(text, json!({"op": "duplicate", "at": "/root/states/a"})));
    assert_eq!(edited["root"]["states"]["a_3"], json!({"end": "success"}));
}

#[test]
fn a_wrapper_takes_over_what_a_utility_reads() {
    let text = r#"{"root": {"type": "eat", "score": "hunger", "if": "food", "until": "full"}}"#;
    let wrapped = edit(text, json!({"op": "wrap", "at": "/root", "wrapper": {"type": "retry"}, "slot": "/child"}));
    let expected = json!({"type": "retry", "score": "hunger", "if": "food", "child": {"type": "eat", "until": "full"}});
    assert_eq!(value(&wrapped)["root"], expected);
    assert_eq!(value(&edit(&wrapped, json!({"op": "unwrap", "at": "/root"}))), value(text));
}

#[test]
fn unwrapping_keeps_every_guard() {
    let text = r#"[{"type": "retry", "if": "a || b", "while": "c", "until": "d",
        "child": {"type": "eat", "if": "e", "until": "f"}}]"#;
    let within = |text: &str| format!(r#"{{"children": {text}}}"#);
    let unwrap = json!({"op": "unwrap", "at": "/children/0"});
    let expected = json!([{"type": "eat", "if": "(a || b) && (e)", "while": "c", "until": "(d) || (f)"}]);
    assert_eq!(value(&edit(&within(text), unwrap.clone()))["children"], expected);

    let shared = r#"[{"type": "sequence", "while": "c", "children": [{"type": "a"}, {"type": "b"}]}]"#;
    assert!(try_edit(&within(shared), unwrap).unwrap_err().to_string().contains("`while`"));
}

#[test]
fn a_machine_that_wraps_a_node_starts_there() {
    let wrap = json!({"op": "wrap", "at": "/root", "wrapper": {"type": "machine"}, "slot": "/states/main/do"});
    let expected = json!({"type": "machine", "start": "main", "states": {"main": {"do": {"type": "wait"}}}});
    assert_eq!(value(&edit(r#"{"root": {"type": "wait"}}"#, wrap))["root"], expected);
}

#[test]
fn children_follow_a_change_of_type() {
    let text =
        r#"{"root": {"type": "sequence", "name": "n", "shuffle": true, "children": [{"type": "a"}, {"type": "b"}]}}"#;
    let template = json!({"type": "decide", "test": true});
    let change = json!({"op": "change_type", "at": "/root", "template": template, "keys": ["test", "then", "else"]});
    assert_eq!(
        value(&edit(text, change))["root"],
        json!({"type": "decide", "name": "n", "test": true, "then": {"type": "a"}, "else": {"type": "b"}})
    );
}

const HUNT: &str = r#"{"trees": {"hunt": {"args": {"prey": "vec2", "pace": "number"}, "memory": {"tries": 0},
    "root": {"type": "sequence", "children": [{"type": "go", "to": "prey.x"}, {"type": "set", "memory": {"tries": 1}}]}}}}"#;

#[test]
fn an_extracted_tree_is_passed_the_arguments_that_it_reads() {
    let trees =
        &value(&edit(HUNT, json!({"op": "extract", "at": "/trees/hunt/root/children/0", "name": "near"})))["trees"];
    assert_eq!(trees["near"], json!({"args": {"prey": "vec2"}, "root": {"type": "go", "to": "prey.x"}}));
    assert_eq!(trees["hunt"]["root"]["children"][0], json!({"type": "call", "tree": "near", "with": {"prey": "prey"}}));
}

#[test]
fn edits_that_would_lose_something_or_lead_nowhere_are_refused() {
    let root = "/trees/hunt/root";
    let refusals = [
        (json!({"op": "extract", "at": format!("{root}/children/1"), "name": "x"}), "`tries`, which is memory private"),
        (json!({"op": "extract", "at": root, "name": "hunt"}), "`hunt` is already taken"),
        (
            json!({"op": "change_type", "at": root, "template": {"type": "invert"}, "keys": ["child"]}),
            "no place for all",
        ),
        (json!({"op": "unwrap", "at": root}), "only one node fits"),
        (json!({"op": "duplicate", "at": root}), "one node only"),
        (json!({"op": "move", "from": root, "to": format!("{root}/children/0")}), "into itself"),
        (json!({"op": "add", "at": root, "value": {}}), "`root` is already taken"),
        (json!({"op": "add", "at": format!("{root}/children/3"), "value": {}}), "nothing at"),
        (json!({"op": "add", "at": format!("{root}/type/x"), "value": {}}), "neither an object nor an array"),
        (json!({"op": "add", "at": "/a".repeat(100_000), "value": {}}), "steps"),
        (json!({"op": "paste", "at": "/root", "text": "{ oops"}), "line 1, column 3"),
        (json!({"op": "remove", "at": ""}), "not to all of it"),
        (json!({"op": "remove", "at": "trees"}), "not a JSON pointer"),
        (json!({"op": "disable", "at": "/trees", "disabled": true}), "not a node"),
    ];
    for (change, reason) in refusals {
        let message = try_edit(HUNT, change).unwrap_err().to_string();
        assert!(message.contains(reason), "{message} lacks {reason}");
    }
}

#[test]
fn text_that_is_not_json_is_refused() {
    for text in ["", "{", &"[".repeat(100_000)] {
        assert!(matches!(arbitree_edit::apply(text, &[]), Err(arbitree_edit::EditError::Syntax { .. })));
    }
}

#[test]
fn edits_cannot_take_a_file_past_the_limit_of_depth() {
    let wrap = arbitree_edit::Edit::Wrap { at: "/root".into(), wrapper: json!({"type": "try"}), slot: "/child".into() };
    let refusal = arbitree_edit::apply(r#"{"root": {"type": "wait"}}"#, &vec![wrap; 10_000]).unwrap_err();
    assert!(refusal.to_string().contains("nest"), "{refusal}");
}
