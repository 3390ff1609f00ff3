//! Warnings that need the whole program. Those about one machine or one plan are beside that node's code.

use super::Compiler;
use crate::expr::Names;
use crate::nodes::Kind;
use crate::{NodeId, Status};

/// The statuses that a node may end with. Where that is not known, it may end with either.
#[derive(Clone, Copy)]
struct Endings {
    success: bool,
    failure: bool,
}

impl Endings {
    const EITHER: Self = Self { success: true, failure: true };

    fn only(status: Status) -> Self {
        Self { success: status == Status::Success, failure: status == Status::Failure }
    }

    fn has(self, status: Status) -> bool {
        if status == Status::Success { self.success } else { self.failure }
    }

    fn or(self, other: Self) -> Self {
        Self { success: self.success || other.success, failure: self.failure || other.failure }
    }

    /// `status` if the condition holds, and otherwise no ending.
    fn when(condition: bool, status: Status) -> Self {
        Self::only(if condition { status } else { Status::Running })
    }
}

impl Compiler<'_> {
    /// `elsewhere` has the names that trees which nothing calls use.
    pub(super) fn lint(&mut self, elsewhere: Option<&Names>) {
        self.unreachable_children();
        self.side_effects_under_arbiters();
        if self.program.nodes.iter().any(|node| matches!(node.kind, Kind::Log(None))) {
            // It reads all memory.
            return;
        }
        for name in self.program.memory.iter().map(|memory| memory.name.clone()).collect::<Vec<_>>() {
            let is_used = self.program.names.is_used(&name) || elsewhere.is_some_and(|names| names.is_used(&name));
            // An included file may offer more than one brain needs.
            if let Some((0, span)) =
                self.places.get(&name).cloned().filter(|_| !is_used && !self.program.nodes.is_empty())
            {
                self.file = 0;
                self.warn_unused_memory(&name, span);
            }
        }
    }

    fn warn_at(&mut self, node: NodeId, message: String, help: &str) {
        self.file = self.program.outline[node as usize].file;
        self.warn(self.opening_of(node), message, help);
    }

    pub fn warn_unused_memory(&mut self, name: &str, span: std::ops::Range<usize>) {
        self.warn(span, format!("unused memory `{name}`"), "no node reads or writes it; remove it");
    }

    fn label(&self, node: NodeId) -> &str {
        self.program.outline[node as usize].label()
    }

    fn unreachable_children(&mut self) {
        let mut endings = vec![Endings::EITHER; self.program.nodes.len()];
        for id in (0..endings.len()).rev() {
            let node = &self.program.nodes[id];
            let guards = node.wrap.as_deref().map_or(Endings::only(Status::Running), |wrap| Endings {
                success: wrap.runs_until.is_some(),
                failure: wrap.starts_if.or(wrap.runs_while).is_some(),
            });
            endings[id] = own_endings(&node.kind, &endings).or(guards);
            let Kind::Series(series) = &node.kind else { continue };
            let blocked = series.children.windows(2).find(|pair| !endings[pair[0] as usize].has(series.goes_on));
            if let Some(&[blocker, child]) = blocked.filter(|_| !series.shuffle) {
                let verb = if series.goes_on == Status::Success { "succeeds" } else { "fails" };
                let help = match (&self.program.nodes[blocker as usize].kind, series.goes_on) {
                    (Kind::Vote(_), Status::Success) => r#"give the vote "status": "success", or an `until`"#,
                    (_, Status::Success) => "give that node an `until`, or use a `parallel`",
                    _ => "give that node a `while` or an `if`",
                };
                let message =
                    format!("`{}` is unreachable: `{}` before it never {verb}", self.label(child), self.label(blocker));
                self.warn_at(child, message, help);
            }
        }
    }

    fn side_effects_under_arbiters(&mut self) {
        // For each node: whether it has an arbiter above it, with no note between that says it is meant.
        let mut exposed = vec![false; self.program.nodes.len()];
        for id in 0..exposed.len() {
            let info = &self.program.outline[id];
            let Some(parent) = info.parent.map(|parent| parent as usize) else { continue };
            let competes = matches!(&self.program.nodes[parent].kind, Kind::Arbitrate(_));
            exposed[id] = (competes || exposed[parent]) && info.note.is_none();
            if exposed[id] && self.program.nodes[id].kind.has_side_effect() {
                let message =
                    format!("`{}` has a side effect under an arbiter, even when its vote loses", info.label());
                let help = "move it out of the arbiter; if it is meant, say so in a `note` on it or on a node above it under the arbiter";
                self.warn_at(id as NodeId, message, help);
            }
        }
    }
}

fn own_endings(kind: &Kind, endings: &[Endings]) -> Endings {
    use crate::nodes::decorators::Rule;
    let of = |node: &NodeId| endings[*node as usize];
    match kind {
        Kind::Constant(status) => Endings::only(*status),
        Kind::Vote(vote) => Endings::only(vote.status),
        Kind::Wait(seconds) => Endings::when(seconds.is_some(), Status::Success),
        Kind::Emit(_) | Kind::Log(_) => Endings::only(Status::Success),
        Kind::Series(series) => {
            let (goes_on, stops) = (series.goes_on, series.goes_on.inverted());
            let through = Endings::when(series.children.iter().all(|child| of(child).has(goes_on)), goes_on);
            through.or(Endings::when(series.children.iter().any(|child| of(child).has(stops)), stops))
        }
        Kind::Parallel(parallel) if !parallel.children.is_empty() => {
            let any = |status| parallel.children.iter().any(|child| of(child).has(status));
            let all_succeed = parallel.children.iter().all(|child| of(child).success);
            // With a `succeed` of its own, which may be zero or too many, it is not known.
            if parallel.succeed.is_some() {
                Endings::EITHER
            } else {
                Endings { success: all_succeed, failure: any(Status::Failure) }
            }
        }
        Kind::Call(call) => of(&call.root),
        Kind::Machine(machine) => {
            machine.endings().fold(Endings::only(Status::Running), |all, end| all.or(Endings::only(end)))
        }
        Kind::Decorator(rule, child) => match rule {
            Rule::Forever | Rule::Every { .. } => Endings::only(Status::Running),
            Rule::Force(status) => Endings::when(of(child).success || of(child).failure, *status),
            Rule::Timeout(_) | Rule::Cooldown(_) | Rule::Try => Endings { failure: true, ..of(child) },
            Rule::Once => of(child),
            Rule::Invert => Endings { success: of(child).failure, failure: of(child).success },
            Rule::UntilFail => Endings::when(of(child).failure, Status::Success),
            Rule::Loop { again_on, times: None } => {
                Endings::when(of(child).has(again_on.inverted()), again_on.inverted())
            }
            _ => Endings::EITHER,
        },
        _ => Endings::EITHER,
    }
}
