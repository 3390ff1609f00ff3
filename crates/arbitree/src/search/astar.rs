//! A* that can be put down after any state and taken up again.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use serde::{Deserialize, Serialize};

use super::domain::Domain;
use super::estimate::Estimate;
use super::packed::State;
use super::prune::Reach;
use super::rules::{Aim, is_usable};

/// Gives the cost of a step in a state. It is asked only about steps whose cost depends on that.
pub(crate) type CostIn<'a> = &'a mut dyn FnMut(usize, State) -> f64;

/// A search that has stored this much ends as if it had reached its limit, which counts only the states expanded.
const MAX_BYTES: usize = 128 << 20;

/// Room made at the start, so that the small searches of most games never grow a buffer.
const FIRST_CAPACITY: usize = 224;

/// How far a search has come.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Progress {
    /// The budget of this call is spent.
    Working,
    /// A cheapest plan, as indices of steps.
    Found { steps: Vec<u32>, cost: f64 },
    /// There is no plan.
    Impossible,
    /// The search gave up; there may be a plan.
    Limit,
}

/// The cheapest known way to one state. The first is the start.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Route {
    cost: f64,
    parent: u32,
    step: u32,
    expanded: bool,
}

/// A state that waits to be expanded. The least goes first: by total cost, then nearest the goal, then found first.
/// It is one integer because comparing these is much of a search's time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Candidate(u128);

impl Candidate {
    fn new(cost: f64, estimate: f64, index: u32) -> Self {
        // The bits of floats that are not negative sort as the floats do.
        let (total, rest) = ((cost + estimate).to_bits(), (estimate as f32).to_bits());
        Self(u128::from(total) << 64 | u128::from(rest) << 32 | u128::from(index))
    }

    fn index(self) -> usize {
        self.0 as u32 as usize
    }
}

/// One search for one goal, on the facts and costs from its start. It owns all the memory that it uses.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Search {
    goal: usize,
    /// The steps worth trying, with their costs.
    steps: Vec<(u32, f64)>,
    /// A mask of the facts that matter. States that differ only in others are one state.
    watched: Vec<i64>,
    estimate: Estimate,
    /// All states seen, end to end, in the order of `routes`.
    states: Vec<i64>,
    routes: Vec<Route>,
    frontier: BinaryHeap<Reverse<Candidate>>,
    expanded: u32,
    /// Finds a state's index.
    #[serde(skip)]
    seen: HashTable<u32>,
}

impl Search {
    /// A step whose cost is not finite and above zero is left out.
    pub(crate) fn start(domain: &Domain, _aim: Aim, goal: usize, facts: &[i64], costs: &[f64]) -> Search {
        let reach = Reach::new(domain, facts, costs);
        let relevant = reach.relevant_to(goal);
        let mut search = Search {
            goal,
            steps: (0..).zip(costs.iter().copied()).filter(|&(step, _)| relevant.steps[step as usize]).collect(),
            watched: domain.layout.mask(&relevant.facts),
            estimate: Estimate::new(domain, goal, &relevant.steps, costs),
            states: Vec::with_capacity(FIRST_CAPACITY * domain.layout.width),
            routes: Vec::with_capacity(FIRST_CAPACITY),
            frontier: BinaryHeap::with_capacity(FIRST_CAPACITY),
            expanded: 0,
            seen: HashTable::with_capacity(FIRST_CAPACITY),
        };
        if domain.goals()[goal].iter().all(|want| reach.blocked_part(*want).is_none()) {
            let mut state = domain.layout.pack(facts.iter().copied());
            state.iter_mut().zip(&search.watched).for_each(|(word, mask)| *word &= mask);
            search.offer(domain, &state, Route { cost: 0.0, parent: 0, step: 0, expanded: false });
        }
        search
    }

    /// Expands at most `budget` more states, and at most `limit` since the start.
    pub(crate) fn run(&mut self, domain: &Domain, budget: u32, limit: u32, cost_in: CostIn) -> Progress {
        let width = domain.layout.width;
        let pause_at = self.expanded.saturating_add(budget);
        let max_states = MAX_BYTES / (width * size_of::<i64>() + size_of::<Route>() + size_of::<Candidate>());
        let mut scratch = vec![0; 2 * width];
        let (state, successor) = scratch.split_at_mut(width);

        while let Some(&Reverse(candidate)) = self.frontier.peek() {
            let index = candidate.index();
            if self.routes[index].expanded {
                // A cheaper route to this state was found after this one, and has been followed.
                self.frontier.pop();
                continue;
            }
            state.copy_from_slice(state_at(&self.states, width, index));
            if domain.packed_goals[self.goal].iter().all(|test| test.passes(state)) {
                return self.plan_to(index);
            } else if self.expanded >= limit || self.routes.len() > max_states {
                return Progress::Limit;
            } else if self.expanded >= pause_at {
                return Progress::Working;
            }
            self.frontier.pop();
            self.expand(domain, index, state, successor, cost_in);
        }
        Progress::Impossible
    }

