//! Events, from their post to the tick in which they are true.

use std::sync::Arc;

use super::{Head, Place, Slot};
use crate::value::RecordType;
use crate::{ValueRef, limits};

/// Where an agent keeps one event.
#[derive(Clone)]
pub(crate) struct EventState {
    /// Its index among the brain's events.
    pub index: u32,
    pub is_queued: bool,
    /// Whether it will be true in the next tick.
    pub pending: Place<bool>,
    pub now: Place<bool>,
    /// When it was last true.
    pub last: Place<f64>,
    pub data: Option<EventData>,
}

#[derive(Clone)]
pub(crate) struct EventData {
    pub fields: Arc<RecordType>,
    /// The data of the last post that was true.
    pub current: Slot,
    /// A list with the data of each post that has not been true yet.
    pub posted: Slot,
}

/// The queue holds [`limits::QUEUED_EVENTS`] already.
pub(crate) struct QueueFull;

impl EventState {
    /// Data that is left out is zero.
    #[inline]
    pub fn post(&self, head: &mut Head, block: &mut [u8], data: Option<ValueRef>) -> Result<(), QueueFull> {
        if !self.is_queued {
            self.pending.set(block, true);
        } else if head.side().queue.len() < limits::QUEUED_EVENTS {
            head.side_mut().queue.push_back(self.index);
        } else {
            return Err(QueueFull);
        }
        if let Some(EventData { fields, posted, .. }) = &self.data {
            let posted = posted.value_mut(head).list_mut();
            if !self.is_queued {
                posted.clear();
            }
            posted.push(data.unwrap_or(fields.zero.as_ref()));
        }
        Ok(())
    }

    /// Makes it true or false for the tick that begins. `dequeued` is the queued event whose turn it is.
    #[inline(always)]
    pub fn begin_tick(&self, head: &mut Head, block: &mut [u8], dequeued: Option<u32>) {
        let is_true = self.pending.get(block) || dequeued == Some(self.index);
        self.now.set(block, is_true);
        if is_true {
            self.pending.set(block, false);
            self.last.set(block, head.clock.now());
            self.data.iter().for_each(|data| data.take_oldest(head));
        }
    }
}

impl EventData {
    fn take_oldest(&self, head: &mut Head) {
        let (current, posted) = head.side_mut().two_values(self.current, self.posted);
        let posted = posted.list_mut();
        current.assign(posted.first().unwrap_or(&self.fields.zero).as_ref());
        posted.keep_last(posted.len().saturating_sub(1));
    }
}
