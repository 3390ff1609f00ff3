//! From an agent's layout to a snapshot's names.

use super::{Contents, Named, StoredEvent, Values, board};
use crate::node::program::{Entry, Location};
use crate::node::store::{StoredAction, StoredCast, StoredNode};
use crate::node::view::View;
use crate::node::{Phase, Saver};
use crate::state::meter::Meter;
use crate::{Command, NodeId, Value};

pub(super) fn save(view: View) -> Contents {
    let (program, side, command) = (view.program, view.head.side(), Command(view));
    let identity = |node: NodeId| program.outline[node as usize].key;
    let priority = command.priority().unwrap_or_default();
    let casts = command.motors().map(|(motor, value, source)| StoredCast {
        motor: motor.to_owned(),
        value: value.to_value(),
        priority,
        source: identity(source),
    });
    let open = side.actions.running().map(|open| StoredAction {
        id: open.id,
        name: program.actions[open.action].name.clone(),
        node: Some(identity(open.node)),
        finished: open.finished.clone(),
    });
    let orphans = side.actions.orphans.iter().map(|orphan| StoredAction {
        id: orphan.id,
        name: orphan.name.to_string(),
        node: None,
        finished: orphan.finished.clone(),
    });
    let nodes: Vec<_> = program.nodes.iter().filter_map(|entry| node(view, entry)).collect();
    let needs_text = nodes.iter().any(|node| node.phase != Phase::Idle && node.cleans_up);
    Contents {
        brain: program.name.clone(),
        fingerprint: program.fingerprint,
        values: values(view),
        status: command.status(),
        command: casts.collect(),
        last_action: side.actions.last_id,
        actions: open.chain(orphans).collect(),
        nodes,
        removed: side.removed.clone(),
        document: needs_text.then(|| postcard::to_stdvec(&program.document).unwrap_or_default()),
        meter: side.meter.as_ref().map(Meter::stored),
    }
}

fn node(view: View, entry: &Entry) -> Option<StoredNode> {
    let phase = view.program.phase(entry.id, view.block);
    let mut saver = Saver { view, node: entry.id, is_active: phase != Phase::Idle, parts: Vec::new() };
    entry.body.save_state(&mut saver);
    let (identity, cleans_up) = (saver.identity(entry.id), entry.body.own_traits().cleans_up);
    (saver.is_active || !saver.parts.is_empty()).then_some(StoredNode {
        identity,
        phase,
        cleans_up,
        parts: saver.parts,
    })
}

pub(super) fn values(view: View) -> Values {
    let View { program, head, block } = view;
    let memory =
        program.variables.iter().filter(|variable| matches!(variable.location, Location::Agent(_))).map(|variable| {
            let owner = variable.owner.map(|call| program.outline[call as usize].key);
            (owner, variable.name.clone(), view.variable(variable).to_value())
        });
    let events = program.events.iter().zip(program.event_states.iter()).map(|(declared, event)| {
        let data = event.data.as_ref().map(|data| view.value(data.current).to_value());
        (declared.name.clone(), StoredEvent { now: event.now.get(block), last: event.last.get(block), data })
    });
    let shared = program.shared.iter().map(|shared| (shared.key.clone(), shared.native.save(shared.slot, head, block)));
    Values {
        clock: head.clock,
        generator: head.generator.clone(),
        inputs: view.inputs().map(|(name, value)| (name.to_owned(), value.to_value())).collect(),
        memory: memory.collect(),
        events: events.collect(),
        posts: posts(view),
        shared: shared.collect(),
        boards: board::save_memberships(view),
    }
}

fn posts(view: View) -> Named<Option<Value>> {
    let events = &view.program.event_states;
    let pending = events.iter().filter(|event| event.pending.get(view.block)).map(|event| event.index);
    let mut taken = vec![0; view.program.events.len()];
    let post = |index: u32| {
        let (index, nth) = (index as usize, &mut taken[index as usize]);
        let data = events[index].data.as_ref().and_then(|data| view.value(data.posted).list().get(*nth).cloned());
        *nth += 1;
        (view.program.events[index].name.clone(), data)
    };
    pending.chain(view.head.side().queue.iter().copied()).map(post).collect()
}
