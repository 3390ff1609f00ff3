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
use super::relaxed::RelaxedPlan;
use super::rules::{Aim, is_usable};
use super::successors::Successors;

/// Gives the cost of a step in a state. It is asked only about steps whose cost depends on that.
pub(crate) type CostIn<'a> = &'a mut dyn FnMut(usize, State) -> f64;

/// A search that has stored this much ends as if it had reached its limit, which counts only the states expanded.
const MAX_BYTES: usize = 128 << 20;

/// A fast search counts the cost ahead this many times, so that it presses on where A* would look for better.
const FAST_WEIGHT: f64 = 3.0;

/// A domain with more links would take too much memory for relaxed plans, so a fast search uses the plain estimate.
const MAX_RELAXED_LINKS: u64 = 1 << 20;

/// The work of looking a state up and storing it, beside that for each of its words.
const WORK_OF_A_STATE: u64 = 30;

/// Room made at the start, so that the small searches of most games never grow a buffer.
const FIRST_CAPACITY: usize = 224;

/// How far one call of [`Search::run`] may go. Past any but `states` the search gives up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Bounds {
    /// The states that it may expand in this call.
    pub states: u32,
    /// The same, since the start.
    pub limit: u32,
    /// See [`Search::work`].
    pub work: u64,
    pub bytes: usize,
}

impl Bounds {
    pub fn of_states(states: u32, limit: u32) -> Self {
        Self { states, limit, work: u64::MAX, bytes: usize::MAX }
    }
}

/// How far a search has come.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Progress {
    /// The budget of this call is spent.
    Working,
    /// A plan, as indices of steps.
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
    #[serde(skip)]
    derived: Derived,
}

/// What snapshots leave out, since it can be made again.
#[derive(Clone, Debug, Default)]
struct Derived {
    /// Finds a state's index.
    seen: HashTable<u32>,
    successors: Successors,
    is_fast: bool,
    relaxed: Option<Box<RelaxedPlan>>,
    /// That of the latest call.
    work: u64,
}

impl Search {
    /// A step whose cost is not finite and above zero is left out.
    pub(crate) fn start(domain: &Domain, aim: Aim, goal: usize, facts: &[i64], costs: &[f64]) -> Search {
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
            derived: Derived::default(),
        };
        search.resume(domain, aim);
        if domain.goals()[goal].iter().all(|want| reach.blocked_part(*want).is_none()) {
            let mut state = domain.layout.pack(facts.iter().copied());
            state.iter_mut().zip(&search.watched).for_each(|(word, mask)| *word &= mask);
            search.offer(domain, &state, Route { cost: 0.0, parent: 0, step: 0, expanded: false });
        }
        search
    }

    pub(crate) fn run(&mut self, domain: &Domain, bounds: Bounds, cost_in: CostIn) -> Progress {
        let width = domain.layout.width;
        let pause_at = self.expanded.saturating_add(bounds.states);
        let max_states = MAX_BYTES.min(bounds.bytes) / bytes_of_a_state(domain);
        let is_spent = |search: &Self| search.routes.len() > max_states || search.derived.work > bounds.work;
        let (mut scratch, mut useful) = (vec![0; 2 * width], Vec::new());
        let (state, successor) = scratch.split_at_mut(width);
        self.derived.work = 0;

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
            } else if self.expanded >= bounds.limit || is_spent(self) {
                return Progress::Limit;
            } else if self.expanded >= pause_at {
                return Progress::Working;
            }
            self.frontier.pop();
            (self.routes[index].expanded, self.expanded) = (true, self.expanded + 1);
            self.derived.successors.find(domain, &self.steps, state, &mut useful);
            self.derived.work += domain.work_of_testing();
            for &position in &useful {
                // One state of a large domain can have more successors than memory holds.
                if is_spent(self) {
                    return Progress::Limit;
                }
                successor.copy_from_slice(state);
                self.follow(domain, index, self.steps[position], successor, cost_in);
            }
        }
        Progress::Impossible
    }

    /// States expanded since the start.
    pub(crate) fn expanded(&self) -> u32 {
        self.expanded
    }

    /// What the latest call of [`Self::run`] took, in the units of a [`Budget`](crate::Budget).
    pub(crate) fn work(&self) -> u64 {
        self.derived.work
    }

    /// What its states take.
    pub(crate) fn bytes(&self, domain: &Domain) -> usize {
        self.routes.len() * bytes_of_a_state(domain)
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

    /// Takes a step from the state at `parent`, of which `state` is a copy.
    #[inline(always)]
    fn follow(
        &mut self,
        domain: &Domain,
        parent: usize,
        (step, mut cost): (u32, f64),
        state: &mut [i64],
        cost_in: CostIn,
    ) {
        let packed = &domain.packed_steps[step as usize];
        if packed.cost_varies {
            cost = cost_in(step as usize, domain.layout.view(state));
            if !is_usable(cost) {
                return;
            }
        }
        packed.edits.iter().for_each(|edit| edit.apply(state, &self.watched));
        let route = Route { cost: self.routes[parent].cost + cost, parent: parent as u32, step, expanded: false };
        self.offer(domain, state, route);
    }

    /// Keeps `route` if it is the first or the cheapest so far to `state`.
    fn offer(&mut self, domain: &Domain, state: &[i64], route: Route) {
        let stored = |index: &u32| state_at(&self.states, state.len(), *index as usize);
        // Word by word, since `==` on slices calls `memcmp`, which costs more than comparing a word or two.
        let is_same = |index: &u32| stored(index).iter().zip(state).all(|(stored, word)| stored == word);
        self.derived.work += WORK_OF_A_STATE + state.len() as u64;
        let index = match self.derived.seen.entry(hash(state), is_same, |index| hash(stored(index))) {
            Entry::Occupied(entry) => {
                let known = &mut self.routes[*entry.get() as usize];
                if known.cost <= route.cost || (known.expanded && self.derived.is_fast) {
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
        let estimate = match &mut self.derived.relaxed {
            Some(relaxed) => {
                self.derived.work += domain.work_of_analysis();
                relaxed.cost_from(domain, state)
            }
            None => self.estimate.at(state, &domain.packed_goals[self.goal]),
        };
        if estimate.is_finite() {
            let estimate = if self.derived.is_fast { estimate * FAST_WEIGHT } else { estimate };
            self.frontier.push(Reverse(Candidate::new(route.cost, estimate, index)));
        }
    }

    /// Makes again what a snapshot leaves out, once the search is known to [fit](Self::fits).
    pub(crate) fn resume(&mut self, domain: &Domain, aim: Aim) {
        let mut seen = HashTable::with_capacity(self.routes.len().max(FIRST_CAPACITY));
        let hash_at = |index: &u32| hash(state_at(&self.states, domain.layout.width, *index as usize));
        for index in 0..self.routes.len() as u32 {
            seen.insert_unique(hash_at(&index), index, hash_at);
        }
        let is_fast = aim == Aim::Fast;
        let relaxed = (is_fast && domain.links <= MAX_RELAXED_LINKS)
            .then(|| Box::new(RelaxedPlan::new(domain, self.goal, &self.steps)));
        self.derived = Derived { seen, successors: Successors::new(domain, &self.steps), is_fast, relaxed, work: 0 };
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

fn bytes_of_a_state(domain: &Domain) -> usize {
    domain.layout.width * size_of::<i64>() + size_of::<Route>() + size_of::<Candidate>()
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
