//! `utility`: the child that scores best runs.

use super::choose::Choose;
use super::prelude::*;
use crate::Event;
use crate::wording::number;

pub(crate) struct Utility {
    /// Each child with its score. A `choose` needs none.
    options: Box<[(NodeId, Option<Number>)]>,
    margin: Number,
}

impl BuiltIn for Utility {
    fn spec() -> Spec {
        Spec::new(
            "utility",
            "Ticks the child with the best `score`, and answers as it does. Fails if none scores above zero.",
        )
        .family("utility")
        .with(Key::children("The options, each with a `score`; the first wins a tie."))
        .with(
            Key::number("margin", "By how much another child must beat the running one.")
                .with_default(0.0)
                .at_least(0.0),
        )
    }

    fn compile<'a>(builder: &mut Builder<'a>, site: &Site<'_, 'a>) -> Option<Self> {
        let margin = builder.number(site, "margin");
        let mut options = Vec::new();
        for child in builder.children(site) {
            match builder.score(child) {
                Some(score) => options.push((child, Some(score))),
                None if builder.program.nodes[child as usize].body.downcast().is_some_and(Choose::scores_itself) => {
                    options.push((child, None))
                }
                None => builder.error(
                    builder.opening_of(child),
                    "a child of `utility` needs a `score`",
                    r#"add one, such as "score": 0.5"#,
                ),
            }
        }
        Some(Self { options: options.into(), margin })
    }
}

impl Node for Utility {
    const ROLE: Role = Role::Parent;

    #[inline]
    fn tick(&self, run: &mut Run<impl Mode>, visit: Visit) -> Flow {
        let (mut best, mut best_score, mut running, mut running_score) = (None, 0.0, None, None);
        for &(child, ref score) in &self.options {
            let score = match score {
                Some(score) => run.number(score),
                None => own_score(run, child),
            };
            run.see(|_| Event::Scored { node: child, score });
            let is_in = score > 0.0 && run.admits(child);
            if run.is_active(child) {
                (running, running_score) = (Some(child), is_in.then_some(score));
            }
            if is_in && score > best_score {
                (best, best_score) = (Some(child), score);
            }
        }
        let margin = run.number(&self.margin).max(0.0);
        let winner = if running_score.is_some_and(|own| best_score <= own + margin) { running } else { best };
        let Some(winner) = winner else { return run.finish(visit.node, Status::Failure) };
        if let Some(loser) = running.filter(|running| *running != winner) {
            run.interrupt(loser)?;
        }
        Ok(run.tick_admitted(winner)?)
    }

    fn halt(&self, run: &mut Run<impl Mode>, visit: Visit) -> Result<(), Fault> {
        run.halt_children(visit.node)
    }

    fn save(&self, _: &mut Saver) {}

    fn restore(&self, _: &mut Loader) -> bool {
        true
    }

    fn traits(&self) -> Traits {
        Traits::NONE
    }

    fn lint(&self, linter: &mut Linter) -> Endings {
        super::hints::events_lost_among_options(linter);
        Endings::EITHER
    }

    fn explain(&self, why: &Explainer, question: Question) -> Option<Vec<String>> {
        let Question::Skipped(own, child) = question else { return None };
        let score = |node: NodeId| number(why.report.node(node).and_then(|report| report.score).unwrap_or_default());
        let rival = why
            .last_run(own.node)
            .map(|(winner, _)| format!(", and {} runs with {}", why.label(winner), score(winner)));
        Some(vec![format!("it scored {}{}", score(child), rival.unwrap_or_default())])
    }
}

/// The score of the candidate that a `choose` would run.
#[inline(never)]
fn own_score(run: &mut Run<impl Mode>, child: NodeId) -> f64 {
    run.entry(child).body.downcast::<Choose>().map_or(0.0, |choose| choose.choose(run, child))
}
