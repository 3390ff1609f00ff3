//! Agents that are ticked elsewhere. They cannot be run again, so their last ticks are kept whole.

use std::collections::{BTreeSet, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard};

use arbitree::{Agent, Trace};
use indexmap::IndexMap;
use serde_json::Value;

use super::{AgentSummary, LOG_LINES, Mark, Playback, Position, keep_newest, new_arguments};

const LISTED_AGENTS: usize = 1_000;
/// These are traced from their first tick; any other only while it is selected.
const TRACED_AGENTS: usize = 16;
const KEPT_TICKS: usize = 1_000;

struct Record {
    tick: u64,
    agent: Agent,
    trace: Trace,
}

#[derive(Default)]
struct Log {
    ticks: u64,
    records: VecDeque<Arc<Record>>,
}

#[derive(Default)]
struct Logs {
    agents: IndexMap<String, Log>,
    selected: Option<String>,
}

/// Shows agents that a game or a server ticks in the lab's debugger. Get one from [`Lab::feed`](crate::Lab::feed).
///
/// The lab lists 1,000 agents, and keeps the last 1,000 ticks of the first 16 and of the one that is selected.
#[derive(Clone)]
pub struct Feed(Arc<Mutex<Logs>>);

impl Feed {
    pub(crate) fn new() -> Self {
        Self(Arc::default())
    }

    /// Announces an agent that is about to be ticked, and says whether to trace it and [`record`](Self::record) that.
    pub fn wants(&self, id: &str) -> bool {
        self.logs().wanted(id).is_some()
    }

    /// Keeps a tick: the agent as it left it, and its trace.
    pub fn record(&self, id: &str, agent: &Agent, trace: &Trace) {
        if let Some(log) = self.logs().wanted(id) {
            log.ticks += 1;
            if log.records.len() == KEPT_TICKS {
                log.records.pop_front();
            }
            log.records.push_back(Arc::new(Record { tick: log.ticks, agent: agent.clone(), trace: trace.clone() }));
        }
    }

    /// Forgets an agent.
    pub fn remove(&self, id: &str) {
        self.logs().agents.shift_remove(id);
    }

    fn logs(&self) -> MutexGuard<'_, Logs> {
        crate::lock(&self.0)
    }
}

impl Logs {
    fn wanted(&mut self, id: &str) -> Option<&mut Log> {
        if self.agents.len() < LISTED_AGENTS && !self.agents.contains_key(id) {
            self.agents.insert(id.to_owned(), Log::default());
        }
        let (index, _, log) = self.agents.get_full_mut(id)?;
        (index < TRACED_AGENTS || self.selected.as_deref() == Some(id)).then_some(log)
    }

    fn selected(&self) -> Option<&Log> {
        self.agents.get(self.selected.as_ref()?)
    }
}

/// A place in the selected agent's log.
pub(crate) struct Remote {
    feed: Feed,
    ids: Vec<String>,
    selected: usize,
    last: u64,
    now: Option<Arc<Record>>,
    earlier: Option<Arc<Record>>,
}

impl Remote {
    pub(crate) fn new(feed: Feed) -> Self {
        Self { feed, ids: Vec::new(), selected: 0, last: 0, now: None, earlier: None }
    }

    fn tick(&self) -> u64 {
        self.now.as_ref().map_or(0, |record| record.tick)
    }
}

impl Playback for Remote {
    fn position(&self) -> Position {
        let oldest = self.feed.logs().selected().and_then(|log| log.records.front()).map_or(0, |record| record.tick);
        let (tick, time) = (self.tick(), self.now.as_ref().map_or(0.0, |record| record.agent.time()));
        Position { tick, first: oldest.min(tick), last: self.last.max(tick), limit: None, time, outcome: None }
    }

    fn pace(&self) -> Option<f64> {
        None
    }

    fn step(&mut self) -> bool {
        let before = self.tick();
        self.seek(before + 1);
        self.tick() != before
    }

