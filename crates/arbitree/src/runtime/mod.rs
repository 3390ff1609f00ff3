//! Agents, and what happens in a tick.

pub(crate) mod actions;
pub(crate) mod agent;
pub(crate) mod clock;
pub(crate) mod command;
pub(crate) mod crowd;
pub(crate) mod election;
pub(crate) mod error;
pub(crate) mod inputs;
pub(crate) mod run;
pub(crate) mod state;
pub(crate) mod tick;
pub(crate) mod votes;
pub(crate) mod watch;
