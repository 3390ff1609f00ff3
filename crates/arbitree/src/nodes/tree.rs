//! The nodes of behavior trees that run children side by side, or around one another.

use super::{Kind, NodeType};
use crate::compile::{Compiler, Site};
use crate::expr::ExprId;
use crate::program::Node;
use crate::runtime::run::{Flow, Run};
use crate::runtime::state::Block;
use crate::{Key, NodeId, Spec, Status};

/// Its state is a byte for each child: how that child has finished, if it has.
pub(crate) struct Parallel {
    pub children: Box<[NodeId]>,
    pub succeed: Option<ExprId>,
    fail: ExprId,
}

const UNFINISHED: u8 = Status::Running as u8;

pub(super) fn types() -> Vec<NodeType> {
    vec![
        NodeType::new(
            Spec::new(
                "parallel",
                "Ticks all unfinished children, until enough have succeeded or failed; then halts the rest.",
            )
            .with(Key::children("Ticked in order, on every tick."))
            .with(Key::number("succeed", "How many must succeed; all if left out.").at_least(0.0))
            .with(Key::number("fail", "How many failures make it fail.").with_default(1.0).at_least(1.0)),
            compile_parallel,
        ),
        NodeType::new(
            Spec::new("interrupt", "Answers as `child` until `watch` succeeds; then halts it, and answers as `then`.")
                .with(Key::child("watch", "Ticked before the child, on every tick.").required())
                .with(Key::child("child", "The work that may be interrupted.").required())
                .with(Key::child("then", "What takes over.").required()),
            |compiler, site| {
                compiler.keep_state(site.node, 8);
                Kind::Interrupt(["watch", "child", "then"].map(|key| compiler.child(site, key)))
            },
        ),
        NodeType::new(
            Spec::new("finally", "Answers as `child`, and cleans up however that ends: finished or halted.")
                .with(Key::child("child", "The work.").required())
                .with(Key::child("then", "The clean-up, which runs for one tick.").required()),
            |compiler, site| {
                compiler.keep_state(site.node, 0);
                Kind::Finally { child: compiler.child(site, "child"), then: compiler.child(site, "then") }
            },
        ),
    ]
}

fn compile_parallel<'a>(compiler: &mut Compiler<'a>, site: &Site<'_, 'a>) -> Kind {
    let (succeed, fail) = (compiler.count(site, "succeed"), compiler.count(site, "fail").unwrap_or_default());
    let children = compiler.children(site);
    if let Some(json) = site.get("succeed").filter(|json| json.as_f64() > Some(children.len() as f64)) {
        compiler.warn(json.head(), format!("only {} children can succeed", children.len()), "lower `succeed`");
    }
    compiler.keep_state(site.node, children.len());
    Kind::Parallel(Parallel { children, succeed, fail })
}

impl<const WATCHED: bool> Run<'_, WATCHED> {
    #[inline(always)]
    pub(super) fn parallel(&mut self, node: &Node, parallel: &Parallel, starting: bool) -> Flow {
        let (first, count) = (node.state() as usize, parallel.children.len());
        let results = &mut self.core.block[first..first + count];
        if starting {
            results.fill(UNFINISHED);
        }
        let tally = |status: Status| results.iter().filter(|result| **result == status as u8).count() as f64;
        let (mut succeeded, mut failed) = (tally(Status::Success), tally(Status::Failure));
        let needed = parallel.succeed.map_or(count as f64, |succeed| self.number(succeed));
        let fatal = self.number(parallel.fail);
        for (index, child) in parallel.children.iter().enumerate() {
            if self.core.block[first + index] != UNFINISHED {
                continue;
            }
            let status = self.tick(*child)?;
            self.core.block[first + index] = status as u8;
            succeeded += f64::from(status == Status::Success);
            failed += f64::from(status == Status::Failure);
            if succeeded >= needed || failed >= fatal || count as f64 - failed < needed {
                self.stopping(|run| run.halt_children(node.id))?;
                return Ok((succeeded >= needed).into());
            }
        }
        // All have finished with nothing decided only if there are none, or an edit removed the last that ran.
        Ok(if succeeded + failed < count as f64 { Status::Running } else { (count == 0 || succeeded >= needed).into() })
    }

    /// Its state is a number, which is 1 once the watch has succeeded.
    pub(super) fn interrupt(&mut self, [watch, child, then]: [NodeId; 3], state: u32, starting: bool) -> Flow {
        let fired = !starting && self.core.block.read::<f64>(state) != 0.0 || self.tick(watch)? == Status::Success;
        self.core.block.write(state, f64::from(fired));
        if fired {
            self.stop(child)?;
            return self.tick(then);
        }
        let status = self.tick(child)?;
        if status != Status::Running {
            self.stop(watch)?;
        }
        Ok(status)
    }

    pub(super) fn finally(&mut self, child: NodeId, then: NodeId, flag: u32) -> Flow {
        self.core.block.write(flag, true);
        let status = self.tick(child)?;
        if status != Status::Running {
            // It is at rest before it cleans up, so that an error there does not make it clean up twice.
            self.core.block.write(flag, false);
            self.for_one_tick(Some(then))?;
        }
        Ok(status)
    }
}
