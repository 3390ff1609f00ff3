//! `plan`: goal-oriented action planning. The search itself is in `search`.

mod compile;
mod first;
mod follow;

use serde::{Deserialize, Serialize};

pub(crate) use self::compile::{GOAL, STEP};
pub use self::first::{PlanOutcome, SearchEnd};
use super::prelude::*;
use crate::expr::Eval;
use crate::node::Break;
use crate::search::{Compare, Condition, Domain, Search};

pub(crate) struct Plan {
    domain: Domain,
    facts: Box<[Fact]>,
    /// One for each goal.
    priorities: Box<[Number]>,
    has_fixed_priorities: bool,
    steps: Box<[Step]>,
    budget: Number,
    limit: Number,
    settle: Number,
    /// Its [`Planning`], in the side table.
    state: u32,
    /// A hash of its facts, goals and steps: state that was stored under another does not fit.
    shape: u64,
}

struct Fact {
    name: String,
    is_bool: bool,
    value: Number,
}

struct Step {
    cost: Number,
    body: Option<NodeId>,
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
struct Planning {
    goal: Option<usize>,
    steps: Vec<u32>,
    /// The index in `steps` of the one that runs or is next.
    at: usize,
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
    search: Option<Searching>,
    #[serde(skip)]
    buffers: Buffers,
}

#[derive(Clone, Serialize, Deserialize)]
struct Searching {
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

/// Rounded down. It spares the call that `floor` is on processors without that instruction.
#[inline(always)]
fn whole(number: f64) -> i64 {
    let toward_zero = number as i64;
    toward_zero.saturating_sub(i64::from(toward_zero as f64 > number))
}

fn is_usable(cost: f64) -> bool {
    cost.is_finite() && cost > 0.0
}

fn all_hold(conditions: &[Condition], facts: &[i64]) -> bool {
    conditions.iter().all(|condition| condition.holds(facts))
}

/// The node's shape, its goal's name, its [`Planning`] and its search. The last two fit only a node of the same shape;
/// any other goes on with the goal and the running step.
type StoredPlan = (u64, Option<String>, Vec<u8>, Vec<u8>);

impl BuiltIn for Plan {
    fn spec() -> Spec {
        compile::spec()
    }

    fn compile<'a>(builder: &mut Builder<'a>, site: &Site<'_, 'a>) -> Option<Self> {
        compile::plan(builder, site)
    }
}

impl Node for Plan {
    const ROLE: Role = Role::Parent;

    #[inline]
    fn tick(&self, run: &mut Run<impl Mode>, visit: Visit) -> Flow {
        let mut state =
            run.agent.head.side_mut().take_boxed(self.state).unwrap_or_else(|| Box::new(Planning::new(self)));
        if visit.starting {
            state.reset();
        }
        let flow = self.pursue(run, visit.node, &mut state);
        if !matches!(flow, Ok(Status::Running) | Err(Break::Fault | Break::Wait(Status::Running))) {
            state.reset();
        }
        run.agent.head.side_mut().put_boxed(self.state, state);
        flow
    }

    fn halt(&self, run: &mut Run<impl Mode>, visit: Visit) -> Result<(), Fault> {
        if let Some(mut state) = run.agent.head.side_mut().take_boxed::<Planning>(self.state) {
            state.reset();
            run.agent.head.side_mut().put_boxed(self.state, state);
        }
        run.halt_children(visit.node)
    }

    fn save(&self, saver: &mut Saver) {
        let lost = Planning::default();
        let planning = saver.view.head.side().boxed(self.state).unwrap_or(&lost);
        let goal = planning.goal.map(|goal| saver.info().goals[goal].clone());
        let (state, search) = (postcard::to_stdvec(planning), postcard::to_stdvec(&planning.search));
        let stored: StoredPlan = (self.shape, goal, state.unwrap_or_default(), search.unwrap_or_default());
        saver.keep_lasting("plan", &stored);
    }

    fn restore(&self, loader: &mut Loader) -> bool {
        let Some((shape, goal, state, search)) = loader.part::<StoredPlan>("plan") else { return true };
        let whole = postcard::from_bytes::<Planning>(&state).ok().filter(|_| shape == self.shape);
        let whole =
            whole.map(|planning| Planning { search: postcard::from_bytes(&search).unwrap_or_default(), ..planning });
        let planning = whole.filter(|planning| planning.fits(self)).unwrap_or_else(|| {
            let is_running = |step: &Step| loader.is_active && step.body.is_some_and(|body| loader.was_active(body));
            let steps = self.steps.iter().position(is_running).map(|step| step as u32).into_iter().collect();
            let goal = loader.info().goals.iter().position(|name| Some(name) == goal.as_ref());
            Planning { steps, goal, ..Planning::new(self) }
        });
        loader.head.side_mut().put_boxed(self.state, Box::new(planning));
        true
    }

    fn traits(&self) -> Traits {
        Traits::NONE
    }

    fn lint(&self, _: &mut Linter) -> Endings {
        Endings::EITHER
    }

    fn explain(&self, why: &Explainer, question: Question) -> Option<Vec<String>> {
        match question {
            Question::Skipped(own, _) if own.plan.is_none() => {
                question.if_skipped(why, |label| format!("all goals of {label} are met"))
            }
            Question::Skipped(own, _) | Question::Chose(own, _) => Some(why.planning(own)),
            Question::Answered(own) => Some([why.planning(own), why.causes_beneath(own.node)].concat()),
        }
    }
}

impl Planning {
    fn new(plan: &Plan) -> Self {
        let (failed, before) = (vec![false; plan.steps.len()], vec![0; plan.facts.len()]);
        Self { failed, before, dead_ends: vec![None; plan.priorities.len()], ..Self::default() }
    }

    /// Whether state from a snapshot can be used without an index going out of range.
    fn fits(&self, plan: &Plan) -> bool {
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
        for (value, fact) in facts.iter_mut().zip(&self.facts) {
            let now = whole(eval.number(&fact.value));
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
            unmet.push((goal, eval.number(&self.priorities[goal]).max(f64::NEG_INFINITY) + 0.0));
        }
        unmet.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
    }

    /// A step that has failed costs too much to be used.
    fn read_costs(&self, eval: &mut Eval, failed: &[bool], costs: &mut Vec<f64>) {
        costs.clear();
        let cost = |(step, failed): (&Step, &bool)| if *failed { f64::INFINITY } else { eval.number(&step.cost) };
        costs.extend(self.steps.iter().zip(failed).map(cost));
    }

    fn states(eval: &mut Eval, count: &Number) -> u32 {
        (eval.number(count) as u32).clamp(1, crate::limits::PLAN_STATES)
    }

    fn describe(&self, condition: &Condition) -> String {
        let Fact { name, is_bool, .. } = &self.facts[condition.fact];
        if *is_bool {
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
