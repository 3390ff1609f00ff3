//! `forever`: a loop without an end.

use super::prelude::*;

pub(crate) struct Forever {
    child: NodeId,
}

impl BuiltIn for Forever {
    fn spec() -> Spec {
        Spec::decorator("forever", "Runs its child again whenever it finishes, and never ends.")
    }

    fn compile<'a>(builder: &mut Builder<'a>, site: &Site<'_, 'a>) -> Option<Self> {
        Some(Self { child: builder.child(site, "child") })
    }
}

impl Node for Forever {
    const ROLE: Role = Role::Parent;

    #[inline]
    fn tick(&self, run: &mut Run<impl Mode>, _: Visit) -> Flow {
        run.tick(self.child)?;
        Ok(Status::Running)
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

    fn lint(&self, _: &mut Linter) -> Endings {
        Endings::NEVER
    }

    fn explain(&self, _: &Explainer, _: Question) -> Option<Vec<String>> {
        None
    }
}
