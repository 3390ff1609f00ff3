//! Episodes that a Rust function plays.

use std::panic::{AssertUnwindSafe, catch_unwind};

use arbitree::{Brain, Document, Registry};

use super::{Episode, Scorer, for_each_brain, side_by_side};
use crate::Threads;
use crate::error::Result;

/// A function from a brain and a seed to a score, as a [`Scorer`].
pub struct ScoreFunction<'a, F> {
    registry: &'a Registry,
    threads: &'a Threads,
    play: F,
}

impl<'a, F> ScoreFunction<'a, F>
where
    F: Fn(&Brain, u64) -> std::result::Result<f64, Box<dyn std::error::Error>> + Sync,
{
    /// Brains are compiled with `registry`, and `play` is called on all of `threads` at once. Its error or panic is
    /// reported with the seed.
    pub fn new(registry: &'a Registry, threads: &'a Threads, play: F) -> Self {
        Self { registry, threads, play }
    }
}

impl<F> Scorer for ScoreFunction<'_, F>
where
    F: Fn(&Brain, u64) -> std::result::Result<f64, Box<dyn std::error::Error>> + Sync,
{
    fn score(&self, episodes: &[Episode]) -> Result<Vec<f64>> {
        let brains = for_each_brain(episodes, |source| {
            Ok(Brain::compile(&Document::parse(source.clone(), self.registry)?, self.registry)?)
        })?;
        side_by_side(self.threads, episodes, |_, episode| {
            match catch_unwind(AssertUnwindSafe(|| (self.play)(&brains[episode.brain.text()], episode.seed))) {
                Ok(score) => score.map_err(|error| error.to_string()),
                Err(panic) => {
                    let text = panic.downcast_ref::<String>().map(String::as_str);
                    let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
                    Err(format!("the function panicked: {text}"))
                }
            }
        })
    }
}
