//! `check`: a condition as a node.

use super::prelude::*;
use crate::Type;
use crate::node::{Admission, Entry, Test};

pub(crate) struct Check(Test);

impl BuiltIn for Check {
    fn spec() -> Spec {
        Spec::new("check", "Succeeds if a condition is true, and fails if not.")
            .family("leaves")
            .with(Key::value("that", Type::Bool, "The condition.").required())
    }

    fn compile<'a>(builder: &mut Builder<'a>, site: &Site<'_, 'a>) -> Option<Self> {
        builder.test(site.node, "that", site.get("that")).map(Self)
    }
}

impl Node for Check {
    const ROLE: Role = Role::Instant;

    #[inline]
    fn tick(&self, run: &mut Run<impl Mode>, _: Visit) -> Flow {
        Ok(run.test(&self.0).into())
    }

    fn halt(&self, _: &mut Run<impl Mode>, _: Visit) -> Result<(), Fault> {
        Ok(())
    }

    fn save(&self, _: &mut Saver) {}

    fn restore(&self, _: &mut Loader) -> bool {
        false
    }

    fn traits(&self) -> Traits {
        Traits::NONE
    }

    fn lint(&self, _: &mut Linter) -> Endings {
        Endings::EITHER
    }

    fn explain(&self, _: &Explainer, _: Question) -> Option<Vec<String>> {
        None
    }

    fn precondition(&self, _: &[Entry]) -> Option<Admission> {
        Some(Admission { condition: self.0.condition.clone(), is_checked_while_running: true, is_whole_node: true })
    }
}
