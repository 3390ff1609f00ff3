//! A lower bound on the cost from a state to the goal.
//!
//! Each step's cost is shared evenly among the goal's conditions that it works towards. Every unmet condition must be
//! paid for from its own shares, so the sum over them never overshoots, even when one step meets many at once.

use serde::{Deserialize, Serialize};

use super::domain::Domain;
use super::packed::Test;
use super::rules::Change;

/// The least that one unmet condition of the goal costs. Infinite where no step offers it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Price {
    /// The cheapest share of any step.
    any_step: f64,
    /// The cheapest share of a step that sets the fact.
    setting: f64,
    /// The cheapest share for each unit that a step adds.
    each_unit: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Estimate {
    prices: Vec<Price>,
}

impl Estimate {
    pub(super) fn new(domain: &Domain, goal: usize, relevant_steps: &[bool], costs: &[f64]) -> Self {
        let wants = &domain.goals()[goal];
        let mut offers = Vec::new();
        let mut share_counts = vec![0_u32; costs.len()];
        for (index, want) in wants.iter().enumerate() {
            let kind = domain.kinds[want.fact];
            for &step in domain.writers[want.fact].iter().filter(|&&step| relevant_steps[step]) {
                let change = domain.steps()[step].change_of(want.fact);
                if let Some(change) = change.filter(|change| change.ways(kind).overlaps(want.ways(kind))) {
                    offers.push((index, step, change));
                    share_counts[step] += 1;
                }
            }
        }

        let no_offer = Price { any_step: f64::INFINITY, setting: f64::INFINITY, each_unit: f64::INFINITY };
        let mut prices = vec![no_offer; wants.len()];
        for (index, step, change) in offers {
            let (price, share) = (&mut prices[index], costs[step] / f64::from(share_counts[step]));
            price.any_step = price.any_step.min(share);
            match change {
                Change::Set(_) => price.setting = price.setting.min(share),
                Change::Add(amount) => price.each_unit = price.each_unit.min(share / amount.unsigned_abs() as f64),
            }
        }
        Self { prices }
    }

    /// Infinite if the goal cannot be reached from `state`.
    pub(super) fn at(&self, state: &[i64], goal: &[Test]) -> f64 {
        let mut total = 0.0;
        for (test, price) in goal.iter().zip(&self.prices) {
            let gap = test.gap(state);
            if gap > 0 {
                total += price.setting.min(gap as f64 * price.each_unit).max(price.any_step);
            }
        }
        total
    }
}
