use arbitree::build::{self, Blueprint, Goal, Node, Step};
use arbitree::{Brain, Crowd, DVec2, Event, NodeId, Observer, Registry, Spec, Status, Type, Value, ValueRef};
use serde_json::json;

use crate::support::{self, Log, brain, job};

struct Game {
    wind: f64,
}

#[test]
fn a_game_adds_leaves_arbiters_and_functions() {
    let mut registry = Registry::new();
    let (push, aim) = (registry.motor::<f64>("push", ""), registry.motor::<DVec2>("aim", ""));
    let target = registry.input::<DVec2>("target", "");
    let mut spec = Spec::new("blow", "");
    let (gain, urge) = (spec.arg("gain", 1.0, ""), spec.optional::<f64>("urge", ""));
    registry.leaf(spec, move |game: &mut Game, tick| {
        tick.vote(push, game.wind * tick.arg(gain));
        tick.vote(aim, tick.input(target));
        tick.priority(tick.given(urge).unwrap_or(0.25));
        Ok(Status::Running)
    });
    registry.function("wind", "", &[Type::Number], Type::Number, |game: &Game, args| {
        Value::Number(game.wind + args[0].number())
    });
    let mut spec = Spec::new("gentlest", "");
    let floor = spec.required::<f64>("floor", "");
    registry.arbiter(spec, move |(): &mut (), (): &mut (), election| {
        let pushes = (0..election.ballots().len()).filter_map(|child| Some((child, election.value(child, push)?)));
        let gentlest = pushes.filter(|(_, push)| *push >= election.arg(floor)).min_by(|a, b| a.1.total_cmp(&b.1));
        election.take(gentlest.ok_or("all too gentle")?.0);
        Ok(())
    });
    let blow = |gain: &str| Node::new("blow").with("gain", gain);
    let root =
        build::arbitrate("gentlest", [blow("10"), blow("wind(1)").with("urge", 0.75), blow("1")]).with("floor", 3);
    let mut agent = Blueprint::new(root).compile(&registry).unwrap().spawn(0);
    agent.set(target, DVec2::X);
    let command = agent.tick(&mut Game { wind: 2.0 }, 0.1).unwrap();
    assert_eq!(
        (command.get(push), command.get(aim), command.source(push), command.priority()),
        (Some(6.0), Some(DVec2::X), Some(2), Some(0.75))
    );
    assert!(agent.tick(&mut Game { wind: 0.0 }, 0.1).unwrap_err().to_string().contains("all too gentle"));
    assert!(agent.tick(&mut (), 0.1).unwrap_err().to_string().contains("Game"));
}

#[test]
fn state_is_reset_lasting_or_shared() {
    let mut registry = Registry::new();
    for spec in [Spec::new("fresh", ""), Spec::new("lasting", "").lasting(), Spec::new("shared", "").shared("tally")] {
        registry.leaf_with_state(spec, |seen: &mut Vec<u8>, count: &mut u8, _| {
            *count += 1;
            seen.push(*count);
            Ok(Status::Success)
        });
    }
    let root = build::sequence(["fresh", "lasting", "lasting", "shared", "shared"].map(Node::new));
    let brain = Blueprint::new(root).compile(&registry).unwrap();
    let (mut agent, mut seen) = (brain.spawn(0), Vec::<u8>::new());
    agent.tick(&mut seen, 0.1).unwrap();
    let mut agent = brain.restore(&agent.snapshot()).unwrap();
    agent.tick(&mut seen, 0.1).unwrap();
    assert_eq!(seen, [1, 1, 1, 1, 2, 1, 2, 2, 3, 4]);
    assert_eq!(agent.shared_state::<u8>("tally"), Some(&4));
}

#[test]
fn what_a_file_or_a_game_declares_hides_what_is_built_in() {
    let mut registry = Registry::new();
    registry.leaf(Spec::new("fail", ""), |(): &mut (), _| Ok(Status::Success));
    registry.function("abs", "", &[], Type::Bool, |(): &(), _| true.into());
    let root = build::sequence([Node::new("fail"), build::check("abs() && time == 'noon'"), Node::new("wait")]);
    let mut agent =
        Blueprint::new(root).memory("time", "noon").action("wait", &[], &[]).compile(&registry).unwrap().spawn(0);
    assert_eq!(agent.tick(&mut (), 0.1).unwrap().starts().next().unwrap().name(), "wait");
}

