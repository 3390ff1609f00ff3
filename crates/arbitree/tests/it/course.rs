//! A game that treats an agent by chance, and checks that it hears of the end of all that starts.

use std::collections::BTreeMap;

use arbitree::{Agent, Brain, Command, Leaf, LeafError, LeafResult, Observer, Registry, Spec, Status, Storage, Tick};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::SplitMix64;
use serde_json::{Value, json};

/// The `probe` leaves that are running. They check for themselves that they start afresh and are halted once.
#[derive(Clone, Default)]
pub struct Running(pub Vec<u64>);

struct Probe {
    ticks: arbitree::Arg<f64>,
    ends: arbitree::Arg<String>,
}

impl Leaf for Probe {
    type Context = Running;
    type State = (u64, u32);

    fn tick(&self, running: &mut Running, (key, count): &mut (u64, u32), tick: &mut Tick) -> LeafResult {
        *key = tick.brain().nodes()[tick.node() as usize].key;
        assert_eq!(tick.starting(), *count == 0, "state must be fresh exactly at a start");
        assert_eq!(tick.starting(), !running.0.contains(key), "a running leaf was restarted without a halt");
        running.0.retain(|other| other != key);
        *count += 1;
        if f64::from(*count) < tick.arg(self.ticks) {
            running.0.push(*key);
            return Ok(Status::Running);
        }
        match tick.arg(self.ends) {
            "error" => Err("as planned".into()),
            end => Ok((end == "success").into()),
        }
    }

    fn halt(&self, running: &mut Running, (key, _): &mut (u64, u32)) -> Result<(), LeafError> {
        let index = running.0.iter().position(|other| other == key).expect("a leaf was halted that did not run");
        running.0.remove(index);
        Ok(())
    }
}

pub fn registry() -> Registry {
    let (mut registry, mut spec) = (Registry::new(), Spec::new("probe", ""));
    let probe = Probe { ticks: spec.required("ticks", ""), ends: spec.required("ends", "") };
    registry.leaf_type(spec, probe);
    registry
}

/// Does what the game does between two ticks, and gives the actions that it has reported on.
pub fn prepare(agent: &mut Agent<impl Storage>, rng: &mut SplitMix64) -> Vec<u64> {
    let items = vec![json!({ "at": [1, 2], "tag": "t" }); rng.random_range(0..3)];
    let spot = |_| json!({ "id": rng.random_range(1..4), "at": [rng.random_range(0..3), 0], "worth": rng.random_range(-1..4) });
    let mut spots: Vec<Value> = (0..3).map(spot).collect();
    spots.truncate(rng.random_range(0..6));
    let inputs = [
        ("a", json!(rng.random::<bool>())),
        ("b", json!(rng.random::<bool>())),
        ("x", json!(rng.random::<f64>())),
        ("word", json!(["go", "stay"].choose(rng))),
        ("items", json!(items)),
        ("spots", json!(spots)),
    ];
    agent.set_inputs(&inputs.into_iter().filter(|_| rng.random_bool(0.3)).collect()).unwrap();
    if rng.random_bool(0.1) {
        agent.post_named("bell").unwrap();
    }
    while rng.random_bool(0.2) && agent.queued_events() < 8 {
        agent.post_with("hit", &json!({ "damage": rng.random_range(0..3) })).unwrap();
    }
    let ended: Vec<u64> = agent.open_actions().map(|action| action.id()).filter(|_| rng.random_bool(0.3)).collect();
    ended.iter().for_each(|id| agent.finish(*id, rng.random(), &json!({ "steps": 2 })).unwrap());
    ended
}

#[derive(Clone)]
pub struct Course {
    pub agent: Agent,
    pub running: Running,
    pub rng: SplitMix64,
    /// The actions that the game is carrying out, as it last heard of them.
    pub actions: BTreeMap<u64, Value>,
}

impl Course {
    pub fn new(brain: &Brain, seed: u64) -> Self {
        let rng = SplitMix64::seed_from_u64(seed);
        Self { agent: brain.spawn(seed), running: Running::default(), rng, actions: BTreeMap::new() }
    }

    pub fn prepare(&mut self) {
        for id in prepare(&mut self.agent, &mut self.rng) {
            self.actions.remove(&id).expect("an action is open that the game never started");
        }
    }

    /// Ticks, and gives all that the game can see of the result.
    pub fn tick(&mut self, observer: Option<&mut dyn Observer>) -> Value {
        let failed = self.agent.tick_watched(&mut self.running, 0.1, observer).is_err();
        self.carry_out();
        let sources: Vec<_> = self.agent.command().motors().map(|(.., source)| source).collect();
        json!({ "command": self.agent.command(), "sources": sources, "memory": self.agent.memory_json(),
            "boards": self.agent.boards_json(), "failed": failed })
    }

    pub fn run(&mut self, ticks: usize) -> Vec<Value> {
        let tick = |_| {
            self.prepare();
            self.tick(None)
        };
        (0..ticks).map(tick).collect()
    }

    pub fn halt(&mut self) {
        let _ = self.agent.halt(&mut self.running);
        self.carry_out();
        assert!(self.running.0.is_empty() && self.actions.is_empty(), "something outlives a halt for good");
    }

    fn carry_out(&mut self) {
        let command: Command = self.agent.command();
        for action in command.halts() {
            self.actions.remove(&action.id()).expect("an action was halted that is not open");
        }
        for action in command.updates() {
            let (new, old) = (json!(action), self.actions.insert(action.id(), json!(action)));
            let old = old.expect("an action was updated that is not open");
            assert!(
                new["args"]["to"] != old["args"]["to"] && new["args"]["pace"] == old["args"]["pace"],
                "{old} {new}"
            );
        }
        for action in command.starts() {
            assert_eq!(self.actions.insert(action.id(), json!(action)), None, "an id was used twice");
        }
        // What is run for one tick is started and never halted. Only `go` is used there.
        let open: Vec<u64> = self.agent.open_actions().map(|action| action.id()).collect();
        self.actions.retain(|id, action| {
            open.contains(id) || action["name"] != "go" || command.starts().all(|new| new.id() != *id)
        });
        assert_eq!(self.actions.len(), open.len(), "an action was neither reported on nor halted: {:?}", self.actions);
    }
}
