//! One running copy of a brain.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use serde_json::Value as Json;

use self::storage::{Borrowed, Owned, Parts, PartsMut, Storage};
use super::actions::{Finished, Returns};
use super::clock::to_microsecond;
use super::inputs::{self, View};
use super::run::{Run, Scratch};
use super::state::{Block, Head};
use super::watch::Watcher;
use crate::brain::position;
use crate::expr::Eval;
use crate::program::InputPlace;
use crate::registry::native::Home;
use crate::{
    AccessError, Action, Brain, Command, EventId, Expression, Input, ListInput, ListWriter, Observer, Scalar, Tick,
    TickError, Trace, Value, ValueRef,
};

/// Public only in name, so that one set of methods serves an agent on its own and one in a crowd.
#[expect(private_interfaces, reason = "nothing here can be named from outside the crate")]
pub(crate) mod storage {
    use super::{Brain, Head, Scratch};

    pub struct Parts<'a>(pub(crate) &'a Brain, pub(crate) &'a Head, pub(crate) &'a [u8]);
    pub struct PartsMut<'a>(
        pub(crate) &'a Brain,
        pub &'a mut Head,
        pub(crate) &'a mut [u8],
        pub(crate) &'a mut Scratch,
    );

    pub trait Storage {
        fn parts(&self) -> Parts<'_>;
        fn parts_mut(&mut self) -> PartsMut<'_>;
    }

    #[derive(Clone)]
    pub struct Owned {
        pub(crate) brain: Brain,
        pub(crate) head: Head,
        pub(crate) block: Box<[u8]>,
        pub(crate) scratch: Scratch,
    }

    pub struct Borrowed<'a>(pub(crate) PartsMut<'a>);

    impl Storage for Owned {
        #[inline(always)]
        fn parts(&self) -> Parts<'_> {
            Parts(&self.brain, &self.head, &self.block)
        }

        #[inline(always)]
        fn parts_mut(&mut self) -> PartsMut<'_> {
            PartsMut(&self.brain, &mut self.head, &mut self.block, &mut self.scratch)
        }
    }

    impl Storage for Borrowed<'_> {
        #[inline(always)]
        fn parts(&self) -> Parts<'_> {
            Parts(self.0.0, self.0.1, self.0.2)
        }

        #[inline(always)]
        fn parts_mut(&mut self) -> PartsMut<'_> {
            PartsMut(self.0.0, self.0.1, self.0.2, self.0.3)
        }
    }
}

/// One running copy of a [`Brain`]: its inputs, memory, time, chance, and the state of its nodes.
///
/// Each frame, set its inputs, [`tick`](Self::tick) it and carry out the command. A clone goes on exactly as the
/// original would. A handle that belongs to another brain reads or writes the wrong value, or panics.
#[derive(Clone)]
pub struct Agent<S = Owned>(pub(crate) S);

/// An agent in a [`Crowd`](crate::Crowd).
pub type Member<'a> = Agent<Borrowed<'a>>;

impl Brain {
    pub(crate) fn new_head(&self, seed: u64) -> Head {
        Head { side: self.0.head.side.clone(), ..Head::new(seed) }
    }
}

impl Agent {
    pub(crate) fn new(brain: &Brain, seed: u64) -> Self {
        let block = brain.0.block.as_slice().into();
        Self(Owned { brain: brain.clone(), head: brain.new_head(seed), block, scratch: Scratch::default() })
    }
}

// These are not generic, so the nodes' code is compiled once, here, and not in each game.
// The parts come one by one: as a struct they are stored and at once loaded in wider pieces, which stalls.
#[inline(always)]
fn tick_unwatched(
    brain: &Brain,
    head: &mut Head,
    block: &mut [u8],
    scratch: &mut Scratch,
    context: &mut dyn Any,
    dt: f64,
) -> Result<(), TickError> {
    Run::<false>::new(Tick::new(brain, head, block, scratch, Watcher::Nobody, dt), context).whole_tick()
}

fn tick_watched<'a>(
    brain: &'a Brain,
    head: &'a mut Head,
    block: &'a mut [u8],
    scratch: &'a mut Scratch,
    context: &'a mut dyn Any,
    dt: f64,
    watcher: Watcher<'a>,
) -> Result<(), TickError> {
    Run::<true>::new(Tick::new(brain, head, block, scratch, watcher, dt), context).whole_tick()
}

fn halt(PartsMut(brain, head, block, scratch): PartsMut, context: &mut dyn Any) -> Result<(), TickError> {
    Run::<false>::new(Tick::new(brain, head, block, scratch, Watcher::Nobody, 0.0), context).whole_halt()
}

