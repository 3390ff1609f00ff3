//! `plan`: goal-oriented action planning. The search itself is in `search`.

mod clause;
mod compile;
mod first;
mod follow;
mod lints;
mod planned;
mod searching;
mod store;

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use self::clause::{Clause, Numbers, all_hold, whole, whole_if_finite};
pub(crate) use self::compile::{GOAL, STEP};
pub use self::first::{PlanOutcome, SearchEnd};
use self::planned::{Planned, PlannedCost};
use self::searching::{Premises, Searching};
use super::prelude::*;
use crate::Value;
use crate::expr::Eval;
use crate::node::Break;
use crate::search::{Aim, Compare, Condition, Domain, Effect};

pub(crate) struct Plan {
    /// With zero for each number that is an expression.
    domain: Arc<Domain>,
    facts: Box<[Fact]>,
    goals: Box<[Goal]>,
    has_fixed_priorities: bool,
    steps: Box<[Step]>,
    /// The expressions that give the [`Numbers`], of which the first `goal_numbers` are the goals'.
    numbers: Box<[Number]>,
    goal_numbers: usize,
    planned: Option<Planned>,
    aim: Aim,
    budget: Number,
    limit: Number,
    settle: Number,
    /// Its [`Planning`], in the side table.
    state: u32,
    /// A hash of its facts, goals and steps: state that was stored under another does not fit.
    shape: u64,
    /// The same for a stored search, if it is fast or reads `planned`.
    method: Option<u64>,
    /// No other `plan` node in the process has this.
    serial: u64,
}

struct Fact {
    name: String,
    is_bool: bool,
    value: Number,
}

struct Goal {
    want: Box<[Clause<Condition>]>,
    /// Its own among the [`Numbers`].
    numbers: Range<usize>,
    priority: Number,
}

struct Step {
    needs: Box<[Clause<Condition>]>,
    holds: Box<[Clause<Condition>]>,
    effects: Box<[Clause<Effect>]>,
    /// Its own among the [`Numbers`].
    numbers: Range<usize>,
    cost: Number,
    planned_cost: Option<PlannedCost>,
    body: Option<NodeId>,
}

/// What is known of a goal for which no plan was found.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct DeadEnd {
    premises: Premises,
    hit_limit: bool,
}

/// One agent's state for one `plan` node. Snapshots store its fields by position, and those that are skipped apart.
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
    /// Those that the latest plan was made with. There are none before the first plan, or after an edit.
    #[serde(skip)]
    numbers: Numbers,
    #[serde(skip)]
    search: Option<Searching>,
    #[serde(skip)]
    buffers: Buffers,
}

/// Brought up to date in each tick; what concerns the steps, only in a tick that may search.
#[derive(Clone, Default)]
struct Buffers {
    now: Premises,
    costs: Vec<f64>,
    /// The unmet goals with their priorities, highest first.
    unmet: Vec<(usize, f64)>,
    /// What a cost reads as `planned`.
    planned: Option<Value>,
    /// The bytes that a budget has been charged for this node's searches.
    largest_search: usize,
}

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
        self.save_state(saver);
    }

    fn restore(&self, loader: &mut Loader) -> bool {
        self.restore_state(loader);
        true
    }

    fn traits(&self) -> Traits {
        Traits { is_unbounded: true, ..Traits::NONE }
    }

    fn lint(&self, linter: &mut Linter) -> Endings {
        lints::hint_at_holds(linter);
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
        Self { failed, before, dead_ends: vec![None; plan.goals.len()], ..Self::default() }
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
    /// Reads the facts and the goals' numbers, and ranks the goals that are unmet.
    #[inline(always)]
    fn survey(&self, eval: &mut Eval, Buffers { now: Premises { facts, numbers, .. }, unmet, .. }: &mut Buffers) {
        let mut changed = facts.len() != self.facts.len() || facts.is_empty();
        if changed {
            facts.resize(self.facts.len(), 0);
            numbers.resize(self.numbers.len(), None);
        }
        for (value, fact) in facts.iter_mut().zip(&self.facts) {
            let now = whole(eval.number(&fact.value));
            changed |= std::mem::replace(value, now) != now;
        }
        for (value, number) in numbers.iter_mut().zip(&self.numbers).take(self.goal_numbers) {
            let now = whole_if_finite(eval.number(number));
            changed |= std::mem::replace(value, now) != now;
        }
        // In most ticks the ranking of the last still holds.
        if changed || !self.has_fixed_priorities {
            self.rank(eval, facts, numbers, unmet);
        }
    }

    #[inline(never)]
    fn rank(&self, eval: &mut Eval, facts: &[i64], numbers: &[Option<i64>], unmet: &mut Vec<(usize, f64)>) {
        unmet.clear();
        for (index, goal) in self.goals.iter().enumerate() {
            if !all_hold(&goal.want, numbers, facts) && !numbers[goal.numbers.clone()].contains(&None) {
                unmet.push((index, eval.number(&goal.priority).max(f64::NEG_INFINITY) + 0.0));
            }
        }
        unmet.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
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

    /// What stands in a goal's way, by what [`Self::read_steps`] has read.
    fn obstacles(&self, goal: usize, Buffers { now, costs, .. }: &Buffers) -> Vec<String> {
        let obstacles = self.domain_with(&now.numbers).obstacles(goal, &now.facts, costs);
        obstacles.iter().map(|condition| self.describe(condition)).collect()
    }
}
