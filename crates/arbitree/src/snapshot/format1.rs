//! Reads snapshots of format 1, which had one enum for the state of all nodes. These types must never change.

use serde::{Deserialize, Serialize};

use super::{Contents, Named, StoredEvent, Values};
use crate::node::Phase;
use crate::node::registry::leaf::StoredState;
use crate::node::store::{StoredAction, StoredCast, StoredNode};
use crate::state::clock::Clock;
use crate::state::{Generator, Identity, Removed};
use crate::{Status, Value};

#[derive(Deserialize)]
struct OldContents {
    brain: String,
    fingerprint: u64,
    clock: Clock,
    generator: Generator,
    inputs: Named<Value>,
    lists: Named<Vec<Named<Value>>>,
    memory: Vec<(Option<Identity>, String, Value)>,
    events: Named<OldEvent>,
    status: Status,
    command: Vec<StoredCast>,
    last_action: u64,
    actions: Vec<StoredAction>,
    nodes: Vec<OldNode>,
    shared: Named<StoredState>,
    removed: Vec<Removed>,
    document: Option<Vec<u8>>,
}

#[derive(Deserialize)]
struct OldEvent {
    pending: bool,
    now: bool,
    last: f64,
}

#[derive(Deserialize)]
struct OldNode {
    identity: Identity,
    running: bool,
    cleans_up: bool,
    state: OldState,
}

/// The fields of each variant are those of the part that [`PARTS`] names.
#[derive(Serialize, Deserialize)]
enum OldState {
    Nothing,
    Number(f64),
    Order(Vec<Identity>, Vec<Identity>),
    Finished(Vec<(Identity, Status)>),
    Held(f64, Vec<StoredCast>),
    Turn(f64, Identity),
    Machine(String, Status, f64, Named<f64>),
    Plan(u64, Option<String>, Vec<u8>, Vec<u8>),
    Leaf(String, StoredState),
}

const PARTS: [&str; 8] = ["number", "order", "finished", "held", "turn", "machine", "plan", "leaf"];

fn node(OldNode { identity, running, cleans_up, state }: OldNode) -> postcard::Result<StoredNode> {
    // Postcard writes the position of a variant as one byte, and then its fields.
    let bytes = postcard::to_stdvec(&state)?;
    let part = usize::from(bytes[0]).checked_sub(1).map(|variant| (PARTS[variant].to_owned(), bytes[1..].to_vec()));
    let phase = if running { Phase::Running } else { Phase::Idle };
    Ok(StoredNode { identity, phase, cleans_up, parts: part.into_iter().collect() })
}

pub(super) fn read(body: &[u8]) -> postcard::Result<Contents> {
    let old: OldContents = postcard::from_bytes(body)?;
    let record = |fields: Named<Value>| Value::Record(fields.into_iter().collect());
    let lists = old.lists.into_iter().map(|(name, items)| (name, Value::List(items.into_iter().map(record).collect())));
    let event = |(name, OldEvent { now, last, .. })| (name, StoredEvent { now, last, data: None });
    Ok(Contents {
        brain: old.brain,
        fingerprint: old.fingerprint,
        values: Values {
            clock: old.clock,
            generator: old.generator,
            inputs: old.inputs.into_iter().chain(lists).collect(),
            memory: old.memory,
            posts: old.events.iter().filter(|(_, event)| event.pending).map(|(name, _)| (name.clone(), None)).collect(),
            events: old.events.into_iter().map(event).collect(),
            shared: old.shared,
            boards: Vec::new(),
        },
        status: old.status,
        command: old.command,
        last_action: old.last_action,
        actions: old.actions,
        nodes: old.nodes.into_iter().map(node).collect::<Result<_, _>>()?,
        removed: old.removed,
        document: old.document,
        meter: None,
    })
}
