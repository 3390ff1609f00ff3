use arbitree::{Brain, Diagnostics, Registry, Trace, limits};
use serde_json::{Value, json};

use crate::support::{brain, try_brain};

/// Loads a brain and uses it in every way that recurses, on a stack of 2 MB.
fn exercise(body: String) -> Result<(), Diagnostics> {
    let work = move || {
        let brain =
            Brain::parse(&format!(r#"{{ "format": 1, "inputs": {{ "x": "number" }}, {body} }}"#), &Registry::new())?;
        let (mut agent, mut trace) = (brain.spawn(0), Trace::default());
        agent.tick(&mut (), 1.0).unwrap();
        agent.tick_traced(&mut (), 1.0, &mut trace).unwrap();
        assert!(!trace.why_not(&brain, 0).is_empty());
        brain.restore(&agent.snapshot()).unwrap().halt(&mut ()).unwrap();
        Ok(())
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(work).unwrap().join().unwrap()
}

fn assert_refused(body: String) {
    let errors = exercise(body).unwrap_err();
    assert!(errors.iter().any(|error| error.message.contains("limit")), "{}", errors[0]);
}

fn nested(open: &str, inner: &str, close: &str, depth: usize) -> String {
    open.repeat(depth) + inner + &close.repeat(depth)
}

fn wait(seconds: &str) -> String {
    format!(r#"{{ "type": "wait", "seconds": "{seconds}" }}"#)
}

/// Trees that each have `body`, in which `NEXT` calls the following one.
fn trees(count: usize, body: &str, last: &str) -> String {
    let call = |index: usize| format!(r#"{{ "type": "call", "tree": "t{index}" }}"#);
    let trees: String = (0..count)
        .map(|index| format!(r#""t{index}": {{ "root": {} }},"#, body.replace("NEXT", &call(index + 1))))
        .collect();
    format!(r#""trees": {{ {trees} "t{count}": {{ "root": {last} }} }}, "root": {}"#, call(0))
}

fn definitions(count: usize, body: &str) -> String {
    let all: String = (0..count)
        .map(|index| format!(r#""d{index}": "{}","#, body.replace("NEXT", &format!("d{}", index + 1))))
        .collect();
    format!(r#""define": {{ {all} "d{count}": "x" }}, "root": {}"#, wait("d0"))
}

#[test]
fn just_below_each_limit_nothing_overflows() {
    let deepest = wait(&nested("abs(", "x + 5", ")", limits::EXPRESSION_DEPTH - 2));
    for (open, close) in [
        (r#"{ "type": "sequence", "while": "x < 1", "children": ["#, "] }"),
        (r#"{ "type": "arbitrate", "by": "blend", "children": ["#, "] }"),
        (r#"{ "type": "finally", "child": { "type": "wait" }, "then": "#, "}"),
    ] {
        exercise(format!(r#""root": {}"#, nested(open, &deepest, close, limits::NODE_DEPTH - 1))).unwrap();
    }
    let machine = r#"{ "type": "machine", "start": "a", "states": { "a": { "do": "#;
    let plan = r#"{ "type": "plan", "facts": { "a": false }, "goals": [{ "name": "g", "want": { "a": true } }], "steps": [{ "name": "s", "effects": { "a": true }, "do": "#;
    exercise(trees(1, &nested(machine, "NEXT", "} } }", 58), &nested(machine, &deepest, "} } }", 59))).unwrap();
    exercise(trees(1, &nested(plan, "NEXT", "}] }", 58), &nested(plan, &deepest, "}] }", 59))).unwrap();
    exercise(trees(limits::NODE_DEPTH - 2, "NEXT", &deepest)).unwrap();
    exercise(definitions(limits::EXPRESSION_DEPTH - 2, "NEXT")).unwrap();
    let brackets = nested("[", "", "]", limits::JSON_DEPTH - 2);
    assert!(
        exercise(format!(r#""root": {{ "type": "wait", "seconds": {brackets} }}"#)).unwrap_err()[0]
            .message
            .contains("expected a value")
    );
}

#[test]
fn past_each_limit_a_brain_is_refused() {
    assert_refused(format!(r#""root": {}"#, "[".repeat(100_000)));
    assert_refused(format!(
        r#""root": {}"#,
        nested(r#"{ "type": "invert", "child": "#, &wait("1"), "}", limits::NODE_DEPTH)
    ));
    assert_refused(trees(10_000, "NEXT", &wait("1")));
    assert_refused(trees(40, r#"{ "type": "sequence", "children": [NEXT, NEXT] }"#, &wait("1")));
    assert_refused(trees(
        10,
        r#"{ "type": "sequence", "children": [NEXT, NEXT] }"#,
        &format!(r#"{{ "type": "wait", "note": "{}" }}"#, "x".repeat(100_000)),
    ));
    assert_refused(definitions(10_000, "NEXT"));
    let fields: String = (0..=limits::FIELDS).map(|index| format!(r#""a{index}": "bool","#)).collect();
    assert_refused(format!(r#""actions": {{ "go": {{ "args": {{ {fields} }} }} }}"#));
    assert_refused(format!(
        r#""root": {{ "type": "sequence", "children": [{}] }}"#,
        "{},".repeat(limits::CHILDREN + 1)
    ));
    assert_refused(definitions(40, "NEXT + NEXT"));
    for expression in ["(".repeat(100_000), "(".repeat(3000), "-".repeat(3000) + "1", "x+".repeat(1900) + "1"] {
        assert_refused(format!(r#""root": {}"#, wait(&expression)));
    }
    assert_refused(format!(r#""note": "{}""#, "x".repeat(limits::FILE_BYTES as usize)));
}

#[test]
fn a_bad_dt_is_refused_and_changes_nothing() {
    let mut agent = brain(json!({ "events": ["e"], "root": { "type": "check", "that": "e" } })).spawn(0);
    agent.post_named("e").unwrap();
    let before = agent.snapshot();
    for dt in [-0.1, f64::NAN, f64::INFINITY, 1e7] {
        assert!(agent.tick(&mut (), dt).unwrap_err().to_string().starts_with("dt must be"));
    }
    assert_eq!(agent.snapshot(), before);
    assert_eq!(agent.tick(&mut (), 0.0).unwrap().status(), arbitree::Status::Success);
}

#[test]
fn types_lists_and_boards_load_at_their_limits_and_are_refused_past_them() {
    let many =
        |count: usize, entry: Value| Value::from_iter((0..count).map(|index| (format!("n{index}"), entry.clone())));
    let chain = |depth: usize| {
        let link = |index: usize| json!({ "record": { "inner": if index == 0 { "number".to_owned() } else { format!("T{}", index - 1) } } });
        json!({ "types": Value::from_iter((0..depth).map(|index| (format!("T{index}"), link(index)))) })
    };
    let parts = |count: usize| {
        let mut fields = many(count / 128, json!("Part"));
        (0..count % 128).for_each(|index| fields[format!("rest{index}")] = json!("bool"));
        json!({ "types": { "Part": { "record": many(128, json!("bool")) }, "Whole": { "record": fields } } })
    };
    let values = |count: usize| Vec::from_iter((0..count).map(|index| index.to_string()));
    let cases: [(usize, &dyn Fn(usize) -> Value); 8] = [
        (limits::FIELDS, &|count| json!({ "types": { "T": { "record": many(count, json!("bool")) } } })),
        (limits::FIELDS, &|count| json!({ "events": { "e": { "data": many(count, json!("bool")) } } })),
        (limits::FIELDS, &|count| json!({ "boards": { "b": { "claims": many(count, json!({})) } } })),
        (limits::TYPE_PARTS, &|count| json!({ "types": { "T": { "enum": values(count) } } })),
        (limits::TYPE_PARTS, &parts),
        (limits::TYPE_DEPTH, &chain),
        (limits::LIST_ITEMS, &|max| json!({ "memory": { "m": { "type": { "list": "id" }, "max": max } } })),
        (limits::BOARDS, &|count| json!({ "boards": many(count, json!({})) })),
    ];
    for (limit, declare) in cases {
        let load = |count| {
            let mut document = declare(count);
            document["root"] = json!({ "type": "wait" });
            try_brain(document)
        };
        load(limit).unwrap();
        let errors = load(limit + 1).unwrap_err();
        assert!(errors[0].message.contains(&limit.to_string()), "{}", errors[0]);
    }
}

#[test]
fn a_full_queue_refuses_a_post_and_fails_an_emit() {
    let root =
        json!({ "type": "sequence", "children": [{ "type": "emit", "event": "e" }, { "type": "emit", "event": "e" }] });
    let mut agent = brain(json!({ "events": { "e": { "queue": true } }, "root": root })).spawn(0);
    (0..limits::QUEUED_EVENTS).for_each(|_| agent.post_named("e").unwrap());
    assert!(agent.post_named("e").unwrap_err().to_string().contains("already holds 256 events"));
    // The tick takes one out, which leaves room for the first `emit` alone.
    assert_eq!(agent.tick(&mut (), 0.1).unwrap().status(), arbitree::Status::Failure);
    assert_eq!(agent.queued_events(), limits::QUEUED_EVENTS);
}
