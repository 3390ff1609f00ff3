//! `every`: thinks less often than it acts, for work that is costly or need not be fresh.

use super::prelude::*;
use crate::node::Timer;
use crate::node::store::StoredCast;
use crate::state::votes::Votes;

pub(crate) struct Every {
    child: NodeId,
    seconds: Number,
    timer: Timer,
    /// The child's last vote, in the side table.
    last_vote: u32,
}

impl BuiltIn for Every {
    fn spec() -> Spec {
        Spec::decorator("every", "Ticks its child at a slower rate and repeats its vote in between. Never ends.")
            .with(Key::seconds("The time between two ticks of the child.").required())
    }

    fn compile<'a>(builder: &mut Builder<'a>, site: &Site<'_, 'a>) -> Option<Self> {
        let (seconds, child) = (builder.number(site, "seconds"), builder.child(site, "child"));
        Some(Self { child, seconds, timer: builder.timer(), last_vote: builder.boxed(Box::<Votes>::default()) })
    }
}

impl Node for Every {
    const ROLE: Role = Role::Parent;

    #[inline]
    fn tick(&self, run: &mut Run<impl Mode>, visit: Visit) -> Flow {
        let mark = run.votes().mark();
        if visit.starting || self.timer.is_due(run) {
            self.timer.start(run, &self.seconds);
            run.tick(self.child)?;
            let last_vote: &mut Votes = run.agent.head.side_mut().boxed_mut(self.last_vote);
            last_vote.clear();
            last_vote.copy(&run.agent.scratch.votes, mark);
        } else {
            run.agent.scratch.votes.copy(run.agent.head.side_mut().boxed_mut(self.last_vote), 0);
            run.see_own_votes(visit.node, mark);
            self.timer.show_rest(run, visit.node);
        }
        Ok(Status::Running)
    }

    fn halt(&self, run: &mut Run<impl Mode>, _: Visit) -> Result<(), Fault> {
        run.halt(self.child)
    }

    fn save(&self, saver: &mut Saver) {
        let vote = saver.view.head.side().boxed(self.last_vote).map(|vote| saver.casts(vote));
        saver.keep("held", &(saver.get(self.timer.0), vote.unwrap_or_default()));
    }

    fn restore(&self, loader: &mut Loader) -> bool {
        let Some((deadline, vote)) = loader.part::<(f64, Vec<StoredCast>)>("held") else { return false };
        loader.set(self.timer.0, deadline);
        *loader.head.side_mut().boxed_mut(self.last_vote) = loader.votes(&vote);
        true
    }

    fn traits(&self) -> Traits {
        Traits::NONE
    }

    fn lint(&self, _: &mut Linter) -> Endings {
        Endings::NEVER
    }

    fn explain(&self, why: &Explainer, question: Question) -> Option<Vec<String>> {
        match question {
            Question::Skipped(own, _) | Question::Answered(own) => why.rest(own),
            Question::Chose(own, _) => {
                own.resting.map(|_| vec![format!("{} repeats an earlier vote", why.label(own.node))])
            }
        }
    }
}
