//! Nodes whose work is done by a registered leaf or arbiter.

use std::sync::Arc;

use crate::compile::{COMMON, Compiler, Site};
use crate::expr::Typed;
use crate::program::SharedState;
use crate::registry::native::{Home, Native};
use crate::registry::spec::Lifetime;
use crate::runtime::run::{Fault, Flow, Run};
use crate::runtime::votes::DEFAULT_PRIORITY;
use crate::{NodeId, Status, Tick, Type, Value};

pub(crate) enum Argument {
    Absent,
    Constant(Value),
    /// It is worked out before each tick, to this index of the scratch values.
    Worked(Type, u32),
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

pub(crate) fn compile(compiler: &mut Compiler, site: &Site, native: &Arc<Native>) -> NativeNode {
    let mut worked = Vec::new();
    let mut argument = |name: &str| {
        if name == "into" || COMMON.key(name).is_some() {
            let message = format!("`{}` was registered with an argument named `{name}`", native.spec.name);
            compiler.error(site.json.head(), message, "any node can have that key; give the argument another name");
        }
        let Some(value) = compiler.value(site, name) else { return Argument::Absent };
        compiler.program.pool.as_constant(value).map(|constant| Argument::Constant(constant.to_value())).unwrap_or_else(
            || {
                worked.push(value);
                Argument::Worked(value.kind, worked.len() as u32 - 1)
            },
        )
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
    #[inline(never)]
    pub(super) fn native(&mut self, node: NodeId, leaf: &'a NativeNode, flag: u32) -> Flow {
        let mark = self.votes().mark();
        let flow = self.run_native(node, leaf, self.core.block[flag as usize] == 0, 0);
        // An error ends the leaf, so it is not halted.
        self.core.block[flag as usize] = u8::from(matches!(flow, Ok(Status::Running)));
        self.see_own_votes(node, mark);
        flow
    }

    #[inline(always)]
    pub(super) fn run_native(
        &mut self,
        node: NodeId,
        leaf: &'a NativeNode,
        starting: bool,
        first_ballot: usize,
    ) -> Flow {
        if !leaf.worked.is_empty() {
            self.work_out(&leaf.worked);
        }
        let mark = self.votes().mark();
        let mut tick = Tick { core: self.core.lend(), leaf, node, starting, priority: DEFAULT_PRIORITY, first_ballot };
        match leaf.native.code.run(self.context, leaf.home, leaf.resets, &mut tick) {
            Some(status) => {
                let priority = tick.priority;
                self.votes().set_priority(mark, priority);
                Ok(status)
            }
            None => {
                self.votes().casts.truncate(mark);
                let error = self.core.scratch.leaf_error.take().expect("a leaf without a status has left an error");
                Err(self.fault(Some(node), error))
            }
        }
    }

    #[inline(never)]
    fn work_out(&mut self, arguments: &[Typed]) {
        self.core.scratch.values.clear();
        for argument in arguments {
            self.push_value(*argument, 0);
        }
    }

    pub(super) fn halt_native(&mut self, node: NodeId, leaf: &'a NativeNode) -> Result<(), Fault> {
        let mut tick = Tick { core: self.core.lend(), leaf, node, starting: false, priority: 0.0, first_ballot: 0 };
        leaf.native
            .code
            .stop(self.context, leaf.home, leaf.resets, &mut tick)
            .map_err(|error| self.fault(Some(node), error))
    }
}
