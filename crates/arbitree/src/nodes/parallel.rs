//! `parallel`: children side by side, until enough have succeeded or failed.

use super::prelude::*;
use std::collections::HashMap;

use crate::state::{Identity, Place};

pub(crate) struct Parallel {
    children: Box<[NodeId]>,
    succeed: Option<Number>,
    fail: Number,
    /// For each child: how it has finished, or `Running`.
    results: Place<Status>,
}

impl BuiltIn for Parallel {
    fn spec() -> Spec {
        Spec::new(
            "parallel",
            "Ticks all unfinished children, until enough have succeeded or failed; then halts the rest.",
        )
        .family("behavior trees")
        .with(Key::children("Ticked in order, on every tick."))
        .with(Key::number("succeed", "How many must succeed; all if left out.").at_least(0.0))
        .with(Key::number("fail", "How many failures make it fail.").with_default(1.0).at_least(1.0))
    }

    fn compile<'a>(builder: &mut Builder<'a>, site: &Site<'_, 'a>) -> Option<Self> {
        let (succeed, fail) = (builder.count(site, "succeed"), builder.count(site, "fail")?);
        let children = builder.children(site);
        if let Some(json) = site.get("succeed").filter(|json| json.as_f64() > Some(children.len() as f64)) {
            builder.warn(json.head(), format!("only {} children can succeed", children.len()), "lower `succeed`");
        }
        Some(Self { results: builder.places(children.len()), children, succeed, fail })
    }
}

impl Node for Parallel {
    const ROLE: Role = Role::Parent;

    #[inline]
    fn tick(&self, run: &mut Run<impl Mode>, visit: Visit) -> Flow {
        let count = self.children.len();
        if visit.starting {
            (0..count).for_each(|index| run.set(self.results.nth(index), Status::Running));
        }
        let tally = |status| (0..count).filter(|index| run.get(self.results.nth(*index)) == status).count() as f64;
        let (mut succeeded, mut failed, count) = (tally(Status::Success), tally(Status::Failure), count as f64);
        let needed = self.succeed.as_ref().map_or(count, |succeed| run.number(succeed));
        let fatal = run.number(&self.fail);
        for (index, child) in self.children.iter().enumerate() {
            if run.get(self.results.nth(index)) != Status::Running {
                continue;
            }
            let status = run.tick(*child)?;
            run.set(self.results.nth(index), status);
            succeeded += f64::from(status == Status::Success);
            failed += f64::from(status == Status::Failure);
            if succeeded >= needed || failed >= fatal || count - failed < needed {
                return run.finish(visit.node, (succeeded >= needed).into());
            }
        }
        // All have finished with nothing decided only if there are none, or an edit removed the last that ran.
        Ok(if succeeded + failed < count { Status::Running } else { (count == 0.0 || succeeded >= needed).into() })
    }

    fn halt(&self, run: &mut Run<impl Mode>, visit: Visit) -> Result<(), Fault> {
        run.halt_children(visit.node)
    }

    fn save(&self, saver: &mut Saver) {
        let result = |(index, child): (usize, &NodeId)| (saver.identity(*child), saver.get(self.results.nth(index)));
        let finished = self.children.iter().enumerate().map(result).filter(|(_, status)| *status != Status::Running);
        saver.keep("finished", &finished.collect::<Vec<_>>());
    }

    fn restore(&self, loader: &mut Loader) -> bool {
        let Some(finished) = loader.part::<HashMap<Identity, Status>>("finished") else { return false };
        for (index, child) in self.children.iter().enumerate() {
            loader.set(self.results.nth(index), *finished.get(&loader.identity(*child)).unwrap_or(&Status::Running));
        }
        true
    }

    fn traits(&self) -> Traits {
        Traits::NONE
    }

    fn lint(&self, linter: &mut Linter) -> Endings {
        // With a `succeed` of its own, which may be zero or too many, it is not known.
        if self.children.is_empty() || self.succeed.is_some() {
            return Endings::EITHER;
        }
        let endings = || self.children.iter().map(|child| linter.endings(*child));
        Endings { success: endings().all(|child| child.success), failure: endings().any(|child| child.failure) }
    }

    fn explain(&self, why: &Explainer, question: Question) -> Option<Vec<String>> {
        let Question::Skipped(own, _) = question else { return None };
        (own.status == Some(Status::Running))
            .then(|| vec![format!("it has already finished in this run of {}", why.label(own.node))])
    }
}
