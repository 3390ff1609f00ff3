//! How one call reaches the code of any node type, compiled once with an observer and once without.

use std::any::Any;

use super::program::{Admission, Entry};
use super::{
    Answer, Break, Endings, Explainer, Fault, Linter, Loader, Node, Phase, Question, Role, Run, Saver, Traits, Visit,
};
use crate::Status;

/// Whether anybody watches a tick. Without one, all that serves an observer is compiled away.
pub(crate) trait Mode: Sized {
    const WATCHED: bool;
    fn tick(run: &mut Run<Self>, entry: &Entry) -> Answer;
    fn halt(run: &mut Run<Self>, entry: &Entry, visit: Visit) -> Result<(), Fault>;
}

pub(crate) struct Unwatched;
pub(crate) struct Watched;

impl Mode for Unwatched {
    const WATCHED: bool = false;

    #[inline(always)]
    fn tick(run: &mut Run<Self>, entry: &Entry) -> Answer {
        entry.body.tick_unwatched(run, entry)
    }

    #[inline(always)]
    fn halt(run: &mut Run<Self>, entry: &Entry, visit: Visit) -> Result<(), Fault> {
        entry.body.halt_unwatched(run, visit)
    }
}

impl Mode for Watched {
    const WATCHED: bool = true;

    #[inline(always)]
    fn tick(run: &mut Run<Self>, entry: &Entry) -> Answer {
        entry.body.tick_watched(run, entry)
    }

    #[inline(always)]
    fn halt(run: &mut Run<Self>, entry: &Entry, visit: Visit) -> Result<(), Fault> {
        entry.body.halt_watched(run, visit)
    }
}

/// A [`Node`] of any type.
pub(crate) trait Body: Any + Send + Sync {
    fn role(&self) -> Role;
    fn tick_unwatched(&self, run: &mut Run<Unwatched>, entry: &Entry) -> Answer;
    fn tick_watched(&self, run: &mut Run<Watched>, entry: &Entry) -> Answer;
    fn halt_unwatched(&self, run: &mut Run<Unwatched>, visit: Visit) -> Result<(), Fault>;
    fn halt_watched(&self, run: &mut Run<Watched>, visit: Visit) -> Result<(), Fault>;
    fn save_state(&self, saver: &mut Saver);
    fn restore_state(&self, loader: &mut Loader) -> bool;
    fn own_traits(&self) -> Traits;
    fn run_lints(&self, linter: &mut Linter) -> Endings;
    fn answer(&self, why: &Explainer, question: Question) -> Option<Vec<String>>;
    fn own_precondition(&self, nodes: &[Entry]) -> Option<Admission>;
    fn current_state(&self, block: &[u8]) -> Option<usize>;
}

impl dyn Body {
    pub fn downcast<N: Node>(&self) -> Option<&N> {
        (self as &dyn Any).downcast_ref()
    }
}

/// Ticks a node, and keeps its phase.
#[inline(always)]
fn tick<N: Node>(node: &N, run: &mut Run<impl Mode>, entry: &Entry) -> Answer {
    if N::ROLE == Role::Instant {
        return node.tick(run, Visit { node: entry.id, starting: true }).map_err(|_| Fault);
    }
    let mark = run.votes().mark();
    let flow = node.tick(run, Visit { node: entry.id, starting: run.get(entry.phase) == 0 });
    if N::ROLE == Role::Parent {
        run.votes().settle(mark);
    }
    match flow {
        Ok(status) => {
            run.set(entry.phase, u8::from(status == Status::Running));
            Ok(status)
        }
        Err(Break::Wait(then)) if N::ROLE == Role::Parent => Ok(run.keep_waiting(entry, Phase::Waiting(then))),
        Err(_) => {
            run.set(entry.phase, u8::from(N::ROLE == Role::Parent));
            Err(Fault)
        }
    }
}

impl<N: Node> Body for N {
    fn role(&self) -> Role {
        N::ROLE
    }

    fn tick_unwatched(&self, run: &mut Run<Unwatched>, entry: &Entry) -> Answer {
        tick(self, run, entry)
    }

    fn tick_watched(&self, run: &mut Run<Watched>, entry: &Entry) -> Answer {
        tick(self, run, entry)
    }

    fn halt_unwatched(&self, run: &mut Run<Unwatched>, visit: Visit) -> Result<(), Fault> {
        self.halt(run, visit)
    }

    fn halt_watched(&self, run: &mut Run<Watched>, visit: Visit) -> Result<(), Fault> {
        self.halt(run, visit)
    }

    fn save_state(&self, saver: &mut Saver) {
        self.save(saver);
    }

    fn restore_state(&self, loader: &mut Loader) -> bool {
        self.restore(loader)
    }

    fn own_traits(&self) -> Traits {
        self.traits()
    }

    fn run_lints(&self, linter: &mut Linter) -> Endings {
        self.lint(linter)
    }

    fn answer(&self, why: &Explainer, question: Question) -> Option<Vec<String>> {
        self.explain(why, question)
    }

    fn own_precondition(&self, nodes: &[Entry]) -> Option<Admission> {
        self.precondition(nodes)
    }

    fn current_state(&self, block: &[u8]) -> Option<usize> {
        self.state(block)
    }
}
