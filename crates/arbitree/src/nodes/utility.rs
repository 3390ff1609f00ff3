//! `utility`: the child that scores best runs.

use super::{Kind, NodeType};
use crate::expr::ExprId;
use crate::runtime::run::{Flow, Run};
use crate::{Event, Key, NodeId, Spec, Status};

pub(crate) struct Utility {
    /// Each child with its score.
    options: Box<[(NodeId, ExprId)]>,
    margin: ExprId,
}

pub(super) fn node_type() -> NodeType {
    let spec = Spec::new(
        "utility",
        "Ticks the child with the best `score`, and answers as it does. Fails if none scores above zero.",
    )
    .with(Key::children("The options, each with a `score`; the first wins a tie."))
    .with(
        Key::number("margin", "By how much another child must beat the running one.").with_default(0.0).at_least(0.0),
    );
    NodeType::new(spec, |compiler, site| {
        compiler.keep_state(site.node, 0);
        let margin = compiler.number(site, "margin");
        let mut options = Vec::new();
        for child in compiler.children(site) {
            let score = compiler.rankings[child as usize].score;
            if score.is_none() {
                let span = compiler.opening_of(child);
                compiler.error(span, "a child of `utility` needs a `score`", r#"add one, such as "score": 0.5"#);
            }
            options.push((child, score.unwrap_or_default()));
        }
        Kind::Utility(Utility { options: options.into(), margin })
    })
}

impl<const WATCHED: bool> Run<'_, WATCHED> {
    #[inline(always)]
    pub(super) fn utility(&mut self, utility: &Utility) -> Flow {
        let (mut best, mut best_score, mut running, mut running_score) = (None, 0.0, None, None);
        for &(child, score) in &utility.options {
            let score = self.number(score);
            self.see(|_| Event::Scored { node: child, score });
            let is_in = score > 0.0 && self.node(child).wrap.as_deref().is_none_or(|wrap| self.admits(child, wrap));
            if self.is_running(child) {
                (running, running_score) = (Some(child), is_in.then_some(score));
            }
            if is_in && score > best_score {
                (best, best_score) = (Some(child), score);
            }
        }
        let margin = self.number(utility.margin).max(0.0);
        let winner = if running_score.is_some_and(|own| best_score <= own + margin) { running } else { best };
        if let Some(loser) = running.filter(|_| running != winner) {
            self.stop(loser)?;
        }
        winner.map_or(Ok(Status::Failure), |winner| self.tick_admitted(winner))
    }
}
