//! The collections of agents that a board can go through.

use crate::{Agent, Crowd, Member, Storage};

/// Agents among which a [`Board`](crate::Board) finds its members. It passes over the others.
///
/// For agents that lie elsewhere, such as in a game's entities, implement it or pass a closure:
/// `&mut |visit: &mut dyn FnMut(&mut Member)| guards.iter_mut().for_each(|guard| visit(&mut guard.agent.as_member()))`.
pub trait Members {
    /// Shows each agent to `visit` once, in any order.
    fn each(&mut self, visit: &mut dyn FnMut(&mut Member));
}

impl<S: Storage> Members for Agent<S> {
    fn each(&mut self, visit: &mut dyn FnMut(&mut Member)) {
        visit(&mut self.as_member());
    }
}

impl Members for Crowd {
    fn each(&mut self, visit: &mut dyn FnMut(&mut Member)) {
        (0..self.len()).for_each(|index| visit(&mut self.agent(index)));
    }
}

impl<M: Members> Members for [M] {
    fn each(&mut self, visit: &mut dyn FnMut(&mut Member)) {
        self.iter_mut().for_each(|members| members.each(visit));
    }
}

impl<M: Members> Members for Vec<M> {
    fn each(&mut self, visit: &mut dyn FnMut(&mut Member)) {
        self.as_mut_slice().each(visit);
    }
}

impl<F: FnMut(&mut dyn FnMut(&mut Member))> Members for F {
    fn each(&mut self, visit: &mut dyn FnMut(&mut Member)) {
        self(visit);
    }
}
