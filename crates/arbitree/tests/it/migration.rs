use arbitree::{Crowd, Status, ValueRef};
use serde_json::json;

use crate::course::Course;
use crate::random::{self, Maker, seeds};
use crate::support::{Log, brain, job, tick};

#[test]
fn random_edits_never_lose_or_double_a_halt() {
    for seed in seeds(400) {
        let mut maker = Maker::new(seed);
        maker.errors = seed % 4 == 0;
        let mut document = maker.document();
        let mut course = Course::new(&random::compile(&document), seed);
        for _ in 0..5 {
            // An agent that has been migrated can be saved before its next tick.
            let mut restored =
                Course { agent: course.agent.brain().restore(&course.agent.snapshot()).unwrap(), ..course.clone() };
            assert_eq!(restored.run(2), course.run(2));
            course.run(4);
            maker.edit(&mut document["root"]);
            course.agent.migrate(&random::compile(&document));
        }
        course.halt();
    }
}

#[test]
fn a_running_node_goes_on_when_others_are_added_around_it() {
    let first = json!({ "type": "job", "name": "A", "ticks": 1 });
    let mut agent = brain(json!({ "root": { "type": "sequence", "children": [first, job("B")] } })).spawn(0);
    assert_eq!(tick(&mut agent, json!({})), ["A:1", "B:1"]);
    let faster = json!({ "type": "job", "name": "B", "ticks": 2 });
    agent.migrate(&brain(json!({ "root": { "type": "sequence", "children": [job("New"), first, faster, job("C")] } })));
    assert_eq!(tick(&mut agent, json!({})), ["B:2", "C:1"]);
}

#[test]
fn what_is_gone_is_halted_in_the_next_tick_even_from_a_snapshot() {
    let root = json!({ "type": "parallel", "children": [job("A"), job("B"), { "type": "walk" }] });
    let mut agent = brain(json!({ "actions": { "walk": {} }, "root": root })).spawn(0);
    tick(&mut agent, json!({}));
    let patched = brain(json!({ "root": { "type": "parallel", "children": [job("B")] } }));
    let saved_again = patched.migrate(&agent.snapshot()).unwrap().snapshot();
    let mut agent = patched.restore(&saved_again).unwrap();
    assert_eq!(tick(&mut agent, json!({})), ["A:halt", "B:2"]);
    assert_eq!(json!(agent.command())["halt"], json!([{ "id": 1, "name": "walk" }]));
    assert_eq!(tick(&mut agent, json!({})), ["B:3"]);
    assert_eq!(agent.command().halts().count(), 0);
}

#[test]
fn clean_up_that_is_gone_still_runs() {
    let lights = |name: &str| {
        let off = json!({ "type": "sequence", "children": [
            { "type": "set", "memory": { "offs": "offs + step" } }, { "type": "vote", "motors": { "light": false, "speed": 0 }, "status": "success" }, { "type": "off" }] });
        brain(
            json!({ "inputs": { "step": "number" }, "memory": { "offs": 0 }, "motors": { "light": "bool", "speed": "number" }, "actions": { "off": {} },
            "root": { "type": "parallel", "children": [
                { "type": "finally", "name": name, "child": job("A"), "then": off }, { "type": "vote", "motors": { "speed": 1 } }] } }),
        )
    };
    let mut agent = lights("old").spawn(0);
    tick(&mut agent, json!({ "step": 1 }));
    let saved_again = lights("new").migrate(&agent.snapshot()).unwrap().snapshot();
    let mut agent = lights("new").restore(&saved_again).unwrap();
    assert_eq!(tick(&mut agent, json!({ "step": 5 })), ["A:halt", "A:1"]);
    assert_eq!(agent.get("offs"), Some(ValueRef::Number(5.0)));
    let command = json!(agent.command());
    assert_eq!(
        (&command["motors"], &command["start"][0]["name"]),
        (&json!({ "light": false, "speed": 1.0 }), &json!("off"))
    );
    assert_eq!(tick(&mut agent, json!({})), ["A:2"]);
}

#[test]
fn memory_is_kept_by_name_and_type() {
    let set = json!({ "type": "set", "memory": { "kept": 5, "retyped": 6 } });
    let mut agent = brain(json!({ "memory": { "kept": 0, "retyped": 0 }, "root": set })).spawn(0);
    tick(&mut agent, json!({}));
    agent.migrate(&brain(json!({ "memory": { "added": 1, "retyped": "new", "kept": 0 }, "root": { "type": "wait" } })));
    assert_eq!(agent.memory_json(), json!({ "added": 1.0, "retyped": "new", "kept": 5.0 }));
    assert_eq!(agent.time(), 1.0);
}

