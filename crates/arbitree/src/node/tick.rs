//! What a registered leaf can see and do.

use std::fmt::Display;
use std::ops::Range;

use rand::{Rng, RngExt};

use super::brain::typed_position;
use super::program::Program;
use super::registry::leaf::{Argument, ArgumentSource};
use super::view::View;
use super::{Fault, Scratch};
use crate::state::Head;
use crate::state::clock::to_microsecond;
use crate::state::meter::Meter;
use crate::state::votes::{DEFAULT_PRIORITY, finite};
use crate::value::read_scalar;
use crate::{
    AccessError, Arg, Brain, Event, Input, LeafError, Memory, Motor, NodeId, Scalar, Type, Value, ValueRef, Watcher,
};

/// One tick of one leaf: its arguments, the agent's inputs, memory, time and chance, and its vote.
// An agent's tick has just one, which each leaf is lent in turn: making one for each would cost as much as its work.
pub struct Tick<'a> {
    pub(crate) brain: &'a Brain,
    pub(crate) program: &'a Program,
    pub(crate) head: &'a mut Head,
    pub(crate) block: &'a mut [u8],
    pub(crate) scratch: &'a mut Scratch,
    pub(crate) watcher: Watcher<'a>,
    pub(crate) meter: Option<&'a mut Meter>,
    pub(crate) dt: f64,
    pub(crate) leaf: CurrentLeaf<'a>,
}

/// The part of a [`Tick`] that is one leaf's own.
#[derive(Default)]
pub(crate) struct CurrentLeaf<'a> {
    arguments: &'a [Argument],
    node: NodeId,
    starting: bool,
    pub priority: f64,
    /// Where its casts begin.
    pub mark: usize,
}

impl<'a> Tick<'a> {
    #[inline(always)]
    pub(crate) fn new(
        brain: &'a Brain,
        head: &'a mut Head,
        block: &'a mut [u8],
        scratch: &'a mut Scratch,
        watcher: Watcher<'a>,
        dt: f64,
    ) -> Self {
        Self { brain, program: &brain.0, head, block, scratch, watcher, meter: None, dt, leaf: CurrentLeaf::default() }
    }

    /// Makes it the tick of the leaf that has this part of the program's arguments.
    #[inline(always)]
    pub(crate) fn turn_to(&mut self, node: NodeId, starting: bool, arguments: Range<usize>) {
        let (arguments, mark) = (&self.program.arguments[arguments], self.scratch.votes.mark());
        self.leaf = CurrentLeaf { arguments, node, starting, priority: DEFAULT_PRIORITY, mark };
    }

    /// Keeps a leaf's error, unless an earlier one is on its way up.
    #[cold]
    pub(crate) fn fault(&mut self, node: Option<NodeId>, error: LeafError) -> Fault {
        if let Some(node) = node {
            self.watcher.tell(Event::Erred { node, message: error.to_string() });
        }
        self.scratch.fault.get_or_insert_with(|| Box::new((node, error)));
        Fault
    }

    /// Ends the leaf with an error, which takes its vote back.
    #[cold]
    pub(crate) fn end_with_error(&mut self, error: LeafError) -> Fault {
        self.scratch.votes.casts.truncate(self.leaf.mark);
        self.fault(Some(self.leaf.node), error)
    }

