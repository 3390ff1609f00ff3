//! Finding a plan, beside `dogoap`. Each has its problem built beforehand, and keeps nothing between searches.

use std::fs;
use std::hint::black_box;

use arbitree::{Brain, Registry};
use dogoap::prelude::{Action, Compare, Datum, Effect, Goal, LocalState, Mutator, make_plan};
use serde_json::Value;

use crate::harness::{Bench, Figure, Target, cpu_time};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/arbitree-cli/tests/plans");

/// Each problem, the cost of its cheapest plan, and how many searches are timed together.
const PROBLEMS: [(&str, u32, u32); 4] =
    [("soldier", 19, 20), ("crafting", 52, 1), ("gripper7", 21, 1), ("village40", 66, 1)];

pub fn run(bench: &mut Bench) {
    for (name, cheapest, searches) in bench.size(&PROBLEMS[..], &PROBLEMS[..2]).iter().copied() {
        let text = fs::read_to_string(format!("{FOLDER}/{name}.json")).expect("the problem is in the repository");
        let agent = Brain::parse(&text, &Registry::new()).expect("the brain is sound").spawn(0);
        let peer = Dogoap::new(&serde_json::from_str::<Value>(&text).expect("plain JSON")["root"]);

        let search =
            |_| assert_eq!(black_box(&agent).first_plan(&()).and_then(|plan| plan.cost), Some(cheapest.into()));
        // `dogoap`'s estimate can overshoot, so any plan of it will do.
        let search_peer = |_| assert!(black_box(&peer).cost().is_some_and(|cost| cost >= cheapest as usize));
        let times = bench.race([&mut || cpu_time(|| (0..searches).for_each(search)), &mut || {
            cpu_time(|| (0..searches).for_each(search_peer))
        }]);
        let [ours, dogoap] = times.map(|time| time / f64::from(searches) / 1e3);
        let figure = Figure::new(format!("planning {name}"), ours, "µs");
        bench.report(figure.beside("dogoap", dogoap).target(Target::Faster(40.0)));
    }
}

/// A `plan` node, with literal facts and costs, in `dogoap`'s terms.
struct Dogoap {
    start: LocalState,
    actions: Vec<Action>,
    goal: Goal,
}

impl Dogoap {
    fn new(node: &Value) -> Self {
        let action = |step: &Value| {
            let key = step["name"].as_str().expect("a step has a name");
            let cost = step["cost"].as_u64().expect("a whole cost") as usize;
            let mutators = members(&step["effects"]).map(|(fact, effect)| mutator(fact, effect)).collect();
            let effect = Effect { mutators, cost, ..Effect::new(key) };
            Action { key: key.to_owned(), preconditions: conditions(&step["needs"]), effects: vec![effect] }
        };
        Self {
            start: LocalState { data: members(&node["facts"]).map(|(fact, value)| (fact, datum(value))).collect() },
            actions: node["steps"].as_array().expect("a list of steps").iter().map(action).collect(),
            goal: Goal::from_reqs(&conditions(&node["goals"][0]["want"])),
        }
    }

    fn cost(&self) -> Option<usize> {
        make_plan(&self.start, &self.actions, &self.goal).map(|(_, cost)| cost)
    }
}

fn members(object: &Value) -> impl Iterator<Item = (String, &Value)> {
    object.as_object().into_iter().flatten().map(|(key, value)| (key.clone(), value))
}

fn datum(value: &Value) -> Datum {
    value.as_bool().map(Datum::Bool).or(value.as_i64().map(Datum::I64)).expect("a bool or a whole number")
}

fn conditions(object: &Value) -> Vec<(String, Compare)> {
    let compare = |condition: &Value| match condition[0].as_str() {
        None => Compare::Equals(datum(condition)),
        Some(">=") => Compare::GreaterThanEquals(datum(&condition[1])),
        Some(other) => panic!("no problem here compares with `{other}`"),
    };
    members(object).map(|(fact, condition)| (fact, compare(condition))).collect()
}

fn mutator(fact: String, effect: &Value) -> Mutator {
    if effect[0] == "add" { Mutator::Increment(fact, datum(&effect[1])) } else { Mutator::Set(fact, datum(effect)) }
}
