//! CMA-ES, with the constants of Hansen's tutorial. It samples through a Cholesky factor of the covariance, which
//! needs no eigenvectors (Krause, Arbonès and Igel, 2016).

use rand_pcg::Pcg64;

use crate::stats::matrix::{Cholesky, Matrix, diagonal, dot};
use crate::stats::normal;

/// A normal distribution that learns where the best points lie.
pub(super) struct Search {
    pub mean: Vec<f64>,
    step: f64,
    /// The step never grows past this, where noise alone could drive it.
    longest_step: f64,
    covariance: Matrix,
    step_path: Vec<f64>,
    covariance_path: Vec<f64>,
    /// For the better half of a generation, best first.
    weights: Vec<f64>,
    population: usize,
}

pub(super) struct Candidate {
    pub point: Vec<f64>,
    /// The standard normal draw that it was made from.
    draw: Vec<f64>,
    /// That draw, shaped by the covariance.
    shaped: Vec<f64>,
}

impl Search {
    pub fn new(mean: Vec<f64>, step: f64, population: usize) -> Self {
        let size = mean.len();
        let raw = |rank: usize| libm::log((population as f64 + 1.0) / 2.0) - libm::log(rank as f64);
        let total: f64 = (1..=population / 2).map(raw).sum();
        Self {
            mean,
            step,
            longest_step: 1.5 * step,
            covariance: diagonal(size, 1.0),
            step_path: vec![0.0; size],
            covariance_path: vec![0.0; size],
            weights: (1..=population / 2).map(|rank| raw(rank) / total).collect(),
            population,
        }
    }

    pub fn ask(&self, rng: &mut Pcg64) -> Vec<Candidate> {
        let factor = Cholesky::new(&self.covariance);
        let candidate = |_| {
            let draw: Vec<f64> = self.mean.iter().map(|_| normal(rng)).collect();
            let shaped = factor.times(&draw);
            let point = self.mean.iter().zip(&shaped).map(|(mean, offset)| mean + self.step * offset).collect();
            Candidate { point, draw, shaped }
        };
        (0..self.population).map(candidate).collect()
    }

    /// Moves toward the candidates of the highest merit.
    pub fn tell(&mut self, candidates: &[Candidate], merits: &[f64]) {
        let mut ranked: Vec<_> = candidates.iter().zip(merits).collect();
        ranked.sort_by(|a, b| b.1.total_cmp(a.1));
        let parents: Vec<(&Candidate, f64)> =
            ranked.iter().zip(&self.weights).map(|(best, weight)| (best.0, *weight)).collect();

        let n = self.mean.len() as f64;
        let mass = 1.0 / dot(&self.weights, &self.weights);
        let step_rate = (mass + 2.0) / (n + mass + 5.0);
        let damping = 1.0 + step_rate + 2.0 * (((mass - 1.0) / (n + 1.0)).sqrt() - 1.0).max(0.0);
        let path_rate = (4.0 + mass / n) / (n + 4.0 + 2.0 * mass / n);
        let rank_one_rate = 2.0 / ((n + 1.3) * (n + 1.3) + mass);
        let rank_mu_rate = (2.0 * (mass - 2.0 + 1.0 / mass) / ((n + 2.0) * (n + 2.0) + mass)).min(1.0 - rank_one_rate);

        let follow = |path: &mut f64, rate: f64, moved: f64| {
            *path = (1.0 - rate) * *path + (rate * (2.0 - rate) * mass).sqrt() * moved;
        };
        for axis in 0..self.mean.len() {
            let drawn = parents.iter().map(|(parent, weight)| weight * parent.draw[axis]).sum();
            let moved = parents.iter().map(|(parent, weight)| weight * parent.shaped[axis]).sum();
            self.mean[axis] += self.step * moved;
            follow(&mut self.step_path[axis], step_rate, drawn);
            follow(&mut self.covariance_path[axis], path_rate, moved);
        }
        for (row, cells) in self.covariance.iter_mut().enumerate() {
            for (column, cell) in cells.iter_mut().enumerate() {
                let spread: f64 =
                    parents.iter().map(|(parent, weight)| weight * parent.shaped[row] * parent.shaped[column]).sum();
                *cell = (1.0 - rank_one_rate - rank_mu_rate) * *cell
                    + rank_one_rate * self.covariance_path[row] * self.covariance_path[column]
                    + rank_mu_rate * spread;
            }
        }
        let by_chance = n.sqrt() * (1.0 - 1.0 / (4.0 * n) + 1.0 / (21.0 * n * n));
        let travelled = dot(&self.step_path, &self.step_path).sqrt();
        self.step = (self.step * libm::exp(step_rate / damping * (travelled / by_chance - 1.0))).min(self.longest_step);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::generator;

    fn minimize(size: usize, generations: usize, cost: impl Fn(&[f64]) -> f64) -> Vec<f64> {
        let (mut search, mut rng) = (Search::new(vec![0.0; size], 0.5, 12), generator(1, 0));
        for _ in 0..generations {
            let candidates = search.ask(&mut rng);
            search.tell(&candidates, &candidates.iter().map(|candidate| -cost(&candidate.point)).collect::<Vec<_>>());
        }
        search.mean
    }

    #[test]
    fn follows_rosenbrocks_curved_valley() {
        let cost = |x: &[f64]| x.windows(2).map(|x| 100.0 * (x[1] - x[0] * x[0]).powi(2) + (1.0 - x[0]).powi(2)).sum();
        let best = minimize(5, 400, cost);
        assert!(best.iter().all(|x| (x - 1.0).abs() < 1e-4), "{best:?}");
    }

    #[test]
    fn works_in_one_dimension() {
        assert!((minimize(1, 40, |x| (x[0] - 3.0).abs())[0] - 3.0).abs() < 1e-3);
    }
}