#[test]
fn a_machine_keeps_its_state_and_its_time_there() {
    let machine = |states| brain(json!({ "root": { "type": "machine", "start": "a", "states": states } }));
    let mut agent = machine(json!({ "a": { "transitions": [{ "to": "b" }] }, "b": { "do": job("B") } })).spawn(0);
    tick(&mut agent, json!({}));
    tick(&mut agent, json!({}));
    agent.migrate(&machine(
        json!({ "b": { "do": job("B"), "transitions": [{ "to": "a", "after": 3 }] }, "a": { "do": job("A") } }),
    ));
    assert_eq!(tick(&mut agent, json!({})), ["B:3"]);
    assert_eq!(tick(&mut agent, json!({})), ["B:halt", "A:1"]);
}

#[test]
fn a_crowd_migrates_as_a_whole() {
    let mut crowd = Crowd::new(&brain(json!({ "root": job("A") })));
    assert_eq!([crowd.spawn(0), crowd.spawn(1)], [0, 1]);
    let mut logs = [Log::new(), Log::new()];
    crowd.tick(&mut logs, 1.0).unwrap();
    crowd.migrate(&brain(json!({ "memory": { "grown": [1, 2] }, "root": { "type": "job", "name": "A", "ticks": 2 } })));
    crowd.tick(&mut logs, 1.0).unwrap();
    assert_eq!(logs, [["A:1", "A:2"], ["A:1", "A:2"]]);
    assert_eq!(crowd.command(1).status(), Status::Success);
}

/// Ticks one brain with `before`, moves the agent to the other, and ticks it with `after`.
fn edited(
    roots: [serde_json::Value; 2],
    before: serde_json::Value,
    after: serde_json::Value,
) -> (Log, serde_json::Value) {
    let [old, new] = roots.map(|root| {
        brain(json!({ "inputs": { "go": "bool" }, "motors": { "m": "number" }, "actions": { "a": {}, "b": {} }, "root": root }))
    });
    let mut agent = old.spawn(0);
    tick(&mut agent, json!({}));
    tick(&mut agent, before);
    agent.migrate(&new);
    (tick(&mut agent, after), json!(agent.command()))
}

#[test]
fn a_reactive_selector_survives_losing_its_running_last_child() {
    let first = json!({ "type": "job", "name": "A", "while": "go" });
    let roots = [json!([first, job("B")]), json!([first])]
        .map(|children| json!({ "type": "selector", "reactive": true, "children": children }));
    assert_eq!(edited(roots, json!({}), json!({ "go": true })).0, ["B:halt", "A:1"]);
}

#[test]
fn an_interrupt_stays_fired_when_its_then_is_replaced() {
    let roots = ["B", "C"].map(|then| json!({ "type": "interrupt", "watch": { "type": "check", "that": "go" }, "child": job("A"), "then": job(then) }));
    assert_eq!(edited(roots, json!({ "go": true }), json!({ "go": false })).0, ["B:halt", "C:1"]);
}

#[test]
fn what_is_gone_neither_votes_past_an_arbiter_nor_is_repeated() {
    let vote = json!({ "type": "vote", "motors": { "m": 1 } });
    let cleaned = json!({ "type": "finally", "child": { "type": "wait" }, "then": vote });
    let arbiters = [cleaned, job("A")].map(|child| json!({ "type": "arbitrate", "by": "none", "children": [child] }));
    let repeaters = [vote, job("A")].map(|child| json!({ "type": "every", "seconds": 9, "child": child }));
    for roots in [arbiters, repeaters] {
        assert_eq!(edited(roots, json!({}), json!({})).1["motors"], json!({}));
    }
}

#[test]
fn actions_that_are_gone_are_halted_from_left_to_right() {
    let late = json!({ "type": "forever", "child": { "type": "a", "if": "go" } });
    let roots = [json!({ "type": "parallel", "children": [late, { "type": "b" }] }), job("A")];
    let (_, command) = edited(roots, json!({ "go": true }), json!({}));
    assert_eq!(command["halt"], json!([{ "id": 2, "name": "a" }, { "id": 1, "name": "b" }]));
}

#[test]
fn a_branch_whose_running_end_is_edited_away_does_not_go_back() {
    let count = json!({ "type": "set", "memory": { "runs": "runs + 1" } });
    let brain = |children: serde_json::Value| {
        let root = json!({ "type": "selector", "children": [{ "type": "sequence", "children": children }] });
        crate::support::brain(json!({ "memory": { "runs": 0 }, "root": root }))
    };
    let check = json!({ "type": "check", "that": "runs < 5" });
    let mut agent = brain(json!([check, count, { "type": "wait" }])).spawn(0);
    agent.tick(&mut (), 0.1).unwrap();
    agent.migrate(&brain(json!([check, count])));
    assert_eq!(agent.tick(&mut (), 0.1).unwrap().status(), Status::Success);
    assert_eq!(agent.memory_json(), json!({ "runs": 1.0 }));
}
