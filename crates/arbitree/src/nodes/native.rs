//! Nodes whose work is done by a registered leaf or arbiter.

use std::sync::Arc;

use crate::compile::{COMMON, Compiler, Site};
use crate::expr::Typed;
use crate::program::{Node, SharedState};
use crate::registry::native::{Home, Native};
use crate::registry::spec::Lifetime;
use crate::runtime::run::{Fault, Flow, Run};
use crate::runtime::votes::Packed;
use crate::{NodeId, Type, ValueRef};

pub(crate) struct Argument {
    pub name: Box<str>,
    /// None if it was left out.
    pub kind: Option<Type>,
    /// If it is worked out before each tick, its index among the scratch values.
    pub worked: Option<u32>,
    /// Its value otherwise, which is zero if it was left out.
    pub constant: Packed,
    pub text: String,
}

pub(crate) struct NativeNode {
    pub native: Arc<Native>,
    /// One for each key of the description.
    pub arguments: Box<[Argument]>,
    worked: Box<[Typed]>,
    pub home: Home,
    /// Whether its state is reset when it finishes or is halted.
    pub resets: bool,
}

impl NativeNode {
    pub fn has_worked_arguments(&self) -> bool {
        !self.worked.is_empty()
    }
}

pub(crate) fn compile(compiler: &mut Compiler, site: &Site, native: &Arc<Native>) -> NativeNode {
    let mut worked = Vec::new();
    let mut argument = |name: &str| {
        if name == "into" || COMMON.key(name).is_some() {
            let message = format!("`{}` was registered with an argument named `{name}`", native.spec.name);
            compiler.error(site.json.head(), message, "any node can have that key; give the argument another name");
        }
        let (value, mut text) = (compiler.value(site, name), String::new());
        let constant = value.map_or(Some(ValueRef::Bool(false)), |value| compiler.program.pool.as_constant(value));
        worked.extend(value.filter(|_| constant.is_none()));
        Argument {
            name: name.into(),
            kind: value.map(|value| value.kind),
            worked: constant.is_none().then(|| worked.len() as u32 - 1),
            constant: Packed::new(constant.unwrap_or(ValueRef::Bool(false)), &mut text),
            text,
        }
    };
    let arguments = native.spec.keys.iter().map(|key| argument(&key.name)).collect();
    compiler.keep_state(site.node, 0);
    let home = match (&native.spec.lifetime, native.code.plain_size()) {
        (Lifetime::Shared(key), _) => shared_home(compiler, site, key, native),
        (_, Some(size)) => Home::Block(compiler.reserve(size)),
        (_, None) => boxed_home(compiler, native),
    };
    NativeNode {
        native: native.clone(),
        arguments,
        worked: worked.into(),
        home,
        resets: native.spec.lifetime == Lifetime::Run,
    }
}

fn boxed_home(compiler: &mut Compiler, native: &Native) -> Home {
    let boxes = &mut compiler.program.head.side_mut().boxes;
    boxes.push(Some(native.code.fresh()));
    Home::Boxed(boxes.len() as u32 - 1)
}

fn shared_home(compiler: &mut Compiler, site: &Site, key: &str, native: &Arc<Native>) -> Home {
    let Some(shared) = compiler.program.shared.iter().find(|shared| shared.key == key) else {
        let home = boxed_home(compiler, native);
        compiler.program.shared.push(SharedState { key: key.to_owned(), home, native: native.clone() });
        return home;
    };
    let (home, first) = (shared.home, shared.native.clone());
    if first.state != native.state {
        let message =
            format!("`{}` and `{}` share the state `{key}`, but not its type", first.spec.name, native.spec.name);
        compiler.error(
            site.json.head(),
            message,
            format!("one has `{}` and the other `{}`", first.state.name, native.state.name),
        );
    }
    home
}

impl<'a, const WATCHED: bool> Run<'a, WATCHED> {
    /// Without `WORKED` arguments or a watcher, this is one jump to the leaf's code.
    #[inline(always)]
    pub(super) fn native<const WORKED: bool>(&mut self, node: &Node, leaf: &'a NativeNode) -> Flow {
        if WORKED {
            self.work_out(leaf.worked.iter().copied(), 0);
        }
        let flow = leaf.native.code.run(&mut self.core, self.context, node, leaf);
        self.see_own_votes(node.id, self.core.leaf.mark);
        flow
    }

    /// Runs a registered arbiter, as a leaf that stands in the place of its node.
    pub(super) fn native_arbiter(&mut self, node: &Node, leaf: &'a NativeNode) -> Flow {
        self.work_out(leaf.worked.iter().copied(), 0);
        leaf.native.code.run(&mut self.core, self.context, node, leaf)
    }

    pub(super) fn halt_native(&mut self, node: NodeId, leaf: &NativeNode) -> Result<(), Fault> {
        let halted = leaf.native.code.stop(&mut self.core, self.context, leaf);
        halted.map_err(|error| self.core.fault(Some(node), error))
    }
}
