//! `succeed` and `fail`.

use super::prelude::*;

pub(crate) struct Constant<const SUCCEEDS: bool>;
pub(crate) type Succeed = Constant<true>;
pub(crate) type Fail = Constant<false>;

impl<const SUCCEEDS: bool> BuiltIn for Constant<SUCCEEDS> {
    fn spec() -> Spec {
        let (name, summary) = if SUCCEEDS { ("succeed", "Succeeds at once.") } else { ("fail", "Fails at once.") };
        Spec::new(name, summary).family("leaves")
    }

    fn compile<'a>(_: &mut Builder<'a>, _: &Site<'_, 'a>) -> Option<Self> {
        Some(Self)
    }
}

impl<const SUCCEEDS: bool> Node for Constant<SUCCEEDS> {
    const ROLE: Role = Role::Instant;

    #[inline]
    fn tick(&self, _: &mut Run<impl Mode>, _: Visit) -> Flow {
        Ok(SUCCEEDS.into())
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
        Endings::only(SUCCEEDS.into())
    }

    fn explain(&self, _: &Explainer, _: Question) -> Option<Vec<String>> {
        None
    }
}
