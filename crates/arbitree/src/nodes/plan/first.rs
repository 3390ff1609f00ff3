//! One whole search outside a tick, for whoever wants to see what a `plan` node would do.

use serde::Serialize;

use super::{Buffers, Plan};
use crate::expr::{Eval, Game};
use crate::node::view::View;
use crate::search::{Aim, Bounds, Progress, Reply};

/// How a search for a plan ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum SearchEnd {
    /// With a plan, which is a cheapest one unless the node's `search` is `fast`.
    Found,
    /// With proof that there is none.
    Impossible,
    /// At the node's `limit`, with neither.
    Limit,
}

/// What a `plan` node would do first. It comes from [`Agent::first_plan`](crate::Agent::first_plan).
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PlanOutcome {
    /// The goal that has the plan or, if none has, the one that comes first. There is none if all are met.
    pub goal: Option<String>,
    /// How the search for it ended.
    pub outcome: SearchEnd,
    /// The names of the plan's steps.
    pub steps: Vec<String>,
    /// The sum of their costs, if there is a plan.
    pub cost: Option<f64>,
    /// How many states the search expanded.
    pub expanded: u32,
    /// The conditions that no step can bring about.
    pub obstacles: Vec<String>,
    /// Whether the node's `search` is `fast`, so that there may be a cheaper plan. In JSON, false is left out.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub fast: bool,
}

impl View<'_> {
    pub(crate) fn first_plan(self, game: Game) -> Option<PlanOutcome> {
        let mut nodes = self.program.nodes.iter().zip(&self.program.outline);
        let (plan, info) = nodes.find_map(|(entry, info)| Some((entry.body.downcast::<Plan>()?, info)))?;
        let (mut generator, mut buffers) = (self.head.generator.clone(), Buffers::default());
        let eval = &mut Eval::aside(self.head, self.block, game, &mut generator);
        plan.survey(eval, &mut buffers);
        plan.read_steps(eval, &vec![false; plan.steps.len()], &mut buffers);
        let limit = Plan::states(eval, &plan.limit);
        let nothing_to_do = PlanOutcome {
            goal: None,
            outcome: SearchEnd::Found,
            steps: Vec::new(),
            cost: Some(0.0),
            expanded: 0,
            obstacles: Vec::new(),
            fast: plan.aim == Aim::Fast,
        };
        let mut first_failure = None;
        for (goal, _) in std::mem::take(&mut buffers.unmet) {
            let mut searching = plan.pose(eval, goal, &buffers, false);
            let Reply { progress, expanded, .. } =
                plan.search(eval, &mut searching, &mut buffers, Bounds::of_states(u32::MAX, limit));
            let searched = PlanOutcome { goal: Some(info.goals[goal].clone()), expanded, ..nothing_to_do.clone() };
            let outcome = match progress {
                Progress::Found { steps, cost } => {
                    let steps = steps.iter().map(|step| info.steps[*step as usize].clone()).collect();
                    return Some(PlanOutcome { steps, cost: Some(cost), ..searched });
                }
                Progress::Impossible => SearchEnd::Impossible,
                Progress::Limit | Progress::Working => SearchEnd::Limit,
            };
            first_failure.get_or_insert_with(|| PlanOutcome {
                outcome,
                cost: None,
                obstacles: plan.obstacles(goal, &buffers),
                ..searched
            });
        }
        first_failure.or(Some(nothing_to_do))
    }
}
