//! Puts a problem to the search, and takes the answer from another agent of the crowd if one has it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::clause::{Numbers, whole_if_finite};
use super::{Buffers, Goal, Plan, Step};
use crate::Value;
use crate::expr::Eval;
use crate::nodes::prelude::*;
use crate::search::{
    Aim, Bounds, Domain, LEAST_COST, Progress, Reply, Request, Rule, Search, State, Underway, is_usable,
};

/// What a search began with. A goal without a plan is tried again when this has changed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Premises {
    pub facts: Vec<i64>,
    /// For each step.
    pub usable: Vec<bool>,
    #[serde(skip)]
    pub numbers: Numbers,
}

/// One agent's search for one goal.
#[derive(Clone)]
pub(super) struct Searching {
    pub goal: usize,
    pub premises: Premises,
    /// What costs that read `planned` see of the agent.
    pub frozen: Value,
    /// What tells it from other searches, if it may be shared.
    pub problem: Option<Arc<[u8]>>,
    /// None before its first turn and after its last.
    pub underway: Option<Arc<Underway>>,
    pub expanded: u32,
}

impl Plan {
    /// Reads what a search needs beside the facts and the goals. A step that is left out costs too much to be used.
    pub(super) fn read_steps(&self, eval: &mut Eval, failed: &[bool], buffers: &mut Buffers) {
        let Buffers { now: Premises { facts, usable, numbers }, costs, planned: record, .. } = buffers;
        for (value, number) in numbers.iter_mut().zip(&self.numbers).skip(self.goal_numbers) {
            *value = whole_if_finite(eval.number(number));
        }
        costs.clear();
        usable.clear();
        for (step, failed) in self.steps.iter().zip(failed) {
            let (cost, in_search) = if *failed || numbers[step.numbers.clone()].contains(&None) {
                (f64::INFINITY, None)
            } else if let Some((planned, cost)) = self.planned.as_ref().zip(step.planned_cost.as_ref()) {
                let record = record.get_or_insert_with(|| planned.buffer());
                cost.fill(record, |fact| facts[fact]);
                let now = planned.now(eval, &step.cost, record);
                // A cheapest plan needs a bound below the cost in any state, and a fast search only a guess.
                let guess = if is_usable(now) { now } else { 1.0 };
                (now, Some(if self.aim == Aim::Fast { guess } else { LEAST_COST }))
            } else {
                (eval.number(&step.cost), None)
            };
            usable.push(is_usable(cost));
            costs.push(in_search.unwrap_or(cost));
        }
    }

    /// The domain with these values for its expressions.
    pub(super) fn domain_with(&self, numbers: &[Option<i64>]) -> Arc<Domain> {
        if numbers.is_empty() {
            return self.domain.clone();
        }
        Arc::new(Domain::new(self.domain.kinds().to_vec(), rules(&self.steps, numbers), wants(&self.goals, numbers)))
    }

    /// A search on what [`Self::read_steps`] has just read.
    pub(super) fn pose(&self, eval: &mut Eval, goal: usize, buffers: &Buffers, shares: bool) -> Searching {
        let frozen = self.planned.as_ref().map_or(Value::Bool(false), |planned| planned.freeze(eval));
        let may_share = shares && self.planned.as_ref().is_none_or(|planned| planned.is_pure);
        let Buffers { now, costs, .. } = buffers;
        let problem = (self.serial, goal, &now.facts, &now.numbers, costs, &frozen);
        let problem = may_share.then(|| postcard::to_stdvec(&problem).ok()).flatten().map(Arc::from);
        Searching { goal, premises: now.clone(), frozen, problem, underway: None, expanded: 0 }
    }

    /// Like [`Self::search`], unless another agent of the crowd has done just that.
    pub(super) fn search_or_share(
        &self,
        run: &mut Run<impl Mode>,
        searching: &mut Searching,
        buffers: &mut Buffers,
        bounds: Bounds,
    ) -> Progress {
        let expanded = searching.expanded;
        let request = searching.problem.clone().map(|problem| Request { problem, expanded, bounds });
        let known = run.agent.scratch.searches.as_ref().zip(request.as_ref());
        let reply = known.and_then(|(shared, request)| shared.get(request)).unwrap_or_else(|| {
            let reply = self.search(&mut run.eval(), searching, buffers, bounds);
            if let Some((shared, request)) = run.agent.scratch.searches.as_mut().zip(request) {
                shared.insert(request, &reply);
            }
            reply
        });
        (searching.expanded, searching.underway) = (reply.expanded, reply.underway);
        reply.progress
    }

    /// Goes on with a search, within these bounds and the agent's budget.
    pub(super) fn search(
        &self,
        eval: &mut Eval,
        searching: &mut Searching,
        buffers: &mut Buffers,
        mut bounds: Bounds,
    ) -> Reply {
        if searching.underway.is_none() && !eval.charge(self.domain.work_of_analysis()) {
            return Reply { progress: Progress::Limit, expanded: searching.expanded, underway: None };
        } else if let Some(meter) = eval.meter() {
            let bytes = usize::try_from(meter.bytes_left_for_searches()).unwrap_or(usize::MAX);
            (bounds.work, bounds.bytes) = (meter.work_left(), bytes.saturating_add(buffers.largest_search));
        }
        let mut underway = searching.underway.take().unwrap_or_else(|| {
            let domain = self.domain_with(&searching.premises.numbers);
            let search = Search::start(&domain, self.aim, searching.goal, &searching.premises.facts, &buffers.costs);
            Arc::new(Underway { domain, search })
        });
        let mut cost_in = |step: usize, state: State| {
            let Some((planned, cost)) = self.planned.as_ref().zip(self.steps[step].planned_cost.as_ref()) else {
                return f64::INFINITY;
            };
            if !eval.charge(cost.work) {
                return f64::INFINITY;
            }
            let record = buffers.planned.get_or_insert_with(|| planned.buffer());
            cost.fill(record, |fact| state.fact(fact));
            planned.in_search(eval, cost, record, &searching.frozen)
        };
        let Underway { domain, search } = Arc::make_mut(&mut underway);
        let progress = search.run(domain, bounds, &mut cost_in);
        if let Some(meter) = eval.meter() {
            let growth = search.bytes(domain).saturating_sub(buffers.largest_search);
            meter.charge_search(growth as u64);
            if meter.charge(search.work()) {
                buffers.largest_search += growth;
            }
        }
        Reply { expanded: search.expanded(), underway: (progress == Progress::Working).then_some(underway), progress }
    }
}

/// A clause whose number is not finite is dropped, since its step or goal is left out anyway.
pub(super) fn rules(steps: &[Step], numbers: &[Option<i64>]) -> Vec<Rule> {
    let rule = |step: &Step| Rule {
        needs: step.needs.iter().chain(&step.holds).filter_map(|need| need.with(numbers)).collect(),
        effects: step.effects.iter().filter_map(|effect| effect.with(numbers)).collect(),
        cost_reads: step.planned_cost.as_ref().map(|cost| cost.facts.clone()),
    };
    steps.iter().map(rule).collect()
}

pub(super) fn wants(goals: &[Goal], numbers: &[Option<i64>]) -> Vec<Vec<crate::search::Condition>> {
    goals.iter().map(|goal| goal.want.iter().filter_map(|want| want.with(numbers)).collect()).collect()
}
