//! What a tick tells the game.

use std::fmt;

use indexmap::IndexMap;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::node::view::View;
use crate::state::STATUS;
use crate::state::actions::Sent;
use crate::{Motor, NodeId, Scalar, Status, Type, Value, ValueRef};

/// The root's answer in an agent's last tick, and the host actions to halt, to update and to start.
///
/// In JSON, `update` is left out when it is empty.
#[derive(Clone, Copy)]
pub struct Command<'a>(pub(crate) View<'a>);

impl<'a> Command<'a> {
    /// The root's status. Before the first tick, after an error and after a halt, it is failure.
    #[inline]
    pub fn status(self) -> Status {
        STATUS.get(self.0.block)
    }

    /// The priority of the root's vote, unless it abstains.
    pub fn priority(self) -> Option<f64> {
        self.motors().next().map(|_| self.0.program.priority.get(self.0.block))
    }

    #[inline(always)]
    fn source_of(self, motor: usize) -> Option<NodeId> {
        self.0.program.sources.nth(motor).get(self.0.block).checked_sub(1)
    }

    /// A motor's value, if it is set.
    #[inline(always)]
    pub fn get<T: Scalar>(self, motor: Motor<T>) -> Option<T::Ref<'a>> {
        let (index, motor) = self.0.program.motor_slots.find(motor.0)?;
        self.source_of(index).map(|_| self.0.scalar::<T>(motor.slot))
    }

    /// The node that cast a motor's value, if it is set.
    pub fn source<T>(self, motor: Motor<T>) -> Option<NodeId> {
        self.source_of(self.0.program.motor_slots.find(motor.0)?.0)
    }

    /// A motor's value by name, if it is set.
    pub fn named(self, motor: &str) -> Option<ValueRef<'a>> {
        self.motors().find(|(name, ..)| *name == motor).map(|(_, value, _)| value)
    }

    /// The motors that are set, with their values and the nodes that cast them.
    pub fn motors(self) -> impl Iterator<Item = (&'a str, ValueRef<'a>, NodeId)> {
        let motors = self.0.program.motors.iter().zip(self.0.program.motor_slots.iter()).enumerate();
        motors.filter_map(move |(index, (declared, motor))| {
            self.source_of(index).map(|source| (declared.name.as_str(), self.0.value(motor.slot), source))
        })
    }

    /// The actions that the game must halt, before it updates or starts any.
    pub fn halts(self) -> impl Iterator<Item = Action<'a>> {
        let (actions, declared) = (&self.0.head.side().actions, &self.0.program.actions);
        let orphans = actions.halted_orphans.iter().map(|orphan| Action::bare(orphan.id, &orphan.name));
        orphans.chain(actions.halted.iter().map(|(id, action)| Action::bare(*id, &declared[*action].name)))
    }

    /// The open actions of which a `live` argument has changed, each with all its arguments.
    pub fn updates(self) -> impl Iterator<Item = Action<'a>> {
        self.0.head.side().actions.updates().map(move |sent| self.action(sent))
    }

    /// The actions that the game must start, and later report on with [`Agent::finish`](crate::Agent::finish).
    pub fn starts(self) -> impl Iterator<Item = Action<'a>> {
        self.0.head.side().actions.started.iter().filter(|sent| !sent.is_withdrawn).map(move |sent| self.action(sent))
    }

    fn action(self, sent: &Sent) -> Action<'a> {
        let declared = &self.0.program.actions[sent.action];
        let values = &self.0.head.side().actions.arguments[sent.action][sent.arguments..];
        Action { id: sent.id, name: &declared.name, keys: Some(&declared.args), values }
    }
}

impl Serialize for Command<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let updates: Vec<_> = self.updates().collect();
        let mut map = serializer.serialize_map(Some(5 + usize::from(!updates.is_empty())))?;
        map.serialize_entry("status", &self.status())?;
        map.serialize_entry("priority", &self.priority())?;
        map.serialize_entry("motors", &Entries(|| self.motors().map(|(name, value, _)| (name, value))))?;
        map.serialize_entry("halt", &self.halts().collect::<Vec<_>>())?;
        if !updates.is_empty() {
            map.serialize_entry("update", &updates)?;
        }
        map.serialize_entry("start", &self.starts().collect::<Vec<_>>())?;
        map.end()
    }
}

impl fmt::Debug for Command<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        serde_json::json!(self).fmt(out)
    }
}

/// Serializes as a map, without building one.
struct Entries<F>(F);

impl<'a, F: Fn() -> I, I: Iterator<Item = (&'a str, ValueRef<'a>)>> Serialize for Entries<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0())
    }
}

/// One run of a host action.
#[derive(Clone, Copy)]
pub struct Action<'a> {
    id: u64,
    name: &'a str,
    keys: Option<&'a [(String, Type)]>,
    values: &'a [Value],
}

impl<'a> Action<'a> {
    pub(super) fn bare(id: u64, name: &'a str) -> Self {
        Self { id, name, keys: None, values: &[] }
    }

    /// Its id, which no other run of an action by this agent has. The first is 1.
    pub fn id(self) -> u64 {
        self.id
    }

    /// The name that it was declared under.
    pub fn name(self) -> &'a str {
        self.name
    }

    /// Its arguments. Only an action from [`Command::starts`] or [`Command::updates`] has them.
    pub fn args(self) -> impl Iterator<Item = (&'a str, ValueRef<'a>)> {
        let keys = self.keys.unwrap_or_default().iter().zip(self.values);
        keys.map(|((name, _), value)| (name.as_str(), value.as_ref()))
    }

    /// One argument by name.
    pub fn arg(self, name: &str) -> Option<ValueRef<'a>> {
        self.args().find(|(key, _)| *key == name).map(|(_, value)| value)
    }
}

impl Serialize for Action<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("id", &self.id)?;
        map.serialize_entry("name", self.name)?;
        if self.keys.is_some() {
            map.serialize_entry("args", &Entries(|| self.args()))?;
        }
        map.end()
    }
}

impl fmt::Debug for Action<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}#{} {:?}", self.name, self.id, self.args().collect::<IndexMap<_, _>>())
    }
}
