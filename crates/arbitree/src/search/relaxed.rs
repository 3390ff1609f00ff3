//! A guess at the cost from a state to the goal, for a fast search. It is close, but may overshoot.
//!
//! It is the cost of a *relaxed plan*, in which no step undoes what another needs, but stocks are still used up: ten
//! chairs of four planks each take forty planks. First each condition gets a *supporter*, the step that brings it
//! about most cheaply. Then supporters are added from the goal back, as often as their stocks require.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::domain::Domain;
use super::packed::Test;
use super::rules::{Change, Compare, Condition, FactKind};

/// How often the stocks are gone through. Steps that use up each other's products would never balance.
const PASSES: usize = 8;

#[derive(Clone, Debug)]
struct Need {
    condition: Condition,
    test: Test,
    needed_by: Vec<usize>,
}

#[derive(Clone, Debug)]
struct Step {
    rule: usize,
    cost: f64,
    needs: Vec<usize>,
    /// The needs that it may bring about, each with what it does to that fact.
    supports: Vec<(usize, Change)>,
}

/// What is known of a need in the state at hand.
#[derive(Clone, Copy, Debug)]
struct Support {
    /// How far its fact is from meeting it.
    gap: f64,
    supporter: Option<(usize, Change)>,
    cost: f64,
    is_reached: bool,
}

/// What is known of a step in the state at hand.
#[derive(Clone, Copy, Debug)]
struct Use {
    unreached_needs: usize,
    cost_of_needs: f64,
    times: f64,
}

#[derive(Clone, Debug)]
pub(super) struct RelaxedPlan {
    needs: Vec<Need>,
    steps: Vec<Step>,
    goal: Vec<usize>,
    // The rest is kept only to spare allocations.
    supports: Vec<Support>,
    uses: Vec<Use>,
    /// Needs by their cost's bits, which sort as the costs do.
    queue: BinaryHeap<Reverse<(u64, usize)>>,
    /// Each need of the relaxed plan, with the step that has it.
    demands: Vec<(usize, Option<usize>)>,
    /// For each fact, its value once all steps of the relaxed plan have added to it.
    stocks: Vec<f64>,
}

impl RelaxedPlan {
    /// `steps` are those worth trying, with their costs.
    pub(super) fn new(domain: &Domain, goal: usize, steps: &[(u32, f64)]) -> Self {
        let (mut needs, mut indices) = (Vec::new(), HashMap::new());
        let mut index_of = |condition: &Condition| {
            *indices.entry(*condition).or_insert_with(|| {
                needs.push(Need { condition: *condition, test: domain.layout.test(condition), needed_by: Vec::new() });
                needs.len() - 1
            })
        };
        let goal = domain.goals()[goal].iter().map(&mut index_of).collect();
        let step = |&(rule, cost): &(u32, f64)| {
            let needs = domain.steps()[rule as usize].needs.iter().map(&mut index_of).collect();
            Step { rule: rule as usize, cost, needs, supports: Vec::new() }
        };
        let mut steps: Vec<Step> = steps.iter().map(step).collect();
        let mut positions = vec![None; domain.steps().len()];
        for (position, step) in steps.iter().enumerate() {
            positions[step.rule] = Some(position);
            step.needs.iter().for_each(|need| needs[*need].needed_by.push(position));
        }
        for (index, Need { condition, .. }) in needs.iter().enumerate() {
            for rule in domain.achievers(*condition) {
                if let Some((position, change)) = positions[rule].zip(domain.steps()[rule].change_of(condition.fact)) {
                    steps[position].supports.push((index, change));
                }
            }
        }
        let (supports, uses, queue, demands, stocks) = Default::default();
        Self { needs, steps, goal, supports, uses, queue, demands, stocks }
    }

    /// Infinite if the goal cannot be reached from `state`.
    pub(super) fn cost_from(&mut self, domain: &Domain, state: &[i64]) -> f64 {
        self.choose_supporters(state);
        if self.goal.iter().any(|need| !self.supports[*need].is_reached) {
            return f64::INFINITY;
        }
        self.stocks.clear();
        self.stocks.extend((0..domain.kinds.len()).map(|fact| domain.layout.view(state).fact(fact) as f64));
        self.demands.clear();
        self.demands.extend(self.goal.iter().map(|need| (*need, None)));
        for _ in 0..PASSES {
            let (mut next, mut has_grown) = (0, false);
            while let Some(&(need, user)) = self.demands.get(next) {
                has_grown |= self.meet(domain, need, user);
                next += 1;
            }
            if !has_grown {
                break;
            }
        }
        self.steps.iter().zip(&self.uses).map(|(step, used)| step.cost * used.times).sum::<f64>().min(f64::MAX)
    }

