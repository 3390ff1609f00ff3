//! Hints: each is given where it applies, is not given for the mended brain, and is no warning.

use arbitree::{Brain, Document, Severity, Source};
use serde_json::{Value, json};

use crate::support::{job, registry};

fn hints(root: &Value) -> Vec<String> {
    let brain = json!({
        "format": 1,
        "inputs": { "pos": "vec2", "near": "bool", "foods": { "list": { "pos": "vec2", "size": "number" } } },
        "events": ["hit", "alarm"],
        "actions": { "holster": {} },
        "boards": { "camp": { "memory": { "wood": 0, "stone": 0 } } },
        "define": { "hurt": "hit && near" },
        "root": root,
    });
    let document = Document::parse(Source::new("brain", brain.to_string()), &registry()).unwrap();
    let loaded = Brain::compile(&document, &registry()).unwrap();
    assert!(loaded.warnings().is_empty() && Brain::check(&document, &registry()).is_empty(), "{}", loaded.warnings());
    let found = Brain::check_with_hints(&document, &registry());
    assert!(found.iter().all(|hint| hint.severity == Severity::Hint && hint.to_string().starts_with("hint: ")));
    found.into_iter().map(|hint| hint.message).collect()
}

#[track_caller]
fn assert_hint(root: Value, expected: &str) {
    let found = hints(&root);
    assert!(found.len() == 1 && found[0].contains(expected), "{root}: {found:?}");
}

#[track_caller]
fn assert_none(root: Value) {
    assert_eq!(hints(&root), [""; 0], "{root}");
}

fn machine(states: Value) -> Value {
    json!({ "type": "machine", "start": "a", "states": states })
}

fn shielded(child: Value) -> Value {
    json!({ "type": "uninterruptible", "name": "jump", "child": child })
}

#[test]
fn steps_that_one_tick_of_clean_up_never_reaches() {
    let steps = |first: Value| json!({ "type": "sequence", "children": [first, job("late")] });
    let finally = |then: Value| json!({ "type": "finally", "child": job("work"), "then": then });
    let holster = || json!({ "type": "holster" });
    assert_hint(finally(steps(holster())), "`late` never runs: clean-up lasts one tick, and `holster` before it");
    assert_hint(finally(steps(json!({ "type": "wait", "seconds": 1 }))), "`wait` before it");
    assert_hint(finally(steps(shielded(holster()))), "`jump` before it");
    assert_hint(finally(json!({ "type": "invert", "child": steps(holster()) })), "`late`");
    assert_hint(machine(json!({ "a": { "exit": steps(holster()) } })), "`exit` lasts one tick");
    assert_hint(machine(json!({ "a": { "enter": steps(holster()) } })), "`enter` lasts one tick");
    let transition = json!({ "to": "a", "if": "near", "do": steps(holster()) });
    assert_hint(machine(json!({ "a": { "transitions": [transition] } })), "a transition's `do` lasts");

    assert_none(finally(shielded(steps(holster()))));
    assert_none(finally(steps(json!({ "type": "wait", "seconds": 0 }))));
    assert_none(finally(steps(json!({ "type": "holster", "until": "near" }))));
    assert_none(finally(json!({ "type": "sequence", "children": [job("first"), holster()] })));
    assert_none(machine(json!({ "a": { "do": steps(holster()) } })));
}

#[test]
fn a_cycle_of_transitions_with_no_conditions() {
    let to = |state: &str| json!({ "transitions": [{ "to": state }] });
    assert_hint(machine(json!({ "a": to("b"), "b": to("c"), "c": to("b") })), "b → c → b");
    let mut wide = machine(json!({ "a": to("b"), "b": {} }));
    assert_none(wide.clone());
    wide["transitions"] = json!([{ "to": "a" }]);
    assert_hint(wide, "a → b → a");
    assert_none(machine(json!({ "a": to("b"), "b": { "transitions": [{ "to": "a", "after": 1 }] } })));
}

