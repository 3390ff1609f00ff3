//! Telling whoever watches a tick what happens in it.

use super::run::Run;
use super::state::Block;
use crate::program::Test;
use crate::{Event, NodeId, Observer, Status, Tick, Trace, Value};

pub(crate) enum Watcher<'a> {
    Nobody,
    /// Kept apart from other observers, since a call for each event would cost more than the tick.
    Trace(&'a mut Trace),
    Observer(&'a mut dyn Observer),
}

impl Watcher<'_> {
    #[inline(always)]
    pub fn wants_values(&self) -> bool {
        match self {
            Self::Nobody => false,
            Self::Trace(_) => true,
            Self::Observer(observer) => observer.wants_values(),
        }
    }

    #[inline(always)]
    pub fn tell(&mut self, event: Event) {
        match self {
            Self::Nobody => {}
            Self::Trace(trace) => trace.record(event),
            Self::Observer(observer) => observer.see(event),
        }
    }
}

impl Tick<'_> {
    /// Tells what a variable now holds.
    pub(crate) fn tell_write(&mut self, node: NodeId, variable: u32) {
        if self.watcher.wants_values() {
            let value = self.brain.0.variables[variable as usize].slot.get(self.head, self.block).to_value();
            self.watcher.tell(Event::Wrote { node, variable, value });
        }
    }
}

impl<const WATCHED: bool> Run<'_, WATCHED> {
    #[inline(always)]
    pub fn see(&mut self, event: impl FnOnce(&Self) -> Event) {
        if WATCHED {
            let event = event(self);
            self.core.watcher.tell(event);
        }
    }

    #[inline(always)]
    pub fn wants_values(&self) -> bool {
        WATCHED && self.core.watcher.wants_values()
    }

    #[inline(always)]
    pub(super) fn forced(&mut self, node: NodeId) -> Option<Status> {
        let (true, Watcher::Observer(observer)) = (WATCHED, &mut self.core.watcher) else { return None };
        let status = observer.force(node)?;
        observer.see(Event::Forced { node });
        Some(status)
    }

    #[inline(always)]
    pub(super) fn see_test(&mut self, test: &Test, result: bool) {
        self.see(|_| Event::Tested { test: test.index, result });
        match (test.sole_probe, &test.within) {
            _ if !self.wants_values() => {}
            (Some(probe), Some(within)) => {
                self.see(|run| Event::Read { probe, value: Value::Number(run.core.block.read(within.at)) })
            }
            _ => self.see_probes(test),
        }
    }

    #[inline(never)]
    fn see_probes(&mut self, test: &Test) {
        for &(probe, value) in &self.program.tests[test.index as usize].probes {
            let value = self.with_value(value, 0, |value, _| value.to_value());
            self.see(|_| Event::Read { probe, value });
        }
    }

    /// Shows how long it is until the deadline at an offset.
    #[inline(always)]
    pub fn see_resting(&mut self, node: NodeId, at: u32) {
        self.see(|run| Event::Resting { node, seconds: run.core.block.read::<f64>(at) - run.now() });
    }

    /// Shows each motor of the vote since `mark`, with its source, its value and the vote's priority.
    #[inline(always)]
    pub fn see_votes(&mut self, mark: usize, event: impl Fn(usize, NodeId, Value, f64) -> Event) {
        let (votes, watcher) = (&self.core.scratch.votes, &mut self.core.watcher);
        if WATCHED && mark < votes.mark() {
            for cast in votes.on_top(mark..votes.mark()) {
                watcher.tell(event(usize::from(cast.motor), cast.source, votes.value(cast).to_value(), cast.priority));
            }
        }
    }

    #[inline(always)]
    pub fn see_own_votes(&mut self, node: NodeId, mark: usize) {
        self.see_votes(mark, |motor, source, value, priority| Event::Voted { node, motor, source, value, priority });
    }
}
