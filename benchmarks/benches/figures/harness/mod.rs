//! What every topic uses: timing, counting the heap, and reporting figures.

mod figure;
mod heap;

use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

pub use figure::{Figure, Target, json, table};
pub use heap::{allocations, heap_bytes, peak_heap_bytes};

/// Rivals take turns for this long, and for at least `MIN_ROUNDS`.
const TIME_FOR_A_RACE: Duration = Duration::from_secs(1);
const MIN_ROUNDS: usize = 3;

/// One run of the benchmarks.
pub struct Bench {
    quick: bool,
    topic: &'static str,
    figures: Vec<Figure>,
}

impl Bench {
    pub fn new(quick: bool) -> Self {
        Self { quick, topic: "", figures: Vec::new() }
    }

    pub fn run_topic(&mut self, name: &'static str, run: fn(&mut Bench)) {
        self.topic = name;
        run(self);
    }

    /// The size of a workload: `full`, or `quick` when only results are checked, in a build that is not optimised.
    pub fn size<T>(&self, full: T, quick: T) -> T {
        if self.quick { quick } else { full }
    }

    /// Runs the rivals in turns, and gives the least nanoseconds that each reported.
    ///
    /// A rival sets up, times its work with [`cpu_time`] or [`wall_time`], checks its result, and returns the time.
    /// Taking turns exposes all to the same noise, and noise only ever adds time.
    pub fn race<const N: usize>(&self, mut rivals: [&mut dyn FnMut() -> Duration; N]) -> [f64; N] {
        let started = Instant::now();
        let mut best = [Duration::MAX; N];
        for round in 1.. {
            for (best, rival) in best.iter_mut().zip(&mut rivals) {
                *best = rival().min(*best);
            }
            if self.quick || (round >= MIN_ROUNDS && started.elapsed() >= TIME_FOR_A_RACE) {
                break;
            }
        }
        best.map(|time| time.as_secs_f64() * 1e9)
    }

    /// Keeps a figure for the final table. Those of a quick run mean nothing, and are dropped.
    pub fn report(&mut self, figure: Figure) {
        if !self.quick {
            self.figures.push(figure.in_topic(self.topic));
        }
    }

    pub fn figures(&self) -> &[Figure] {
        &self.figures
    }
}

/// The processor time that this thread spends on `work`.
pub fn cpu_time(work: impl FnOnce()) -> Duration {
    let started = ThreadTime::now();
    work();
    started.elapsed()
}

/// The time that passes during `work`, for work on several threads.
pub fn wall_time(work: impl FnOnce()) -> Duration {
    let started = Instant::now();
    work();
    started.elapsed()
}
