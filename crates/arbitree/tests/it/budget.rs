//! An agent's budget of work and memory.

use arbitree::{Agent, Budget, Crowd, TickError, Trace};
use serde_json::{Value, json};

use crate::support::{Log, brain, job};

fn on_budget(file: Value) -> Agent {
    let mut agent = brain(file).spawn(0);
    agent.set_budget(Some(Budget::GENEROUS.times(0.02)));
    agent
}

/// The first error within a hundred ticks, and the name of its node.
fn overdraft(agent: &mut Agent) -> (TickError, String) {
    let error = (0..100).find_map(|_| agent.tick(&mut Log::new(), 1.0).err()).expect("it passes its budget");
    assert!(error.is_over_budget(), "{error}");
    let name = agent.brain().nodes()[error.node().unwrap() as usize].label().to_owned();
    (error, name)
}

fn numbers(count: usize) -> Value {
    json!({ "type": { "list": "number" }, "value": (0..count).collect::<Vec<_>>(), "max": 65536 })
}

const CUBIC: &str = "any(xs, a => any(xs, b => any(xs, c => a + b + c < 0)))";

fn endless_plan(budget: u32) -> Value {
    let step = |fact: &str, by: i32| json!({ "name": format!("{fact}{by}"), "effects": { fact: ["add", by] } });
    json!({ "type": "plan", "name": "greedy", "budget": budget, "limit": 5000000, "facts": { "a": 0, "b": 0 },
        "goals": [{ "name": "odd", "want": { "a": 1, "b": 1 } }],
        "steps": [step("a", 2), step("a", -2), step("b", 2), step("b", -2)] })
}

#[test]
fn each_way_of_taking_long_ends_at_the_node_that_does() {
    let named = |mut node: Value| {
        node["name"] = json!("greedy");
        node
    };
    let pairs = "count(xs, x => x == it) > 5";
    for node in [
        json!({ "type": "check", "that": CUBIC }),
        json!({ "type": "wait", "while": CUBIC }),
        json!({ "type": "decide", "test": CUBIC, "then": job("Yes"), "else": job("No") }),
        json!({ "type": "job", "ticks": format!("{CUBIC} ? 1 : 2") }),
        json!({ "type": "check", "that": "any(xs, x => contains(xs, -1 - x))" }),
        json!({ "type": "check", "that": "all(xs, x => xs == xs)" }),
        json!({ "type": "pick", "from": "xs", "where": pairs }),
        json!({ "type": "choose", "from": "xs", "where": pairs, "child": job("Chosen") }),
        json!({ "type": "remove", "from": "xs", "where": pairs }),
        endless_plan(5_000_000),
    ] {
        let root = json!({ "type": "parallel", "children": [{ "type": "wait" }, named(node)] });
        let (mut agent, mut log) = (on_budget(json!({ "memory": { "xs": numbers(2000) }, "root": root })), Log::new());
        let error = agent.tick(&mut log, 1.0).unwrap_err();
        assert!(error.is_over_budget() && error.to_string().starts_with("`greedy` at "), "{root}: {error}");
        assert_eq!(log, [""; 0], "{root}: no leaf runs on a result that was cut short");
    }
}

#[test]
fn each_way_of_filling_the_memory_is_stopped() {
    let many = |node: &dyn Fn(usize) -> Value| (0..100).map(node).collect::<Vec<_>>();
    let mut memory = json!({ "text": "a".repeat(50_000), "texts": { "type": { "list": "text" }, "max": 65536 }, "xs": numbers(2000) });
    (0..100).for_each(|index| memory[format!("m{index}")] = json!(""));
    let set = |index: usize, value| json!({ "type": "set", "memory": { format!("m{index}"): value } });
    let for_a_while = |index| json!({ "type": "sequence", "children": [set(index, "text"), set(index, "''"), { "type": "wait", "seconds": 0.5 }] });
    for root in [
        json!({ "type": "parallel", "children": many(&|index| set(index, "text")) }),
        json!({ "type": "sequence", "children": many(&for_a_while) }),
        json!({ "type": "add", "to": "texts", "value": "text" }),
        json!({ "type": "set", "memory": { "texts": many(&|_| json!("long")) } }),
        json!({ "type": "parallel", "children": many(&|_| json!({ "type": "vote", "motors": { "say": "text" } })) }),
        json!({ "type": "parallel", "children": many(&|_| json!({ "type": "speak", "words": "text" })) }),
        json!({ "type": "parallel", "children": many(&|_| json!({ "type": "for_each", "from": "xs", "child": { "type": "wait" } })) }),
        json!({ "type": "parallel", "children": many(&|_| endless_plan(50)) }),
    ] {
        let mut agent =
            on_budget(json!({ "memory": memory, "params": { "long": "b".repeat(50_000) }, "motors": { "say": "text" },
            "actions": { "speak": { "args": { "words": "text" } } }, "root": root }));
        let (error, _) = overdraft(&mut agent);
        assert!(error.to_string().ends_with("its budget of 1342177 bytes of memory"), "{error}");
    }
}

#[test]
fn no_try_catches_it_and_clean_up_runs() {
    let greedy = json!({ "type": "check", "name": "greedy", "that": CUBIC });
    let work = json!({ "type": "selector", "children": [{ "type": "try", "child": greedy }, job("Next")] });
    let root = json!({ "type": "finally", "then": job("Tidy"), "child": { "type": "parallel", "children": [job("Work"), work] } });
    let (mut agent, mut log) = (on_budget(json!({ "memory": { "xs": numbers(200) }, "root": root })), Log::new());
    let error = agent.tick(&mut log, 1.0).unwrap_err().to_string();
    assert!(error.starts_with("`greedy`") && error.ends_with("1000000 units of work in one tick"), "{error}");
    assert_eq!(log, ["Work:1", "Work:halt", "Tidy:1", "Tidy:halt"]);
}

#[test]
fn the_work_of_all_ticks_counts_alike_when_watched_restored_reloaded_or_in_a_crowd() {
    let check = json!({ "type": "check", "name": "sums", "that": "sum(xs, a => sum(xs, b => a * b)) > 0" });
    let file = json!({ "memory": { "xs": numbers(200) }, "root": { "type": "parallel", "children": [check, endless_plan(10)] } });
    let file = json!({ "memory": file["memory"], "root": { "type": "restart", "key": "time", "child": file["root"] } });
    let mut plain = on_budget(file.clone());
    let (mut watched, mut moved, mut crowd) = (plain.clone(), plain.clone(), Crowd::new(plain.brain()));
    (0..2).for_each(|_| drop(crowd.push(plain.clone())));
    while plain.tick(&mut Log::new(), 1.0).is_ok() {
        watched.tick_traced(&mut Log::new(), 1.0, &mut Trace::default()).unwrap();
        moved = moved.brain().restore(&moved.snapshot()).unwrap();
        moved.migrate(&brain(file.clone()));
        moved.tick(&mut Log::new(), 1.0).unwrap();
        crowd.tick(&mut [Log::new(), Log::new()], 1.0).unwrap();
        assert_eq!([watched.work(), moved.work(), crowd.agent(1).work()], [plain.work(); 3]);
    }
    assert!(plain.time() > 10.0);
    let (error, name) = overdraft(&mut moved);
    assert!(error.to_string().ends_with("10000000 units of work in all"), "{error}");
    assert_eq!((name.as_str(), moved.time()), ("sums", plain.time()));
    moved.set_budget(None);
    moved.tick(&mut Log::new(), 1.0).unwrap();
}
