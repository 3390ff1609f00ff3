//! The arithmetic behind ratings, verdicts and tuning.

pub mod matrix;
pub mod ratings;
pub mod sequential;

use rand::SeedableRng;
use rand_pcg::Pcg64;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A 95% interval reaches this many standard errors to each side.
pub const Z95: f64 = 1.96;

/// The mean and spread of a stream of numbers, by Welford's method.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moments {
    pub count: f64,
    pub mean: f64,
    /// The sum of squared distances from the mean.
    pub squares: f64,
}

impl Moments {
    pub fn add(&mut self, value: f64) {
        self.count += 1.0;
        let before = value - self.mean;
        self.mean += before / self.count;
        self.squares += before * (value - self.mean);
    }

    pub fn deviation(&self) -> f64 {
        (self.squares / (self.count - 1.0).max(1.0)).sqrt()
    }

    pub fn standard_error(&self) -> f64 {
        self.deviation() / self.count.max(1.0).sqrt()
    }
}

/// One of the independent generators that a seed gives.
pub fn generator(seed: u64, stream: usize) -> Pcg64 {
    Pcg64::seed_from_u64(xxh3_64_with_seed(&(stream as u64).to_le_bytes(), seed))
}

/// A draw from the standard normal distribution, the same on every platform.
pub fn normal(rng: &mut Pcg64) -> f64 {
    use rand::RngExt;
    let radius = (-2.0 * libm::log(1.0 - rng.random::<f64>())).sqrt();
    radius * libm::cos(std::f64::consts::TAU * rng.random::<f64>())
}

/// Rounds to about a thousandth of a range, so that a number that a search found reads like one that a person typed.
pub fn round_within(value: f64, min: f64, max: f64) -> f64 {
    let digits = (3.0 - libm::log10(max - min).round()).clamp(0.0, 300.0) as usize;
    format!("{value:.digits$}").parse().unwrap_or(value).clamp(min, max) + 0.0
}
