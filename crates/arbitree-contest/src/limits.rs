//! The largest contests that are accepted.

/// Entrants in a tournament.
pub const ENTRANTS: usize = 500;

/// Seeds of a tournament, and matches of one brain in a comparison, a generation or a final check.
pub const SEEDS: usize = 1_000_000;

/// Seats of one entrant's team.
pub const TEAM_SIZE: usize = 50;

/// Params that are tuned at once.
pub const PARAMS: usize = 200;

/// Brains in one generation of tuning or evolution.
pub const POPULATION: usize = 1_000;

/// Generations of tuning or evolution.
pub const GENERATIONS: usize = 10_000;

/// Nodes of an evolved brain.
pub const EVOLVED_NODES: usize = 40;

/// Bytes of one line of a results file.
pub const LINE_BYTES: u64 = 16 << 20;

/// The size of an episode's score, above or below zero.
pub const SCORE: f64 = 1e100;

/// Seconds that a command may be given for one episode.
pub const EPISODE_SECONDS: f64 = 1_000_000.0;

/// Bytes that are read of one line of a command's output.
pub const OUTPUT_LINE_BYTES: u64 = 64 << 10;
