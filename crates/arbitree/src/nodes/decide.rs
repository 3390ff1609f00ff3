//! `decide`: one fork of a decision tree.

use super::{Kind, NodeType};
use crate::expr::ExprId;
use crate::program::{Node, Test};
use crate::runtime::run::{Flow, Run};
use crate::{Key, NodeId, Spec, Status, Type};

/// Its state is the deadline of its next test. Which branch it chose shows in which one is running.
pub(crate) struct Decide {
    test: Test,
    seconds: Option<ExprId>,
    then: NodeId,
    otherwise: Option<NodeId>,
}

pub(super) fn node_type() -> NodeType {
    let spec = Spec::new("decide", "Chooses one of two branches, halts the other, and answers as the chosen one.")
        .with(Key::value("test", Type::Bool, "The question.").required())
        .with(Key::child("then", "The branch for true.").required())
        .with(Key::child("else", "The branch for false; failure if left out."))
        .with(Key::seconds("How long a running branch keeps its place before the next test."));
    NodeType::new(spec, |compiler, site| {
        compiler.keep_state(site.node, 8);
        Kind::Decide(Box::new(Decide {
            test: compiler.test(site.node, "test", site.get("test")).unwrap_or_default(),
            seconds: compiler.optional_number(site, "seconds"),
            then: compiler.child(site, "then"),
            otherwise: compiler.optional_child(site, "else"),
        }))
    })
}

impl<const WATCHED: bool> Run<'_, WATCHED> {
    #[inline(always)]
    pub(super) fn decide(&mut self, node: &Node, decide: &Decide) -> Flow {
        let (branches, state) = ([Some(decide.then), decide.otherwise], node.state());
        if let Some(seconds) = decide.seconds {
            let running = branches.into_iter().flatten().find(|branch| self.is_running(*branch));
            if let Some(branch) = running.filter(|_| !self.is_due(state)) {
                self.see_resting(node.id, state);
                return self.tick(branch);
            }
            self.start_timer(state, seconds);
        }
        let [chosen, other] = if self.test(&decide.test) { branches } else { [branches[1], branches[0]] };
        other.map_or(Ok(()), |other| self.stop(other))?;
        chosen.map_or(Ok(Status::Failure), |chosen| self.tick(chosen))
    }
}