    /// Dijkstra's algorithm over needs. One that holds gets a supporter too, since its stock may run short.
    fn choose_supporters(&mut self, state: &[i64]) {
        let support = |need: &Need| Support {
            gap: need.test.gap(state) as f64,
            supporter: None,
            cost: f64::INFINITY,
            is_reached: false,
        };
        self.supports.clear();
        self.supports.extend(self.needs.iter().map(support));
        self.uses.clear();
        let unused = |step: &Step| Use { unreached_needs: step.needs.len(), cost_of_needs: 0.0, times: 0.0 };
        self.uses.extend(self.steps.iter().map(unused));
        self.queue.extend(
            (0..self.needs.len()).filter(|need| self.supports[*need].gap == 0.0).map(|need| Reverse((0, need))),
        );
        for step in 0..self.steps.len() {
            if self.steps[step].needs.is_empty() {
                self.offer(step);
            }
        }
        while let Some(Reverse((cost, need))) = self.queue.pop() {
            if std::mem::replace(&mut self.supports[need].is_reached, true) {
                continue;
            }
            for index in 0..self.needs[need].needed_by.len() {
                let step = self.needs[need].needed_by[index];
                self.uses[step].cost_of_needs += f64::from_bits(cost);
                self.uses[step].unreached_needs -= 1;
                if self.uses[step].unreached_needs == 0 {
                    self.offer(step);
                }
            }
        }
    }

    /// Makes a step whose needs are reached the supporter of what it brings about more cheaply than any before.
    fn offer(&mut self, step: usize) {
        for &(need, change) in &self.steps[step].supports {
            let support = &mut self.supports[need];
            let cost = self.uses[step].cost_of_needs + self.steps[step].cost * times(support.gap.max(1.0), change);
            if cost < support.cost || support.supporter.is_none() {
                (support.cost, support.supporter) = (cost, Some((step, change)));
                self.queue.push(Reverse((cost.to_bits(), need)));
            }
        }
    }

    /// Adds the supporter of a need as often as that still requires, and says whether it did.
    fn meet(&mut self, domain: &Domain, need: usize, user: Option<usize>) -> bool {
        let (Support { gap, supporter, .. }, condition) = (self.supports[need], self.needs[need].condition);
        let Some((step, change)) = supporter else { return false };
        let so_far = self.uses[step].times;
        let more = match (self.shortage(domain, condition, user), change) {
            (Some(shortage), Change::Add(_)) => times(shortage, change),
            (shortage, _) => times(shortage.unwrap_or(0.0).max(gap), change) - so_far,
        };
        // Past this, a count is no longer exact.
        let more = more.min(1e15 - so_far);
        if more <= 0.0 {
            return false;
        } else if so_far == 0.0 {
            self.demands.extend(self.steps[step].needs.iter().map(|need| (*need, Some(step))));
        }
        self.uses[step].times += more;
        for effect in &domain.steps()[self.steps[step].rule].effects {
            if let Change::Add(amount) = effect.change {
                self.stocks[effect.fact] += amount as f64 * more;
            }
        }
        true
    }

    /// By how much a stock misses a bound on it, just before its user runs for the last time.
    fn shortage(&self, domain: &Domain, condition: Condition, user: Option<usize>) -> Option<f64> {
        let own = user.and_then(|user| domain.steps()[self.steps[user].rule].change_of(condition.fact));
        let stock = self.stocks[condition.fact] - if let Some(Change::Add(amount)) = own { amount as f64 } else { 0.0 };
        let (least, greatest) = condition.bounds();
        match condition.compare {
            _ if domain.kinds[condition.fact] == FactKind::Bool => None,
            Compare::Eq | Compare::Ne => None,
            Compare::Gt | Compare::Ge => Some(least as f64 - stock),
            Compare::Lt | Compare::Le => Some(stock - greatest as f64),
        }
    }
}

/// How often a change must be made to close a gap.
fn times(gap: f64, change: Change) -> f64 {
    match change {
        _ if gap <= 0.0 => 0.0,
        Change::Set(_) => 1.0,
        Change::Add(amount) => (gap / amount.unsigned_abs() as f64).ceil(),
    }
}
