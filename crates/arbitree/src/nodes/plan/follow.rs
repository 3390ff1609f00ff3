//! One tick of a `plan` node: choosing a goal, searching, and following the plan.

use super::clause::{all_hold, whole_if_finite};
use super::{DeadEnd, Plan, Planning};
use crate::node::Break;
use crate::nodes::prelude::*;
use crate::search::{Bounds, Change, Progress};
use crate::state::clock::deadline;
use crate::{Blocked, Event, PlanReport};

/// What came of looking for a plan in this tick.
#[derive(PartialEq)]
enum Choice {
    Made,
    Pending,
    NoPlan,
}

impl Planning {
    fn step(&self) -> Option<usize> {
        self.steps.get(self.at).map(|step| *step as usize)
    }

    fn shows_effects_of(&self, plan: &Plan, step: usize) -> bool {
        plan.steps[step].effects.iter().filter_map(|effect| effect.with(&self.numbers)).all(|effect| {
            let (now, expected) = (self.buffers.now.facts[effect.fact], effect.change.apply(self.before[effect.fact]));
            match effect.change {
                Change::Set(_) => now == expected,
                Change::Add(amount) if amount < 0 => now <= expected,
                Change::Add(_) => now >= expected,
            }
        })
    }

    /// Whether the last search for the goal failed, and nothing that it relied on has changed.
    fn is_dead_end(&self, goal: usize) -> bool {
        self.dead_ends[goal].as_ref().is_some_and(|end| end.premises == self.buffers.now)
    }

    /// Whether the plan is for this goal, with the numbers that it now has.
    #[inline(always)]
    fn follows(&self, plan: &Plan, goal: usize) -> bool {
        let is_same = |index: usize| self.numbers[index] == self.buffers.now.numbers[index];
        self.goal == Some(goal) && (plan.goal_numbers == 0 || plan.goals[goal].numbers.clone().all(is_same))
    }

    #[inline(always)]
    fn may_go_on(&self, plan: &Plan, step: usize) -> bool {
        all_hold(&plan.steps[step].holds, &self.numbers, &self.buffers.now.facts)
    }

    fn may_start(&self, plan: &Plan) -> bool {
        let has_needs = |step: usize| all_hold(&plan.steps[step].needs, &self.numbers, &self.buffers.now.facts);
        self.goal.is_some_and(|goal| self.is_unmet(goal))
            && self.step().is_some_and(|step| has_needs(step) && self.may_go_on(plan, step))
    }

    fn is_unmet(&self, goal: usize) -> bool {
        self.buffers.unmet.iter().any(|(unmet, _)| *unmet == goal)
    }
}

impl Plan {
    #[inline(always)]
    pub(super) fn pursue(&self, run: &mut Run<impl Mode>, node: NodeId, state: &mut Planning) -> Flow {
        self.survey(&mut run.eval(), &mut state.buffers);
        run.agent.charge(self.domain.work_of_testing());
        state.buffers.costs.clear();
        if state.numbers.len() != self.numbers.len() {
            self.adopt_numbers(run, state);
        }
        let running = state.step().and_then(|step| self.steps[step].body).filter(|body| run.is_active(*body));
        if state.buffers.unmet.is_empty() {
            return run.finish(node, Status::Success);
        }
        if state.settling.is_some_and(|(step, until)| run.now() < until && !state.shows_effects_of(self, step)) {
            self.see_plan(run, node, state);
            return Ok(Status::Running);
        }
        state.settling = None;
        // Nearly every tick only carries on with the running step of the goal that still comes first.
        if let (Some(step), Some(_), None) = (state.step(), running, &state.search)
            && state.follows(self, state.buffers.unmet[0].0)
            && state.may_go_on(self, step)
        {
            self.see_plan(run, node, state);
            self.tick_step(run, state, step, false)?;
            return Ok(Status::Running);
        }
        self.reconsider(run, node, state, running)
    }

    /// Gives the present numbers to what is left of a plan after an edit.
    #[cold]
    fn adopt_numbers(&self, run: &mut Run<impl Mode>, state: &mut Planning) {
        state.numbers.clone_from(&state.buffers.now.numbers);
        if state.step().is_some() {
            for (value, number) in state.numbers.iter_mut().zip(&self.numbers).skip(self.goal_numbers) {
                *value = whole_if_finite(run.number(number));
            }
        }
    }

    /// Chooses the goal and the plan anew, then ticks the step that is due. `running` is the body of the last one.
    #[inline(never)]
    fn reconsider(
        &self,
        run: &mut Run<impl Mode>,
        node: NodeId,
        state: &mut Planning,
        running: Option<NodeId>,
    ) -> Flow {
        let may_go_on = |state: &Planning| state.step().is_some_and(|step| state.may_go_on(self, step));
        let still_holds = running.is_some() && may_go_on(state);
        if !still_holds && (running.is_some() || !state.may_start(self)) {
            state.drop_plan();
        }
        let choice = self.choose(run, state);
        if choice == Choice::NoPlan {
            state.drop_plan();
        }
        // A step that the new plan begins with keeps its place.
        let next = state.step().and_then(|step| self.steps[step].body);
        let goes_on = still_holds && running == next && may_go_on(state);
        if let Some(displaced) = running.filter(|_| !goes_on) {
            let halted = run.interrupt(displaced);
            if let Err(Break::Wait(_)) = halted {
                // It plans afresh when the step has stopped.
                state.drop_plan();
                return Err(Break::Wait(if choice == Choice::NoPlan { Status::Failure } else { Status::Running }));
            }
            halted?;
        }
        self.see_plan(run, node, state);
        match state.step() {
            Some(step) if goes_on || state.may_start(self) => self.tick_step(run, state, step, !goes_on)?,
            _ if choice == Choice::NoPlan => return Ok(Status::Failure),
            _ => {}
        }
        Ok(Status::Running)
    }