#[test]
fn an_uncaught_error_halts_all_and_names_its_node() {
    let mut agent =
        brain(json!({ "root": { "type": "parallel", "children": [job("A"), { "type": "boom", "name": "fuse" }] } }))
            .spawn(0);
    let mut log = Log::new();
    let error = agent.tick(&mut log, 0.1).unwrap_err();
    assert_eq!((error.node(), error.to_string().as_str()), (Some(2), "`fuse` at brain:1:66: it broke"));
    assert_eq!(log, ["A:1", "A:halt"]);
}

#[test]
fn a_host_action_has_an_id_arguments_and_a_checked_report() {
    let walk =
        Node::new("walk").with("to", json!([1, 2])).with("gait", "'run'").with("into", json!({ "took": "steps" }));
    let blueprint = Blueprint::new(walk).memory("took", 0.0).action(
        "walk",
        &[("to", Type::Vec2), ("gait", Type::Text)],
        &[("steps", Type::Number)],
    );
    let mut agent = blueprint.compile(&Registry::new()).unwrap().spawn(0);
    assert_eq!(
        json!(agent.tick(&mut (), 0.1).unwrap())["start"],
        json!([{ "id": 1, "name": "walk", "args": { "to": [1.0, 2.0], "gait": "run" } }])
    );
    assert_eq!(agent.finish(1, true, &json!({ "steps": "many" })).unwrap_err().name, "steps");
    agent.finish(9, false, &json!(null)).unwrap();
    agent.finish(1, true, &json!({ "steps": 4 })).unwrap();
    assert_eq!(agent.tick(&mut (), 0.1).unwrap().status(), Status::Success);
    assert_eq!(agent.get("took"), Some(ValueRef::Number(4.0)));
    agent.tick(&mut (), 0.1).unwrap();
    assert_eq!(agent.halt(&mut ()).unwrap().halts().map(|action| action.id()).collect::<Vec<_>>(), [2]);
}

#[test]
fn bad_inputs_name_their_field_and_set_nothing() {
    let inputs = json!({ "hp": "number", "enemy.at": "vec2", "foes": { "list": { "at": "vec2" } } });
    let mut agent = brain(json!({ "inputs": inputs, "root": { "type": "wait" } })).spawn(0);
    for (bad, field) in [
        (json!({ "hp": 1, "enemy": { "at": [1] } }), "enemy.at"),
        (json!({ "hp": 1, "enemy": { "att": [1, 2] } }), "enemy.att"),
        (json!({ "hp": 1, "foes": [{}, { "at": 3 }] }), "foes[1].at"),
        (json!({ "hp": 1, "foes": [7] }), "foes[0]"),
        (json!([]), "inputs"),
    ] {
        assert_eq!(agent.set_inputs(&bad).unwrap_err().name, field);
        assert_eq!(agent.get("hp"), Some(0.0.into()));
    }
    assert!(agent.brain().input::<bool>("hp").unwrap_err().message.contains("number"));
    let foes = agent.brain().list_input("foes").unwrap();
    agent.fill(foes).push(&[DVec2::Y.into()]);
    assert_eq!(agent.inputs_json()["foes"], json!([{ "at": [0.0, 1.0] }]));
}

#[test]
fn a_crowd_acts_as_its_agents_would_alone() {
    let root = build::vote([("say", "x + random() > 1 ? 'high' : 'low'")]);
    let brain =
        Blueprint::new(root).input("x", Type::Number).motor("say", Type::Text).compile(&Registry::new()).unwrap();
    let (x, say) = (brain.input::<f64>("x").unwrap(), brain.motor::<String>("say").unwrap());
    let (mut crowd, mut alone) = (Crowd::new(&brain), Vec::new());
    for seed in 0..1500 {
        let index = crowd.spawn(seed);
        crowd.agent(index).set(x, seed as f64 / 1500.0);
        alone.push(brain.spawn(seed));
        alone[index].set(x, seed as f64 / 1500.0);
    }
    crowd.swap_remove(3);
    alone.swap_remove(3);
    let mut contexts = vec![(); crowd.len()];
    crowd.tick(&mut contexts, 0.1).unwrap();
    #[cfg(feature = "parallel")]
    crowd.par_tick(&mut contexts, 0.1).unwrap();
    #[cfg(not(feature = "parallel"))]
    crowd.for_each(&mut contexts, |agent, context| drop(agent.tick(context, 0.1)));
    for (index, agent) in alone.iter_mut().enumerate() {
        agent.tick(&mut (), 0.1).unwrap();
        assert_eq!(crowd.command(index).get(say), agent.tick(&mut (), 0.1).unwrap().get(say));
    }
    assert_eq!(crowd.tick(&mut contexts, -1.0).unwrap_err().failures.len(), 1499);
}

