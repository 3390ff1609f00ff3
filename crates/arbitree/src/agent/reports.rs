//! The game's reports on host actions.

use serde_json::Value as Json;

use super::storage::Storage;
use crate::node::view::View;
use crate::state::actions::Finished;
use crate::{AccessError, Action, Agent, Value};

impl<S: Storage> Agent<S> {
    /// The host actions that have started and have been neither halted nor reported on.
    pub fn open_actions(&self) -> impl Iterator<Item = Action<'_>> {
        let View { program, head, .. } = self.view();
        let actions = &head.side().actions;
        let open = actions.running().filter(|open| open.finished.is_none());
        let orphans = actions.orphans.iter().filter(|orphan| orphan.finished.is_none());
        open.map(|open| Action::bare(open.id, &program.actions[open.action].name))
            .chain(orphans.map(|orphan| Action::bare(orphan.id, &orphan.name)))
    }

    /// Reports that a host action has ended, with an object of what it returns, or `null`.
    ///
    /// A report for an id that is not open, or that already has one, is ignored.
    pub fn finish(&mut self, id: u64, success: bool, returns: &Json) -> Result<(), AccessError> {
        let Some(returns) = self.read_report(id, returns)? else { return Ok(()) };
        let actions = &mut self.0.parts_mut().1.side_mut().actions;
        let report = match actions.position(id) {
            Some(index) => Some(&mut actions.open[index].finished),
            None => actions.orphans.iter_mut().find(|orphan| orphan.id == id).map(|orphan| &mut orphan.finished),
        };
        report.map(|report| report.get_or_insert(Finished { success, returns }));
        Ok(())
    }

    /// Whether [`Self::finish`] would accept this report.
    pub(crate) fn check_finish(&self, id: u64, returns: &Json) -> Result<(), AccessError> {
        self.read_report(id, returns).map(drop)
    }

    /// What an action returns, unless it is not open.
    fn read_report(&self, id: u64, returns: &Json) -> Result<Option<Vec<(String, Value)>>, AccessError> {
        let View { program, head, .. } = self.view();
        let actions = &head.side().actions;
        let gives = match actions.position(id) {
            Some(index) if !returns.is_null() => &program.actions[actions.open[index].action].gives,
            Some(_) => return Ok(Some(Vec::new())),
            // No node is left to read what an orphan returns.
            None => return Ok(actions.orphans.iter().any(|orphan| orphan.id == id).then(Vec::new)),
        };
        let read = |(name, json): (&String, &Json)| {
            let unknown = || AccessError::unknown("returned value", name, gives.fields().map(|(name, _)| name));
            Ok((name.clone(), gives.types[gives.position(name).ok_or_else(unknown)?].read(name, json)?))
        };
        let members = returns.as_object().ok_or_else(|| AccessError::new("returns", "expected an object"))?;
        members.iter().map(read).collect::<Result<_, _>>().map(Some)
    }
}
