//! One contest: what was asked for, how far it has come, and its matches.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use arbitree_contest::{
    CompareOptions, Comparison, Error, Job, JobResult, Row, Runner, Threads, Tournament, TournamentOptions,
    TournamentReport, compare,
};
use serde::{Deserialize, Serialize};

use crate::shelf::Shelf;
use crate::{Refusal, lock};

/// The lab keeps every match, so that any can be opened.
const MOST_MATCHES: usize = 100_000;
const PAGE: usize = 50;

/// It names no file to write: a page must not reach the options that do.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase", deny_unknown_fields)]
pub(super) enum Request {
    Tournament { entrants: Vec<String>, scenes: Vec<String>, seeds: usize, coverage: bool },
    Compare { old: String, new: String, against: Vec<String>, scenes: Vec<String>, coverage: bool },
}

#[derive(Clone, Serialize)]
#[serde(tag = "state", rename_all = "lowercase")]
pub(super) enum Status {
    Running { done: usize, total: usize },
    Ranked { report: Arc<TournamentReport> },
    Compared { report: Arc<Comparison> },
    Stopped,
    Failed { error: String },
}

#[derive(Deserialize)]
pub(super) struct Search {
    /// The entrants that must all be in a match.
    names: Vec<String>,
    skip: usize,
}

#[derive(Serialize)]
pub(super) struct Page {
    rows: Vec<Row>,
    total: usize,
}

pub(super) struct Contest {
    threads: Threads,
    is_stopped: AtomicBool,
    status: Mutex<Status>,
    rows: Mutex<Vec<Row>>,
}

type Work = Box<dyn FnOnce(&Contest) -> Result<Status, Error> + Send>;

impl Contest {
    pub fn start(shelf: Arc<Shelf>, request: Request) -> Result<Arc<Self>, Refusal> {
        let work = prepare(shelf, request)?;
        let contest = Arc::new(Self {
            threads: Threads::new(None).map_err(Refusal::new)?,
            is_stopped: AtomicBool::new(false),
            status: Mutex::new(Status::Running { done: 0, total: 1 }),
            rows: Mutex::default(),
        });
        let running = contest.clone();
        std::thread::Builder::new().name("contest".into()).spawn(move || {
            let ending = match catch_unwind(AssertUnwindSafe(|| work(&running))) {
                Ok(Ok(report)) => report,
                Ok(Err(_)) if running.is_stopped.load(Ordering::Relaxed) => Status::Stopped,
                Ok(Err(error)) => Status::Failed { error: error.to_string() },
                Err(_) => Status::Failed { error: "a leaf panicked; the lab's terminal says where".into() },
            };
            *lock(&running.status) = ending;
        })?;
        Ok(contest)
    }

    pub fn stop(&self) {
        self.is_stopped.store(true, Ordering::Relaxed);
    }

    pub fn status(&self) -> Status {
        lock(&self.status).clone()
    }

    pub fn matches(&self, search: &Search) -> Page {
        let rows = lock(&self.rows);
        let fits = |row: &&Row| search.names.iter().all(|name| row.sides.iter().any(|side| side.name == *name));
        let found = rows.iter().filter(fits);
        Page { total: found.clone().count(), rows: found.skip(search.skip).take(PAGE).cloned().collect() }
    }

    fn advance(&self, done: usize, total: usize) {
        *lock(&self.status) = Status::Running { done, total };
    }
}

impl Runner for Contest {
    fn width(&self) -> usize {
        self.threads.width()
    }

    fn run(&self, jobs: &[Job]) -> Result<Vec<JobResult>, Error> {
        if self.is_stopped.load(Ordering::Relaxed) {
            return Err(Error::Runner("stopped".into()));
        }
        self.threads.run(jobs)
    }
}

fn prepare(shelf: Arc<Shelf>, request: Request) -> Result<Work, Refusal> {
    match request {
        Request::Tournament { entrants, scenes, seeds, coverage } => {
            let mut options = TournamentOptions::default();
            (options.entrants, options.scenes, options.seeds, options.coverage) = (entrants, scenes, seeds, coverage);
            let tournament = Tournament::of_brains(&shelf.worlds, options).map_err(Refusal::new)?;
            let total = tournament.matches();
            if total > MOST_MATCHES {
                let limit = format!("the lab keeps at most {MOST_MATCHES} matches, and this has {total}");
                return Err(Refusal::new(format!("{limit}: use fewer seeds, or `arbitree tournament`")));
            }
            Ok(Box::new(move |contest| {
                let report = tournament.run(contest, &mut |row| {
                    contest.advance(row.number, total);
                    lock(&contest.rows).push(row.clone());
                    Ok(())
                })?;
                Ok(Status::Ranked { report: Arc::new(report) })
            }))
        }
        Request::Compare { old, new, against, scenes, coverage } => {
            let mut options = CompareOptions::default();
            (options.field.against, options.field.scenes, options.coverage) = (against, scenes, coverage);
            Ok(Box::new(move |contest| {
                let progress =
                    &mut |progress: arbitree_contest::Progress| contest.advance(progress.done, progress.total);
                let report = compare(&shelf.worlds, &old, &new, &options, contest, progress)?;
                Ok(Status::Compared { report: Arc::new(report) })
            }))
        }
    }
}
