//! `until_fail`: a loop that ends well when its child fails.

use super::prelude::*;

pub(crate) struct UntilFail {
    child: NodeId,
}

impl BuiltIn for UntilFail {
    fn spec() -> Spec {
        Spec::decorator("until_fail", "Runs its child again until it fails, and then succeeds.")
    }

    fn compile<'a>(builder: &mut Builder<'a>, site: &Site<'_, 'a>) -> Option<Self> {
        Some(Self { child: builder.child(site, "child") })
    }
}

impl Node for UntilFail {
    const ROLE: Role = Role::Parent;

    #[inline]
    fn tick(&self, run: &mut Run<impl Mode>, _: Visit) -> Flow {
        Ok(if run.tick(self.child)? == Status::Failure { Status::Success } else { Status::Running })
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
        Endings::when(linter.endings(self.child).failure, Status::Success)
    }

    fn explain(&self, _: &Explainer, _: Question) -> Option<Vec<String>> {
        None
    }
}
