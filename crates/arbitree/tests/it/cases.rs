use arbitree::{Registry, Source, testing};
use serde_json::json;

fn assert_passes(file: &str, at_least: usize) {
    let results = testing::run_file(format!("{}/{file}", env!("CARGO_MANIFEST_DIR")), &Registry::new()).unwrap();
    let failed: Vec<_> = results.iter().filter(|result| !result.failures.is_empty()).collect();
    assert!(results.len() >= at_least && failed.is_empty(), "{failed:#?}");
}

#[test]
fn trees_behave_as_behaviortree_cpp_did() {
    assert_passes("tests/cases/trees.test.json", 200);
}

#[test]
fn the_rules_of_the_format_hold() {
    assert_passes("tests/cases/votes-and-time.test.json", 39);
    assert_passes("tests/cases/mixed.test.json", 16);
    assert_passes("tests/cases/corners.test.json", 68);
    assert_passes("tests/cases/control.test.json", 57);
}

#[test]
fn lists_boards_and_variants_keep_their_rules() {
    assert_passes("tests/cases/data.test.json", 47);
    assert_passes("tests/cases/games.test.json", 1);
}

fn failures(tick: serde_json::Value, mocks: serde_json::Value) -> String {
    let brain = json!({ "format": 1, "motors": { "m": "number" }, "memory": { "n": 1 }, "actions": { "go": {} }, "root": {
        "type": "parallel", "children": [{ "type": "vote", "motors": { "m": "n" } }, { "type": "go" }, { "type": "log", "message": "n" }, { "type": "unknown", "name": "Aim" }] } });
    let file = json!({ "format": 1, "tests": [{ "name": "t", "brain": brain, "mocks": mocks, "ticks": [tick] }] });
    let source = Source::new("t", file.to_string());
    match testing::run_source(&source, &Registry::new(), &mut |_| unreachable!()) {
        Ok(results) => results[0].failures.join("\n"),
        Err(errors) => errors.to_string(),
    }
}

#[test]
fn every_kind_of_expectation_can_fail() {
    for (tick, message) in [
        (json!({ "expect": { "status": "success" } }), "the status is running, but success was expected"),
        (json!({ "expect": { "priority": null } }), "the priority is 0.5, but unset was expected"),
        (json!({ "expect": { "motors": { "m": null } } }), "the motor `m` is 1.0, but unset was expected"),
        (json!({ "expect": { "motors": { "m": 1.00000001 } } }), "but 1.00000001 was expected"),
        (json!({ "expect": { "motors": { "mm": null } } }), "no such motor; did you mean `m`?"),
        (json!({ "expect": { "memory": { "n": true } } }), "the memory `n` is 1.0, but true was expected"),
        (json!({ "expect": { "calls": [] } }), r#"`calls` is ["Aim:R"], but [] was expected"#),
        (json!({ "expect": { "start": [] } }), r#"`start` is ["go"]"#),
        (json!({ "expect": { "halt": ["go"] } }), "`halt` is []"),
        (json!({ "expect": { "log": [] } }), r#"`log` is ["1"], but [] was expected"#),
        (json!({ "expect": { "error": "x" } }), "the tick gave no error"),
        (json!({ "expect": { "motor": {} } }), "did you mean `motors`?"),
        (json!({ "inputs": { "x": 1 } }), "no such input"),
        (json!({ "finish": { "gp": "success" } }), "did you mean `go`?"),
    ] {
        let failures = failures(tick, json!({ "Aim": "R" }));
        assert!(failures.contains(message), "{failures}");
    }
    assert_eq!(failures(json!({ "expect": { "motors": { "m": 1.0000000001 } } }), json!({ "Aim": "R" })), "");
}

#[test]
fn a_faulty_mock_fails_its_test() {
    assert!(failures(json!({}), json!({ "Aim": "R", "aim": "S" })).contains("did you mean `Aim`?"));
    assert!(failures(json!({}), json!({ "Aim": "R", "go": "S" })).contains("no node is named `go`"));
    assert!(failures(json!({}), json!({ "Aim": "r" })).contains("capitals"));
    assert!(failures(json!({}), json!({ "Aim": "E" })).contains("the tick gave an error: `Aim`"));
}

#[test]
fn a_file_that_holds_no_tests_is_refused_with_its_cause() {
    for (text, cause) in [
        (r#"{ "format": 1, "world": "tank", "seats": [] }"#, "this is a scene"),
        (r#"{ "format": 1, "root": {} }"#, "this is a brain"),
        (r#"{ "format": "1", "tests": [] }"#, "must be the number 1"),
        (r#"{ "format": 2, "tests": [] }"#, "has format 2"),
        (r#"{ "format": 1, "tests": [{ "name": null }] }"#, "expected text, found null"),
    ] {
        let errors =
            testing::run_source(&Source::new("t", text), &Registry::new(), &mut |_| unreachable!()).unwrap_err();
        assert!(errors[0].message.contains(cause), "{errors}");
    }
}
