//! Brains that are built in code.

use arbitree::build::*;
use arbitree::{Registry, Type};
use serde_json::json;

#[test]
fn types_lists_boards_and_slow_halts_can_be_built() {
    let go = Node::new("go").with("to", "it.at").store("cause", "cause");
    let visit = sequence([add("seen", "it.id"), uninterruptible(restart("role", go))]);
    let total = Subtree::new(for_each("all", add("sum", "it.at.x"))).arg("all", list_of("Spot")).memory("sum", 0);
    let root = sequence([
        pick("spots", [("nearest", "it")]).least("length(it.at)"),
        call("total", [("all", json!("spots"))]).store("squad.total", "sum"),
        emit("hit", [("by", json!("nearest.id"))]),
        choose("spots", claim("squad.spot", visit).key("it.id")).filter("it != nearest").best("it.at.x").key("it.id"),
        remove("seen").filter("it == hit.by"),
    ]);
    let action = HostAction::new().live_arg("to", "vec2").optional_arg("pace", "number", 2).returns("cause", "text");
    let board =
        SharedBoard::new().input("night", "bool").memory("total", 0).claim("turn", 2).keyed_claim("spot", 1, "id");
    let brain = Blueprint::new(root)
        .enum_type("Role", &["scout", "guard"])
        .record_type("Spot", [("id", "id"), ("at", "vec2")])
        .typed_input("role", "Role")
        .typed_input("spots", list_of("Spot"))
        .typed_memory("nearest", "Spot")
        .list_memory("seen", "id", 4)
        .memory("cause", "")
        .event("before")
        .event_with("hit", &[("by", "id")], true)
        .event("after")
        .host_action("go", action.returns_on_failure())
        .board("squad", board)
        .subtree("total", total)
        .compile(&Registry::new())
        .unwrap();
    let events: Vec<_> = brain.events().iter().map(|event| (&*event.name, event.queue)).collect();
    assert_eq!(events, [("before", false), ("hit", true), ("after", false)]);

    let mut agent = brain.spawn(0);
    let spots = |x: f64| json!({ "spots": [{ "id": 1, "at": [1, 0] }, { "id": 2, "at": [x, 0] }] });
    agent.set_inputs(&spots(5.0)).unwrap();
    (0..3).for_each(|_| drop(agent.tick(&mut (), 0.1)));
    assert_eq!(json!(agent.command())["start"][0]["args"], json!({ "to": [5.0, 0.0], "pace": 2.0 }));
    agent.set_inputs(&spots(6.0)).unwrap();
    assert_eq!(agent.tick(&mut (), 0.1).unwrap().updates().count(), 1);
    agent.finish(1, false, &json!({ "cause": "locked" })).unwrap();
    agent.tick(&mut (), 0.1).unwrap();
    let memory = ["cause", "seen", "squad.total", "hit.by"]
        .map(|name| json!(agent.evaluate(&brain.expression(name).unwrap(), &())));
    assert_eq!(json!(memory), json!(["locked", [2], 6.0, 1]));
}

#[test]
fn a_variant_of_a_file_can_be_built() {
    let brain = Blueprint::extending("tests/cases/guard.json")
        .declare("params", "range", 14)
        .tree("attack", &[], vote([("taunt", true)]).named("taunt"))
        .motor("taunt", Type::Bool)
        .compile(&Registry::new())
        .unwrap();
    let range = brain.params().iter().find(|param| param.name == "range").unwrap();
    assert_eq!((&range.value, range.max, brain.find("taunt").len()), (&14.0.into(), Some(20.0), 1));
}
