use serde_json::{Value, json};

use crate::{Brain, Diagnostics, Document, Registry, Source, Spec, Status, Tick, Trace, limits};

const TANK: &str = include_str!("../../../tests/fixtures/tank.bt");

fn load_with(text: &str, registry: &Registry) -> Result<Brain, Diagnostics> {
    Brain::compile(&Document::parse(Source::new("tree.bt", text), registry)?, registry)
}

fn load(text: &str) -> Result<Brain, Diagnostics> {
    load_with(text, &Registry::new())
}

fn converted(text: &str) -> Value {
    serde_json::from_str(load(text).unwrap().document().text()).unwrap()
}

fn action(function: &str) -> String {
    format!("[{{:type :action :function {function}}}]")
}

/// The host actions that start, when each succeeds at once, until the tree ends.
fn round(brain: &Brain, inputs: Value) -> (Vec<String>, Status) {
    let (mut agent, mut started) = (brain.spawn(0), Vec::new());
    agent.set_inputs(&inputs).unwrap();
    loop {
        let command = agent.tick(&mut (), 0.1).unwrap();
        let Some(start) = command.starts().next() else { return (started, command.status()) };
        started.push(start.name().to_owned());
        let id = start.id();
        agent.finish(id, true, &Value::Null).unwrap();
    }
}

#[test]
fn the_sample_tank_closes_in_and_fires_or_backs_off() {
    let brain = load(TANK).unwrap();
    assert!(brain.warnings().is_empty(), "{}", brain.warnings());
    let (started, status) = round(&brain, json!({ "in_range": true }));
    assert_eq!((started.join(" ").as_str(), status), ("scan pick_target forward turn_turret fire", Status::Success));
    let (started, status) = round(&brain, json!({ "too_close": true }));
    assert_eq!((started.join(" ").as_str(), status), ("scan pick_target back turn_turret", Status::Failure));
}

#[test]
fn each_type_has_its_counterpart() {
    let go = json!({ "type": "go" });
    let after = |log: Value| json!({ "type": "sequence", "children": [log, go] });
    for (settings, expected) in [
        (":selector", json!({ "type": "selector", "children": [go] })),
        (":sequence :name \"A\"", json!({ "type": "sequence", "name": "A", "children": [go] })),
        (":non-deterministic-selector", json!({ "type": "selector", "shuffle": true, "children": [go] })),
        (":non-deterministic-sequence", json!({ "type": "sequence", "shuffle": true, "children": [go] })),
        (":until-fail", json!({ "type": "until_fail", "child": go })),
        (":until-success", json!({ "type": "retry", "child": go })),
        (":limit :times 3", json!({ "type": "retry", "times": 3, "child": go })),
        (":inverter :status nil", json!({ "type": "invert", "child": go })),
        (":try-catch", json!({ "type": "try", "child": go })),
        (":print-blackboard", after(json!({ "type": "log" }))),
        (":print-string :string \"hi\"", after(json!({ "type": "log", "message": "'hi'" }))),
        (":break-point", after(json!({ "type": "log", "message": "'break-point'" }))),
    ] {
        assert_eq!(converted(&format!("[{{:type {settings}}} {}]", action("a/go")))["root"], expected);
    }
}

