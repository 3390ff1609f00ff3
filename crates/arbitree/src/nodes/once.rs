//! `once`: for what is done a single time in an agent's life.

use super::prelude::*;
use crate::state::Place;

pub(crate) struct Once {
    child: NodeId,
    /// Zero until the child has finished, and then 1 for success or -1 for failure.
    verdict: Place<i8>,
}

impl BuiltIn for Once {
    fn spec() -> Spec {
        Spec::decorator("once", "Lets its child finish once, and repeats that status ever after.")
    }

    fn compile<'a>(builder: &mut Builder<'a>, site: &Site<'_, 'a>) -> Option<Self> {
        Some(Self { child: builder.child(site, "child"), verdict: builder.place() })
    }
}

impl Node for Once {
    const ROLE: Role = Role::Parent;

    #[inline]
    fn tick(&self, run: &mut Run<impl Mode>, _: Visit) -> Flow {
        let verdict = run.get(self.verdict);
        if verdict != 0 {
            return Ok((verdict > 0).into());
        }
        let status = run.tick(self.child)?;
        run.set(self.verdict, i8::from(status == Status::Success) - i8::from(status == Status::Failure));
        Ok(status)
    }

    fn halt(&self, run: &mut Run<impl Mode>, _: Visit) -> Result<(), Fault> {
        run.halt(self.child)
    }

    fn save(&self, saver: &mut Saver) {
        saver.keep_lasting("number", &f64::from(saver.get(self.verdict)));
    }

    fn restore(&self, loader: &mut Loader) -> bool {
        loader.part("number").map(|verdict: f64| loader.set(self.verdict, verdict as i8)).is_some()
    }

    fn traits(&self) -> Traits {
        Traits::NONE
    }

    fn lint(&self, linter: &mut Linter) -> Endings {
        linter.endings(self.child)
    }

    fn explain(&self, why: &Explainer, question: Question) -> Option<Vec<String>> {
        question.if_skipped(why, |label| format!("{label} has let it finish once already"))
    }
}
