//! Bradley-Terry ratings on the Elo scale. Unlike Elo's own updates, they do not depend on the order of the matches.

use super::Z95;
use super::matrix::{Cholesky, Matrix, diagonal, dot};

const AVERAGE: f64 = 1500.0;
const POINTS_FOR_EACH_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;
/// The precision of a weak belief that strengths are average, which keeps an unbeaten entrant's rating finite.
const PRIOR: f64 = 1.0 / 16.0;
/// Seeds are dealt into this many groups, so that memory does not grow with their number.
const GROUPS: usize = 16;

/// A rating with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

/// The points that each entrant took from each other one, for each group of seeds.
pub struct Ledger {
    size: usize,
    groups: Vec<Matrix>,
}

impl Ledger {
    pub fn new(size: usize) -> Self {
        Self { size, groups: Vec::new() }
    }

    /// `a` took `share` of a meeting with `b` on the seed of this number. `weight` is 1 for a duel.
    pub fn add(&mut self, round: usize, (a, b): (usize, usize), share: f64, weight: f64) {
        let group = round % GROUPS;
        if group >= self.groups.len() {
            self.groups.resize(group + 1, diagonal(self.size, 0.0));
        }
        self.groups[group][a][b] += weight * share;
        self.groups[group][b][a] += weight * (1.0 - share);
    }

    /// Each entrant's rating, relative to an average of 1500.
    pub fn ratings(&self) -> Vec<Rating> {
        let mut total = diagonal(self.size, 0.0);
        for group in &self.groups {
            total.iter_mut().flatten().zip(group.iter().flatten()).for_each(|(sum, points)| *sum += points);
        }
        let strengths = fit(&total);
        let information = Cholesky::new(&information(&total, &strengths));

        // Matches on one seed share a start, so they are not independent. Where the groups of seeds disagree more
        // than the model expects, their disagreement sets the interval.
        let pulls: Vec<_> = self.groups.iter().map(|group| information.solve(&surprise(group, &strengths))).collect();
        let rating = |(entrant, strength): (usize, &f64)| {
            let mut contrast = vec![-1.0 / self.size as f64; self.size];
            contrast[entrant] += 1.0;
            let by_model = dot(&contrast, &information.solve(&contrast));
            let mut by_seeds = super::Moments::default();
            pulls.iter().for_each(|pull| by_seeds.add(pull[entrant]));
            let error = by_model.sqrt().max(by_seeds.deviation() * by_seeds.count.sqrt());
            let (value, reach) = (AVERAGE + POINTS_FOR_EACH_LOGIT * strength, POINTS_FOR_EACH_LOGIT * Z95 * error);
            Rating { value, low: value - reach, high: value + reach }
        };
        strengths.iter().enumerate().map(rating).collect()
    }
}

/// The most likely strengths, by Newton's method.
fn fit(points: &Matrix) -> Vec<f64> {
    let mut strengths = vec![0.0; points.len()];
    for _ in 0..100 {
        let mut slope = surprise(points, &strengths);
        slope.iter_mut().zip(&strengths).for_each(|(slope, strength)| *slope -= PRIOR * strength);
        let step = Cholesky::new(&information(points, &strengths)).solve(&slope);
        let longest = step.iter().fold(0.0, |longest: f64, step| longest.max(step.abs()));
        // Long steps overshoot where one side wins nearly always.
        strengths.iter_mut().zip(&step).for_each(|(strength, step)| *strength += step / longest.max(1.0));
        if longest < 1e-9 {
            break;
        }
    }
    strengths
}

fn chance(lead: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-lead))
}

/// The points that each entrant took, less those expected.
fn surprise(points: &Matrix, strengths: &[f64]) -> Vec<f64> {
    let against =
        |a: usize, b: usize| points[a][b] - (points[a][b] + points[b][a]) * chance(strengths[a] - strengths[b]);
    (0..points.len()).map(|a| (0..points.len()).map(|b| against(a, b)).sum()).collect()
}

fn information(points: &Matrix, strengths: &[f64]) -> Matrix {
    let mut matrix = diagonal(points.len(), PRIOR);
    for (a, row) in matrix.iter_mut().enumerate() {
        for b in (0..points.len()).filter(|b| *b != a) {
            let p = chance(strengths[a] - strengths[b]);
            let variance = (points[a][b] + points[b][a]) * p * (1.0 - p);
            row[a] += variance;
            row[b] -= variance;
        }
    }
    matrix
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::stats::{generator, normal};

    #[test]
    fn three_wins_in_four_are_191_points() {
        let mut ledger = Ledger::new(2);
        (0..4000).for_each(|game| ledger.add(game / 4, (0, 1), if game % 4 == 0 { 0.0 } else { 1.0 }, 1.0));
        let ratings = ledger.ratings();
        assert!((ratings[0].value - ratings[1].value - 190.85).abs() < 0.1, "{ratings:?}");
        assert!((ratings[0].value + ratings[1].value - 3000.0).abs() < 1e-6);
    }

    #[test]
    fn an_unbeaten_entrant_has_a_finite_rating_and_a_wide_interval() {
        let mut ledger = Ledger::new(2);
        (0..40).for_each(|round| ledger.add(round, (0, 1), 1.0, 1.0));
        let rating = ledger.ratings()[0];
        assert!((1800.0..2200.0).contains(&rating.value) && rating.high - rating.low > 400.0, "{rating:?}");
    }

    /// The share of intervals that hold the true rating, when a seed helps or hinders an entrant by up to `luck`.
    fn share_covered(luck: f64, strengths: &[f64]) -> f64 {
        let mut covered = 0;
        for run in 0..100 {
            let mut rng = generator(run, 0);
            let mut ledger = Ledger::new(strengths.len());
            for round in 0..20 {
                let form: Vec<f64> = strengths.iter().map(|strength| strength + luck * normal(&mut rng)).collect();
                for (a, b) in (0..form.len()).flat_map(|a| (0..form.len()).map(move |b| (a, b))).filter(|(a, b)| a != b)
                {
                    ledger.add(round, (a, b), f64::from(rng.random_bool(chance(form[a] - form[b]))), 1.0);
                }
            }
            let truth = strengths.iter().map(|strength| AVERAGE + POINTS_FOR_EACH_LOGIT * strength);
            covered += ledger.ratings().iter().zip(truth).filter(|(r, truth)| (r.low..r.high).contains(truth)).count();
        }
        covered as f64 / (100 * strengths.len()) as f64
    }

    #[test]
    fn intervals_hold_the_true_rating_about_95_times_in_100() {
        let covered = share_covered(0.0, &[-1.0, -0.5, 0.0, 0.0, 0.5, 1.0]);
        assert!((0.93..0.99).contains(&covered), "{covered}");
    }

    #[test]
    fn intervals_widen_when_seeds_favour_entrants() {
        let covered = share_covered(1.5, &[0.0; 6]);
        assert!(covered > 0.9, "{covered}");
    }
}
