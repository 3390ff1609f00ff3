//! From a snapshot's names to an agent's layout. Whatever does not fit the brain is left out, so that no snapshot,
//! however it was made, gives an agent that can panic.

use std::collections::{HashMap, HashSet};

use super::{Contents, Snapshot, SnapshotError, Values, board, save};
use crate::expr::Name;
use crate::node::program::{Location, Program};
use crate::node::registry::leaf::StoredState;
use crate::node::store::{Index, StoredNode};
use crate::node::view::View;
use crate::node::{Loader, Phase, Role};
use crate::nodes::native;
use crate::state::actions::Orphan;
use crate::state::{Head, Identity, Removed, STATUS};
use crate::{Agent, Brain, Registry, Status, Value};

/// An agent, and the first leaf whose state did not fit.
pub(super) fn load(brain: &Brain, contents: &Contents) -> (Agent, Option<SnapshotError>) {
    let mut agent = brain.spawn(0);
    let (program, head, block) = (&*brain.0, &mut agent.0.head, &mut *agent.0.block);
    let mut index = Index {
        nodes: program.outline.iter().map(|info| info.key).zip(0..).collect(),
        stored: contents.nodes.iter().map(|node| (node.identity, node)).collect(),
        actions: contents.actions.iter().filter_map(|action| Some((action.node?, action))).collect(),
        misfit: values(program, head, block, &contents.values),
    };
    STATUS.set(block, contents.status);
    for cast in &contents.command {
        let Some(motor) = program.motor_for(&cast.motor, cast.value.as_ref()) else { continue };
        program.sources.nth(motor).set(block, index.nodes.get(&cast.source).map_or(0, |source| *source) + 1);
        program.priority.set(block, cast.priority);
        program.motor_slots[motor].slot.set(head, block, cast.value.as_ref());
    }
    let kept_active = nodes(program, head, block, &mut index);
    note_removed(program, head, contents, &kept_active);
    actions(head, contents);
    if contents.meter.is_some() {
        head.side_mut().meter.clone_from(&contents.meter);
    }
    let misfit = index.misfit.map(|(leaf, cause)| SnapshotError::LeafState { leaf, cause });
    (agent, misfit)
}

/// Gives an agent of any brain another's time, chance, inputs, memory, events and shared state, and leaves its nodes alone.
pub(crate) fn copy_values(from: View, program: &Program, head: &mut Head, block: &mut [u8]) {
    values(program, head, block, &save::values(from));
    board::keep_shown(from, program, head);
}

/// The agent in a snapshot under its own brain, if it holds that brain's text and that still compiles. It has no open
/// actions, since they are its successor's to halt.
pub(crate) fn old_agent(snapshot: &[u8], registry: &Registry) -> Result<Option<Agent>, SnapshotError> {
    let mut contents = Snapshot::from_bytes(snapshot)?.0;
    (contents.actions, contents.removed) = (Vec::new(), Vec::new());
    Ok(old_brain(&contents, registry).map(|brain| load(&brain, &contents).0))
}

fn old_brain(contents: &Contents, registry: &Registry) -> Option<Brain> {
    Brain::compile(&postcard::from_bytes(contents.document.as_ref()?).ok()?, registry).ok()
}

/// Gives the first shared state that did not fit, and why.
fn values(program: &Program, head: &mut Head, block: &mut [u8], stored: &Values) -> Option<(String, String)> {
    (head.clock, head.generator) = (stored.clock, stored.generator.clone());
    for (name, value) in &stored.inputs {
        let Some(Name::Input(index, _)) = program.names.get(name) else { continue };
        let input = &program.input_slots[*index];
        input.data_type.fit(value).inspect(|value| input.slot.set(head, block, Value::as_ref(value)));
    }
    let memory: HashMap<_, _> = stored.memory.iter().map(|(owner, name, value)| ((*owner, name), value)).collect();
    for variable in program.variables.iter().filter(|variable| matches!(variable.location, Location::Agent(_))) {
        let value = memory.get(&(variable.owner.map(|call| program.outline[call as usize].key), &variable.name));
        let value = value.and_then(|value| variable.data_type.fit(value));
        value.inspect(|value| variable.set(head, block, Value::as_ref(value)));
    }
    events(program, head, block, stored);
    board::load_memberships(program, head, &stored.boards);
    let mut misfit = None;
    for shared in &program.shared {
        let Some((key, state)) = stored.shared.iter().find(|(key, _)| *key == shared.key) else { continue };
        if let Err(cause) = shared.native.load(state, shared.slot, head, block) {
            misfit.get_or_insert((key.clone(), cause));
        }
    }
    misfit
}

