//! How a node puts its state into a snapshot, and takes it back.
//!
//! A node stores named parts, each as postcard, which has no field names. To change what a node stores, add a part:
//! a part that is released keeps its type for ever. Other nodes are named by identity, never by index.

use std::collections::HashMap;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Phase;
use super::program::Program;
use super::view::View;
use crate::state::actions::{Finished, Open};
use crate::state::votes::Votes;
use crate::state::{Head, Identity, Place, Plain, Slot};
use crate::value::DataType;
use crate::{NodeId, NodeInfo, Value};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredNode {
    pub identity: Identity,
    pub phase: Phase,
    pub cleans_up: bool,
    pub parts: Vec<(String, Vec<u8>)>,
}

impl StoredNode {
    pub fn part<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        postcard::from_bytes(&self.parts.iter().find(|(part, _)| part == name)?.1).ok()
    }
}

/// One motor of a vote.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredCast {
    pub motor: String,
    pub value: Value,
    pub priority: f64,
    pub source: Identity,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredAction {
    pub id: u64,
    pub name: String,
    pub node: Option<Identity>,
    pub finished: Option<Finished>,
}

/// Collects the parts of one node.
pub(crate) struct Saver<'a> {
    pub view: View<'a>,
    pub node: NodeId,
    pub is_active: bool,
    pub parts: Vec<(String, Vec<u8>)>,
}

impl<'a> Saver<'a> {
    pub fn get<T: Plain>(&self, place: Place<T>) -> T {
        place.get(self.view.block)
    }

    pub fn info(&self) -> &'a NodeInfo {
        &self.view.program.outline[self.node as usize]
    }

    pub fn identity(&self, node: NodeId) -> Identity {
        self.view.program.outline[node as usize].key
    }

    /// Stores a part, even of a node that is idle.
    pub fn keep_lasting(&mut self, name: &str, part: &impl Serialize) {
        self.parts.push((name.to_owned(), postcard::to_stdvec(part).expect("the engine's types always serialize")));
    }

    /// Stores a part if the node is active.
    pub fn keep(&mut self, name: &str, part: &impl Serialize) {
        if self.is_active {
            self.keep_lasting(name, part);
        }
    }

    pub fn keep_place<T: Plain + Serialize>(&mut self, name: &str, place: Place<T>) {
        self.keep(name, &self.get(place));
    }

    pub fn casts(&self, votes: &Votes) -> Vec<StoredCast> {
        let stored = votes.casts.iter().map(|cast| StoredCast {
            motor: self.view.program.motors[usize::from(cast.motor)].name.clone(),
            value: votes.value(cast).to_value(),
            priority: cast.priority,
            source: self.identity(cast.source),
        });
        stored.collect()
    }
}

/// What is looked up by identity while a snapshot is loaded.
pub(crate) struct Index<'a> {
    /// The nodes of the brain that it is loaded under.
    pub nodes: HashMap<Identity, NodeId>,
    pub stored: HashMap<Identity, &'a StoredNode>,
    /// The open actions that no node has taken over yet.
    pub actions: HashMap<Identity, &'a StoredAction>,
    /// The first leaf whose state did not fit, and why.
    pub misfit: Option<(String, String)>,
}

/// Gives one node its stored parts. They may be from before an edit, or forged: whatever does not fit is left out,
/// so that no snapshot gives an agent that can panic.
pub(crate) struct Loader<'l, 'a> {
    pub program: &'a Program,
    pub head: &'l mut Head,
    pub block: &'l mut [u8],
    pub index: &'l mut Index<'a>,
    pub node: NodeId,
    pub stored: &'a StoredNode,
    /// Whether the node was active, and its parent goes on.
    pub is_active: bool,
}

impl<'a> Loader<'_, 'a> {
    pub fn part<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        self.stored.part(name)
    }

    pub fn set<T: Plain>(&mut self, place: Place<T>, value: T) {
        place.set(self.block, value);
    }

    /// Says whether there was such a part.
    pub fn restore_place<T: Plain + DeserializeOwned>(&mut self, name: &str, place: Place<T>) -> bool {
        self.part(name).map(|value| self.set(place, value)).is_some()
    }

    /// Puts a stored value into a slot, and says whether it still has a fitting type.
    pub fn restore_value(&mut self, slot: Slot, data_type: &DataType, value: &Value) -> bool {
        data_type.fit(value).map(|value| slot.set(self.head, self.block, (*value).as_ref())).is_some()
    }

    pub fn info(&self) -> &'a NodeInfo {
        &self.program.outline[self.node as usize]
    }

    pub fn identity(&self, node: NodeId) -> Identity {
        self.program.outline[node as usize].key
    }

    pub fn was_active(&self, node: NodeId) -> bool {
        self.index.stored.get(&self.identity(node)).is_some_and(|stored| stored.phase != Phase::Idle)
    }

    /// The casts whose motors and sources the brain still has.
    pub fn votes(&self, casts: &[StoredCast]) -> Votes {
        let mut votes = Votes::default();
        for StoredCast { motor, value, priority, source } in casts {
            if let Some((motor, source)) =
                self.program.motor_for(motor, value.as_ref()).zip(self.index.nodes.get(source))
            {
                votes.cast(motor as u16, value.as_ref(), *priority, *source);
            }
        }
        votes
    }

    /// Reopens the action that this node had open, if it was this one, and gives its id.
    pub fn reopen(&mut self, action: usize) -> Option<u64> {
        let identity = self.stored.identity;
        self.index
            .actions
            .get(&identity)
            .filter(|open| self.is_active && open.name == self.program.actions[action].name)?;
        let StoredAction { id, finished, .. } = self.index.actions.remove(&identity)?.clone();
        self.head.side_mut().actions.open.push(Open { id, action, node: self.node, finished, is_closed: false });
        Some(id)
    }
}