    #[inline(always)]
    pub(crate) fn view(&self) -> View<'_> {
        View { program: self.program, head: self.head, block: self.block }
    }

    #[inline(always)]
    fn value_of<'t>(&'t self, argument: &'t Argument) -> Option<&'t Value> {
        match &argument.source {
            ArgumentSource::LeftOut => None,
            ArgumentSource::Constant(value) => Some(value),
            ArgumentSource::Evaluated(index) => self.scratch.values.get(*index),
        }
    }

    /// An argument, as evaluated for this tick. An optional one that was left out is false, zero or empty.
    ///
    /// A handle from another leaf's [`Spec`](crate::Spec) reads the wrong value.
    #[inline(always)]
    pub fn arg<T: Scalar>(&self, arg: Arg<T>) -> T::Ref<'_> {
        self.given(arg).unwrap_or_else(|| T::read(ValueRef::Bool(false)))
    }

    /// An optional argument, if the file gives it.
    #[inline(always)]
    pub fn given<T: Scalar>(&self, arg: Arg<T>) -> Option<T::Ref<'_>> {
        self.value_of(self.leaf.arguments.get(arg.0 as usize)?).map(read_scalar::<T>)
    }

    /// All arguments that have a value, by name.
    pub fn args(&self) -> impl Iterator<Item = (&str, ValueRef<'_>)> {
        self.leaf.arguments.iter().filter_map(|argument| Some((&*argument.name, self.value_of(argument)?.as_ref())))
    }

    /// Sets a motor in this leaf's vote. A value that is not finite is dropped.
    #[inline(always)]
    pub fn vote<T: Scalar>(&mut self, motor: Motor<T>, value: T::Ref<'_>) {
        if let Some((index, motor)) = self.program.motor_slots.find(motor.0)
            && (T::TYPE != Type::Text || motor.data_type.admits(value.into()))
        {
            self.scratch.votes.cast(index as u16, value.into(), self.leaf.priority, self.leaf.node);
        }
    }

    /// Like [`Self::vote`], for a motor that only the brain file declares.
    pub fn vote_named(&mut self, motor: &str, value: ValueRef) -> Result<(), AccessError> {
        let index = typed_position(self.brain.motors(), "motor", motor, value.kind())?;
        if !self.program.motor_slots[index].data_type.admits(value) {
            self.program.motor_slots[index].data_type.check(motor, value)?;
        }
        self.scratch.votes.cast(index as u16, value, self.leaf.priority, self.leaf.node);
        Ok(())
    }

    /// Sets the priority of this leaf's whole vote, which is otherwise 0.5.
    #[inline(always)]
    pub fn priority(&mut self, priority: f64) {
        self.leaf.priority = finite(priority);
        self.scratch.votes.set_priority(self.leaf.mark, self.leaf.priority);
    }

    /// The agent's time in seconds.
    pub fn time(&self) -> f64 {
        to_microsecond(self.head.clock.now())
    }

    /// The length of this tick in seconds.
    #[inline]
    pub fn dt(&self) -> f64 {
        self.dt
    }

    /// Whether the node was not running before this tick.
    #[inline]
    pub fn starting(&self) -> bool {
        self.leaf.starting
    }

    /// A draw from 0 up to 1.
    pub fn random(&mut self) -> f64 {
        self.head.generator.random()
    }

    /// The agent's seeded generator.
    pub fn rng(&mut self) -> &mut impl Rng {
        &mut self.head.generator
    }

    /// The node being ticked.
    pub fn node(&self) -> NodeId {
        self.leaf.node
    }

    /// The agent's brain.
    pub fn brain(&self) -> &Brain {
        self.brain
    }

    /// An input. One that the brain lacks is false, zero or empty.
    #[inline]
    pub fn input<T: Scalar>(&self, input: Input<T>) -> T::Ref<'_> {
        self.view().input(input).unwrap_or_else(|| T::read(ValueRef::Bool(false)))
    }

    /// A memory, if the brain has it.
    #[inline]
    pub fn memory<T: Scalar>(&self, memory: Memory<T>) -> Option<T::Ref<'_>> {
        self.view().memory(memory)
    }

    /// Writes a memory, unless the brain lacks it or the value is not finite.
    #[inline]
    pub fn store<T: Scalar>(&mut self, memory: Memory<T>, value: T::Ref<'_>) {
        if let Some(variable) = self.program.store(self.head, self.block, memory, value) {
            self.watcher.tell_write(self.leaf.node, variable, value.into());
        }
    }

    /// An input, an event, a memory or a param, by name; also an event's data, as `hit.damage`.
    pub fn read(&self, name: &str) -> Option<ValueRef<'_>> {
        self.view().get(name)
    }

    /// All inputs, under their dotted names.
    pub fn inputs_json(&self) -> serde_json::Value {
        self.view().inputs_json()
    }

    /// Writes to the brain's memory, or to a board's when the round ends.
    pub fn write(&mut self, memory: &str, value: ValueRef) -> Result<(), AccessError> {
        let variable = self.program.variable_named(memory)?;
        let data_type = &self.program.variables[variable].data_type;
        if data_type.kind() != value.kind() {
            return Err(AccessError::new(
                memory,
                format!("this memory has the type {data_type}, not {}", value.kind()),
            ));
        } else if !value.is_finite() {
            return Err(AccessError::new(memory, format!("{value} is not finite")));
        } else if data_type.admits(value) {
            self.write_variable(self.leaf.node, variable, value);
        } else {
            self.write_variable(self.leaf.node, variable, data_type.check(memory, value)?.as_ref());
        }
        Ok(())
    }

    /// Writes a line to the trace. It is not even formatted when nobody watches.
    #[inline]
    pub fn log(&mut self, message: impl Display) {
        if self.watcher.wants_values() {
            self.watcher.tell(Event::Logged { node: self.leaf.node, message: message.to_string() });
        }
    }
}
