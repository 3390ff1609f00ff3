//! What a tick tells the game.

use std::fmt;

use indexmap::IndexMap;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::inputs::View;
use super::state::{Block, STATUS, Slot};
use super::votes::Packed;
use crate::program::MotorPlace;
use crate::{Motor, NodeId, Scalar, Status, Type, ValueRef};

/// The root's answer in an agent's last tick, and the host actions to halt and to start.
#[derive(Clone, Copy)]
pub struct Command<'a>(pub(crate) View<'a>);

impl<'a> Command<'a> {
    /// The root's status. Before the first tick, after an error and after a halt, it is failure.
    #[inline]
    pub fn status(self) -> Status {
        Status::ALL[usize::from(self.0.block.read::<u8>(STATUS))]
    }

    /// The priority of the root's vote, unless it abstains.
    pub fn priority(self) -> Option<f64> {
        self.motors().next().map(|_| self.0.block.read(self.0.program.priority_at))
    }

    #[inline(always)]
    fn source_at(self, place: MotorPlace) -> Option<NodeId> {
        self.0.block.read::<u32>(place.source_at).checked_sub(1)
    }

    /// A motor's value, if it is set.
    #[inline(always)]
    pub fn get<T: Scalar>(self, motor: Motor<T>) -> Option<T::Ref<'a>> {
        let place = self.0.program.motor_places[motor.index as usize];
        self.source_at(place).map(|_| T::read(self.0.value(Slot { kind: T::TYPE, ..place.slot })))
    }

    /// The node that cast a motor's value, if it is set.
    pub fn source<T>(self, motor: Motor<T>) -> Option<NodeId> {
        self.source_at(self.0.program.motor_places[motor.index as usize])
    }

    /// A motor's value by name, if it is set.
    pub fn named(self, motor: &str) -> Option<ValueRef<'a>> {
        self.motors().find(|(name, ..)| *name == motor).map(|(_, value, _)| value)
    }

    /// The motors that are set, with their values and the nodes that cast them.
    pub fn motors(self) -> impl Iterator<Item = (&'a str, ValueRef<'a>, NodeId)> {
        let motors = self.0.program.motors.iter().zip(&self.0.program.motor_places);
        motors.filter_map(move |(motor, place)| {
            self.source_at(*place).map(|source| (motor.name.as_str(), self.0.value(place.slot), source))
        })
    }

    /// The actions that the game must halt, before it starts any.
    pub fn halts(self) -> impl Iterator<Item = Action<'a>> {
        self.0.head.side().actions.halted.iter().map(|(id, name)| Action::bare(*id, name))
    }

    /// The actions that the game must start, and later report on with [`Agent::finish`](crate::Agent::finish).
    pub fn starts(self) -> impl Iterator<Item = Action<'a>> {
        let actions = &self.0.head.side().actions;
        actions.started.iter().map(move |started| {
            let declared = &self.0.program.actions[started.action];
            let (values, text) = (&actions.arguments[started.arguments..], &actions.text);
            Action { id: started.id, name: &declared.name, keys: Some(&declared.args), values, text }
        })
    }
}

impl Serialize for Command<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(5))?;
        map.serialize_entry("status", &self.status())?;
        map.serialize_entry("priority", &self.priority())?;
        map.serialize_entry("motors", &Entries(|| self.motors().map(|(name, value, _)| (name, value))))?;
        map.serialize_entry("halt", &self.halts().collect::<Vec<_>>())?;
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
    values: &'a [Packed],
    text: &'a str,
}

impl<'a> Action<'a> {
    pub(super) fn bare(id: u64, name: &'a str) -> Self {
        Self { id, name, keys: None, values: &[], text: "" }
    }

    /// Its id, which no other run of an action by this agent has. The first is 1.
    pub fn id(self) -> u64 {
        self.id
    }

    /// The name that it was declared under.
    pub fn name(self) -> &'a str {
        self.name
    }

    /// Its arguments. Only an action from [`Command::starts`] has them.
    pub fn args(self) -> impl Iterator<Item = (&'a str, ValueRef<'a>)> {
        let keys = self.keys.unwrap_or_default().iter().zip(self.values);
        keys.map(move |((name, kind), value)| (name.as_str(), value.get(*kind, self.text)))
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