#[test]
fn an_observer_can_force_a_node() {
    struct Force(Option<Status>);
    impl Observer for Force {
        fn see(&mut self, _: Event) {}
        fn force(&mut self, node: NodeId) -> Option<Status> {
            self.0.filter(|_| node == 1)
        }
    }
    let mut agent = brain(json!({ "root": { "type": "sequence", "children": [job("A"), job("B")] } })).spawn(0);
    let mut log = Log::new();
    for forced in [None, Some(Status::Running), Some(Status::Success)] {
        agent.tick_observed(&mut log, 0.1, &mut Force(forced)).unwrap();
    }
    assert_eq!(log, ["A:1", "A:halt", "B:1"]);
}

#[test]
fn a_built_brain_can_be_saved_and_its_nodes_found_in_the_text() {
    let eat = Step::new("eat/drink", 2).effect("fed", true).body(build::call("meal", [("bites", json!(3))]));
    let plan = build::plan().fact("fed", false).goal(Goal::new("live").want("fed", true)).step(eat);
    let root = build::decide("true", build::utility([(1, plan)]), Node::new("fail"));
    let document = Blueprint::new(root)
        .tree("meal", &[("bites", Type::Number)], build::wait("bites").named("chew"))
        .document()
        .unwrap();
    let brain = Brain::parse(document.text(), &support::registry()).unwrap();
    let json: serde_json::Value = serde_json::from_str(document.text()).unwrap();
    for (id, node) in (0..).zip(brain.nodes()) {
        assert_eq!(json.pointer(&brain.pointer(id)).unwrap()["type"], node.kind);
        assert_eq!(brain.find(&brain.identity(id)), [id]);
    }
    assert_eq!(
        brain.identity(brain.find("chew")[0]),
        "root:decide/then:utility/children:plan/steps.eat/drink.do:call/trees.meal:wait=chew"
    );
}

#[test]
fn a_default_that_is_not_finite_reaches_the_leaf_as_it_was_given() {
    let (mut registry, mut spec) = (Registry::new(), Spec::new("roam", ""));
    let (floor, corner) = (spec.arg("floor", f64::NEG_INFINITY, ""), spec.arg("corner", DVec2::INFINITY, ""));
    registry.leaf(spec, move |seen: &mut (f64, DVec2), tick| {
        *seen = (tick.arg(floor), tick.arg(corner));
        Ok(Status::Success)
    });
    let mut seen = (0.0, DVec2::ZERO);
    Blueprint::new(Node::new("roam")).compile(&registry).unwrap().spawn(0).tick(&mut seen, 0.1).unwrap();
    assert_eq!(seen, (f64::NEG_INFINITY, DVec2::INFINITY));
}

#[test]
fn a_default_of_another_type_than_its_argument_is_refused() {
    let (mut registry, mut spec) = (Registry::new(), Spec::new("roam", ""));
    spec.push(arbitree::Key::value("far", Type::Bool, "").with_default(3.0));
    registry.leaf(spec, |(): &mut (), _| Ok(Status::Success));
    let errors = Blueprint::new(Node::new("roam")).compile(&registry).unwrap_err();
    assert_eq!(errors[0].message, "`roam` was registered with the default 3 for `far`");
}

#[test]
fn a_built_param_may_have_an_open_end() {
    let blueprint = Blueprint::new(Node::new("wait")).param("range", 5.0, 0.0..=f64::INFINITY);
    let brain = blueprint.compile(&Registry::new()).unwrap();
    assert_eq!((brain.params()[0].min, brain.params()[0].max), (Some(0.0), None));
}
