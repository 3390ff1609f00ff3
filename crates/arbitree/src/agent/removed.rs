//! Halts what an edit removed while it was running.

use std::mem;

use super::tick::end;
use crate::node::{Fault, Mode, Run, Unwatched};
use crate::snapshot::{copy_values, old_agent};
use crate::state::{Identity, Removed};
use crate::{Agent, LeafError, Status, Tick, Value, Watcher};

#[cold]
pub(super) fn halt_removed(run: &mut Run<impl Mode>) -> Result<(), Fault> {
    let mut outcome = Ok(());
    for removed in mem::take(&mut run.agent.head.side_mut().removed) {
        let halted = match removed {
            Removed::Leaf(kind, state) => run.program().registry.leaves.get(&kind).map_or(Ok(()), |leaf| {
                run.agent.turn_to(0, false, 0..0);
                leaf.code.halt_stored(&mut run.agent, &mut run.context, &state)
            }),
            Removed::Nodes { snapshot, nodes } => halt_in_old_brain(run, &snapshot, &nodes),
        };
        outcome = outcome.and(halted.map_err(|error| run.agent.fault(None, error)));
    }
    outcome
}

/// Halts the nodes in a copy of the old agent that sees the present, and takes over what their clean-up did.
fn halt_in_old_brain(run: &mut Run<impl Mode>, snapshot: &[u8], nodes: &[Identity]) -> Result<(), LeafError> {
    let Some(mut old) = old_agent(snapshot, &run.program().registry)? else { return Ok(()) };
    let Agent(parts) = &mut old;
    let brain = &parts.brain;
    copy_values(run.agent.view(), &brain.0, &mut parts.head, &mut parts.block);
    let mut agent =
        Tick::new(brain, &mut parts.head, &mut parts.block, &mut parts.scratch, Watcher::Nobody, run.agent.dt);
    agent.meter = run.agent.meter.as_deref_mut();
    let old_run = &mut Run::<Unwatched>::new(agent, run.context.reborrow());
    let mut halted = Ok(());
    for (node, _) in (0..).zip(brain.nodes()).filter(|(_, info)| nodes.contains(&info.key)) {
        let mark = old_run.votes().mark();
        halted = halted.and(old_run.for_good(|run| run.halt(node)));
        // No arbiter is there to weigh these votes, so they are dropped, as a halted one drops them.
        if brain.ancestry(node).any(|above| old_run.entry(above).body.own_traits().weighs_votes) {
            old_run.votes().casts.truncate(mark);
        }
    }
    let outcome = end(old_run, halted.map(|()| Status::Failure));
    // That would be a node of the old brain.
    run.agent.meter.iter_mut().for_each(|meter| meter.exceeded_at = None);
    copy_values(old.view(), run.agent.program, run.agent.head, run.agent.block);
    adopt_command(&mut run.agent, &old);
    Ok(outcome?)
}

/// Takes the votes and the actions that this brain has the motors and the declarations for.
fn adopt_command(Tick { program, head, scratch, .. }: &mut Tick, old: &Agent) {
    let command = old.command();
    for (name, value, _) in command.motors() {
        if let Some(motor) = program.motor_for(name, value) {
            scratch.votes.cast(motor as u16, value, command.priority().unwrap_or_default(), 0);
        }
    }
    for started in command.starts() {
        let declared = old.brain().actions().iter().find(|declared| declared.name == started.name());
        let is_alike = |own: &crate::ActionDeclaration| {
            declared.is_some_and(|old| (&old.name, &old.takes) == (&own.name, &own.takes))
        };
        if let Some(action) = program.actions.iter().position(is_alike) {
            let arguments: Vec<Value> = started.args().map(|(_, value)| value.to_value()).collect();
            head.side_mut().actions.start(action, None, &arguments);
        }
    }
}
