//! Random brains of every kind of node, and random courses of inputs for them.

use arbitree::{Agent, Brain, Leaf, LeafError, LeafResult, Observer, Registry, Spec, Status, Tick};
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

pub struct Maker {
    pub rng: SplitMix64,
    /// Whether leaves may give errors.
    pub errors: bool,
    /// Whether the brain may use what outlives a halt: memory, events, chance and lasting nodes.
    pub lasting: bool,
    calls: bool,
}

impl Maker {
    pub fn new(seed: u64) -> Self {
        Self { rng: SplitMix64::seed_from_u64(seed), errors: false, lasting: true, calls: true }
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items.choose(&mut self.rng).unwrap().clone()
    }

    fn condition(&mut self) -> &'static str {
        let all = [
            "a",
            "b",
            "!a",
            "x > 0.3",
            "x < 0.8 || b",
            "count(items) > 0",
            "word == 'go'",
            "n % 2 == 0",
            "since(bell) < 0.3",
            "random() < 0.7",
        ];
        self.pick(&all[..if self.lasting { 10 } else { 7 }])
    }

    fn seconds(&mut self) -> Value {
        self.pick(&[json!(0), json!(0.1), json!(0.25), json!("x")])
    }

    fn leaf(&mut self) -> Value {
        let status = self.pick(&["running", "success", "failure"]);
        let ends =
            self.pick(&["'success'", "'success'", "'failure'", if self.errors { "'error'" } else { "'failure'" }]);
        match self.rng.random_range(0..if self.lasting { 11 } else { 8 }) {
            0 => json!({ "type": "check", "that": self.condition() }),
            1 => {
                json!({ "type": "vote", "motors": { "speed": "x", "say": "word" }, "priority": "x", "status": status })
            }
            2 => {
                json!({ "type": "vote", "motors": { "speed": self.rng.random::<f64>(), "aim": "vec2(x, 1)" }, "status": status })
            }
            3 => json!({ "type": "wait", "seconds": self.seconds() }),
            4..=6 => json!({ "type": "probe", "ticks": self.rng.random_range(1..5), "ends": ends }),
            7 => json!({ "type": "go", "to": "word" }),
            8 => json!({ "type": "set", "memory": { "n": "n + 1", "last": "word" } }),
            9 => json!({ "type": "emit", "event": "bell" }),
            _ => json!({ "type": "go", "to": "last", "into": { "n": "steps" } }),
        }
    }

    fn children(&mut self, depth: u32, key: Option<&str>) -> Value {
        let child = |maker: &mut Self| {
            let mut child = maker.node(depth);
            if let Some(key) = key {
                child[key] = maker.pick(&[json!("x"), json!("1 - x"), json!(0.5)]);
            }
            child
        };
        (0..self.rng.random_range(0..4)).map(|_| child(self)).collect()
    }

    fn transitions(&mut self, depth: u32, most: u32) -> Value {
        let transition = |maker: &mut Self| {
            let mut transition = json!({ "to": maker.pick(&["p", "q", "p", "q", "end"]) });
            match maker.rng.random_range(0..3) {
                0 => transition["if"] = json!(maker.condition()),
                1 => transition["after"] = maker.seconds(),
                _ => {
                    (transition["on"], transition["do"]) =
                        (json!(maker.pick(&["success", "failure"])), maker.node(depth / 2))
                }
            }
            transition
        };
        (0..self.rng.random_range(0..=most)).map(|_| transition(self)).collect()
    }

    fn machine(&mut self, depth: u32) -> Value {
        let mut state = || json!({ "enter": self.node(depth / 2), "do": self.node(depth), "exit": self.node(depth / 2), "transitions": self.transitions(depth, 2) });
        let states = json!({ "p": state(), "q": state(), "end": { "end": "success" } });
        json!({ "type": "machine", "start": "p", "history": self.lasting && self.rng.random(), "states": states, "transitions": self.transitions(depth, 1) })
    }

    fn plan(&mut self, depth: u32) -> Value {
        json!({ "type": "plan", "budget": self.pick(&[1, 2, 2000]), "settle": self.seconds(),
            "facts": { "a": "a", "b": "b", "level": "x * 3" },
            "goals": [{ "name": "high", "want": { "level": [">=", 4], "b": true }, "priority": "x" }, { "name": "calm", "want": { "a": false }, "priority": 0.5 }],
            "steps": [
                { "name": "climb", "cost": "x + 0.1", "needs": { "a": true }, "effects": { "level": ["add", 1] }, "do": self.node(depth) },
                { "name": "flip", "effects": { "b": true, "a": false }, "do": self.node(depth) },
                { "name": "arm", "needs": { "b": true }, "effects": { "a": true } }] })
    }

    fn branch(&mut self, depth: u32) -> Value {
        let arbiters =
            ["priority", "priority_fusion", "subsumption", "subsumption_wta", "blend", "none", "random", "alternate"];
        let timed = ["timeout", "every", "cooldown"];
        match self.rng.random_range(0..if self.lasting { 16 } else { 14 }) {
            0..=2 => json!({ "type": self.pick(&["sequence", "selector"]), "reactive": self.rng.random::<bool>(),
                "shuffle": self.lasting && self.rng.random_bool(0.3), "children": self.children(depth, None) }),
            3 => {
                json!({ "type": "parallel", "succeed": self.pick(&[1, 2]), "fail": self.pick(&[1, 2]), "children": self.children(depth, None) })
            }
            4 => {
                json!({ "type": self.pick(&["invert", "until_fail", "forever", "try", "try"]), "child": self.node(depth) })
            }
            5 => {
                json!({ "type": self.pick(&["repeat", "retry"]), "times": self.pick(&[1, 3]), "child": self.node(depth) })
            }
            6 => {
                json!({ "type": self.pick(&timed[..if self.lasting { 3 } else { 2 }]), "seconds": self.seconds(), "child": self.node(depth) })
            }
            7 => {
                json!({ "type": "interrupt", "watch": self.node(depth), "child": self.node(depth), "then": self.node(depth) })
            }
            8 => json!({ "type": "finally", "child": self.node(depth), "then": self.node(depth) }),
            9 => {
                json!({ "type": "decide", "test": self.condition(), "seconds": self.seconds(), "then": self.node(depth), "else": self.node(depth) })
            }
            10 => json!({ "type": "utility", "margin": 0.2, "children": self.children(depth, Some("score")) }),
            11 => {
                json!({ "type": "arbitrate", "by": self.pick(&arbiters[..if self.lasting { 8 } else { 6 }]), "children": self.children(depth, Some("weight")) })
            }
            12 if self.calls => json!({ "type": "call", "tree": "part" }),
            12 | 13 => self.machine(depth),
            14 => json!({ "type": "once", "child": self.node(depth) }),
            _ => self.plan(depth),
        }
    }

    fn node(&mut self, depth: u32) -> Value {
        let mut node = if depth == 0 || self.rng.random_bool(0.15) { self.leaf() } else { self.branch(depth - 1) };
        for guard in ["if", "while", "until"] {
            if self.rng.random_bool(0.1) {
                node[guard] = json!(self.condition());
            }
        }
        node
    }

    pub fn document(&mut self) -> Value {
        self.calls = false;
        let part = self.node(2);
        self.calls = true;
        json!({ "format": 1,
            "inputs": { "a": "bool", "b": "bool", "x": "number", "word": "text", "items": { "list": { "at": "vec2", "tag": "text" } } },
            "motors": { "speed": "number", "aim": "vec2", "say": "text" },
            "actions": { "go": { "args": { "to": "text" }, "returns": { "steps": "number" } } },
            "events": ["bell"], "memory": { "n": 0, "last": "" },
            "trees": { "part": { "memory": { "n": 1 }, "root": part } },
            "root": self.branch(3) })
    }

    pub fn brain(&mut self) -> Brain {
        compile(&self.document())
    }

    /// Changes, removes, reorders or disables some nodes.
    pub fn edit(&mut self, json: &mut Value) {
        match json {
            Value::Object(keys) if keys.contains_key("type") && self.rng.random_bool(0.12) => {
                let score = keys.get("score").cloned();
                self.calls = false;
                match self.rng.random_range(0..4) {
                    0 => *json = self.node(1),
                    1 => json["disabled"] = json!(true),
                    2 if keys.contains_key("by") => json["by"] = json!(self.pick(&["random", "alternate", "blend"])),
                    2 if keys.get("reactive") == Some(&json!(true)) => {
                        drop(json["children"].as_array_mut().unwrap().pop())
                    }
                    2 if keys.contains_key("shuffle") => json["shuffle"] = json!(self.rng.random::<bool>()),
                    2 if keys.contains_key("states") => json["states"]["q"]["end"] = json!("failure"),
                    _ => ["children", "steps", "goals"]
                        .into_iter()
                        .filter_map(|key| keys.get_mut(key)?.as_array_mut().map(|items| items.reverse()))
                        .for_each(drop),
                }
                if let Some(score) = score {
                    json["score"] = score;
                }
            }
            Value::Object(keys) => keys.values_mut().for_each(|value| self.edit(value)),
            Value::Array(items) => items.iter_mut().for_each(|value| self.edit(value)),
            _ => {}
        }
    }
}

