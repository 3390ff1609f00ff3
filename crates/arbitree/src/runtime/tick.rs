//! What a registered leaf can see and do.

use std::fmt::Display;

use rand::{Rng, RngExt};

use super::clock::to_microsecond;
use super::inputs::View;
use super::run::Core;
use super::votes::finite;
use crate::brain::typed_position;
use crate::nodes::native::{Argument, NativeNode};
use crate::{AccessError, Arg, Brain, Event, Input, Motor, NodeId, Scalar, ValueRef};

/// One tick of one leaf: its arguments, the agent's inputs, memory, time and chance, and its vote.
pub struct Tick<'a> {
    pub(crate) core: Core<'a>,
    pub(crate) leaf: &'a NativeNode,
    pub(crate) node: NodeId,
    pub(crate) starting: bool,
    pub(crate) priority: f64,
    /// Where an arbiter's ballots begin.
    pub(crate) first_ballot: usize,
}

impl Tick<'_> {
    #[inline(always)]
    fn argument(&self, index: usize) -> Option<ValueRef<'_>> {
        match self.leaf.arguments.get(index)? {
            Argument::Absent => None,
            Argument::Constant(value) => Some(value.as_ref()),
            Argument::Worked(kind, place) => {
                Some(self.core.scratch.values[*place as usize].get(*kind, &self.core.scratch.votes.text))
            }
        }
    }

    fn view(&self) -> View<'_> {
        View { program: &self.core.brain.0, head: self.core.head, block: self.core.block }
    }

    /// An argument, as worked out for this tick. An optional one that was left out is false, zero or empty.
    #[inline(always)]
    pub fn arg<T: Scalar>(&self, arg: Arg<T>) -> T::Ref<'_> {
        T::read(self.argument(arg.index as usize).unwrap_or(ValueRef::zero(T::TYPE)))
    }

    /// An optional argument, if the file gives it.
    #[inline]
    pub fn given<T: Scalar>(&self, arg: Arg<T>) -> Option<T::Ref<'_>> {
        self.argument(arg.index as usize).map(T::read)
    }

    /// All arguments that have a value, by name.
    pub fn args(&self) -> impl Iterator<Item = (&str, ValueRef<'_>)> {
        let keys = self.leaf.native.spec.keys.iter().enumerate();
        keys.filter_map(|(index, key)| Some((key.name.as_str(), self.argument(index)?)))
    }

    /// Sets a motor in this leaf's vote. A value that is not finite is dropped.
    #[inline(always)]
    pub fn vote<T: Scalar>(&mut self, motor: Motor<T>, value: T::Ref<'_>) {
        self.core.scratch.votes.cast(motor.index as u16, value.into(), self.priority, self.node);
    }

    /// Like [`Self::vote`], for a motor that only the brain file declares.
    pub fn vote_named(&mut self, motor: &str, value: ValueRef) -> Result<(), AccessError> {
        let motor = typed_position(self.core.brain.motors(), "motor", motor, value.kind())?;
        self.core.scratch.votes.cast(motor as u16, value, self.priority, self.node);
        Ok(())
    }

    /// Sets the priority of this leaf's whole vote, which is otherwise 0.5.
    #[inline]
    pub fn priority(&mut self, priority: f64) {
        self.priority = finite(priority);
    }

    /// The agent's time in seconds.
    pub fn time(&self) -> f64 {
        to_microsecond(self.core.head.clock.now())
    }

    /// The length of this tick in seconds.
    #[inline]
    pub fn dt(&self) -> f64 {
        self.core.dt
    }

    /// Whether the node was not running before this tick.
    #[inline]
    pub fn starting(&self) -> bool {
        self.starting
    }

    /// A draw from 0 up to 1.
    pub fn random(&mut self) -> f64 {
        self.core.head.generator.random()
    }

    /// The agent's seeded generator.
    pub fn rng(&mut self) -> &mut impl Rng {
        &mut self.core.head.generator
    }

    /// The node being ticked.
    pub fn node(&self) -> NodeId {
        self.node
    }

    /// The agent's brain.
    pub fn brain(&self) -> &Brain {
        self.core.brain
    }

    /// An input.
    #[inline]
    pub fn input<T: Scalar>(&self, input: Input<T>) -> T::Ref<'_> {
        T::read(self.core.brain.0.slot_of(input).get(self.core.head, self.core.block))
    }

    /// An input, an event, a memory or a param, by name.
    pub fn read(&self, name: &str) -> Option<ValueRef<'_>> {
        self.view().get(name)
    }

    /// All inputs, under their dotted names.
    pub fn inputs_json(&self) -> serde_json::Value {
        self.view().inputs_json()
    }

    /// Writes to the brain's memory.
    pub fn write(&mut self, memory: &str, value: ValueRef) -> Result<(), AccessError> {
        let variable = typed_position(self.core.brain.memory(), "memory", memory, value.kind())?;
        if !value.is_finite() {
            return Err(AccessError::new(memory, format!("{value} is not finite")));
        }
        self.core.brain.0.variables[variable].slot.set(self.core.head, self.core.block, value);
        self.core.tell_write(self.node, variable as u32);
        Ok(())
    }

    /// Writes a line to the trace. It is not even formatted when nobody watches.
    #[inline]
    pub fn log(&mut self, message: impl Display) {
        if self.core.wants_values() {
            self.core.tell(Event::Logged { node: self.node, message: message.to_string() });
        }
    }
}
