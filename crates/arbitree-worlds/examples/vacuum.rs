//! A world of your own: a vacuum cleaner in a row of rooms.
//!
//! Run it with `cargo run -p arbitree-worlds --example vacuum`.

use arbitree::{Agent, Brain, Diagnostics, Source};
use arbitree_worlds::{Digest, Ending, Fault, Marks, Part, Wiring, World, Worlds};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub(crate) const SCENE: &str = r#"{ "format": 1, "world": "vacuum", "dirty": [true, false, true, true] }"#;

pub(crate) const BRAIN: &str = r#"{
  "format": 1,
  "world": "vacuum",
  "root": { "type": "decide", "test": "dirty",
    "then": { "type": "vote", "motors": { "suck": true } },
    "else": { "type": "vote", "motors": { "move_on": true } } }
}"#;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Vacuum {
    dirty: Vec<bool>,
    room: usize,
    order: Order,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Setup {
    dirty: Vec<bool>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Percept {
    dirty: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Order {
    suck: bool,
    move_on: bool,
}

impl World for Vacuum {
    const NAME: &'static str = "vacuum";
    const DT: f64 = 1.0;

    type Setup = Setup;
    type Percept = Percept;
    type Order = Order;

    fn wire(wiring: &mut Wiring<Self>) {
        wiring.sensor::<bool>("dirty", "Whether this room is dirty.", |percept| percept.dirty);
        wiring.actuator::<bool>("suck", "Cleans this room.", |order, on| order.suck = on);
        wiring.actuator::<bool>("move_on", "Goes to the next room.", |order, on| order.move_on = on);
        wiring.test_context(Fault::parse::<Percept>);
    }

    fn new(setup: &Setup, parts: &[Part], _seed: u64) -> Result<Self, Fault> {
        if setup.dirty.is_empty() || parts.len() != 1 {
            return Err(Fault::new("", "this world needs a room or more, and one brain"));
        }
        Ok(Self { dirty: setup.dirty.clone(), room: 0, order: Order::default() })
    }

    fn sense(&self, _agent: usize, percept: &mut Percept) {
        percept.dirty = self.dirty[self.room];
    }

    fn act(&mut self, _agent: usize, order: Order, _percept: &mut Percept) {
        self.order = order;
    }

    fn advance(&mut self, _marks: &mut Marks) {
        if self.order.suck {
            self.dirty[self.room] = false;
        } else if self.order.move_on {
            self.room = (self.room + 1) % self.dirty.len();
        }
    }

    fn digest(&self, digest: &mut Digest) {
        digest.word(self.room as u64);
        digest.word(self.dirty[self.room].into());
    }

    fn ending(&self, _time_is_up: bool) -> Option<Ending> {
        (!self.dirty.contains(&true)).then(|| Ending::new("clean", "every room is clean", vec![0]))
    }

    fn score(&self, _agent: usize) -> f64 {
        self.dirty.iter().filter(|&&dirty| !dirty).count() as f64
    }

    fn frame(&self, _viewer: Option<usize>, _agents: &[&Agent]) -> Value {
        json!({ "room": self.room, "dirty": self.dirty })
    }
}

pub(crate) fn main() -> Result<(), Diagnostics> {
    let mut worlds = Worlds::new();
    worlds.add::<Vacuum>();
    let scene = worlds.scene_from(Source::new("flat.json", SCENE))?;
    let mut game = worlds.lineup(&scene, [Brain::parse(BRAIN, worlds.registry())?])?.start()?;
    while game.outcome().is_none() {
        game.step();
        println!("{}", game.frame(None));
    }
    let outcome = game.run();
    println!("After {} ticks, {}.", outcome.ticks, outcome.summary);
    Ok(())
}
