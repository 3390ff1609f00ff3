//! `wait`: lets time pass.

use super::prelude::*;
use crate::node::Timer;

pub(crate) struct Wait {
    seconds: Number,
    timer: Timer,
}

impl BuiltIn for Wait {
    fn spec() -> Spec {
        Spec::new("wait", "Runs until some time has passed, and then succeeds.")
            .family("leaves")
            .with(Key::seconds("How long; for ever if left out."))
    }

    fn compile<'a>(builder: &mut Builder<'a>, site: &Site<'_, 'a>) -> Option<Self> {
        let seconds = builder.optional_number(site, "seconds").unwrap_or(Number::Constant(f64::INFINITY));
        Some(Self { seconds, timer: builder.timer() })
    }
}

impl Node for Wait {
    const ROLE: Role = Role::Leaf;

    #[inline]
    fn tick(&self, run: &mut Run<impl Mode>, visit: Visit) -> Flow {
        if visit.starting {
            self.timer.start(run, &self.seconds);
        }
        Ok(if self.timer.is_due(run) { Status::Success } else { Status::Running })
    }

    fn halt(&self, _: &mut Run<impl Mode>, _: Visit) -> Result<(), Fault> {
        Ok(())
    }

    fn save(&self, saver: &mut Saver) {
        self.timer.save(saver);
    }

    fn restore(&self, loader: &mut Loader) -> bool {
        self.timer.restore(loader)
    }

    fn traits(&self) -> Traits {
        Traits::NONE
    }

    fn lint(&self, linter: &mut Linter) -> Endings {
        Endings::when(linter.info(linter.node).setting("seconds").is_some(), Status::Success)
    }

    fn explain(&self, _: &Explainer, _: Question) -> Option<Vec<String>> {
        None
    }
}
