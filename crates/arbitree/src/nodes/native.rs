//! Nodes whose work is done by a registered leaf or arbiter.

use super::prelude::*;
use std::ops::Range;
use std::sync::Arc;

use crate::node::builder::COMMON;
use crate::node::program::SharedState;
use crate::node::registry::leaf::{Argument, ArgumentSource, Native, StateSlot, StoredState};
use crate::node::registry::spec::Lifetime;
use crate::node::{Answer, Operands};

pub(crate) struct NativeLeaf {
    native: Arc<Native>,
    /// Its part of the program's arguments: one for each key of the description.
    arguments: Range<usize>,
    /// Those of them that are not constant.
    evaluated: Operands,
    state: StateSlot,
    /// Whether its state is reset when it finishes or is halted.
    resets: bool,
}

/// The part of a snapshot that has a leaf's type and its state.
pub(crate) const PART: &str = "leaf";

impl NativeLeaf {
    pub fn compile(builder: &mut Builder, site: &Site, native: &Arc<Native>) -> Self {
        let mut terms = Vec::new();
        for Key { name, .. } in &native.spec.keys {
            if name == "into" || COMMON.key(name).is_some() {
                let message = format!("`{}` was registered with an argument named `{name}`", native.spec.name);
                builder.error(site.json.head(), message, "any node can have that key; give the argument another name");
            }
            terms.push(builder.value(site, name));
        }
        let changing: Vec<_> =
            terms.iter().flatten().filter(|term| term.as_small_constant().is_none()).cloned().collect();
        let evaluated = builder.operands(&changing);
        let (first, mut buffers) = (builder.program.arguments.len(), evaluated.range());
        for (key, term) in native.spec.keys.iter().zip(&terms) {
            let source = match term.as_ref().map(|term| term.as_small_constant()) {
                None => ArgumentSource::LeftOut,
                Some(Some(value)) => ArgumentSource::Constant(value.clone()),
                Some(None) => ArgumentSource::Evaluated(buffers.next().unwrap_or_default()),
            };
            builder.program.arguments.push(Argument { name: key.name.as_str().into(), source });
        }
        let state = match (&native.spec.lifetime, native.code.plain_size()) {
            (Lifetime::Shared(key), _) => shared_state(builder, site, key, native),
            (_, Some(size)) => StateSlot::Block(builder.reserve(size)),
            (_, None) => StateSlot::Boxed(builder.boxed(native.code.fresh())),
        };
        let (arguments, resets) = (first..first + terms.len(), native.spec.lifetime == Lifetime::Run);
        Self { native: native.clone(), arguments, evaluated, state, resets }
    }

    /// Runs the game's code, which may be an arbiter's.
    #[inline(always)]
    pub fn call(&self, run: &mut Run<impl Mode>, visit: Visit) -> Answer {
        if !self.evaluated.is_empty() {
            run.evaluate(&self.evaluated);
            run.check_budget(visit.node)?;
        }
        run.agent.turn_to(visit.node, visit.starting, self.arguments.clone());
        self.native.code.tick(&mut run.agent, &mut run.context, self.state, self.resets)
    }
}

fn shared_state(builder: &mut Builder, site: &Site, key: &str, native: &Arc<Native>) -> StateSlot {
    let Some(shared) = builder.program.shared.iter().find(|shared| shared.key == key) else {
        let slot = StateSlot::Boxed(builder.boxed(native.code.fresh()));
        builder.program.shared.push(SharedState { key: key.to_owned(), slot, native: native.clone() });
        return slot;
    };
    let (slot, first) = (shared.slot, shared.native.clone());
    if first.state != native.state {
        let message =
            format!("`{}` and `{}` share the state `{key}`, but not its type", first.spec.name, native.spec.name);
        builder.error(
            site.json.head(),
            message,
            format!("one has `{}` and the other `{}`", first.state.name, native.state.name),
        );
    }
    slot
}

impl Node for NativeLeaf {
    const ROLE: Role = Role::Leaf;

    #[inline]
    fn tick(&self, run: &mut Run<impl Mode>, visit: Visit) -> Flow {
        let answer = self.call(run, visit);
        run.see_own_votes(visit.node, run.agent.leaf.mark);
        Ok(answer?)
    }

    fn halt(&self, run: &mut Run<impl Mode>, visit: Visit) -> Result<(), Fault> {
        if !self.evaluated.is_empty() {
            // The hook may read its arguments, but a halt draws no chance.
            let generator = run.agent.head.generator.clone();
            run.evaluate(&self.evaluated);
            run.agent.head.generator = generator;
        }
        run.agent.turn_to(visit.node, false, self.arguments.clone());
        let halted = self.native.code.halt(&mut run.agent, &mut run.context, self.state, self.resets);
        run.see_own_votes(visit.node, run.agent.leaf.mark);
        halted
    }

    fn save(&self, saver: &mut Saver) {
        if saver.is_active || self.native.spec.lifetime == Lifetime::Lasting {
            let state = self.native.save(self.state, saver.view.head, saver.view.block);
            saver.keep_lasting(PART, &(&self.native.spec.name, state));
        }
    }

    fn restore(&self, loader: &mut Loader) -> bool {
        let stored = loader.part::<(String, StoredState)>(PART).filter(|(name, _)| *name == self.native.spec.name);
        let Some((name, state)) = stored else { return false };
        match self.native.spec.lifetime {
            Lifetime::Shared(_) => true,
            Lifetime::Run if !loader.is_active => false,
            _ => {
                let loaded = self.native.load(&state, self.state, loader.head, loader.block);
                loaded.map_err(|cause| loader.index.misfit.get_or_insert((name, cause))).is_ok()
            }
        }
    }

    fn traits(&self) -> Traits {
        Traits { acts: self.native.spec.acts, work: self.native.spec.work, ..Traits::NONE }
    }

    fn lint(&self, _: &mut Linter) -> Endings {
        Endings::EITHER
    }

    fn explain(&self, _: &Explainer, _: Question) -> Option<Vec<String>> {
        None
    }
}
