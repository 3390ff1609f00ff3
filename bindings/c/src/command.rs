//! A command as plain structs.

use std::ffi::c_char;

use crate::pool::Lists;
use crate::value::{ValueBuffer, Values};

/// How a tick of the root ended.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub enum Status {
    /// It finished well, and starts afresh in the next tick.
    ArbitreeSuccess,
    /// It finished badly, and starts afresh in the next tick.
    #[default]
    ArbitreeFailure,
    /// It goes on in the next tick.
    ArbitreeRunning,
}

/// One run of a host action.
#[repr(C)]
pub struct Action {
    /// For `arbitree_finish`. No other run by this agent has it.
    pub id: u64,
    /// Its name in the brain's `actions`.
    pub name: *const c_char,
    /// Its arguments, when it is being started or updated.
    pub args: Values,
}

/// Host actions, in the order in which they happened.
#[repr(C)]
#[derive(Default)]
pub struct Actions {
    /// A pointer to each.
    pub items: *const *const Action,
    /// How many there are.
    pub count: usize,
}

/// What an agent decided. It lasts until the agent's next `arbitree_tick`, `arbitree_halt`, `arbitree_command` or
/// `arbitree_agent_free`.
#[repr(C)]
#[derive(Default)]
pub struct Command {
    /// The root's status.
    pub status: Status,
    /// The priority of the root's vote; zero if it sets no motor.
    pub priority: f64,
    /// The motors that are set.
    pub motors: Values,
    /// The actions to stop, before any is updated or started.
    pub halt: Actions,
    /// The actions to begin.
    pub start: Actions,
    /// The open actions of which a `live` argument has changed, each with all its arguments.
    pub update: Actions,
}

/// A command, and the memory that its pointers lead to.
#[derive(Default)]
pub(crate) struct CommandBuffer {
    command: Command,
    values: ValueBuffer,
    actions: Lists<Action>,
}

impl CommandBuffer {
    pub fn fill(&mut self, command: arbitree::Command) -> *const Command {
        self.values.clear();
        self.actions.clear();
        self.command = Command {
            status: match command.status() {
                arbitree::Status::Success => Status::ArbitreeSuccess,
                arbitree::Status::Failure => Status::ArbitreeFailure,
                arbitree::Status::Running => Status::ArbitreeRunning,
            },
            priority: command.priority().unwrap_or(0.0),
            motors: self.values.hold(command.motors().map(|(name, value, _)| (name, value))),
            halt: self.actions(command.halts()),
            start: self.actions(command.starts()),
            update: self.actions(command.updates()),
        };
        &raw const self.command
    }

    fn actions<'a>(&mut self, actions: impl Iterator<Item = arbitree::Action<'a>>) -> Actions {
        let mut array = self.actions.items.take();
        array.extend(actions.map(|action| Action {
            id: action.id(),
            name: self.values.text(action.name()),
            args: self.values.hold(action.args()),
        }));
        let (items, count) = self.actions.hold(array);
        Actions { items, count }
    }
}
