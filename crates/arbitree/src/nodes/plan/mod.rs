//! `plan`: goal-oriented action planning. The search itself is in `search`.

mod compile;
mod first;
mod follow;

use serde::{Deserialize, Serialize};

pub(super) use self::compile::node_type;
pub(crate) use self::compile::{GOAL, STEP};
pub use self::first::{PlanOutcome, SearchEnd};
use crate::expr::{Eval, ExprId, Typed};
use crate::search::{Compare, Condition, Domain, Search};
use crate::{NodeId, Type};

pub(crate) struct Plan {
    pub domain: Domain,
    facts: Box<[(String, Typed)]>,
    /// One for each goal.
    priorities: Box<[ExprId]>,
    has_fixed_priorities: bool,
    pub steps: Box<[Step]>,
    budget: ExprId,
    limit: ExprId,
    settle: ExprId,
    /// An index into the agent's plans.
    pub state: usize,
    /// A hash of its facts, goals and steps: state that was stored under another does not fit.
    pub shape: u64,
}

pub(crate) struct Step {
    cost: ExprId,
    pub body: Option<NodeId>,
}

/// The facts and the usable steps that a search began with.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Premises {
    facts: Vec<i64>,
    usable: Vec<bool>,
}

/// What is known of a goal for which no plan was found.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct DeadEnd {
    premises: Premises,
    hit_limit: bool,
}

/// One agent's state for one `plan` node.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Planning {
    pub goal: Option<usize>,
    pub steps: Vec<u32>,
    /// The index in `steps` of the one that runs or is next.
    pub at: usize,
    /// For each step: whether it has failed since one succeeded.
    failed: Vec<bool>,
    /// The facts when the latest step began, to tell when its effects show.
    before: Vec<i64>,
    /// The step whose effects are awaited, and until when.
    settling: Option<(usize, f64)>,
    /// For each goal. It is lasting.
    dead_ends: Vec<Option<DeadEnd>>,
    /// Stored apart, since a snapshot must outlive changes to the search.
    #[serde(skip)]
    pub search: Option<Searching>,
    #[serde(skip)]
    buffers: Buffers,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Searching {
    goal: usize,
    premises: Premises,
    search: Search,
}

/// Brought up to date in each tick.
#[derive(Clone, Default)]
struct Buffers {
    facts: Vec<i64>,
    costs: Vec<f64>,
    /// The unmet goals with their priorities, highest first.
    unmet: Vec<(usize, f64)>,
}

fn is_usable(cost: f64) -> bool {
    cost.is_finite() && cost > 0.0
}

fn all_hold(conditions: &[Condition], facts: &[i64]) -> bool {
    conditions.iter().all(|condition| condition.holds(facts))
}

impl Planning {
    pub fn new(plan: &Plan) -> Self {
        let (failed, before) = (vec![false; plan.steps.len()], vec![0; plan.facts.len()]);
        Self { failed, before, dead_ends: vec![None; plan.priorities.len()], ..Self::default() }
    }

    /// Whether state from a snapshot can be used without an index going out of range.
    pub fn fits(&self, plan: &Plan) -> bool {
        let (facts, steps, goals) = (plan.facts.len(), plan.steps.len(), plan.priorities.len());
        (self.failed.len(), self.before.len(), self.dead_ends.len()) == (steps, facts, goals)
            && self.goal.is_none_or(|goal| goal < goals)
            && self.steps.iter().all(|step| (*step as usize) < steps)
            && self.at <= self.steps.len()
            && self.settling.is_none_or(|(step, _)| step < steps)
            && self
                .search
                .as_ref()
                .is_none_or(|searching| searching.goal < goals && searching.search.fits(&plan.domain))
    }

    fn drop_plan(&mut self) {
        self.steps.clear();
        (self.goal, self.at) = (None, 0);
    }

    /// Forgets all that is not lasting.
    fn reset(&mut self) {
        self.drop_plan();
        self.failed.fill(false);
        (self.settling, self.search) = (None, None);
    }
}

impl Plan {
    /// Reads the facts, and ranks the goals that they do not meet.
    #[inline(always)]
    fn survey(&self, eval: &mut Eval, Buffers { facts, unmet, .. }: &mut Buffers) {
        let mut changed = facts.len() != self.facts.len() || facts.is_empty();
        facts.resize(self.facts.len(), 0);
        for (value, (_, fact)) in facts.iter_mut().zip(&self.facts) {
            let now = match fact.kind {
                Type::Bool => i64::from(eval.bool(fact.id)),
                _ => eval.number(fact.id).floor() as i64,
            };
            changed |= std::mem::replace(value, now) != now;
        }
        // In most ticks the ranking of the last still holds.
        if changed || !self.has_fixed_priorities {
            self.rank(eval, facts, unmet);
        }
    }

    #[inline(never)]
    fn rank(&self, eval: &mut Eval, facts: &[i64], unmet: &mut Vec<(usize, f64)>) {
        unmet.clear();
        for (goal, _) in self.domain.goals().iter().enumerate().filter(|(_, want)| !all_hold(want, facts)) {
            unmet.push((goal, eval.number(self.priorities[goal]).max(f64::NEG_INFINITY) + 0.0));
        }
        unmet.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
    }

    /// A step that has failed costs too much to be used.
    fn read_costs(&self, eval: &mut Eval, failed: &[bool], costs: &mut Vec<f64>) {
        costs.clear();
        let cost = |(step, failed): (&Step, &bool)| if *failed { f64::INFINITY } else { eval.number(step.cost) };
        costs.extend(self.steps.iter().zip(failed).map(cost));
    }

    fn states(eval: &mut Eval, count: ExprId) -> u32 {
        (eval.number(count) as u32).clamp(1, crate::limits::PLAN_STATES)
    }

    fn describe(&self, condition: &Condition) -> String {
        let (name, fact) = &self.facts[condition.fact];
        if fact.kind == Type::Bool {
            return format!("{name} = {}", (condition.value != 0) == (condition.compare == Compare::Eq));
        }
        let sign =
            compile::COMPARISONS.iter().find(|(_, compare)| *compare == condition.compare).map_or("", |(sign, _)| sign);
        format!("{name} {sign} {}", condition.value)
    }

    fn obstacles(&self, goal: usize, facts: &[i64], costs: &[f64]) -> Vec<String> {
        self.domain.obstacles(goal, facts, costs).iter().map(|condition| self.describe(condition)).collect()
    }
}
