//! An agent's budget of work and memory.

use arbitree::{Agent, Budget, Crowd, TickError, Trace};
use serde_json::{Value, json};

use crate::support::{Log, brain, job, try_brain};

fn on_budget(file: Value) -> Agent {
    let mut agent = brain(file).spawn(0);
    agent.set_budget(Some(Budget::GENEROUS.times(0.02)));
    agent
}

/// The first error within a hundred ticks, and the name of its node.
fn first_error(agent: &mut Agent) -> (TickError, String) {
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
        let (error, _) = first_error(&mut agent);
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
    let (mut plain, mut budget) = (brain(file.clone()).spawn(0), Budget::GENEROUS);
    budget.total_work = 10_000_000;
    plain.set_budget(Some(budget));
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
    let (error, name) = first_error(&mut moved);
    assert!(error.to_string().ends_with("10000000 units of work in all"), "{error}");
    assert_eq!((name.as_str(), moved.time()), ("sums", plain.time()));
    moved.set_budget(None);
    moved.tick(&mut Log::new(), 1.0).unwrap();
}

#[test]
fn work_that_a_parent_or_the_end_of_a_round_does_is_charged() {
    let work = |file: Value| {
        let mut agent = on_budget(file);
        agent.tick(&mut Log::new(), 1.0).unwrap();
        agent.work()
    };
    let option = |key: &str| json!({ "type": "choose", "from": "xs", "best": "1 + it", "key": key, "child": { "type": "wait" } });
    let utility = |key: &str| json!({ "memory": { "xs": numbers(1) }, "root": { "type": "utility", "children": vec![option(key); 50] } });
    assert!(work(utility(&["it"; 40].join(" + "))) > work(utility("it")) + 50 * 40);
    let adding = |max: usize| {
        json!({ "boards": { "b": { "memory": { "xs": { "type": { "list": "number" }, "max": max } } } },
        "root": { "type": "add", "to": "b.xs", "value": 1 } })
    };
    assert!(work(adding(40_000)) > work(adding(4)) + 5_000);
}

#[test]
fn a_small_brain_is_charged_and_stopped_alike_whether_or_not_it_is_watched() {
    let memory: Value = (0..300).map(|index| (format!("m{index}"), json!(0))).collect();
    let tree = json!({ "memory": memory, "root": { "type": "set", "memory": { "m0": 1 } } });
    let mut plain = brain(json!({ "trees": { "t": tree }, "root": { "type": "call", "tree": "t" } })).spawn(0);
    plain.set_budget(Some(Budget::GENEROUS.times(1e-5)));
    let mut watched = plain.clone();
    let outcomes = (0..100).map(|_| {
        let outcome = plain.tick(&mut (), 1.0).err().map(|error| error.to_string());
        let seen = watched.tick_traced(&mut (), 1.0, &mut Trace::default()).err().map(|error| error.to_string());
        assert_eq!((&outcome, plain.work()), (&seen, watched.work()));
        outcome
    });
    assert!((10..90).contains(&outcomes.flatten().count()));
}

#[test]
fn an_observer_gets_no_more_than_the_agent_may_hold() {
    struct Logged(usize);
    impl arbitree::Observer for Logged {
        fn see(&mut self, event: arbitree::Event) {
            if let arbitree::Event::Logged { message, .. } = event {
                self.0 += message.len();
            }
        }
    }
    let root = json!({ "type": "parallel", "children": vec![json!({ "type": "log" }); 300] });
    let (mut agent, mut logged) =
        (on_budget(json!({ "memory": { "text": "a".repeat(50_000) }, "root": root })), Logged(0));
    agent.tick_observed(&mut (), 1.0, &mut logged).unwrap();
    assert!((1_000_000..1_400_000).contains(&logged.0), "{}", logged.0);
}

#[test]
fn a_small_file_cannot_fill_the_memory_with_records_as_it_loads() {
    let fields = |kind: &str| (0..32).map(|index| (format!("f{index}"), json!(kind))).collect::<Value>();
    let types = json!({ "A": { "record": fields("number") }, "B": { "record": fields("A") } });
    let list = |value: Value| json!({ "bs": { "type": { "list": "B" }, "value": value, "max": 30000 } });
    let empties = json!(vec![json!({}); 20_000]);
    let choose = json!({ "type": "choose", "from": "bs", "child": { "type": "wait" } });
    for (memory, root) in [
        (list(empties.clone()), json!({ "type": "wait" })),
        (list(json!([])), json!({ "type": "set", "memory": { "bs": empties } })),
        (list(json!([])), json!({ "type": "parallel", "children": vec![choose; 5_000] })),
    ] {
        let errors = try_brain(json!({ "types": types, "memory": memory, "root": root })).unwrap_err().to_string();
        assert!(errors.contains("records and lists take more than the limit"), "{errors:.300}");
    }
    let mut agent =
        brain(json!({ "types": types, "inputs": { "bs": { "list": "B" } }, "root": { "type": "wait" } })).spawn(0);
    assert!(agent.set_inputs(&json!({ "bs": empties })).unwrap_err().message.contains("limit"));
}
