//! Tests of the public API.

mod movingai;
mod paths;
mod sight;
mod steering;

use arbitree_nav::{Grid, Neighbours};
use proptest::test_runner::{Config, RngSeed};

/// `#` is blocked, `.` costs 1, and a digit costs that much.
fn grid(rows: &[&str]) -> Grid {
    Grid::from_fn(rows[0].len() as u32, rows.len() as u32, Neighbours::Eight, |tile| {
        match rows[tile.y as usize].as_bytes()[tile.x as usize] {
            b'#' => None,
            b'.' => Some(1.0),
            digit => Some(f64::from(digit - b'0')),
        }
    })
    .unwrap()
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
