//! Warnings about a brain without errors. Those about one type of node are in that node's file.

use crate::NodeId;
use crate::expr::Names;
use crate::node::{Builder, Endings, Linter};

impl Builder<'_> {
    /// `elsewhere` has the names that trees which nothing calls use.
    pub(super) fn lint(&mut self, elsewhere: Option<&Names>) {
        self.lint_nodes();
        self.side_effects_under_arbiters();
        self.warn_of_missed_overrides(elsewhere);
        if !self.reads_all_memory && !self.program.nodes.is_empty() {
            self.unused_memory(elsewhere);
        }
    }

    fn lint_nodes(&mut self) {
        // The nodes are out of the program meanwhile, since a warning changes the builder.
        let nodes = std::mem::take(&mut self.program.nodes);
        let mut endings = vec![Endings::EITHER; nodes.len()];
        for entry in nodes.iter().rev() {
            let guards = entry.guards.as_deref().map_or(Endings::NEVER, |guards| Endings {
                success: guards.runs_until.is_some(),
                failure: guards.starts_if.is_some() || guards.runs_while.is_some(),
            });
            let own =
                entry.body.run_lints(&mut Linter { builder: self, nodes: &nodes, node: entry.id, endings: &endings });
            endings[entry.id as usize] = own.or(guards);
        }
        self.program.nodes = nodes;
    }

    fn unused_memory(&mut self, elsewhere: Option<&Names>) {
        self.file = 0;
        for name in self.program.memory.iter().map(|memory| memory.name.clone()).collect::<Vec<_>>() {
            let is_used = self.program.names.is_used(&name) || elsewhere.is_some_and(|names| names.is_used(&name));
            // An included file may offer more than one brain needs.
            if let Some((0, span)) = self.places.get(&name).cloned().filter(|_| !is_used) {
                self.warn_unused_memory(&name, span);
            }
        }
    }

    fn side_effects_under_arbiters(&mut self) {
        // For each node: whether it has an arbiter above it, with no note between that says it is meant.
        let mut exposed = vec![false; self.program.nodes.len()];
        for id in 0..exposed.len() {
            let info = &self.program.outline[id];
            let Some(parent) = info.parent.map(|parent| parent as usize) else { continue };
            let competes = self.program.nodes[parent].body.own_traits().weighs_votes;
            exposed[id] = (competes || exposed[parent]) && info.note.is_none();
            if exposed[id] && self.program.nodes[id].body.own_traits().acts {
                let message =
                    format!("`{}` has a side effect under an arbiter, even when its vote loses", info.label());
                let help = "move it out of the arbiter; if it is meant, say so in a `note` on it or on a node above it under the arbiter";
                self.file = info.file;
                self.warn(self.opening_of(id as NodeId), message, help);
            }
        }
    }
}
