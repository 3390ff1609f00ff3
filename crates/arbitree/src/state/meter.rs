//! An agent's budget, and what it has used of it.

use serde::{Deserialize, Serialize};

use crate::value::BYTES_OF_A_VALUE;
use crate::{NodeId, ValueRef};

const WORK_OF_COPYING_A_VALUE: u64 = 4;

/// The most that an agent may take, for a game that runs brains that it does not trust. See
/// [`Agent::set_budget`](crate::Agent::set_budget).
///
/// It is counted in the engine's own units, so a brain passes it at the same point on every machine. A unit of work is
/// about one operation of an expression, and takes some nanoseconds. The game's own leaves cost what their
/// [`Spec::work`](crate::Spec::work) says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Budget {
    /// The work of one tick.
    pub tick_work: u64,
    /// The work of all ticks together.
    pub total_work: u64,
    /// The bytes of its texts, lists and searches.
    pub memory: u64,
}

impl Budget {
    /// Far more than a brain needs for a match: some seconds of work in all, a fraction of one in a tick, and 64 MiB.
    pub const GENEROUS: Self = Self { tick_work: 50_000_000, total_work: 2_000_000_000, memory: 64 << 20 };

    /// All three parts, multiplied.
    #[must_use]
    pub fn times(self, factor: f64) -> Self {
        let [tick_work, total_work, memory] =
            [self.tick_work, self.total_work, self.memory].map(|part| (part as f64 * factor) as u64);
        Self { tick_work, total_work, memory }
    }

    /// With no end to the work of all ticks together, for an agent that may live for ever.
    #[must_use]
    pub fn endless(self) -> Self {
        Self { total_work: u64::MAX, ..self }
    }
}

/// Which part of its budget an agent has passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum OverBudget {
    #[error("the agent is over its budget of {0} units of work in one tick")]
    TickWork(u64),
    #[error("the agent is over its budget of {0} units of work in all")]
    TotalWork(u64),
    #[error("the agent is over its budget of {0} bytes of memory")]
    Memory(u64),
}

/// Work is charged before it is done. Once the budget is passed, all further work of the tick is refused.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Meter {
    pub budget: Budget,
    /// The work of all ticks so far.
    pub work: u64,
    /// The bytes that have been copied since its values were last measured.
    copied: u64,
    /// The most that each `plan` node's search has taken, summed.
    #[serde(skip)]
    searches: u64,
    /// What `work` may reach in this tick.
    #[serde(skip)]
    ceiling: u64,
    #[serde(skip)]
    pub exceeded: Option<OverBudget>,
    /// The node that was working when the budget was passed.
    #[serde(skip)]
    pub exceeded_at: Option<NodeId>,
}

impl Meter {
    pub fn new(budget: Budget) -> Self {
        Self { budget, work: 0, copied: 0, searches: 0, ceiling: 0, exceeded: None, exceeded_at: None }
    }

    pub fn with_budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// What a snapshot keeps. Searches are counted anew, as each node's next one grows.
    pub fn stored(&self) -> Self {
        Self { work: self.work, copied: self.copied, ..Self::new(self.budget) }
    }

    pub fn begin_tick(&mut self) {
        self.ceiling = self.work.saturating_add(self.budget.tick_work).min(self.budget.total_work);
        (self.exceeded, self.exceeded_at) = (None, None);
    }

    /// Charges a tick that will take no more than this, if the budget has room for it. Otherwise it changes nothing.
    #[inline]
    pub fn charge_whole_tick(&mut self, work: u64) -> bool {
        let fits = work <= self.budget.tick_work && work <= self.budget.total_work.saturating_sub(self.work);
        self.work += if fits { work } else { 0 };
        fits
    }

    pub fn work_left(&self) -> u64 {
        self.ceiling.saturating_sub(self.work)
    }

    /// Says whether this work may be done.
    #[inline]
    pub fn charge(&mut self, work: u64) -> bool {
        let total = self.work.saturating_add(work);
        if total > self.ceiling {
            self.refuse_work();
            return false;
        }
        self.work = total;
        true
    }

    #[cold]
    fn refuse_work(&mut self) {
        let Budget { tick_work, total_work, .. } = self.budget;
        let is_last = self.ceiling == total_work;
        self.work = self.work.max(self.ceiling);
        self.refuse(if is_last { OverBudget::TotalWork(total_work) } else { OverBudget::TickWork(tick_work) });
    }

    fn refuse(&mut self, exceeded: OverBudget) {
        self.exceeded.get_or_insert(exceeded);
        self.ceiling = 0;
    }

    /// Says whether this value may be read through so many times, as to compare it.
    pub fn charge_reading(&mut self, value: ValueRef, times: usize) -> bool {
        self.exceeded.is_none() && self.charge((value.bytes() / BYTES_OF_A_VALUE).saturating_mul(times as u64))
    }

    /// Says whether this value may be copied.
    pub fn charge_copy(&mut self, value: ValueRef) -> bool {
        // A number is part of its node's work. After a refusal, nothing would pay for finding the size.
        if value.kind().is_numeric() || self.exceeded.is_some() {
            return self.exceeded.is_none();
        }
        let bytes = value.bytes();
        self.copied = self.copied.saturating_add(bytes);
        if self.copied > self.budget.memory {
            self.refuse(OverBudget::Memory(self.budget.memory));
        }
        self.charge(WORK_OF_COPYING_A_VALUE * bytes / BYTES_OF_A_VALUE)
    }

    /// Measuring takes as long as copying all values would, so it waits until they may have grown by much.
    #[inline]
    pub fn is_due_for_measuring(&self) -> bool {
        self.copied > self.budget.memory / 8
    }

    pub fn note_values(&mut self, bytes: u64) {
        self.copied = 0;
        if bytes + self.searches > self.budget.memory {
            self.refuse(OverBudget::Memory(self.budget.memory));
        }
    }

    pub fn bytes_left_for_searches(&self) -> u64 {
        self.budget.memory.saturating_sub(self.searches)
    }

    /// A search has taken this much more than any before it in its node.
    pub fn charge_search(&mut self, bytes: u64) {
        if bytes > self.bytes_left_for_searches() {
            self.refuse(OverBudget::Memory(self.budget.memory));
        } else {
            self.searches += bytes;
        }
    }
}
