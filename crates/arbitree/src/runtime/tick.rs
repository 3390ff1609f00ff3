//! What a registered leaf can see and do.

use std::fmt::Display;

use rand::{Rng, RngExt};

use super::clock::to_microsecond;
use super::inputs::View;
use super::run::{Fault, Scratch};
use super::state::Head;
use super::votes::finite;
use super::watch::Watcher;
use crate::brain::typed_position;
use crate::nodes::native::Argument;
use crate::{AccessError, Arg, Brain, Event, Input, LeafError, Motor, NodeId, Scalar, Type, ValueRef};

/// One tick of one leaf: its arguments, the agent's inputs, memory, time and chance, and its vote.
// A whole tick of an agent has just one, which each leaf is lent in turn: making one for each costs as much as its work.
pub struct Tick<'a> {
    pub(crate) brain: &'a Brain,
    pub(crate) head: &'a mut Head,
    pub(crate) block: &'a mut [u8],
    pub(crate) scratch: &'a mut Scratch,
    pub(crate) watcher: Watcher<'a>,
    pub(crate) dt: f64,
    pub(crate) leaf: Visit<'a>,
}

/// The part of a [`Tick`] that is one leaf's own.
#[derive(Default)]
pub(crate) struct Visit<'a> {
    pub arguments: &'a [Argument],
    pub node: NodeId,
    pub starting: bool,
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
        Self { brain, head, block, scratch, watcher, dt, leaf: Visit::default() }
    }

    /// An argument's value as the given type, which is a constant where it matters.
    #[inline(always)]
    fn value_of<'t>(&'t self, argument: &'t Argument, kind: Type) -> ValueRef<'t> {
        match argument.worked {
            Some(place) => self.scratch.values[place as usize].get(kind, &self.scratch.votes.text),
            None => argument.constant.get(kind, &argument.text),
        }
    }

    /// Ends the leaf with an error, which takes its vote back.
    #[cold]
    pub(crate) fn give_up(&mut self, error: LeafError) -> Fault {
        self.scratch.votes.casts.truncate(self.leaf.mark);
        self.fault(Some(self.leaf.node), error)
    }

    fn view(&self) -> View<'_> {
        View { program: &self.brain.0, head: self.head, block: self.block }
    }

    /// An argument, as worked out for this tick. An optional one that was left out is false, zero or empty.
    ///
    /// A handle from another leaf's [`Spec`](crate::Spec) reads the wrong value, or panics.
    #[inline(always)]
    pub fn arg<T: Scalar>(&self, arg: Arg<T>) -> T::Ref<'_> {
        T::read(self.value_of(&self.leaf.arguments[arg.index as usize], T::TYPE))
    }

    /// An optional argument, if the file gives it.
    #[inline]
    pub fn given<T: Scalar>(&self, arg: Arg<T>) -> Option<T::Ref<'_>> {
        self.leaf.arguments[arg.index as usize].kind.map(|_| self.arg(arg))
    }

    /// All arguments that have a value, by name.
    pub fn args(&self) -> impl Iterator<Item = (&str, ValueRef<'_>)> {
        self.leaf
            .arguments
            .iter()
            .filter_map(|argument| Some((&*argument.name, self.value_of(argument, argument.kind?))))
    }

    /// Sets a motor in this leaf's vote. A value that is not finite is dropped.
    #[inline(always)]
    pub fn vote<T: Scalar>(&mut self, motor: Motor<T>, value: T::Ref<'_>) {
        self.scratch.votes.cast(motor.index as u16, value.into(), self.leaf.priority, self.leaf.node);
    }

    /// Like [`Self::vote`], for a motor that only the brain file declares.
    pub fn vote_named(&mut self, motor: &str, value: ValueRef) -> Result<(), AccessError> {
        let motor = typed_position(self.brain.motors(), "motor", motor, value.kind())?;
        self.scratch.votes.cast(motor as u16, value, self.leaf.priority, self.leaf.node);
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

    /// An input.
    #[inline]
    pub fn input<T: Scalar>(&self, input: Input<T>) -> T::Ref<'_> {
        T::read(self.brain.0.slot_of(input).get(self.head, self.block))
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
        let variable = typed_position(self.brain.memory(), "memory", memory, value.kind())?;
        if !value.is_finite() {
            return Err(AccessError::new(memory, format!("{value} is not finite")));
        }
        self.brain.0.variables[variable].slot.set(self.head, self.block, value);
        self.tell_write(self.leaf.node, variable as u32);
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
