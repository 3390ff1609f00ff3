//! `arbitree plan`: a cheapest plan, or what stands in its way.

use anyhow::Context;
use arbitree::{Outcome, PlanOutcome};

use crate::text::count;
use crate::{App, Verdict};

/// Print the cheapest plan of a brain's first `plan` node, or why there is none
///
/// It plans on the facts that an agent starts with: memory has its first values, and inputs are false or zero.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  arbitree plan soldier.json")]
pub(crate) struct Args {
    /// A brain file or a bundled name
    brain: String,
}

pub(crate) fn run(args: Args, app: &App) -> anyhow::Result<Verdict> {
    let plan = app.brain(&args.brain)?.first_plan().with_context(|| format!("{} has no `plan` node", args.brain))?;
    app.print(&plan, || describe(&plan))?;
    Ok(Verdict::Done)
}

fn describe(plan: &PlanOutcome) -> String {
    let Some(goal) = &plan.goal else { return "Every goal is met already.".to_owned() };
    let searched = count(plan.expanded as usize, "state");
    match plan.outcome {
        Outcome::Found => {
            let steps: String = (1..).zip(&plan.steps).map(|(place, step)| format!("\n{place:>4}. {step}")).collect();
            // Sums such as 0.1 + 0.2 would show their rounding error.
            let cost = plan.cost.unwrap_or_default() as f32;
            format!("The cheapest plan for `{goal}` costs {cost} ({searched} searched):{steps}")
        }
        Outcome::Limit => {
            format!("The search for `{goal}` reached its limit after {searched}. A higher `limit` may find a plan.")
        }
        Outcome::Impossible if plan.obstacles.is_empty() => {
            format!("There is no plan for `{goal}`: no order of steps meets all that it wants ({searched} searched).")
        }
        Outcome::Impossible => {
            format!("There is no plan for `{goal}`. No step can bring about:\n  {}", plan.obstacles.join("\n  "))
        }
    }
}
