//! What the fuzz targets share.

use std::sync::LazyLock;

use arbitree::{Agent, Brain, Document, Source, Trace};
use arbitree_worlds::Worlds;

pub static WORLDS: LazyLock<Worlds> = LazyLock::new(Worlds::bundled);

/// Ticks, explains, saves and halts an agent. Errors are fine; only a panic or a hang is a finding.
pub fn exercise(mut agent: Agent) {
    let (brain, mut trace) = (agent.brain().clone(), Trace::default());
    for _ in 0..3 {
        let _ = agent.tick_traced(&mut (), 0.5, &mut trace);
    }
    trace.why(&brain);
    trace.why_not(&brain, brain.nodes().len() as u32 - 1);
    brain.restore(&agent.snapshot()).expect("an agent's own snapshot is restored");
    let _ = agent.halt(&mut ());
}

/// Loads text under a file name as a brain of any format, and runs it or draws its errors.
pub fn load(name: &str, text: &str) {
    let document = Document::parse(Source::new(name, text), WORLDS.registry());
    match document.and_then(|document| Brain::compile(&document, WORLDS.registry())) {
        Ok(brain) => exercise(brain.spawn(0)),
        Err(errors) => drop(errors[0].to_string()),
    }
}
