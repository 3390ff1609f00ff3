//! A tiny game of your own: a miner walks to a seam, digs, and carries the gold home.
//!
//! Run it with `cargo run -p arbitree --example miner`.

use arbitree::{Brain, Registry, Spec, Status, Trace};

const BRAIN: &str = r#"{
  "format": 1,
  "inputs": { "x": "number", "gold": "number" },
  "motors": { "step": "number" },
  "params": { "seam": 3, "sack": 4 },
  "root": { "type": "sequence", "children": [
    { "type": "vote", "name": "walk out", "motors": { "step": 1 }, "until": "x >= seam" },
    { "type": "repeat", "child": { "type": "dig", "blows": 2 }, "until": "gold >= sack" },
    { "type": "vote", "name": "walk home", "motors": { "step": -1 }, "until": "x <= 0" },
  ] }
}"#;

#[derive(Default)]
struct Miner {
    x: f64,
    gold: f64,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // A leaf of the game's own, with an argument, and a count that each agent keeps for itself.
    let mut registry = Registry::new();
    let mut spec = Spec::new("dig", "Strikes until gold comes loose, and then succeeds.");
    let blows = spec.arg("blows", 3.0, "How many blows that takes.");
    registry.leaf_with_state(spec, move |miner: &mut Miner, struck: &mut f64, tick| {
        *struck += 1.0;
        if *struck < tick.arg(blows) {
            return Ok(Status::Running);
        }
        miner.gold += 2.0;
        Ok(Status::Success)
    });

    let brain = Brain::parse(BRAIN, &registry)?;
    let (x, gold, step) = (brain.input::<f64>("x")?, brain.input::<f64>("gold")?, brain.motor::<f64>("step")?);
    let (mut agent, mut miner, mut trace) = (brain.spawn(0), Miner::default(), Trace::default());

    while agent.command().status() != Status::Success {
        // Sense, decide, act.
        agent.set(x, miner.x);
        agent.set(gold, miner.gold);
        let command = agent.tick_traced(&mut miner, 1.0, &mut trace)?;
        miner.x += command.get(step).unwrap_or(0.0);
        println!("x = {}, gold = {}: {}", miner.x, miner.gold, trace.why(&brain).join("; "));
    }
    println!("home with {} gold after {} s", miner.gold, agent.time());
    Ok(())
}