impl<S: Storage> Agent<S> {
    #[inline(always)]
    pub(crate) fn view(&self) -> View<'_> {
        let Parts(brain, head, block) = self.0.parts();
        View { program: &brain.0, head, block }
    }

    /// Its brain.
    pub fn brain(&self) -> &Brain {
        self.0.parts().0
    }

    /// Its time in seconds: the sum of all `dt`s.
    pub fn time(&self) -> f64 {
        to_microsecond(self.view().head.clock.now())
    }

    /// Sets an input, which keeps its value until it is set again.
    #[inline(always)]
    pub fn set<T: Scalar>(&mut self, input: Input<T>, value: T::Ref<'_>) {
        let PartsMut(brain, head, block, _) = self.0.parts_mut();
        brain.0.slot_of(input).set(head, block, value.into());
    }

    /// Like [`Self::set`], by name.
    pub fn set_named(&mut self, input: &str, value: ValueRef) -> Result<(), AccessError> {
        match value {
            ValueRef::Bool(value) => self.set(self.brain().input::<bool>(input)?, value),
            ValueRef::Number(value) => self.set(self.brain().input::<f64>(input)?, value),
            ValueRef::Vec2(value) => self.set(self.brain().input::<glam::DVec2>(input)?, value),
            ValueRef::Vec3(value) => self.set(self.brain().input::<glam::DVec3>(input)?, value),
            ValueRef::Text(value) => self.set(self.brain().input::<String>(input)?, value),
        }
        Ok(())
    }

    /// Empties a list input, to be filled anew. Its memory is reused.
    #[inline]
    pub fn fill(&mut self, input: ListInput) -> ListWriter<'_> {
        let PartsMut(brain, head, ..) = self.0.parts_mut();
        let InputPlace::List(list, columns) = &brain.0.input_places[input.0 as usize] else {
            panic!("the handle belongs to another brain")
        };
        let list = &mut head.side_mut().lists[*list as usize];
        list.len = 0;
        ListWriter { list, columns }
    }

    /// Sets the inputs that an object names, nested or with dots. If any is unknown or ill-typed, none is set.
    pub fn set_inputs(&mut self, inputs: &Json) -> Result<(), AccessError> {
        let PartsMut(brain, head, block, _) = self.0.parts_mut();
        inputs::read(&brain.0, inputs)?.iter().for_each(|given| given.store(head, block));
        Ok(())
    }

    /// Makes an event true during the next tick.
    #[inline]
    pub fn post(&mut self, event: EventId) {
        let PartsMut(brain, _, block, _) = self.0.parts_mut();
        block.write(brain.0.event_places[event.0 as usize].pending_at, true);
    }

    /// Like [`Self::post`], by name.
    pub fn post_named(&mut self, event: &str) -> Result<(), AccessError> {
        self.brain().event(event).map(|event| self.post(event))
    }

    /// Changes a memory from outside.
    pub fn set_memory(&mut self, name: &str, value: &Json) -> Result<(), AccessError> {
        let PartsMut(brain, head, block, _) = self.0.parts_mut();
        let slot = brain.0.variables[position(brain.memory(), "memory", name)?].slot;
        slot.set(head, block, ValueRef::from_json(value, slot.kind).map_err(|cause| AccessError::new(name, cause))?);
        Ok(())
    }

    /// Reports that a host action has ended, with an object of what it returns, or `null`.
    ///
    /// A report for an id that is not open, or that already has one, is ignored.
    pub fn finish(&mut self, id: u64, success: bool, returns: &Json) -> Result<(), AccessError> {
        if let Some((index, returns)) = self.read_report(id, returns)? {
            self.0.parts_mut().1.side_mut().actions.open[index].finished.get_or_insert(Finished { success, returns });
        }
        Ok(())
    }

    /// Whether [`Self::finish`] would accept this report.
    pub(crate) fn check_finish(&self, id: u64, returns: &Json) -> Result<(), AccessError> {
        self.read_report(id, returns).map(drop)
    }

    fn read_report(&self, id: u64, returns: &Json) -> Result<Option<(usize, Returns)>, AccessError> {
        let View { program, head, .. } = self.view();
        let open = &head.side().actions.open;
        let Some(index) = open.iter().position(|open| open.id == id) else { return Ok(None) };
        let declared = program.actions.iter().find(|action| action.shared_name == open[index].name);
        let (Some(declared), false) = (declared, returns.is_null()) else { return Ok(Some((index, Vec::new()))) };
        let read = |(name, json): (&String, &Json)| {
            let known = || declared.returns.iter().map(|(name, _)| name.as_str());
            let (_, kind) = (declared.returns.iter().find(|(declared, _)| declared == name))
                .ok_or_else(|| AccessError::unknown("returned value", name, known()))?;
            Ok((name.clone(), Value::from_json(json, *kind).map_err(|cause| AccessError::new(name, cause))?))
        };
        let members = returns.as_object().ok_or_else(|| AccessError::new("returns", "expected an object"))?;
        Ok(Some((index, members.iter().map(read).collect::<Result<_, _>>()?)))
    }

    /// Lets `dt` seconds pass and ticks the root. Leaves get `context`; pass `&mut ()` if they need none.
    #[inline]
    pub fn tick<C: Any>(&mut self, context: &mut C, dt: f64) -> Result<Command<'_>, TickError> {
        let PartsMut(brain, head, block, scratch) = self.0.parts_mut();
        tick_unwatched(brain, head, block, scratch, context, dt)?;
        Ok(self.command())
    }

    /// Like [`Self::tick`], and keeps all that happens in a trace.
    #[inline]
    pub fn tick_traced<C: Any>(
        &mut self,
        context: &mut C,
        dt: f64,
        trace: &mut Trace,
    ) -> Result<Command<'_>, TickError> {
        self.tick_watched(context, dt, Watcher::Trace(trace))?;
        Ok(self.command())
    }

    /// Like [`Self::tick`], and shows all that happens to an observer, which can also force nodes.
    pub fn tick_observed<C: Any>(
        &mut self,
        context: &mut C,
        dt: f64,
        observer: &mut dyn Observer,
    ) -> Result<Command<'_>, TickError> {
        self.tick_watched(context, dt, Watcher::Observer(observer))?;
        Ok(self.command())
    }

    #[inline(always)]
    pub(crate) fn tick_watched<'a>(
        &'a mut self,
        context: &'a mut dyn Any,
        dt: f64,
        watcher: Watcher<'a>,
    ) -> Result<(), TickError> {
        let PartsMut(brain, head, block, scratch) = self.0.parts_mut();
        tick_watched(brain, head, block, scratch, context, dt, watcher)
    }

    /// Halts all that runs, as before the agent is removed. The command holds clean-up's votes and the actions to halt.
    pub fn halt<C: Any>(&mut self, context: &mut C) -> Result<Command<'_>, TickError> {
        halt(self.0.parts_mut(), context)?;
        Ok(self.command())
    }

    /// The command of the last tick. After an error it sets no motor, but still lists actions.
    #[inline(always)]
    pub fn command(&self) -> Command<'_> {
        Command(self.view())
    }

    /// The host actions that have started and have been neither halted nor reported on.
    pub fn open_actions(&self) -> impl Iterator<Item = Action<'_>> {
        let open = self.view().head.side().actions.open.iter();
        open.filter(|open| open.finished.is_none()).map(|open| Action::bare(open.id, &open.name))
    }

    /// An input, an event, a memory or a param, by name.
    pub fn get(&self, name: &str) -> Option<ValueRef<'_>> {
        self.view().get(name)
    }

    /// All inputs, under their dotted names.
    pub fn inputs_json(&self) -> Json {
        self.view().inputs_json()
    }

    /// All memory that is not private to a call.
    pub fn memory_json(&self) -> Json {
        self.view().memory_json()
    }

    /// The state that leaves [share](crate::Spec::shared) under this key, if the brain has such a leaf.
    pub fn shared_state<T: 'static>(&self, key: &str) -> Option<&T> {
        let View { program, head, .. } = self.view();
        match program.shared.iter().find(|shared| shared.key == key)?.home {
            Home::Boxed(index) => head.side().boxed(index),
            Home::Block(_) => None,
        }
    }

    /// Works out an expression without changing the agent; `dt` reads as zero. One that was made for another brain
    /// is false, zero or empty.
    pub fn evaluate<C: Any>(&self, expression: &Expression, context: &C) -> Value {
        let Parts(brain, head, block) = self.0.parts();
        if !Arc::ptr_eq(&brain.0, &expression.brain.0) {
            return Value::zero(expression.kind());
        }
        let (ops, generator, now) = (&expression.ops, &mut head.generator.clone(), head.clock.now());
        Eval { ops, block, side: head.side(), generator, context, now, dt: 0.0, item: 0 }
            .value(expression.value)
            .to_value()
    }
}

impl<S: Storage> fmt::Debug for Agent<S> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Agent").field("brain", self.brain()).field("time", &self.time()).finish_non_exhaustive()
    }
}