#[test]
fn a_transition_on_a_status_that_never_comes() {
    let on = |status: &str, body: Value| {
        machine(json!({ "a": { "do": body, "transitions": [{ "to": "a", "on": status }] } }))
    };
    assert_hint(on("success", json!({ "type": "wait" })), "the `do` of `a` never succeeds");
    assert_hint(on("failure", json!({ "type": "wait", "seconds": 1 })), "never fails");
    assert_hint(machine(json!({ "a": { "transitions": [{ "to": "a", "on": "success" }] } })), "`a` has no `do`");
    assert_none(on("success", json!({ "type": "wait", "until": "near" })));
    assert_none(on("failure", job("work")));

    let mut wide = machine(json!({ "a": { "do": { "type": "wait" } }, "b": {} }));
    wide["transitions"] = json!([{ "to": "b", "on": "failure" }]);
    assert_hint(wide.clone(), "no state has a `do` that ever fails");
    wide["states"]["a"]["do"] = job("work");
    assert_none(wide);
}

#[test]
fn a_best_that_is_never_above_zero() {
    let pick = |best: &str| json!({ "type": "pick", "from": "foods", "best": best });
    for best in ["-distance(pos, it.pos)", "0 - length(it.pos) * 2", "-1 / (1 + abs(it.size))", "near ? -it_index : 0"]
    {
        assert_hint(pick(best), "`best` can never be above zero");
    }
    for best in ["-it.size", "10 - distance(pos, it.pos)", "1 / distance(pos, it.pos)", "-sin(it.size)"] {
        assert_none(pick(best));
    }
    assert_none(json!({ "type": "pick", "from": "foods", "where": "it.size > 1", "best": "-distance(pos, it.pos)" }));
}

#[test]
fn an_event_that_is_over_before_a_slow_halt_is() {
    let (jump, lost) = (shielded(job("fly")), "`fight` may never start: `hit` is over by the time that `jump` has");
    let fight = |key: &str, value: &str| json!({ "type": "job", "name": "fight", key: value });
    let selector = |children: Value| json!({ "type": "selector", "reactive": true, "children": children });
    assert_hint(selector(json!([fight("if", "hurt"), jump])), lost);
    assert_hint(selector(json!([fight("if", "hit || alarm"), jump])), lost);
    let steps =
        json!({ "type": "sequence", "name": "fight", "children": [{ "type": "check", "that": "hit" }, job("a")] });
    assert_hint(selector(json!([steps, jump])), lost);
    assert_hint(json!({ "type": "decide", "test": "hit", "then": job("fight"), "else": jump }), lost);
    let mut scored = jump.clone();
    scored["score"] = json!(1);
    assert_hint(json!({ "type": "utility", "children": [scored, fight("score", "hit ? 2 : 0")] }), lost);

    assert_none(json!({ "type": "utility", "children": [scored, fight("score", "hit ? 2 : 0.5")] }));
    assert_none(selector(json!([fight("if", "since(hit) < 2"), jump])));
    assert_none(selector(json!([fight("if", "hit || near"), jump])));
    assert_none(selector(json!([fight("if", "hit"), job("walk")])));
    assert_none(selector(json!([jump, fight("if", "hit")])));
    assert_none(selector(json!([{ "type": "emit", "event": "alarm", "if": "hit" }, jump])));
}

#[test]
fn a_while_that_repeats_a_need() {
    let plan = |key: &str, need: Value, guard: &str| {
        json!({ "type": "plan", "facts": { "close": "near", "food": "count(foods)", "fed": false },
            "goals": [{ "name": "eat", "want": { "fed": true } }],
            "steps": [{ "name": "bite", key: need, "effects": { "fed": true }, "do": { "type": "wait", "while": guard } }] })
    };
    assert_hint(plan("needs", json!({ "close": true }), "near"), "repeats the need `close`");
    assert_hint(plan("needs", json!({ "close": false }), "time < 9 && !near"), "repeats the need `close`");
    assert_hint(plan("needs", json!({ "food": [">=", 1] }), "count(foods) > 0"), "repeats the need `food`");
    assert_none(plan("needs", json!({ "close": true }), "!near"));
    assert_none(plan("needs", json!({ "close": true }), "near || time < 9"));
    assert_none(plan("holds", json!({ "close": true }), "time < 9"));
}

#[test]
fn a_set_that_counts_on_a_board() {
    let set = |value: &str| json!({ "type": "set", "memory": { "camp.stone": 1, "camp.wood": value } });
    assert_hint(set("min(9, camp.wood + 1)"), "that change `camp.wood` in one round, only the last counts");
    assert_none(set("camp.stone + 1"));
    assert_none(json!({ "type": "add", "to": "camp.wood", "value": 1 }));
}
