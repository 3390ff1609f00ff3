//! A handle means one name in every brain, and a leaf's context may borrow.

use arbitree::{
    Agent, Borrowing, BorrowingLeaf, Brain, Crowd, DVec2, Field, Forcing, Id, Input, Leaf, LeafError, LeafResult,
    Memory, Motor, Registry, Spec, Status, Storage, Tick, Trace, Type, Value, ValueRef,
};
use serde_json::json;

use crate::support::brain;

fn with(inputs: serde_json::Value) -> Brain {
    brain(json!({ "inputs": inputs, "root": { "type": "wait" } }))
}

#[test]
fn an_input_handle_follows_its_name_through_reloads() {
    let first = with(json!({ "hp": "number", "ammo": "number" }));
    let (hp, mut agent) = (first.input::<f64>("hp").unwrap(), first.spawn(0));
    for inputs in [
        json!({ "ammo": "number", "hp": "number" }),
        json!({ "foes": { "list": "id" }, "ammo": "number", "hp": "number" }),
    ] {
        agent.migrate(&with(inputs));
        agent.set(hp, 77.0);
        assert!(agent.brain().has(hp));
        assert_eq!((agent.input(hp), agent.get("ammo")), (Some(77.0), Some(0.0.into())));
        agent.set(hp, 0.0);
    }
    for inputs in [json!({ "ammo": "number" }), json!({ "hp": "vec2" }), json!({})] {
        agent.migrate(&with(inputs));
        let before = agent.inputs_json();
        agent.set(hp, 77.0);
        assert_eq!((agent.brain().has(hp), agent.input(hp), agent.inputs_json()), (false, None, before));
    }
}

#[test]
fn so_do_the_handles_of_motors_events_and_memory() {
    let version = |motors, events, memory| {
        brain(json!({ "motors": motors, "events": events, "memory": memory,
            "root": { "type": "vote", "if": "ring", "motors": { "speed": "count" } } }))
    };
    let first = version(
        json!({ "speed": "number", "turn": "number" }),
        json!(["ring", "knock"]),
        json!({ "count": 0, "other": 0 }),
    );
    let (speed, turn) = (first.motor::<f64>("speed").unwrap(), first.motor::<f64>("turn").unwrap());
    let (ring, knock, count) =
        (first.event("ring").unwrap(), first.event("knock").unwrap(), first.memory_handle::<f64>("count").unwrap());
    let mut agent = version(
        json!({ "fire": "bool", "speed": "number" }),
        json!(["thud", "ring"]),
        json!({ "other": 0, "count": 0 }),
    )
    .spawn(0);
    agent.store(count, 3.0);
    agent.store(count, f64::NAN);
    agent.post(knock);
    assert_eq!(agent.tick(&mut (), 0.1).unwrap().status(), Status::Failure);
    agent.post(ring);
    let command = agent.tick(&mut (), 0.1).unwrap();
    assert_eq!((command.get(speed), command.get(turn), command.source(turn)), (Some(3.0), None, None));
    assert_eq!((agent.memory(count), agent.memory(Memory::<bool>::named("count"))), (Some(3.0), None));
    assert!(!agent.brain().has(knock) && !agent.brain().has(turn));
}

#[test]
fn a_list_is_filled_by_field_in_whatever_order_the_file_has_them() {
    let first = with(json!({ "foes": { "list": { "at": "vec2", "hp": "number", "who": "id" } } }));
    let foes = first.list_input("foes").unwrap();
    let (at, hp) = (first.field::<DVec2>(foes, "at").unwrap(), Field::<f64>::named("hp"));
    assert!(first.field::<f64>(foes, "at").is_err());
    let mut agent =
        with(json!({ "x": "bool", "foes": { "list": { "who": "id", "hp": "number", "at": "vec2" } } })).spawn(0);
    let mut list = agent.fill(foes);
    list.add().set(hp, 5.0).set(at, DVec2::X).set_named("who", Id(u64::MAX).into()).unwrap();
    assert!(list.add().set_named("hp", true.into()).is_err());
    // By position it would fill the wrong fields.
    list.push(&[DVec2::Y.into(), 1.0.into()]);
    let expected = json!([{ "who": "18446744073709551615", "hp": 5.0, "at": [1.0, 0.0] }, { "who": 0, "hp": 0.0, "at": [0.0, 0.0] }]);
    assert_eq!(agent.inputs_json()["foes"], expected);
    with(json!({ "foes": "number" })).spawn(0).fill(foes).add().set(hp, 1.0);
}

#[test]
fn one_function_serves_an_agent_and_a_member() {
    fn hurt(agent: &mut Agent<impl Storage>, hp: Input<f64>) -> Option<f64> {
        agent.set(hp, 9.0);
        agent.input(hp)
    }
    let brain = with(json!({ "hp": "number" }));
    let (hp, mut crowd) = (brain.input("hp").unwrap(), Crowd::new(&brain));
    crowd.spawn(0);
    assert_eq!([hurt(&mut brain.spawn(0), hp), hurt(&mut crowd.agent(0), hp)], [Some(9.0); 2]);
}

