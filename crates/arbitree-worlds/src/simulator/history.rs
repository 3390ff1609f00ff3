//! What reaches a match from outside.

use std::sync::Arc;

use arbitree::{Brain, Status};
use serde_json::Value;

use crate::Part;

/// A change to a match between two ticks.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Intervention {
    /// Gives an agent a player's keys or pointer, which hold until they are given again.
    Controls {
        /// Whose they are.
        agent: usize,
        /// In the form that the world documents.
        controls: Value,
    },
    /// Sets an agent's motors for the next tick, in which its brain is not ticked.
    Drive {
        /// Who is driven.
        agent: usize,
        /// Motor → value.
        motors: Value,
    },
    /// Switches a brain on, or halts it and switches it off.
    Switch {
        /// Whose brain.
        agent: usize,
        /// While it is off, no motor is set.
        on: bool,
    },
    /// Writes an agent's memory.
    SetMemory {
        /// Whose memory.
        agent: usize,
        /// The name in the brain's `memory`, or the dotted name of a board's memory.
        name: String,
        /// Of the type that it has there.
        value: Value,
    },
    /// Makes a node give a status without being ticked.
    Force {
        /// Whose node.
        agent: usize,
        /// From [`Brain::identity`], so that it outlasts a swap.
        node: String,
        /// `None` lets the node run again.
        status: Option<Status>,
    },
    /// Migrates an agent to another brain of the same world.
    Swap {
        /// Who gets it.
        agent: usize,
        /// The new brain.
        brain: Brain,
    },
    /// Adds an agent without a seat.
    Spawn {
        /// Its body.
        part: Part,
        /// Its brain.
        brain: Brain,
    },
    /// Changes the world.
    Edit {
        /// In the form that the world documents.
        edit: Value,
    },
}

impl Intervention {
    pub(super) fn agent(&self) -> Option<usize> {
        match self {
            Self::Controls { agent, .. }
            | Self::Drive { agent, .. }
            | Self::Switch { agent, .. }
            | Self::SetMemory { agent, .. }
            | Self::Force { agent, .. }
            | Self::Swap { agent, .. } => Some(*agent),
            Self::Spawn { .. } | Self::Edit { .. } => None,
        }
    }
}

/// The interventions in a match. It is a chain from the newest back, so that forks share their past.
#[derive(Clone, Default)]
pub struct History(Option<Arc<Link>>);

pub(super) struct Link {
    /// The ticks played before it.
    pub tick: u64,
    pub intervention: Intervention,
    /// Its place in the history, from 1.
    number: usize,
    before: History,
}

impl History {
    /// How many there are.
    pub fn len(&self) -> usize {
        self.0.as_ref().map_or(0, |link| link.number)
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// Each with the number of ticks played before it, newest first.
    pub fn iter(&self) -> impl Iterator<Item = (u64, &Intervention)> {
        self.links().map(|link| (link.tick, &link.intervention))
    }

    pub(super) fn links(&self) -> impl Iterator<Item = &Arc<Link>> {
        std::iter::successors(self.0.as_ref(), |link| link.before.0.as_ref())
    }

    pub(super) fn push(&mut self, tick: u64, intervention: Intervention) {
        let before = std::mem::take(self);
        self.0 = Some(Arc::new(Link { tick, intervention, number: before.len() + 1, before }));
    }
}

impl Drop for History {
    // Link by link, since dropping an hour of key presses by recursion would overflow the stack.
    fn drop(&mut self) {
        while let Some(mut link) = self.0.take().and_then(Arc::into_inner) {
            self.0 = link.before.0.take();
        }
    }
}