#[test]
fn a_printed_string_stays_text() {
    let brain = load(&format!(r#"[{{:type :print-string :string "it's \"\\n\" ' + [x"}} {}]"#, action("go"))).unwrap();
    let mut trace = Trace::default();
    brain.spawn(0).tick_observed(&mut (), 0.1, &mut trace).unwrap();
    let report = serde_json::to_value(trace.report(&brain)).unwrap();
    let logs = report["nodes"].as_array().unwrap().iter().find_map(|node| node.get("logs"));
    assert_eq!(logs, Some(&json!([r#"it's "\n" ' + [x"#])));
}

#[test]
fn a_function_is_a_registered_leaf_before_it_is_an_input_or_an_action() {
    let mut registry = Registry::new();
    for name in ["a/first", "second?", "third_one"] {
        registry.leaf(Spec::new(name, "Counts."), |count: &mut u32, _: &mut Tick| {
            *count += 1;
            Ok(Status::Success)
        });
    }
    let ready = registry.input::<bool>("ready", "Declared by the game.");
    let children = ["a/ready?", "a/first", "a/second?", "a/third-one"].map(action).join(" ");
    let mut agent = load_with(&format!("[{{:type :sequence}} {children}]"), &registry).unwrap().spawn(0);
    agent.set(ready, true);
    let mut count = 0_u32;
    assert_eq!(agent.tick(&mut count, 0.1).unwrap().status(), Status::Success);
    assert_eq!(count, 3);
}

#[test]
fn functions_that_would_share_a_name_keep_their_namespace() {
    let children = ["gun/fire", "boss/fire", "gun/fire", "my.ns/log", "a/wait", "a/fire?"].map(action).join(" ");
    let brain = load(&format!("[{{:type :sequence}} {children}]")).unwrap();
    assert_eq!(round(&brain, json!({ "fire": true })).0, ["fire", "boss_fire", "fire", "my_ns_log", "wait"]);
}

#[test]
fn a_decorator_passes_over_disabled_children() {
    let off = "[{:type :action :function a/off :status :disabled}]";
    let brain = load(&format!("[{{:type :try-catch}} {off} {}]", action("a/on"))).unwrap();
    assert_eq!(round(&brain, json!({})), (vec!["on".to_owned()], Status::Success));
    assert_eq!(round(&load(&format!("[{{:type :try-catch}} {off}]")).unwrap(), json!({})), (vec![], Status::Failure));
}

#[test]
fn nested_maps_give_the_same_brain_as_vectors() {
    let maps = r#"{:children [{:type :action, :name "Open?", :action door-open?}
                              {:type :inverter, :children ({:type :action, :function a/go, :children []})}
                              {:type :until-fail, :children {:type :action, :function a/go, :children nil}}],
                   :type :selector}"#;
    let go = action("a/go");
    let vectors = format!(
        r#"[{{:type :selector}} [{{:type :action :name "Open?" :function door-open?}}]
            [{{:type :inverter}} {go}] [{{:type :until-fail}} {go}]]"#
    );
    assert_eq!(converted(maps), converted(&vectors));
    assert!(load(maps).unwrap().warnings().is_empty());
    assert!(Document::parse(Source::new("tree.edn", maps), &Registry::new()).unwrap().imported());
}

#[test]
fn what_is_disabled_may_lack_a_child() {
    let unfinished =
        "[{:type :inverter :status :disabled}] [{:type :selector :status :disabled} [{:type :until-fail}]]";
    let brain = load(&format!("[{{:type :sequence}} {unfinished} {}]", action("a/go"))).unwrap();
    assert_eq!(round(&brain, json!({})), (vec!["go".to_owned()], Status::Success));
}

#[test]
fn a_decorator_runs_its_last_child_and_a_disabled_root_runs_with_a_warning() {
    for (settings, warning) in [(":try-catch", "only the last child"), (":selector :status :disabled", "the root runs")]
    {
        let first = if settings == ":try-catch" { action("a/first") } else { String::new() };
        let brain = load(&format!("[{{:type {settings}}} {first} {}]", action("a/last"))).unwrap();
        assert_eq!(round(&brain, json!({})), (vec!["last".to_owned()], Status::Success));
        assert!(brain.warnings()[0].message.contains(warning), "{}", brain.warnings());
    }
}

#[test]
fn a_file_as_people_save_it_gives_the_same_brain() {
    let saved = format!("\u{feff}; café [[[ \"\r\n{} #_[old]\r\n; end", TANK.replace("] [", "],\r\n\t["));
    assert_eq!(converted(&saved), converted(TANK));
}

#[test]
fn mistakes_are_named_and_placed() {
    for (text, column, message) in [
        ("[{:type :sequense}]", 9, "unknown node type `:sequense`"),
        ("[{:type \"sequence\"}]", 9, "must be a keyword"),
        ("[{:type :action}]", 2, "needs `:function`"),
        ("[{:type :action :function 3}]", 27, "a string or a symbol"),
        ("[{:type :action :function \"?\"}]", 27, "gives no name"),
        ("[{:type :action :function go} [{:type :selector}]]", 2, "cannot have children"),
        ("[{:type :inverter}]", 2, "needs a child"),
        ("{:type :inverter :children []}", 1, "needs a child"),
        ("{:type :selector :children 3}", 28, "a vector of nodes"),
        ("[{:type :selector :children []} [{:type :selector}]]", 29, "keep one set"),
        ("[{:type :limit :times 0} [{:type :selector}]]", 23, "1 or more"),
        ("[{:type :selector :type :sequence}]", 19, "duplicate key"),
        ("[{:type :selector :status :off}]", 27, "`:disabled`"),
        ("[{:type :selector} []]", 20, "empty"),
        ("[{:type :selector}] [{:type :selector}]", 21, "more follows"),
        ("[{:type :selector}", 19, "the file ends"),
        ("[{:type :selector]]", 18, "does not close"),
    ] {
        let errors = load(text).unwrap_err();
        assert!(errors[0].message.contains(message), "{text}: {errors}");
        assert_eq!((errors[0].line, errors[0].column), (1, column), "{text}");
    }
    assert!(load(" ; nothing\n").unwrap_err()[0].message.contains("empty"));
    assert_eq!(load("[{:type :selector} [{:type :a}] [{:type :b}]]").unwrap_err().len(), 2);
    let misspelt = load("[{:type :selector :nmae \"x\"}]").unwrap();
    assert!(misspelt.warnings()[0].help.as_ref().unwrap().contains("name"));
}

#[test]
fn nesting_is_limited() {
    let nested = |depth: usize| format!("{}{}", "[{:type :sequence} ".repeat(depth), "]".repeat(depth));
    let maps = |depth: usize| format!("{}{}", "{:type :sequence :children [".repeat(depth), "]}".repeat(depth));
    for text in [nested(limits::NODE_DEPTH), maps(limits::NODE_DEPTH)] {
        assert_eq!(load(&text).unwrap().nodes().len(), limits::NODE_DEPTH);
    }
    let too_deep = limits::NODE_DEPTH + 1;
    for text in [
        nested(too_deep),
        nested(2 * limits::NODE_DEPTH - 1),
        maps(too_deep),
        nested(100_000),
        "[".repeat(100_000),
        "#a ".repeat(100_000) + "1",
    ] {
        assert!(load(&text).unwrap_err()[0].message.contains("nests more than"));
    }
}
