//! Where matches are played.

use std::num::NonZeroUsize;

use arbitree_worlds::Lineup;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::{Error, Result, check_range};
use crate::job::{Job, JobResult, Played};

const MATCHES_IN_A_JOB: usize = 32;
const JOBS_FOR_EACH_THREAD: usize = 4;
const MOST_THREADS: usize = 1024;

/// Plays jobs: on this machine's [`Threads`], or on a cluster by way of [`Job::to_bytes`].
pub trait Runner: Sync {
    /// How many matches it can play at once. This sets how many jobs it is given at a time, and changes no result.
    fn width(&self) -> usize;

    /// Gives the result of [`Job::play`] for each job, in their order. An error ends the contest.
    fn run(&self, jobs: &[Job]) -> Result<Vec<JobResult>>;
}

/// The runner that uses this machine's cores.
pub struct Threads(pub(crate) ThreadPool);

impl Threads {
    /// That many threads, or else one for each core.
    pub fn new(count: Option<NonZeroUsize>) -> Result<Self> {
        let count = count.map_or(0, NonZeroUsize::get);
        check_range("threads", count.max(1), 1..=MOST_THREADS)?;
        ThreadPoolBuilder::new().num_threads(count).build().map(Self).map_err(|error| Error::Runner(error.into()))
    }
}

impl Runner for Threads {
    fn width(&self) -> usize {
        self.0.current_num_threads()
    }

    fn run(&self, jobs: &[Job]) -> Result<Vec<JobResult>> {
        // Threads share out single matches, so that none waits for the end of another's job.
        let play = |job: &Job| {
            let matches = job.matches.par_iter().with_max_len(1).map(|lineup| Played::new(lineup, job.coverage));
            matches.collect::<Result<_>>().map(JobResult)
        };
        self.0.install(|| jobs.par_iter().with_max_len(1).map(play).collect())
    }
}

/// How far a contest has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// Steps done: the pairs of a comparison, or generations.
    pub done: usize,
    /// The most that there can be.
    pub total: usize,
}

/// Plays matches a batch at a time as their results are asked for, and gives each back with its tag, in order.
pub(crate) fn play<T>(
    runner: &dyn Runner,
    coverage: bool,
    mut matches: impl Iterator<Item = (T, Option<Lineup>)>,
) -> impl Iterator<Item = Result<(T, Option<Played>)>> {
    let batch_size = runner.width().clamp(1, MOST_THREADS) * JOBS_FOR_EACH_THREAD * MATCHES_IN_A_JOB;
    let batches = std::iter::from_fn(move || {
        let batch: Vec<_> = matches.by_ref().take(batch_size).collect();
        (!batch.is_empty()).then(|| match play_batch(runner, coverage, batch) {
            Ok(results) => results.into_iter().map(Ok).collect(),
            Err(error) => vec![Err(error)],
        })
    });
    batches.flatten()
}

/// [`play`], where no match is a walkover.
pub(crate) fn play_each<T>(
    runner: &dyn Runner,
    coverage: bool,
    matches: impl Iterator<Item = (T, Lineup)>,
) -> impl Iterator<Item = Result<(T, Played)>> {
    play(runner, coverage, matches.map(|(tag, lineup)| (tag, Some(lineup))))
        .filter_map(|result| result.map(|(tag, played)| Some((tag, played?))).transpose())
}

fn play_batch<T>(
    runner: &dyn Runner,
    coverage: bool,
    batch: Vec<(T, Option<Lineup>)>,
) -> Result<Vec<(T, Option<Played>)>> {
    let lineups: Vec<&Lineup> = batch.iter().filter_map(|(_, lineup)| lineup.as_ref()).collect();
    let job = |matches: &[&Lineup]| Job { matches: matches.iter().copied().cloned().collect(), coverage };
    let jobs: Vec<Job> = lineups.chunks(MATCHES_IN_A_JOB).map(job).collect();
    let results = runner.run(&jobs)?;
    if results.len() != jobs.len() || !jobs.iter().zip(&results).all(|(job, result)| result.answers(job)) {
        return Err(Error::Runner("the runner's results are not those of its jobs, in their order".into()));
    }
    let mut results = results.into_iter().flat_map(|result| result.0);
    Ok(batch.into_iter().map(|(tag, lineup)| (tag, lineup.and_then(|_| results.next()))).collect())
}