    /// States expanded since the start.
    pub(crate) fn expanded(&self) -> u32 {
        self.expanded
    }

    /// Whether this search, read from a snapshot, is safe to run on `domain`.
    pub(crate) fn fits(&self, domain: &Domain) -> bool {
        let is_step = |step: u32| (step as usize) < domain.steps().len();
        let is_state = |index: usize| index < self.routes.len();
        self.goal < domain.goals().len()
            && self.watched.len() == domain.layout.width
            && self.states.len() == self.routes.len() * domain.layout.width
            && self.steps.iter().all(|&(step, cost)| is_step(step) && cost > 0.0)
            && self.routes.iter().skip(1).all(|route| is_step(route.step) && is_state(route.parent as usize))
            && self.routes.first().is_none_or(|start| start.cost == 0.0)
            && self.routes.iter().all(|route| route.cost >= 0.0)
            && self.frontier.iter().all(|Reverse(candidate)| is_state(candidate.index()))
    }

    fn expand(&mut self, domain: &Domain, index: usize, state: &[i64], successor: &mut [i64], cost_in: CostIn) {
        self.expanded += 1;
        self.routes[index].expanded = true;
        let cost_so_far = self.routes[index].cost;
        for first in (0..self.steps.len()).step_by(64) {
            // Whether a step can run is too irregular for the processor to predict, so the answers are gathered as
            // bits, with no branch on each.
            let mut runnable = 0_u64;
            for (bit, &(step, _)) in self.steps[first..].iter().take(64).enumerate() {
                runnable |= u64::from(domain.packed_steps[step as usize].can_run(state)) << bit;
            }
            while runnable != 0 {
                let (step, mut cost) = self.steps[first + runnable.trailing_zeros() as usize];
                runnable &= runnable - 1;
                if domain.packed_steps[step as usize].cost_varies {
                    cost = cost_in(step as usize, domain.layout.view(state));
                    if !is_usable(cost) {
                        continue;
                    }
                }
                successor.copy_from_slice(state);
                for edit in &domain.packed_steps[step as usize].edits {
                    edit.apply(successor, &self.watched);
                }
                let route = Route { cost: cost_so_far + cost, parent: index as u32, step, expanded: false };
                self.offer(domain, successor, route);
            }
        }
    }

    /// Keeps `route` if it is the first or the cheapest so far to `state`.
    fn offer(&mut self, domain: &Domain, state: &[i64], route: Route) {
        let stored = |index: &u32| state_at(&self.states, state.len(), *index as usize);
        // Word by word, since `==` on slices calls `memcmp`, which costs more than comparing a word or two.
        let is_same = |index: &u32| stored(index).iter().zip(state).all(|(stored, word)| stored == word);
        let index = match self.seen.entry(hash(state), is_same, |index| hash(stored(index))) {
            Entry::Occupied(entry) => {
                let known = &mut self.routes[*entry.get() as usize];
                if known.cost <= route.cost {
                    return;
                }
                *known = route;
                *entry.get()
            }
            Entry::Vacant(entry) => {
                let index = self.routes.len() as u32;
                entry.insert(index);
                self.states.extend_from_slice(state);
                self.routes.push(route);
                index
            }
        };
        let estimate = self.estimate.at(state, &domain.packed_goals[self.goal]);
        if estimate.is_finite() {
            self.frontier.push(Reverse(Candidate::new(route.cost, estimate, index)));
        }
    }

    /// Makes again what a snapshot leaves out, once the search is known to [fit](Self::fits).
    pub(crate) fn resume(&mut self, domain: &Domain, _aim: Aim) {
        let width = domain.layout.width;
        let hash_at = |index: &u32| hash(state_at(&self.states, width, *index as usize));
        for index in self.seen.len() as u32..self.routes.len() as u32 {
            self.seen.insert_unique(hash_at(&index), index, hash_at);
        }
    }

    fn plan_to(&self, end: usize) -> Progress {
        let back = std::iter::successors(Some(end), |&index| Some(self.routes[index].parent as usize));
        // `take` ends a circle of parents, which only a damaged snapshot can hold.
        let visited = back.take_while(|&index| index != 0).take(self.routes.len());
        let mut steps: Vec<u32> = visited.map(|index| self.routes[index].step).collect();
        steps.reverse();
        Progress::Found { steps, cost: self.routes[end].cost }
    }
}

fn state_at(states: &[i64], width: usize, index: usize) -> &[i64] {
    &states[index * width..][..width]
}

/// One multiplication a word. Both halves of the product are kept, so that every bit of a word reaches every bit here.
fn hash(state: &[i64]) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    state.iter().fold(GOLDEN_RATIO, |hash, &word| {
        let product = u128::from(hash ^ word as u64) * u128::from(GOLDEN_RATIO);
        (product >> 64) as u64 ^ product as u64
    })
}
