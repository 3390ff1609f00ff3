//! Scores from a game of one's own, which stand in for the matches of a world.

mod command;
mod function;
mod process;

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fmt::Display;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use arbitree::{Document, Source, files};

pub use self::command::ScoreCommand;
pub use self::function::ScoreFunction;
use crate::error::{Error, Result};
use crate::{FieldOptions, Threads, limits};

const EPISODES_IN_A_BATCH: usize = 1024;

/// Plays episodes of a game: by a [`ScoreFunction`], by a [`ScoreCommand`], or on a cluster.
pub trait Scorer {
    /// Gives each episode's score, in their order. Higher is better. An error, as from [`Episode::failed`], ends the
    /// contest.
    fn score(&self, episodes: &[Episode]) -> Result<Vec<f64>>;
}

/// One play of a game by one brain.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Episode {
    /// The brain, under the name of its file. The text includes and extends nothing, and has the params to try in it.
    pub brain: Source,
    /// Decides all of the game's chance.
    pub seed: u64,
    /// What messages call the brain.
    label: Arc<str>,
}

impl Episode {
    /// The error for an episode that gave no score. It names the brain and the seed.
    pub fn failed(&self, cause: impl Display) -> Error {
        // The cause may quote the game, which must not control a terminal.
        let cause = cause.to_string().lines().map(files::printable).collect::<Vec<_>>().join("\n");
        Error::Episode { brain: files::printable(&self.label), seed: self.seed, cause }
    }
}

/// A brain as one text that loads from any folder.
pub(crate) struct Standalone {
    pub source: Source,
    pub label: Arc<str>,
}

impl Standalone {
    pub fn new(document: &Document) -> Result<Self> {
        let name = document.sources()[0].name();
        let text =
            arbitree_edit::merge_includes(document).map_err(|error| Error::Refused(format!("{name}: {error}")))?;
        Ok(Self { source: Source::new(name, text), label: name.into() })
    }
}

pub(crate) fn check_no_field(field: &FieldOptions) -> Result<()> {
    match field {
        FieldOptions { against, scenes, seat: None, by: None } if against.is_empty() && scenes.is_empty() => Ok(()),
        _ => Err(Error::Options("`against`, `scenes`, `seat` and `by` are for worlds, not for your own score".into())),
    }
}

/// Plays every brain on each seed, and gives `take` the brains' scores seed by seed.
pub(crate) fn play(
    scorer: &dyn Scorer,
    brains: &[Standalone],
    first_seed: u64,
    numbers: std::ops::Range<usize>,
    mut take: impl FnMut(u64, &[f64]),
) -> Result<()> {
    let seeds: Vec<u64> = numbers.map(|number| first_seed.wrapping_add(number as u64)).collect();
    for seeds in seeds.chunks(EPISODES_IN_A_BATCH.div_ceil(brains.len())) {
        let episodes = seeds.iter().flat_map(|&seed| {
            brains.iter().map(move |brain| Episode { brain: brain.source.clone(), seed, label: brain.label.clone() })
        });
        let episodes: Vec<Episode> = episodes.collect();
        let scores = scorer.score(&episodes)?;
        if scores.len() != episodes.len() {
            return Err(Error::Runner(format!("{} episodes got {} scores", episodes.len(), scores.len()).into()));
        }
        episodes.iter().zip(&scores).try_for_each(|(episode, score)| check_score(episode, *score).map(drop))?;
        seeds.iter().zip(scores.chunks(brains.len())).for_each(|(seed, scores)| take(*seed, scores));
    }
    Ok(())
}

fn check_score(episode: &Episode, score: f64) -> Result<f64> {
    match score.abs() <= limits::SCORE {
        true => Ok(score),
        false => Err(episode.failed(format!("the score {score:e} is no number from -{0:e} to {0:e}", limits::SCORE))),
    }
}

/// Makes something once for each different brain of a batch, and files it under the brain's text.
fn for_each_brain<T>(episodes: &[Episode], make: impl Fn(&Source) -> Result<T>) -> Result<HashMap<&str, T>> {
    let mut made = HashMap::new();
    for episode in episodes {
        if let Entry::Vacant(entry) = made.entry(episode.brain.text()) {
            entry.insert(make(&episode.brain)?);
        }
    }
    Ok(made)
}

/// Plays episodes on all threads, and tells `play` which thread it is on. After a failure no more are begun. They are
/// begun in order, so the first failure is the same on any number of threads.
fn side_by_side(
    threads: &Threads,
    episodes: &[Episode],
    play: impl Fn(usize, &Episode) -> std::result::Result<f64, String> + Sync,
) -> Result<Vec<f64>> {
    let next = AtomicUsize::new(0);
    let by_thread = threads.0.broadcast(|thread| {
        let play_next = || {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let episode = episodes.get(index)?;
            let score = play(thread.index(), episode).map_err(|cause| episode.failed(cause));
            let score = score.and_then(|score| check_score(episode, score));
            Some((index, score.inspect_err(|_| next.store(episodes.len(), Ordering::Relaxed))))
        };
        std::iter::from_fn(play_next).collect::<Vec<_>>()
    });
    let mut scores: Vec<_> = by_thread.into_iter().flatten().collect();
    scores.sort_by_key(|(index, _)| *index);
    scores.into_iter().map(|(_, score)| score).collect()
}
