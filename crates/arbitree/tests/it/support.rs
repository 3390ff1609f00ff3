use arbitree::{Agent, Brain, Diagnostics, Leaf, LeafError, LeafResult, Registry, Source, Spec, Status, Tick, testing};
use serde_json::{Value, json};

/// What the `job` leaves have done, as "A:1" for a first tick, "A:halt" for a halt.
pub type Log = Vec<String>;

/// Runs for `ticks` ticks, and then succeeds.
struct Job(arbitree::Arg<f64>);

impl Leaf for Job {
    type Context = Log;
    type State = (String, u32);

    fn tick(&self, log: &mut Log, (name, count): &mut (String, u32), tick: &mut Tick) -> LeafResult {
        *name = tick.brain().nodes()[tick.node() as usize].label().to_owned();
        *count += 1;
        log.push(format!("{name}:{count}"));
        Ok(if f64::from(*count) < tick.arg(self.0) { Status::Running } else { Status::Success })
    }

    fn halt(&self, log: &mut Log, (name, _): &mut (String, u32)) -> Result<(), LeafError> {
        log.push(format!("{name}:halt"));
        Ok(())
    }
}

pub fn registry() -> Registry {
    let mut registry = Registry::new();
    let mut spec = Spec::new("job", "");
    let ticks = spec.arg("ticks", f64::INFINITY, "");
    registry.leaf_type(spec, Job(ticks));
    registry.leaf(Spec::new("boom", ""), |(): &mut (), _| Err("it broke".into()));
    registry
}

pub fn job(name: &str) -> Value {
    json!({ "type": "job", "name": name })
}

pub fn try_brain(mut brain: Value) -> Result<Brain, Diagnostics> {
    brain["format"] = json!(1);
    Brain::parse(&brain.to_string(), &registry())
}

pub fn brain(brain: Value) -> Brain {
    try_brain(brain).unwrap()
}

/// Ticks for a second with these inputs, and gives what the jobs did.
pub fn tick(agent: &mut Agent, inputs: Value) -> Log {
    let mut log = Log::new();
    agent.set_inputs(&inputs).unwrap();
    agent.tick(&mut log, 1.0).unwrap();
    log
}

/// Runs one test, written as in a test file, with ticks of a second.
pub fn scenario(mut test: Value) {
    (test["name"], test["dt"], test["brain"]["format"]) = (json!("scenario"), json!(1), json!(1));
    let source = Source::new("scenario", json!({ "format": 1, "tests": [test] }).to_string());
    let results = testing::run_source(&source, &registry(), &mut |_| unreachable!()).unwrap();
    assert_eq!(results[0].failures, [""; 0]);
}