pub fn compile(document: &Value) -> Brain {
    Brain::parse(&document.to_string(), &registry()).unwrap()
}

/// An agent in a game that changes its inputs and finishes its actions by chance.
#[derive(Clone)]
pub struct Course {
    pub agent: Agent,
    pub running: Running,
    pub rng: SplitMix64,
}

impl Course {
    pub fn new(brain: &Brain, seed: u64) -> Self {
        Self { agent: brain.spawn(seed), running: Running::default(), rng: SplitMix64::seed_from_u64(seed) }
    }

    /// Does what the game does between two ticks.
    pub fn prepare(&mut self) {
        let rng = &mut self.rng;
        let items = vec![json!({ "at": [1, 2], "tag": "t" }); rng.random_range(0..3)];
        let inputs = [
            ("a", json!(rng.random::<bool>())),
            ("b", json!(rng.random::<bool>())),
            ("x", json!(rng.random::<f64>())),
            ("word", json!(["go", "stay"].choose(rng))),
            ("items", json!(items)),
        ];
        self.agent.set_inputs(&inputs.into_iter().filter(|_| rng.random_bool(0.3)).collect()).unwrap();
        if rng.random_bool(0.1) {
            self.agent.post_named("bell").unwrap();
        }
        let open: Vec<u64> = self.agent.open_actions().map(|action| action.id()).collect();
        for id in open {
            if rng.random_bool(0.3) {
                self.agent.finish(id, rng.random(), &json!({ "steps": 2 })).unwrap();
            }
        }
    }

    /// Ticks, and gives all that the game can see of the result.
    pub fn tick(&mut self, observer: Option<&mut dyn Observer>) -> Value {
        let failed = match observer {
            Some(observer) => self.agent.tick_observed(&mut self.running, 0.1, observer).is_err(),
            None => self.agent.tick(&mut self.running, 0.1).is_err(),
        };
        let sources: Vec<_> = self.agent.command().motors().map(|(.., source)| source).collect();
        json!({ "command": self.agent.command(), "sources": sources, "memory": self.agent.memory_json(), "failed": failed })
    }

    pub fn run(&mut self, ticks: usize) -> Vec<Value> {
        let tick = |_| {
            self.prepare();
            self.tick(None)
        };
        (0..ticks).map(tick).collect()
    }
}
