//! One tick of a `plan` node: choosing a goal, searching, and following the plan.

use super::{Buffers, DeadEnd, Plan, Planning, Premises, Searching, all_hold, is_usable};
use crate::node::Break;
use crate::nodes::prelude::*;
use crate::search::{Change, Progress, Search};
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
        plan.domain.steps()[step].effects.iter().all(|effect| {
            let (now, expected) = (self.buffers.facts[effect.fact], effect.change.apply(self.before[effect.fact]));
            match effect.change {
                Change::Set(_) => now == expected,
                Change::Add(amount) if amount < 0 => now <= expected,
                Change::Add(_) => now >= expected,
            }
        })
    }

    /// Whether the last search for the goal failed, and nothing that it relied on has changed.
    fn is_dead_end(&self, goal: usize) -> bool {
        let Buffers { facts, costs, .. } = &self.buffers;
        self.dead_ends[goal].as_ref().is_some_and(|DeadEnd { premises, .. }| {
            premises.facts == *facts && premises.usable.iter().copied().eq(costs.iter().map(|cost| is_usable(*cost)))
        })
    }

    fn is_unmet(&self, goal: usize) -> bool {
        self.buffers.unmet.iter().any(|(unmet, _)| *unmet == goal)
    }
}

impl Plan {
    #[inline(always)]
    pub(super) fn pursue(&self, run: &mut Run<impl Mode>, node: NodeId, state: &mut Planning) -> Flow {
        self.survey(&mut run.eval(), &mut state.buffers);
        state.buffers.costs.clear();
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
            && state.goal == Some(state.buffers.unmet[0].0)
        {
            self.see_plan(run, node, state);
            self.tick_step(run, state, step, false)?;
            return Ok(Status::Running);
        }
        self.reconsider(run, node, state, running)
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
        let can_start = |state: &Planning| {
            state.goal.is_some_and(|goal| state.is_unmet(goal))
                && state.step().is_some_and(|step| all_hold(&self.domain.steps()[step].needs, &state.buffers.facts))
        };
        if running.is_none() && !can_start(state) {
            state.drop_plan();
        }
        let choice = self.choose(run, state);
        if choice == Choice::NoPlan {
            state.drop_plan();
        }
        // A step that the new plan begins with keeps its place.
        let next = state.step().and_then(|step| self.steps[step].body);
        if let Some(displaced) = running.filter(|_| running != next) {
            let halted = run.interrupt(displaced);
            if let Err(Break::Wait(_)) = halted {
                // It plans afresh when the step has stopped.
                state.drop_plan();
                return Err(Break::Wait(if choice == Choice::NoPlan { Status::Failure } else { Status::Running }));
            }
            halted?;
        }
        self.see_plan(run, node, state);
        let goes_on = running.is_some() && running == next;
        match state.step() {
            Some(step) if goes_on || can_start(state) => self.tick_step(run, state, step, !goes_on)?,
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
            if state.goal == Some(goal) {
                state.search = None;
                return Choice::Made;
            }
            let budget = budget.get_or_insert_with(|| {
                self.read_costs(&mut run.eval(), &state.failed, &mut state.buffers.costs);
                Plan::states(&mut run.eval(), &self.budget)
            });
            let mut searching = match state.search.take_if(|searching| searching.goal == goal) {
                Some(searching) => searching,
                None if state.is_dead_end(goal) => continue,
                None => {
                    let Buffers { facts, costs, .. } = &state.buffers;
                    let premises =
                        Premises { facts: facts.clone(), usable: costs.iter().map(|cost| is_usable(*cost)).collect() };
                    Searching { goal, premises, search: Search::start(&self.domain, goal, facts, costs) }
                }
            };
            // While facts keep changing, trying a failed goal again and again would starve the search below it. So
            // until that one has ended, such a goal gets half of a tick's budget, and no second tick.
            let is_retry = state.search.is_some() && state.dead_ends[goal].is_some();
            let limit = Plan::states(&mut run.eval(), &self.limit);
            let before = searching.search.expanded();
            let progress = searching.search.run(&self.domain, if is_retry { *budget / 2 } else { *budget }, limit);
            *budget = budget.saturating_sub(searching.search.expanded() - before);
            match progress {
                Progress::Working if is_retry => otherwise = Choice::Pending,
                Progress::Working => {
                    state.search = Some(searching);
                    return Choice::Pending;
                }
                Progress::Found { steps, .. } => {
                    (state.goal, state.steps, state.at, state.search) = (Some(goal), steps, 0, None);
                    state.dead_ends[goal] = None;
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
            state.before.copy_from_slice(&state.buffers.facts);
        }
        match self.steps[step].body.map_or(Ok(Status::Success), |body| run.tick(body))? {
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
        let (info, Buffers { facts, costs, unmet }) = (&run.program().outline[node as usize], &state.buffers);
        let passed_over = unmet.iter().map(|(goal, _)| *goal).take_while(|goal| Some(*goal) != state.goal);
        let blocked = passed_over.filter_map(|goal| {
            let limit = state.dead_ends[goal].as_ref()?.hit_limit;
            let obstacles =
                if costs.len() == self.steps.len() { self.obstacles(goal, facts, costs) } else { Vec::new() };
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
