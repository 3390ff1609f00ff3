//! `invert`: exchanges success and failure.

use super::prelude::*;

pub(crate) struct Invert {
    child: NodeId,
}

impl BuiltIn for Invert {
    fn spec() -> Spec {
        Spec::decorator("invert", "Succeeds when its child fails, and fails when it succeeds.")
    }

    fn compile<'a>(builder: &mut Builder<'a>, site: &Site<'_, 'a>) -> Option<Self> {
        Some(Self { child: builder.child(site, "child") })
    }
}

impl Node for Invert {
    const ROLE: Role = Role::Parent;

    #[inline]
    fn tick(&self, run: &mut Run<impl Mode>, _: Visit) -> Flow {
        Ok(run.tick(self.child)?.inverted())
    }

    fn halt(&self, run: &mut Run<impl Mode>, _: Visit) -> Result<(), Fault> {
        run.halt(self.child)
    }

    fn save(&self, _: &mut Saver) {}

    fn restore(&self, _: &mut Loader) -> bool {
        true
    }

    fn traits(&self) -> Traits {
        Traits::NONE
    }

    fn lint(&self, linter: &mut Linter) -> Endings {
        let Endings { success, failure } = linter.endings(self.child);
        Endings { success: failure, failure: success }
    }

    fn explain(&self, _: &Explainer, _: Question) -> Option<Vec<String>> {
        None
    }
}
