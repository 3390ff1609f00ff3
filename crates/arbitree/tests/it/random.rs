//! Random brains of every kind of node.

use arbitree::Brain;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::SplitMix64;
use serde_json::{Value, json};

use crate::course::registry;

/// The seeds of a test. `ARBITREE_SEEDS=FIRST..END` gives others, for a longer search or for one case.
pub fn seeds(count: u64) -> impl Iterator<Item = u64> {
    let given = std::env::var("ARBITREE_SEEDS").ok();
    let range = given.as_ref().and_then(|range| range.split_once(".."));
    let range = range.map_or(0..count, |(first, end)| first.parse().unwrap()..end.parse().unwrap());
    // A test's output is shown only if it fails, and then ends with the seed.
    range.inspect(|seed| print!("{seed} "))
}

pub struct Maker {
    pub rng: SplitMix64,
    /// Whether leaves may give errors.
    pub errors: bool,
    /// Whether the brain may use what outlives a halt: memory, events, chance and lasting nodes.
    pub lasting: bool,
    /// Whether halts may take time.
    pub slow: bool,
    /// The share of branches that are claims, beside those that come up like any other node.
    pub claims: f64,
    calls: bool,
    /// Whether the node being made can read `it`, and whether it may be run for one tick.
    has_item: bool,
    is_brief: bool,
}

impl Maker {
    pub fn new(seed: u64) -> Self {
        let (rng, slow) = (SplitMix64::seed_from_u64(seed), !seed.is_multiple_of(3));
        Self { rng, errors: false, lasting: true, slow, claims: 0.0, calls: true, has_item: false, is_brief: false }
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items.choose(&mut self.rng).unwrap().clone()
    }

    /// One of `plain` or, if the brain may have such, of `lasting`.
    fn pick_either<T: Clone>(&mut self, plain: &[T], lasting: &[T]) -> T {
        self.pick(&[plain, if self.lasting { lasting } else { &[] }].concat())
    }

    /// Gives a node each of these keys, or not.
    fn with_some(&mut self, mut node: Value, keys: Value) -> Value {
        for (key, value) in keys.as_object().unwrap().iter().filter(|_| self.rng.random()) {
            node[key] = value.clone();
        }
        node
    }

