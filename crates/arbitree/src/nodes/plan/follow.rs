//! One tick of a `plan` node: choosing a goal, searching, and following the plan.

use super::{Buffers, DeadEnd, Plan, Planning, Premises, Searching, all_hold, is_usable};
use crate::runtime::clock::deadline;
use crate::runtime::run::{Fault, Flow, Run};
use crate::search::{Change, Progress, Search};
use crate::trace::{Blocked, PlanReport};
use crate::{Event, NodeId, Status};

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

impl<const WATCHED: bool> Run<'_, WATCHED> {
    #[inline(always)]
    pub(in crate::nodes) fn plan(&mut self, node: NodeId, plan: &Plan, starting: bool) -> Flow {
        // The state is missing only after a leaf has panicked while it was out of the agent.
        let taken = self.core.head.side_mut().plans[plan.state].take();
        let mut state = taken.unwrap_or_else(|| Box::new(Planning::new(plan)));
        if starting {
            state.reset();
        }
        let flow = self.pursue(node, plan, &mut state);
        if matches!(flow, Ok(Status::Success | Status::Failure)) {
            state.reset();
        }
        self.core.head.side_mut().plans[plan.state] = Some(state);
        flow
    }

    pub(in crate::nodes) fn halt_plan(&mut self, node: NodeId, plan: &Plan) -> Result<(), Fault> {
        if let Some(state) = &mut self.core.head.side_mut().plans[plan.state] {
            state.reset();
        }
        self.halt_children(node)
    }

    fn pursue(&mut self, node: NodeId, plan: &Plan, state: &mut Planning) -> Flow {
        plan.survey(&mut self.eval(), &mut state.buffers);
        state.buffers.costs.clear();
        let running = state.step().and_then(|step| plan.steps[step].body).filter(|body| self.is_running(*body));
        if state.buffers.unmet.is_empty() {
            return running.map_or(Ok(()), |body| self.stop(body)).map(|()| Status::Success);
        }
        if state.settling.is_some_and(|(step, until)| self.now() < until && !state.shows_effects_of(plan, step)) {
            self.see_plan(node, plan, state);
            return Ok(Status::Running);
        }
        state.settling = None;
        // Nearly every tick only carries on with the running step of the goal that still comes first.
        if let (Some(step), Some(_), None) = (state.step(), running, &state.search)
            && state.goal == Some(state.buffers.unmet[0].0)
        {
            self.see_plan(node, plan, state);
            return self.tick_step(plan, state, step, false).map(|()| Status::Running);
        }
        self.reconsider(node, plan, state, running)
    }

    /// Chooses the goal and the plan anew, then ticks the step that is due. `running` is the body of the last one.
    #[inline(never)]
    fn reconsider(&mut self, node: NodeId, plan: &Plan, state: &mut Planning, running: Option<NodeId>) -> Flow {
        let can_start = |state: &Planning| {
            state.goal.is_some_and(|goal| state.is_unmet(goal))
                && state.step().is_some_and(|step| all_hold(&plan.domain.steps()[step].needs, &state.buffers.facts))
        };
        if running.is_none() && !can_start(state) {
            state.drop_plan();
        }
        let choice = self.choose(plan, state);
        if choice == Choice::NoPlan {
            state.drop_plan();
        }
        // A step that the new plan begins with keeps its place.
        let next = state.step().and_then(|step| plan.steps[step].body);
        if let Some(displaced) = running.filter(|_| running != next) {
            self.stop(displaced)?;
        }
        self.see_plan(node, plan, state);
        let goes_on = running.is_some() && running == next;
        match state.step() {
            Some(step) if goes_on || can_start(state) => self.tick_step(plan, state, step, !goes_on)?,
            _ if choice == Choice::NoPlan => return Ok(Status::Failure),
            _ => {}
        }
        Ok(Status::Running)
    }

    /// Goes through the unmet goals, best first, until one has a plan or the tick's budget is spent.
    fn choose(&mut self, plan: &Plan, state: &mut Planning) -> Choice {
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
                plan.read_costs(&mut self.eval(), &state.failed, &mut state.buffers.costs);
                Plan::states(&mut self.eval(), plan.budget)
            });
            let mut searching = match state.search.take_if(|searching| searching.goal == goal) {
                Some(searching) => searching,
                None if state.is_dead_end(goal) => continue,
                None => {
                    let Buffers { facts, costs, .. } = &state.buffers;
                    let premises =
                        Premises { facts: facts.clone(), usable: costs.iter().map(|cost| is_usable(*cost)).collect() };
                    Searching { goal, premises, search: Search::start(&plan.domain, goal, facts, costs) }
                }
            };
            // While facts keep changing, trying a failed goal again and again would starve the search below it. So
            // until that one has ended, such a goal gets half of a tick's budget, and no second tick.
            let is_retry = state.search.is_some() && state.dead_ends[goal].is_some();
            let limit = Plan::states(&mut self.eval(), plan.limit);
            let before = searching.search.expanded();
            let progress = searching.search.run(&plan.domain, if is_retry { *budget / 2 } else { *budget }, limit);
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
    fn tick_step(&mut self, plan: &Plan, state: &mut Planning, step: usize, starting: bool) -> Result<(), Fault> {
        if starting {
            state.before.copy_from_slice(&state.buffers.facts);
        }
        match plan.steps[step].body.map_or(Ok(Status::Success), |body| self.tick(body))? {
            Status::Running => {}
            Status::Success => {
                state.failed.fill(false);
                state.at += 1;
                state.settling = Some((step, deadline(self.now(), self.number(plan.settle))));
            }
            Status::Failure => {
                state.failed[step] = true;
                state.drop_plan();
            }
        }
        Ok(())
    }

    fn see_plan(&mut self, node: NodeId, plan: &Plan, state: &Planning) {
        if !self.wants_values() {
            return;
        }
        let (info, Buffers { facts, costs, unmet }) = (&self.program.outline[node as usize], &state.buffers);
        let passed_over = unmet.iter().map(|(goal, _)| *goal).take_while(|goal| Some(*goal) != state.goal);
        let blocked = passed_over.filter_map(|goal| {
            let limit = state.dead_ends[goal].as_ref()?.hit_limit;
            let obstacles =
                if costs.len() == plan.steps.len() { plan.obstacles(goal, facts, costs) } else { Vec::new() };
            Some(Blocked { goal: info.goals[goal].clone(), limit, obstacles })
        });
        let report = PlanReport {
            goal: state.goal.map(|goal| info.goals[goal].clone()),
            steps: state.steps.iter().map(|step| info.steps[*step as usize].clone()).collect(),
            at: state.at,
            searching: state.search.is_some(),
            blocked: blocked.collect(),
        };
        self.core.watcher.tell(Event::Planned { node, plan: Box::new(report) });
    }
}
