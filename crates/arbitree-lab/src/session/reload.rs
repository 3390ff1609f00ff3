//! Moves running agents to brains that have been saved or edited.
//!
//! Looking at the few files in use is cheaper than watching a whole folder, and is not fooled by editors that save by
//! renaming.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use arbitree::{Brain, Source};
use arbitree_worlds::Intervention;

use super::{Kind, Session};
use crate::Refusal;
use crate::folder::Stamp;

const INTERVAL: Duration = Duration::from_millis(250);

#[derive(Default)]
pub(super) struct Watch {
    looked: Option<Instant>,
    stamps: BTreeMap<String, Stamp>,
}

impl Watch {
    pub(super) fn is_due(&self) -> bool {
        self.looked.is_none_or(|when| when.elapsed() >= INTERVAL)
    }
}

fn texts(brain: &Brain) -> impl Iterator<Item = &str> {
    brain.document().sources().iter().map(Source::text)
}

impl Session {
    fn running_brains(&self) -> impl Iterator<Item = (usize, &Brain)> {
        (0..).map_while(|agent| Some((agent, self.show.subject.brain(agent)?)))
    }

    pub(super) fn reload_saved_brains(&mut self) {
        self.show.watch.looked = Some(Instant::now());
        if !matches!(self.show.billing.kind, Kind::Match | Kind::Bench) {
            return;
        }
        let by_file: BTreeMap<&str, &Brain> =
            self.running_brains().map(|(_, brain)| (brain.document().sources()[0].name(), brain)).collect();
        // A broken brain is tried each time, as its fault may lie in an include that the running one does not have.
        let mut stale: BTreeSet<String> = self.show.problems.keys().cloned().collect();
        let mut stamps = BTreeMap::new();
        for brain in by_file.into_values() {
            for file in brain.document().sources().iter().map(|source| self.shelf.name_of(source)) {
                let stamp = self.shelf.folder.stamp(&file);
                if self.show.watch.stamps.get(&file).is_some_and(|known| *known != stamp) {
                    stale.insert(self.shelf.name_of_brain(brain));
                }
                stamps.insert(file, stamp);
            }
        }
        self.show.watch.stamps.extend(stamps);
        stale.into_iter().for_each(|name| self.reload(name));
    }

    fn reload(&mut self, name: String) {
        let before = self.show.problems.remove(&name);
        let loaded = self.shelf.brain_for(self.show.billing.world.as_deref(), &name);
        match loaded.and_then(|brain| self.swap(&name, &brain)) {
            Ok(swapped) => self.reloads += u64::from(swapped),
            Err(refusal) => drop(self.show.problems.insert(name.clone(), refusal.to_string())),
        }
        if self.show.problems.get(&name) != before.as_ref() {
            self.version += 1;
        }
    }

    /// Migrates every agent that runs the brain called `name`, and says whether any needed it.
    pub(super) fn swap(&mut self, name: &str, brain: &Brain) -> Result<bool, Refusal> {
        let is_same = |old: &Brain| self.shelf.name_of_brain(brain) == name && texts(old).eq(texts(brain));
        let behind = self.running_brains().filter(|(_, old)| self.shelf.name_of_brain(old) == name && !is_same(old));
        let agents: Vec<usize> = behind.map(|(agent, _)| agent).collect();
        // A match that is over gets the new brain when it is started again.
        if agents.is_empty() || self.show.subject.position().outcome.is_some() {
            return Ok(false);
        }
        for agent in agents {
            self.show.intervene(Intervention::Swap { agent, brain: brain.clone() })?;
        }
        self.refocus();
        Ok(true)
    }

    pub(super) fn runs(&self, name: &str) -> bool {
        self.running_brains().any(|(_, brain)| self.shelf.name_of_brain(brain) == name)
    }
}