    fn spot(&self) -> &'static str {
        if self.has_item { "it" } else { "spots[0]" }
    }

    fn condition(&mut self) -> String {
        let of_spot = format!("{}.worth > 1", self.spot());
        let plain = ["a", "b", "!a", "x > 0.3", "x < 0.8 || b", "count(items) > 0", "word == 'go'", &of_spot];
        let plain = [&plain[..], &["any(spots, s => near(s))", "available(squad.turn)"]].concat();
        let lasting = ["n % 2 == 0", "since(bell) < 0.3", "random() < 0.7", "!hit || hit.damage > 1"];
        let lasting = [&lasting[..], &["contains(seen, kept) || mood == 'calm'", "squad.total % 3 < 2"]].concat();
        self.pick_either(&plain, &lasting).to_owned()
    }

    fn seconds(&mut self) -> Value {
        self.pick(&[json!(0), json!(0.1), json!(0.25), json!("x")])
    }

    fn leaf(&mut self) -> Value {
        let (status, spot) = (self.pick(&["running", "success", "failure"]), self.spot());
        let ends =
            self.pick(&["'success'", "'success'", "'failure'", if self.errors { "'error'" } else { "'failure'" }]);
        match self.rng.random_range(0..if self.lasting { 14 } else { 10 }) {
            0 => json!({ "type": "check", "that": self.condition() }),
            1 => {
                let motors = json!({ "speed": "x", "say": "word", "target": format!("{spot}.id") });
                json!({ "type": "vote", "motors": motors, "priority": "x", "status": status })
            }
            2 => {
                json!({ "type": "vote", "motors": { "speed": self.rng.random::<f64>(), "aim": "vec2(x, 1)" }, "status": status })
            }
            3 => json!({ "type": "wait", "seconds": self.seconds() }),
            4..=6 => json!({ "type": "probe", "ticks": self.rng.random_range(1..5), "ends": ends }),
            8 | 9 if !self.is_brief => {
                let into = if self.lasting { json!({ "n": "steps" }) } else { json!({}) };
                let follow = json!({ "type": "follow", "to": format!("{spot}.at * x / (b ? 0 : 1)"), "into": into });
                self.with_some(follow, json!({ "pace": "x" }))
            }
            7..=9 => json!({ "type": "go", "to": "word" }),
            10 => self.pick(&[
                json!({ "type": "emit", "event": "bell" }),
                json!({ "type": "emit", "event": "hit", "with": { "damage": "x * 3" } }),
            ]),
            11 => json!({ "type": "go", "to": "last", "into": { "n": "steps" } }),
            _ => self.write(),
        }
    }

    fn write(&mut self) -> Value {
        let spot = self.spot();
        self.pick(&[
            json!({ "type": "set", "memory": { "n": "n + 1", "last": "word" } }),
            json!({ "type": "set", "memory": { "mood": "a ? 'calm' : 'cross'", "kept": { "worth": "x" }, "squad.total": "n" } }),
            json!({ "type": "add", "to": "seen", "value": spot }),
            json!({ "type": "add", "to": "squad.total", "value": 1 }),
            json!({ "type": "add", "to": "squad.trail", "value": "floor(x * 4)" }),
            json!({ "type": "remove", "from": "seen", "where": "it.worth > x" }),
            json!({ "type": "remove", "from": "squad.trail", "as": "step", "where": "step_index == 0" }),
            json!({ "type": "pick", "from": "spots", "where": "it != kept", "least": "it.worth", "memory": { "kept": "it" } }),
        ])
    }

    /// A node in a place that is run for one tick.
    fn brief(&mut self, depth: u32) -> Value {
        let outer = std::mem::replace(&mut self.is_brief, true);
        let node = self.node(depth);
        self.is_brief = outer;
        node
    }

    /// A node over a list, with its child.
    fn over_list(&mut self, kind: &str, depth: u32) -> Value {
        let outer = std::mem::replace(&mut self.has_item, true);
        let node = json!({ "type": kind, "from": self.pick_either(&["spots"], &["seen"]), "child": self.node(depth) });
        self.has_item = outer;
        node
    }

    fn choose(&mut self, depth: u32, rankings: &[&str]) -> Value {
        let mut node = self.over_list("choose", depth);
        node[self.pick(rankings)] = json!("it.worth * (a ? x : 1) + it_index / 10");
        let mut keys = json!({ "key": "it.id", "where": "available(squad.place, it.id)", "margin": 0.5 });
        if self.lasting {
            keys["seconds"] = self.seconds();
        }
        self.with_some(node, keys)
    }

    fn claim(&mut self, depth: u32) -> Value {
        let mut node = json!({ "type": "claim", "what": "squad.turn", "child": self.node(depth) });
        if self.rng.random() {
            (node["what"], node["key"]) = (json!("squad.place"), json!(format!("{}.id", self.spot())));
        }
        self.with_some(node, json!({ "priority": "x" }))
    }

    fn children(&mut self, depth: u32, key: Option<&str>) -> Value {
        let child = |maker: &mut Self| {
            if key == Some("score") && maker.rng.random_bool(0.3) {
                return maker.choose(depth.saturating_sub(1), &["best"]);
            }
            let mut child = maker.node(depth);
            if let Some(key) = key {
                child[key] = maker.pick(&[json!("x"), json!("1 - x"), json!(0.5)]);
            }
            child
        };
        (0..self.rng.random_range(0..4)).map(|_| child(self)).collect()
    }

    fn series(&mut self, depth: u32) -> Value {
        let (kind, shuffle) = (self.pick(&["sequence", "selector"]), [json!(true), json!("weighted")]);
        if self.lasting && self.rng.random_bool(0.15) {
            return json!({ "type": kind, "resume": true, "children": self.children(depth, None) });
        }
        let shuffle = self.pick_either(&[json!(false), json!(false), json!(false)], &shuffle);
        let children = self.children(depth, shuffle.is_string().then_some("weight"));
        json!({ "type": kind, "reactive": self.rng.random::<bool>(), "shuffle": shuffle, "children": children })
    }

    fn transitions(&mut self, depth: u32, most: u32) -> Value {
        let transition = |maker: &mut Self| {
            let mut transition = json!({ "to": maker.pick(&["p", "q", "p", "q", "end"]) });
            match maker.rng.random_range(0..3) {
                0 => transition["if"] = json!(maker.condition()),
                1 => transition["after"] = maker.seconds(),
                _ => {
                    (transition["on"], transition["do"]) =
                        (json!(maker.pick(&["success", "failure"])), maker.brief(depth / 2))
                }
            }
            transition
        };
        (0..self.rng.random_range(0..=most)).map(|_| transition(self)).collect()
    }

    fn machine(&mut self, depth: u32) -> Value {
        let mut state = || json!({ "enter": self.brief(depth / 2), "do": self.node(depth), "exit": self.brief(depth / 2), "transitions": self.transitions(depth, 2) });
        let states = json!({ "p": state(), "q": state(), "end": { "end": "success" } });
        json!({ "type": "machine", "start": "p", "history": self.lasting && self.rng.random(), "states": states, "transitions": self.transitions(depth, 1) })
    }

    fn plan(&mut self, depth: u32) -> Value {
        let mut climb = json!({ "name": "climb", "cost": self.pick(&["x + 0.1", "1 + abs(planned.level)"]),
            "effects": { "level": ["add", self.pick(&[json!(1), json!("1 + x * 2")])] }, "do": self.node(depth) });
        climb[self.pick(&["needs", "holds"])] = json!({ "a": true });
        let level = self.pick(&[json!(4), json!("3 + count(items)")]);
        json!({ "type": "plan", "budget": self.pick(&[1, 2, 2000]), "limit": 500, "settle": self.seconds(), "search": self.pick(&["cheapest", "fast"]),
            "facts": { "a": "a", "b": "b", "level": "x * 3" },
            "goals": [{ "name": "high", "want": { "level": [">=", level], "b": true }, "priority": "x" }, { "name": "calm", "want": { "a": false }, "priority": 0.5 }],
            "steps": [
                climb,
                { "name": "flip", "effects": { "b": true, "a": false }, "do": self.node(depth) },
                { "name": "arm", "needs": { "b": true }, "effects": { "a": true } }] })
    }

    fn branch(&mut self, depth: u32) -> Value {
        let arbiters = ["priority", "priority_fusion", "subsumption", "subsumption_wta", "blend", "none"];
        if self.rng.random_bool(self.claims) {
            return self.claim(depth);
        }
        match self.rng.random_range(0..if self.lasting { 20 } else { 18 }) {
            0..=2 => self.series(depth),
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
                json!({ "type": self.pick_either(&["timeout", "every"], &["cooldown"]), "seconds": self.seconds(), "child": self.node(depth) })
            }
            7 => {
                json!({ "type": "interrupt", "watch": self.node(depth), "child": self.node(depth), "then": self.node(depth) })
            }
            8 => json!({ "type": "finally", "child": self.node(depth), "then": self.brief(depth) }),
            9 => {
                json!({ "type": "decide", "test": self.condition(), "seconds": self.seconds(), "then": self.node(depth), "else": self.node(depth) })
            }
            10 => json!({ "type": "utility", "margin": 0.2, "children": self.children(depth, Some("score")) }),
            11 => {
                json!({ "type": "arbitrate", "by": self.pick_either(&arbiters, &["random", "alternate"]), "children": self.children(depth, Some("weight")) })
            }
            12 if self.calls && self.lasting => json!({ "type": "call", "tree": "part", "into": { "n": "n" } }),
            12 if self.calls => json!({ "type": "call", "tree": "part" }),
            12 | 13 => self.machine(depth),
            14 => {
                json!({ "type": "restart", "key": self.pick(&["word", "a", "x / (b ? 0 : 1)", "spots"]), "child": self.node(depth) })
            }
            15 => self.over_list("for_each", depth),
            16 => self.choose(depth, &["best", "least"]),
            17 => self.claim(depth),
            18 => json!({ "type": "once", "child": self.node(depth) }),
            _ => self.plan(depth),
        }
    }

    fn node(&mut self, depth: u32) -> Value {
        let mut node = if depth == 0 || self.rng.random_bool(0.15) { self.leaf() } else { self.branch(depth - 1) };
        if self.slow && self.rng.random_bool(0.2) {
            let seconds = json!({ "seconds": self.seconds() });
            node = self.with_some(json!({ "type": "uninterruptible", "child": node }), seconds);
        }
        for guard in ["if", "while", "until"] {
            if self.rng.random_bool(0.1) {
                node[guard] = json!(self.condition());
            }
        }
        node
    }

    pub fn document(&mut self) -> Value {
        self.calls = false;
        let part = self.brief(2);
        self.calls = true;
        let returns = json!({ "steps": "number" });
        json!({ "format": 1,
            "types": { "Mood": { "enum": ["calm", "cross"] }, "Spot": { "record": { "id": "id", "at": "vec2", "worth": "number" } } },
            "inputs": { "a": "bool", "b": "bool", "x": "number", "word": "text",
                "items": { "list": { "at": "vec2", "tag": "text" } }, "spots": { "list": "Spot" } },
            "boards": { "squad": { "memory": { "total": 0, "trail": { "type": { "list": "number" }, "max": 4 } },
                "claims": { "turn": { "limit": 2 }, "place": { "key": "id" } } } },
            "motors": { "speed": "number", "aim": "vec2", "say": "text", "target": "id" },
            "actions": { "go": { "args": { "to": "text" }, "returns": returns },
                "follow": { "args": { "to": "vec2", "pace": { "type": "number", "default": 2 } }, "live": ["to"],
                    "returns": returns, "returns_on_failure": true } },
            "events": { "bell": {}, "hit": { "data": { "damage": "number" }, "queue": true } },
            "memory": { "n": 0, "last": "", "mood": { "type": "Mood" }, "kept": { "type": "Spot" },
                "seen": { "type": { "list": "Spot" }, "max": 3 } },
            "define": { "near(spot)": "length(spot.at) < 2" },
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
                let score = keys.get("score").cloned().or_else(|| (keys["type"] == "choose").then(|| json!(0.5)));
                self.calls = false;
                match self.rng.random_range(0..4) {
                    0 => *json = self.brief(1),
                    1 => json["disabled"] = json!(true),
                    2 if keys.contains_key("by") => json["by"] = json!(self.pick(&["random", "alternate", "blend"])),
                    2 if keys.get("reactive") == Some(&json!(true)) => {
                        drop(json["children"].as_array_mut().unwrap().pop())
                    }
                    2 if keys.contains_key("shuffle") => json["shuffle"] = json!(self.rng.random::<bool>()),
                    2 if keys["type"] == "uninterruptible" => {
                        *json = json!({ "type": "invert", "child": keys["child"] })
                    }
                    2 if keys["type"] == "choose" => json["key"] = json!(self.pick(&["it.id", "it.at"])),
                    2 if keys["type"] == "claim" => {
                        *json = json!({ "type": "claim", "what": "squad.turn", "child": keys["child"] })
                    }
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