    fn seek(&mut self, tick: u64) {
        let logs = self.feed.logs();
        let Some(Log { records, .. }) = logs.selected() else { return (self.now, self.earlier) = (None, None) };
        let at = records.partition_point(|record| record.tick < tick).min(records.len().saturating_sub(1));
        self.now = records.get(at).cloned();
        self.earlier = at.checked_sub(1).map(|at| records[at].clone());
    }

    fn watch(&mut self, selected: usize, _others: BTreeSet<usize>) {
        let mut logs = self.feed.logs();
        let id = self.ids.get(selected).cloned();
        self.selected = selected;
        if id != logs.selected {
            let before = std::mem::replace(&mut logs.selected, id);
            if let Some((TRACED_AGENTS.., _, log)) = before.and_then(|id| logs.agents.get_full_mut(&id)) {
                log.records.clear();
            }
            drop(logs);
            self.seek(u64::MAX);
        }
    }

    fn news(&mut self) -> Option<usize> {
        let logs = self.feed.logs();
        let last = logs.selected().map_or(0, |log| log.ticks);
        if last == self.last && self.ids.iter().eq(logs.agents.keys()) {
            return None;
        }
        self.last = last;
        self.ids = logs.agents.keys().cloned().collect();
        Some(logs.selected.as_ref().and_then(|id| logs.agents.get_index_of(id)).unwrap_or(0))
    }

    fn agents(&self) -> Vec<AgentSummary> {
        self.ids.iter().map(|id| AgentSummary { name: id.clone(), ..AgentSummary::default() }).collect()
    }

    fn agent(&self, agent: usize) -> Option<&Agent> {
        self.now.as_ref().filter(|_| agent == self.selected).map(|record| &record.agent)
    }

    fn trace(&self, agent: usize) -> Result<&Trace, String> {
        let record = self.now.as_ref().filter(|_| agent == self.selected);
        record.map(|record| &record.trace).ok_or_else(|| "Its brain will show at its next step.".into())
    }

    fn earlier_trace(&self, _agent: usize) -> Option<&Trace> {
        self.earlier.as_ref().map(|record| &record.trace)
    }

    fn arguments(&self, action: u64) -> Option<Value> {
        let logs = self.feed.logs();
        let past = logs.selected()?.records.iter().rev().filter(|record| record.tick <= self.tick());
        past.flat_map(|record| new_arguments(&record.agent)).find(|(id, _)| *id == action).map(|(_, args)| args)
    }

    fn marks(&self) -> Vec<Mark> {
        let logs = self.feed.logs();
        let records = logs.selected().into_iter().flat_map(|log| &log.records);
        let mut log = records.clone().flat_map(|it| Mark::log_lines(it.tick, self.selected, &it.trace)).collect();
        keep_newest(&mut log, LOG_LINES);
        records
            .flat_map(|it| Mark::transitions(it.tick, self.selected, it.agent.brain(), &it.trace))
            .chain(log)
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use arbitree::{Brain, Registry};

    use super::*;

    #[test]
    fn a_feed_keeps_little_of_many_agents_that_run_for_long() {
        let brain = Brain::parse(r#"{ "format": 1, "root": { "type": "wait" } }"#, &Registry::new()).unwrap();
        let (feed, agent, trace) = (Feed::new(), brain.spawn(0), Trace::default());
        assert_eq!((0..5_000).filter(|id| feed.wants(&id.to_string())).count(), TRACED_AGENTS);
        (0..2_500).for_each(|_| feed.record("0", &agent, &trace));

        let mut remote = Remote::new(feed.clone());
        assert_eq!(remote.news(), Some(0));
        remote.watch(0, BTreeSet::new());
        assert_eq!(remote.agents().len(), LISTED_AGENTS);
        assert_eq!((remote.position().first, remote.position().tick), (1_501, 2_500));

        remote.watch(500, BTreeSet::new());
        assert!(feed.wants("500"));
        feed.remove("3");
        assert_eq!(remote.news(), Some(499));
    }
}