struct Scene<'a> {
    walls: &'a [f64],
    sounds: &'a mut Vec<String>,
}

impl Borrowing for Scene<'static> {
    type Context<'a> = Scene<'a>;
}

struct Hum;

impl BorrowingLeaf for Hum {
    type Game = Scene<'static>;
    type State = u32;

    fn tick(&self, scene: &mut Scene, count: &mut u32, _: &mut Tick) -> LeafResult {
        *count += 1;
        scene.sounds.push(format!("hum {count}"));
        Ok(Status::Running)
    }

    fn clean_up(&self, scene: &mut Scene, count: &mut u32, _: &mut Tick) -> Result<(), LeafError> {
        scene.sounds.push(format!("quiet after {count}"));
        Ok(())
    }
}

#[test]
fn leaves_and_functions_borrow_the_game() {
    let mut registry = Registry::new();
    registry.borrowing_leaf_type(Spec::new("hum", ""), Hum);
    registry.borrowing_leaf::<Scene, ()>(Spec::new("knock", ""), |scene, (), _| {
        scene.sounds.push(format!("knock on {}", scene.walls[0]));
        Ok(Status::Success)
    });
    registry.leaf(Spec::new("plain", ""), |(): &mut (), _| Ok(Status::Success));
    registry.borrowing_function::<Scene>("walls", "", &[], Type::Number, |scene, _| {
        Value::Number(scene.walls.len() as f64)
    });
    let root = json!({ "type": "sequence", "children": [{ "type": "plain" }, { "type": "knock" }, { "type": "hum", "while": "walls() > 1" }] });
    let mut agent = Brain::parse(&json!({ "format": 1, "root": root }).to_string(), &registry).unwrap().spawn(0);
    let (mut sounds, mut trace) = (Vec::new(), Trace::default());
    for (walls, is_traced) in
        [(vec![4.0, 5.0], false), (vec![4.0, 5.0], true), (vec![4.0], false), (vec![6.0, 7.0], false)]
    {
        let scene = &mut Scene { walls: &walls, sounds: &mut sounds };
        agent.tick_borrowing::<Scene>(scene, 0.1, is_traced.then_some(&mut trace)).unwrap();
    }
    agent.halt_borrowing::<Scene>(&mut Scene { walls: &[], sounds: &mut sounds }).unwrap();
    assert_eq!(sounds, ["knock on 4", "hum 1", "hum 2", "quiet after 2", "knock on 6", "hum 1", "quiet after 1"]);
    assert_eq!(trace.report(agent.brain()).time, 0.2);
    assert!(agent.tick(&mut (), 0.1).unwrap_err().to_string().contains("needs a context of type"));
}

struct Brake(Motor<f64>, arbitree::Arg<f64>);

impl Leaf for Brake {
    type Context = ();
    type State = ();

    fn tick(&self, (): &mut (), (): &mut (), _: &mut Tick) -> LeafResult {
        Ok(Status::Running)
    }

    fn clean_up(&self, (): &mut (), (): &mut (), tick: &mut Tick) -> Result<(), LeafError> {
        tick.vote(self.0, -tick.arg(self.1));
        tick.store(Memory::<f64>::named("halted_at"), tick.time());
        Ok(())
    }
}

#[test]
fn a_halt_hook_reads_its_arguments_writes_memory_and_votes_beneath_the_others() {
    let (mut registry, mut spec) = (Registry::new(), Spec::new("brake", ""));
    let brake = Brake(registry.motor("speed", ""), spec.required("by", ""));
    registry.leaf_type(spec, brake);
    for (motors, speed) in [(json!({}), -2.0), (json!({ "speed": 5 }), 5.0)] {
        let text = json!({ "format": 1, "memory": { "halted_at": 0 }, "root": { "type": "selector", "reactive": true, "children": [
            { "type": "vote", "if": "time > 1", "motors": motors }, { "type": "brake", "by": "time" }] } });
        let mut agent = Brain::parse(&text.to_string(), &registry).unwrap().spawn(0);
        agent.tick(&mut (), 1.0).unwrap();
        assert_eq!(agent.tick(&mut (), 1.0).unwrap().named("speed"), Some(ValueRef::Number(speed)));
        assert_eq!(agent.get("halted_at"), Some(2.0.into()));
    }
}

#[test]
fn forcing_passes_the_tick_on_to_a_trace() {
    let (mut agent, mut trace) = (with(json!({})).spawn(0), Trace::default());
    let mut forcing = Forcing::new(|_| Some(Status::Success), &mut trace);
    assert_eq!(agent.tick_observed(&mut (), 0.1, &mut forcing).unwrap().status(), Status::Success);
    assert!(trace.report(agent.brain()).node(0).unwrap().forced);
}
