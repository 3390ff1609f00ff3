//! Host actions: leaves that the game carries out over many ticks, and reports on.

use super::{Kind, leaves};
use crate::compile::{Compiler, Site};
use crate::expr::Typed;
use crate::runtime::actions::{Finished, Open, Started};
use crate::runtime::run::Run;
use crate::runtime::state::Slot;
use crate::runtime::votes::Packed;
use crate::{Event, NodeId, Status};

pub(crate) struct ActionNode {
    /// An index into the brain's actions.
    pub action: usize,
    arguments: Box<[Typed]>,
    /// Each variable to store a returned value in, with that value's name.
    into: Box<[(u32, Slot, String)]>,
}

pub(crate) fn compile<'a>(compiler: &mut Compiler<'a>, site: &Site<'_, 'a>, action: usize) -> Kind {
    let declared = compiler.program.actions[action].clone();
    let arguments = declared.args.iter().filter_map(|(name, _)| compiler.value(site, name)).collect();
    let mut into = Vec::new();
    for member in compiler.members(site.get("into")) {
        let (target, Some(name)) = (leaves::variable(compiler, member), compiler.word(Some(&member.value))) else {
            continue;
        };
        match (declared.returns.iter().find(|(returned, _)| returned == name), target) {
            (None, _) => compiler.unknown(member.value.head(), "returned value", name, |compiler| {
                compiler.program.actions[action].returns.iter().map(|(name, _)| name.as_str()).collect()
            }),
            (Some((_, kind)), Some((_, slot))) if *kind != slot.kind => {
                let message = format!("`{name}` is a {kind}, but the memory `{}` is a {}", member.key, slot.kind);
                compiler.error(member.value.head(), message, "a memory's first value gives its type");
            }
            (Some(_), target) => into.extend(target.map(|(variable, slot)| (variable, slot, name.to_owned()))),
        }
    }
    compiler.keep_state(site.node, 0);
    compiler.program.head.side_mut();
    Kind::Action(Box::new(ActionNode { action, arguments, into: into.into() }))
}

impl<const WATCHED: bool> Run<'_, WATCHED> {
    #[inline(always)]
    pub(super) fn action(&mut self, node: NodeId, action: &ActionNode, starting: bool) -> Status {
        let actions = &mut self.core.head.side_mut().actions;
        let Some(index) = actions.of_node(node).filter(|_| !starting) else { return self.start_action(node, action) };
        let Some(Finished { success, returns }) = actions.open[index].finished.take() else { return Status::Running };
        actions.open.remove(index);
        for (variable, slot, name) in action.into.iter().filter(|_| success) {
            if let Some((_, value)) =
                returns.iter().find(|(returned, value)| returned == name && value.kind() == slot.kind)
            {
                slot.set(self.core.head, self.core.block, value.as_ref());
                self.core.tell_write(node, *variable);
            }
        }
        success.into()
    }

    fn start_action(&mut self, node: NodeId, action: &ActionNode) -> Status {
        self.work_out(action.arguments.iter().copied(), 0);
        if !self.values_are_finite() {
            return self.fail_as_not_finite(node);
        }
        let (actions, scratch) = (&mut self.core.head.side_mut().actions, &*self.core.scratch);
        actions.last_id += 1;
        let (id, name) = (actions.last_id, &self.program.actions[action.action].shared_name);
        actions.open.push(Open { id, name: name.clone(), node: Some(node), finished: None });
        actions.started.push(Started { id, action: action.action, arguments: actions.arguments.len() });
        for (argument, value) in action.arguments.iter().zip(&scratch.values) {
            actions.arguments.push(Packed::new(value.get(argument.kind, &scratch.votes.text), &mut actions.text));
        }
        self.see(|_| Event::Logged { node, message: format!("started {name} with id {id}") });
        Status::Running
    }

    pub(super) fn halt_action(&mut self, node: NodeId) {
        let actions = &mut self.core.head.side_mut().actions;
        if let Some(index) = actions.of_node(node) {
            actions.halt(index, self.letting_go);
        }
    }
}