fn events(program: &Program, head: &mut Head, block: &mut [u8], stored: &Values) {
    let by_name: HashMap<_, _> =
        program.events.iter().map(|event| &event.name).zip(program.event_states.iter()).collect();
    // The posts of an event that the other brain lacks are not the snapshot's to replace.
    let mut replaced = HashSet::new();
    for (name, old) in &stored.events {
        let Some(event) = by_name.get(name) else { continue };
        replaced.insert(event.index);
        event.pending.set(block, false);
        event.now.set(block, old.now);
        event.last.set(block, old.last);
        if let Some(data) = &event.data {
            data.posted.value_mut(head).list_mut().clear();
            if let Some(Value::Record(old)) = &old.data {
                *data.current.value_mut(head) = data.fields.convert(old);
            }
        }
    }
    if let Some(side) = &mut head.side {
        side.queue.retain(|event| !replaced.contains(event));
    }
    for (name, old) in &stored.posts {
        let Some(event) = by_name.get(name) else { continue };
        let data = event.data.as_ref().zip(old.as_ref()).map(|(data, old)| data.fields.convert(old.as_ref().record()));
        // Only an edit that queues more events can overfill the queue, and the latest are then dropped.
        let _ = event.post(head, block, data.as_ref().map(Value::as_ref));
    }
}

/// Gives each node its state, and says which go on.
fn nodes<'a>(program: &'a Program, head: &mut Head, block: &mut [u8], index: &mut Index<'a>) -> HashSet<Identity> {
    let mut kept_active = HashSet::new();
    for (entry, info) in program.nodes.iter().zip(&program.outline) {
        let Some(stored) = index.stored.get(&info.key).copied() else { continue };
        let phase = match stored.phase {
            _ if entry.body.role() == Role::Instant => Phase::Idle,
            _ if info.parent.is_some_and(|parent| program.phase(parent, block) == Phase::Idle) => Phase::Idle,
            phase if entry.may_wait => phase,
            // An edit has removed what it was waiting for.
            Phase::Running | Phase::Waiting(Status::Running) => Phase::Running,
            _ => Phase::Idle,
        };
        let is_active = phase != Phase::Idle;
        let mut loader = Loader { program, head, block, index, node: entry.id, stored, is_active };
        if entry.body.restore_state(&mut loader) && is_active {
            entry.phase.set(block, phase.byte());
            kept_active.insert(info.key);
        }
    }
    kept_active
}

/// Leaves the active nodes that do not go on for the next tick to halt.
fn note_removed(program: &Program, head: &mut Head, contents: &Contents, kept_active: &HashSet<Identity>) {
    let is_gone = |stored: &&StoredNode| stored.phase != Phase::Idle && !kept_active.contains(&stored.identity);
    let gone = || contents.nodes.iter().filter(is_gone);
    let mut removed = contents.removed.clone();
    if gone().any(|stored| stored.cleans_up) && old_brain(contents, &program.registry).is_some() {
        let snapshot = Snapshot(Contents { removed: Vec::new(), ..contents.clone() }).to_bytes();
        removed.push(Removed::Nodes { snapshot, nodes: gone().map(|stored| stored.identity).collect() });
    } else {
        let leaves = gone().filter_map(|stored| stored.part::<(String, StoredState)>(native::PART));
        removed.extend(leaves.map(|(name, state)| Removed::Leaf(name, state.unwrap_or_default())));
    }
    if !removed.is_empty() {
        head.side_mut().removed = removed;
    }
}

/// Makes orphans of the open actions that no node has taken over.
fn actions(head: &mut Head, contents: &Contents) {
    if contents.last_action == 0 && contents.actions.is_empty() {
        return;
    }
    let actions = &mut head.side_mut().actions;
    actions.open.sort_by_key(|open| open.id);
    actions.last_id = contents.last_action.clamp(1, u64::MAX / 2);
    // They are halted in the order of the old tree.
    let places: HashMap<Identity, usize> = contents.nodes.iter().map(|node| node.identity).zip(1..).collect();
    let mut orphans: Vec<_> = contents.actions.iter().filter(|action| actions.position(action.id).is_none()).collect();
    orphans.sort_by_key(|action| action.node.and_then(|node| places.get(&node)));
    let orphan = |old: &crate::node::store::StoredAction| Orphan {
        id: old.id,
        name: old.name.as_str().into(),
        finished: old.finished.clone(),
    };
    actions.orphans = orphans.into_iter().map(orphan).collect();
}
