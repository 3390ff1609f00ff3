//! A `plan` node's state in a snapshot.

use std::sync::Arc;

use super::clause::Numbers;
use super::searching::{Premises, Searching};
use super::{Plan, Planning, Step};
use crate::Value;
use crate::nodes::prelude::*;
use crate::search::{Search, Underway};

/// The part "plan": the node's shape, its goal's name, its [`Planning`] and its [`StoredSearch`]. The last two fit only
/// a node of the same shape; any other goes on with the goal and the running step.
type StoredPlan = (u64, Option<String>, Vec<u8>, Vec<u8>);

/// Its goal, its premises and itself.
type StoredSearch = Option<(usize, Premises, Search)>;

/// The part "numbers", of a node whose numbers are expressions: those of the plan, of each goal without one, and of
/// the search.
type StoredNumbers = (Numbers, Vec<Numbers>, Numbers);

/// The part "method", of a search that is fast or reads `planned`: the node's `method`, and the frozen values.
type StoredMethod = (u64, Value);

impl Plan {
    pub(super) fn save_state(&self, saver: &mut Saver) {
        let lost = Planning::default();
        let planning = saver.view.head.side().boxed(self.state).unwrap_or(&lost);
        let goal = planning.goal.map(|goal| saver.info().goals[goal].clone());
        let searching = planning.search.as_ref();
        let search = searching
            .and_then(|searching| Some((searching.goal, &searching.premises, &searching.underway.as_ref()?.search)));
        let (state, search) = (postcard::to_stdvec(planning), postcard::to_stdvec(&search));
        let stored: StoredPlan = (self.shape, goal, state.unwrap_or_default(), search.unwrap_or_default());
        saver.keep_lasting("plan", &stored);
        if !self.numbers.is_empty() {
            let dead_ends = planning.dead_ends.iter().flatten().map(|end| end.premises.numbers.clone()).collect();
            let searched = searching.map(|searching| searching.premises.numbers.clone()).unwrap_or_default();
            let stored: StoredNumbers = (planning.numbers.clone(), dead_ends, searched);
            saver.keep_lasting("numbers", &stored);
        }
        if let Some((method, searching)) = self.method.zip(searching) {
            let stored: StoredMethod = (method, searching.frozen.clone());
            saver.keep_lasting("method", &stored);
        }
    }

    pub(super) fn restore_state(&self, loader: &mut Loader) {
        let Some((shape, goal, state, search)) = loader.part::<StoredPlan>("plan") else { return };
        let whole = (shape == self.shape).then(|| self.whole_state(loader, &state, &search)).flatten();
        let planning = whole.unwrap_or_else(|| {
            let is_running = |step: &Step| loader.is_active && step.body.is_some_and(|body| loader.was_active(body));
            let steps = self.steps.iter().position(is_running).map(|step| step as u32).into_iter().collect();
            let goal = loader.info().goals.iter().position(|name| Some(name) == goal.as_ref());
            Planning { steps, goal, ..Planning::new(self) }
        });
        loader.head.side_mut().put_boxed(self.state, Box::new(planning));
    }

    /// The stored state, if it can be used without an index going out of range.
    fn whole_state(&self, loader: &Loader, state: &[u8], search: &[u8]) -> Option<Planning> {
        let mut planning = postcard::from_bytes::<Planning>(state).ok()?;
        let (kept, dead_ends, searched) = loader.part::<StoredNumbers>("numbers").unwrap_or_default();
        planning.numbers = kept;
        for (end, numbers) in planning.dead_ends.iter_mut().flatten().zip(dead_ends) {
            end.premises.numbers = numbers;
        }
        // After an edit of how it searches, a search starts anew.
        let (method, frozen) = loader.part::<StoredMethod>("method").unzip();
        let search = postcard::from_bytes::<StoredSearch>(search).unwrap_or_default().filter(|_| method == self.method);
        if let Some((goal, premises, search)) = search {
            let premises = Premises { numbers: searched, ..premises };
            planning.search = Some(self.resume(goal, premises, frozen.unwrap_or(Value::Bool(false)), search)?);
        }
        planning.fits(self).then_some(planning)
    }

    fn resume(&self, goal: usize, premises: Premises, frozen: Value, mut search: Search) -> Option<Searching> {
        let terms = self.planned.as_ref().map_or(&[][..], |planned| &planned.frozen);
        let fits = goal < self.goals.len()
            && premises.numbers.len() == self.numbers.len()
            && frozen.parts().iter().map(Value::kind).eq(terms.iter().map(|term| term.kind()));
        let domain = fits.then(|| self.domain_with(&premises.numbers)).filter(|domain| search.fits(domain))?;
        search.resume(&domain, self.aim);
        let (expanded, underway) = (search.expanded(), Some(Arc::new(Underway { domain, search })));
        // It is not shared, since nothing proves that it is what its premises would give.
        Some(Searching { goal, premises, frozen, problem: None, underway, expanded })
    }
}

impl Planning {
    fn fits(&self, plan: &Plan) -> bool {
        let (facts, steps, goals) = (plan.facts.len(), plan.steps.len(), plan.goals.len());
        (self.failed.len(), self.before.len(), self.dead_ends.len()) == (steps, facts, goals)
            && self.goal.is_none_or(|goal| goal < goals)
            && self.steps.iter().all(|step| (*step as usize) < steps)
            && self.at <= self.steps.len()
            && self.settling.is_none_or(|(step, _)| step < steps)
            && [0, plan.numbers.len()].contains(&self.numbers.len())
    }
}