    /// Goes through the unmet goals, best first, until one has a plan or the tick's budget is spent.
    fn choose(&self, run: &mut Run<impl Mode>, state: &mut Planning) -> Choice {
        if state.search.as_ref().is_some_and(|searching| !state.is_unmet(searching.goal)) {
            state.search = None;
        }
        let (mut budget, mut otherwise) = (None, Choice::NoPlan);
        for rank in 0..state.buffers.unmet.len() {
            let (goal, _) = state.buffers.unmet[rank];
            if state.follows(self, goal) {
                state.search = None;
                return Choice::Made;
            }
            if !run.agent.charge(self.domain.work_of_testing()) {
                return Choice::Pending;
            }
            let budget = budget.get_or_insert_with(|| {
                self.read_steps(&mut run.eval(), &state.failed, &mut state.buffers);
                Plan::states(&mut run.eval(), &self.budget)
            });
            let mut searching = match state.search.take_if(|searching| searching.goal == goal) {
                Some(searching) => searching,
                None if state.is_dead_end(goal) => continue,
                None => {
                    // An agent with a budget pays for its own search, whoever was ticked before it.
                    let shares = run.agent.scratch.searches.is_some() && run.agent.meter.is_none();
                    self.pose(&mut run.eval(), goal, &state.buffers, shares)
                }
            };
            // While facts keep changing, trying a failed goal again and again would starve the search below it. So
            // until that one has ended, such a goal gets half of a tick's budget, and no second tick.
            let is_retry = state.search.is_some() && state.dead_ends[goal].is_some();
            let limit = Plan::states(&mut run.eval(), &self.limit);
            let (before, allowed) = (searching.expanded, if is_retry { *budget / 2 } else { *budget });
            let progress =
                self.search_or_share(run, &mut searching, &mut state.buffers, Bounds::of_states(allowed, limit));
            *budget = budget.saturating_sub(searching.expanded - before);
            // A search that the agent's budget has cut short proves nothing about its goal.
            if !run.agent.charge(0) {
                return Choice::Pending;
            }
            match progress {
                Progress::Working if is_retry => otherwise = Choice::Pending,
                Progress::Working => {
                    state.search = Some(searching);
                    return Choice::Pending;
                }
                Progress::Found { steps, .. } => {
                    (state.goal, state.steps, state.at, state.search) = (Some(goal), steps, 0, None);
                    (state.numbers, state.dead_ends[goal]) = (searching.premises.numbers, None);
                    return Choice::Made;
                }
                Progress::Impossible | Progress::Limit => {
                    let hit_limit = matches!(progress, Progress::Limit);
                    state.dead_ends[goal] = Some(DeadEnd { premises: searching.premises, hit_limit });
                }
            }
        }
        otherwise
    }

    #[inline(always)]
    fn tick_step(
        &self,
        run: &mut Run<impl Mode>,
        state: &mut Planning,
        step: usize,
        starting: bool,
    ) -> Result<(), Fault> {
        if starting {
            state.before.copy_from_slice(&state.buffers.now.facts);
        }
        match run.tick_or(self.steps[step].body, Status::Success)? {
            Status::Running => {}
            Status::Success => {
                state.failed.fill(false);
                state.at += 1;
                state.settling = Some((step, deadline(run.now(), run.number(&self.settle))));
            }
            Status::Failure => {
                state.failed[step] = true;
                state.drop_plan();
            }
        }
        Ok(())
    }

    fn see_plan(&self, run: &mut Run<impl Mode>, node: NodeId, state: &Planning) {
        if !run.wants_values() {
            return;
        }
        let (info, buffers) = (&run.program().outline[node as usize], &state.buffers);
        let passed_over = buffers.unmet.iter().map(|(goal, _)| *goal).take_while(|goal| Some(*goal) != state.goal);
        let blocked = passed_over.filter_map(|goal| {
            let limit = state.dead_ends[goal].as_ref()?.hit_limit;
            let obstacles =
                if buffers.costs.len() == self.steps.len() { self.obstacles(goal, buffers) } else { Vec::new() };
            Some(Blocked { goal: info.goals[goal].clone(), limit, obstacles })
        });
        let report = PlanReport {
            goal: state.goal.map(|goal| info.goals[goal].clone()),
            steps: state.steps.iter().map(|step| info.steps[*step as usize].clone()).collect(),
            at: state.at,
            searching: state.search.is_some(),
            blocked: blocked.collect(),
        };
        run.see(|_| Event::Planned { node, plan: Box::new(report) });
    }
}
