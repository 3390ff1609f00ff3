//! What an edit removed while it was running, which the next tick halts.

use std::mem;

use serde::{Deserialize, Serialize};

use super::{Contents, Identity, load, save};
use crate::nodes::Kind;
use crate::runtime::actions::Started;
use crate::runtime::inputs::View;
use crate::runtime::run::{Fault, Run};
use crate::runtime::votes::Packed;
use crate::runtime::watch::Watcher;
use crate::{Agent, Brain, Registry, Snapshot, Status, Tick};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Removed {
    /// A registered leaf, by type and with its stored state.
    Leaf(String, Vec<u8>),
    /// Nodes among which is clean-up, which only the old brain can run. The snapshot holds that brain's text.
    Nodes { snapshot: Vec<u8>, nodes: Vec<Identity> },
}

impl Contents {
    /// The brain that it was taken under, if it holds its text and that still compiles.
    pub(super) fn old_brain(&self, registry: &Registry) -> Option<Brain> {
        Brain::compile(&postcard::from_bytes(self.document.as_ref()?).ok()?, registry).ok()
    }
}

impl<const WATCHED: bool> Run<'_, WATCHED> {
    #[cold]
    pub fn halt_removed(&mut self) -> Result<(), Fault> {
        let mut outcome = Ok(());
        for removed in mem::take(&mut self.core.head.side_mut().removed) {
            let halted = match removed {
                Removed::Leaf(kind, state) => self
                    .program
                    .registry
                    .leaves
                    .get(&kind)
                    .map_or(Ok(()), |leaf| leaf.code.stop_stored(self.context, &state)),
                Removed::Nodes { snapshot, nodes } => self.halt_in_old_brain(&snapshot, &nodes),
            };
            outcome = outcome.and(halted.map_err(|error| self.core.fault(None, error)));
        }
        outcome
    }

    /// Halts the nodes in a copy of the old agent that sees the present, and takes over what their clean-up did.
    fn halt_in_old_brain(&mut self, snapshot: &[u8], nodes: &[Identity]) -> Result<(), crate::LeafError> {
        let mut then = Snapshot::from_bytes(snapshot)?.0;
        let Some(brain) = then.old_brain(&self.program.registry) else { return Ok(()) };
        // These are the new agent's to halt.
        (then.actions, then.removed) = (Vec::new(), Vec::new());
        let (mut old, _) = load::load(&brain, &then);
        let now = save::save(View { program: self.program, head: self.core.head, block: self.core.block });
        load::overlay(&brain.0, &mut old.0.head, &mut old.0.block, &now);
        let Agent(parts) = &mut old;
        let core =
            Tick::new(&brain, &mut parts.head, &mut parts.block, &mut parts.scratch, Watcher::Nobody, self.core.dt);
        let mut run = Run::<false>::new(core, self.context);
        let gone = (0..).zip(brain.nodes()).filter(|(_, info)| nodes.contains(&info.key));
        let halted = run.stopping(|run| {
            let mut outcome = Ok(());
            for (node, _) in gone {
                let mark = run.votes().mark();
                outcome = outcome.and(run.halt(node));
                // No arbiter is there to weigh these votes, so they are dropped, as a halted one drops them.
                if brain.ancestry(node).any(|above| matches!(run.node(above).kind, Kind::Arbitrate(_))) {
                    run.votes().casts.truncate(mark);
                }
            }
            outcome
        });
        let outcome = run.end(halted.map(|()| Status::Failure));
        load::overlay(self.program, self.core.head, self.core.block, &save::save(old.view()));
        self.adopt_command(&old);
        Ok(outcome?)
    }

    /// Takes the votes and the actions that this brain has the motors and the declarations for.
    fn adopt_command(&mut self, old: &Agent) {
        let (command, votes) = (old.command(), &mut self.core.scratch.votes);
        for (name, value, _) in command.motors() {
            if let Ok(motor) = crate::brain::typed_position(&self.program.motors, "motor", name, value.kind()) {
                votes.cast(motor as u16, value, command.priority().unwrap_or_default(), 0);
            }
        }
        votes.casts.iter_mut().for_each(|cast| cast.sinks = true);
        let actions = &mut self.core.head.side_mut().actions;
        for started in command.starts() {
            let arguments: Vec<_> = started.args().map(|(name, value)| (name.to_owned(), value.kind())).collect();
            if let Some(action) =
                self.program.actions.iter().position(|own| own.name == started.name() && own.args == arguments)
            {
                actions.last_id += 1;
                actions.started.push(Started { id: actions.last_id, action, arguments: actions.arguments.len() });
                actions.arguments.extend(started.args().map(|(_, value)| Packed::new(value, &mut actions.text)));
            }
        }
    }
}
