//! An agent's state, to be read.

use serde_json::Value as Json;

use super::Phase;
use super::program::{ClaimNode, Location, Program, Variable};
use crate::expr::Form;
use crate::state::claims::{Hold, Want};
use crate::state::{Head, Slot};
use crate::{Input, Memory, Scalar, ValueRef};

#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub program: &'a Program,
    pub head: &'a Head,
    pub block: &'a [u8],
}

impl<'a> View<'a> {
    #[inline(always)]
    pub fn value(self, slot: Slot) -> ValueRef<'a> {
        slot.get(self.head.side(), self.block)
    }

    /// Like [`Self::value`], where the type is known when this is compiled.
    #[inline(always)]
    pub fn scalar<T: Scalar>(self, slot: Slot) -> T::Ref<'a> {
        T::read(self.value(Slot { kind: T::TYPE, ..slot }))
    }

    #[inline(always)]
    pub fn input<T: Scalar>(self, input: Input<T>) -> Option<T::Ref<'a>> {
        self.program.input_slots.find(input.0).map(|(_, input)| self.scalar::<T>(input.slot))
    }

    #[inline(always)]
    pub fn memory<T: Scalar>(self, memory: Memory<T>) -> Option<T::Ref<'a>> {
        self.program.variables.find(memory.0).map(|(_, variable)| T::read(self.variable(variable)))
    }

    fn shared(self, board: usize, index: usize) -> ValueRef<'a> {
        (*self.head.side().boards[board].state.values[index]).as_ref()
    }

    #[inline]
    pub fn variable(self, variable: &Variable) -> ValueRef<'a> {
        match variable.location {
            Location::Agent(slot) => self.value(slot),
            Location::Board(board, index) => self.shared(board, index),
        }
    }

    /// What the agent's active `claim` nodes want of one of its boards.
    pub fn wants(self, board: usize) -> impl Iterator<Item = Want> {
        let membership = &self.head.side().boards[board];
        let is_active = move |claim: &&ClaimNode| self.program.phase(claim.node, self.block) != Phase::Idle;
        self.program.claims.iter().filter(move |claim| claim.board == board).filter(is_active).map(move |claim| Want {
            hold: Hold { claim: claim.claim, key: self.value(claim.key).to_value(), member: membership.member() },
            request: (claim.asked_in.get(self.block) == membership.state.round + 1)
                .then(|| claim.priority.get(self.block)),
        })
    }

    pub fn get(self, name: &str) -> Option<ValueRef<'a>> {
        let Some(declared) = self.program.names.get(name) else { return self.event_data(name) };
        match &declared.term()?.form {
            Form::Stored(slot) => Some(self.value(*slot)),
            Form::Shared(board, index) => Some(self.shared(*board, *index)),
            Form::Constant(value) => Some(value.as_ref()),
            _ => None,
        }
    }

    /// A field of an event's data, as `hit.damage`.
    fn event_data(self, name: &str) -> Option<ValueRef<'a>> {
        self.program.events.iter().zip(self.program.event_states.iter()).find_map(|(event, state)| {
            let field = name.strip_prefix(&event.name)?.strip_prefix('.')?;
            self.value(state.data.as_ref()?.current).record().get(field)
        })
    }

    pub fn inputs(self) -> impl Iterator<Item = (&'a str, ValueRef<'a>)> {
        let inputs = self.program.inputs.iter().zip(self.program.input_slots.iter());
        inputs.map(move |(declared, input)| (declared.name.as_str(), self.value(input.slot)))
    }

    /// The brain's own `memory`.
    pub fn memories(self) -> impl Iterator<Item = (&'a str, ValueRef<'a>)> {
        let variables = self.program.variables.iter().take(self.program.memory.len());
        variables.map(move |variable| (variable.name.as_str(), self.variable(variable)))
    }

    pub fn inputs_json(self) -> Json {
        self.inputs().map(|(name, value)| (name, value.to_json())).collect()
    }

    pub fn memory_json(self) -> Json {
        self.memories().map(|(name, value)| (name, value.to_json())).collect()
    }
}
