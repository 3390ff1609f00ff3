//! `call`, which is compiled as a copy of its tree.

use std::mem;
use std::sync::Arc;

use super::{Kind, NodeType};
use crate::compile::{Compiler, Site, Tree};
use crate::expr::{Checked, Local, Scope};
use crate::runtime::run::{Flow, Run};
use crate::runtime::state::Slot;
use crate::{Json, Key, KeyKind, NodeId, Spec, Status, Type, Value, limits};

pub(crate) struct Call {
    pub root: NodeId,
    /// The tree's private memory, with the values that each start resets it to.
    memory: Box<[(Slot, Value)]>,
}

pub(super) fn node_type() -> NodeType {
    let spec = Spec::new("call", "Runs one of the brain's `trees`, with state of its own, and answers as it does.")
        .with(Key::new("tree", KeyKind::Name, "The tree's name.").required())
        .with(Key::new("with", KeyKind::Assignments, "Its arguments, each standing for an expression."));
    NodeType::new(spec, |compiler, site| compile(compiler, site).map_or(Kind::Constant(Status::Failure), Kind::Call))
}

fn compile<'a>(compiler: &mut Compiler<'a>, site: &Site<'_, 'a>) -> Option<Call> {
    let (json, name) = site.get("tree").zip(compiler.word(site.get("tree")))?;
    let Some(tree) = compiler.trees.get(name).map(Arc::clone) else {
        compiler.unknown(json.head(), "tree", name, |compiler| compiler.trees.keys().copied().collect());
        return None;
    };
    if let Some(start) = compiler.calling.iter().position(|outer| *outer == name) {
        let message = format!("recursion: {} → {name}", compiler.calling[start..].join(" → "));
        compiler.error(json.head(), message, "a tree cannot call itself; `repeat` or a machine can loop");
        return None;
    }
    compiler.expanded_bytes += tree.json.span.len();
    if compiler.expanded_bytes > limits::EXPANDED_BYTES {
        compiler.overflow(
            json.head(),
            format!("with its calls expanded, the brain is over the limit of {} bytes", limits::EXPANDED_BYTES),
        );
        return None;
    }
    let scope = arguments(compiler, site, name, &tree);
    compiler.keep_state(site.node, 0);
    expand(compiler, Some(site.node), name, &tree, scope)
}

fn arguments<'a>(compiler: &mut Compiler<'a>, site: &Site<'_, 'a>, name: &str, tree: &Tree<'a>) -> Scope {
    let given = compiler.fields(site.get("with"));
    for member in given.iter().filter(|member| tree.args.iter().all(|(name, ..)| *name != member.key)) {
        compiler.unknown(member.key_span.clone(), "argument", &member.key, |compiler| {
            compiler.trees[name].args.iter().map(|(name, ..)| *name).collect()
        });
    }
    let mut scope = Scope::default();
    for &(argument, kind, default) in &tree.args {
        let value = match (site.get("with").and_then(|with| with.get(argument)), default) {
            (Some(json), _) => argument_value(compiler, json, kind),
            (None, Some(json)) => {
                compiler.inside(tree.file, Scope::default(), |compiler| argument_value(compiler, json, kind))
            }
            (None, None) => {
                let span = site.get("tree").unwrap_or(site.json).head();
                compiler.error(span, format!("`{name}` needs the argument `{argument}`"), "give it under `with`");
                None
            }
        };
        scope.locals.insert(argument.to_owned(), (value.map_or(Local::Broken, Local::Argument), false));
    }
    scope
}

fn argument_value(compiler: &mut Compiler, json: &Json, kind: Option<Type>) -> Option<Checked> {
    let checked = compiler.expression(json, kind)?;
    if compiler.program.pool.is_random(checked.value) {
        compiler.error(
            json.head(),
            "an argument cannot use `random`: each read would draw anew",
            "draw it into memory with `set`",
        );
    }
    kind.map(|_| checked)
}

fn expand<'a>(
    compiler: &mut Compiler<'a>,
    call: Option<NodeId>,
    name: &'a str,
    tree: &Tree<'a>,
    mut scope: Scope,
) -> Option<Call> {
    let mut memory = Vec::new();
    for (member, first) in &tree.memory {
        let local = first.as_ref().map_or(Local::Broken, |first| {
            let (variable, slot) = compiler.variable(&member.key, first, call);
            memory.push((slot, first.clone()));
            Local::Memory(variable, slot)
        });
        scope.locals.insert(member.key.clone(), (local, false));
    }
    compiler.called.insert(name);
    let json = tree.json.get("root")?;
    compiler.calling.push(name);
    let pointer = format!("/trees/{}/root", Site::escaped(name));
    let root = compiler.inside(tree.file, scope, |compiler| {
        let root = compiler.tree_root(call, &format!("trees.{name}"), pointer, json);
        for (member, _) in &tree.memory {
            if !compiler.scope.locals[&member.key].1 && !compiler.has_errors() {
                compiler.warn_unused_memory(&member.key, member.key_span.clone());
            }
        }
        root
    });
    compiler.calling.pop();
    Some(Call { root, memory: memory.into() })
}

impl<'a> Compiler<'a> {
    /// Does some work in another file and among other local names.
    fn inside<T>(&mut self, file: usize, scope: Scope, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (mem::replace(&mut self.file, file), mem::replace(&mut self.scope, scope));
        let result = work(self);
        (self.file, self.scope) = outer;
        result
    }

    pub fn check_uncalled_trees(&mut self) {
        for (name, tree) in self.trees.clone() {
            if self.called.contains(name) {
                continue;
            }
            let mut scope = Scope { is_uncalled: true, ..Scope::default() };
            for &(argument, kind, default) in &tree.args {
                if let Some(json) = default {
                    self.inside(tree.file, Scope::default(), |compiler| argument_value(compiler, json, kind));
                }
                let local = kind.map_or(Local::Broken, |kind| {
                    let slot = self.slot(kind);
                    Local::Argument(Checked { value: self.program.pool.read(slot), probes: Vec::new() })
                });
                scope.locals.insert(argument.to_owned(), (local, false));
            }
            expand(self, None, name, &tree, scope);
        }
    }
}

impl<const WATCHED: bool> Run<'_, WATCHED> {
    #[inline(always)]
    pub(super) fn call(&mut self, call: &Call, starting: bool) -> Flow {
        if starting {
            call.memory.iter().for_each(|(slot, first)| slot.set(self.core.head, self.core.block, first.as_ref()));
        }
        self.tick(call.root)
    }
}
