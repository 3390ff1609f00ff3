//! One tick of one agent: what every node has in common. What each type of node does is in `nodes`.

use std::any::Any;
use std::mem;

use super::clock::{check_dt, deadline, to_microsecond};
use super::state::{Block, Head, STATUS};
use super::votes::{Packed, Votes};
use crate::expr::{Eval, ExprId, Typed};
use crate::program::{Node, Program, Test, Wrap};
use crate::{Ballot, Brain, Event, LeafError, NodeId, Observer, Status, TickError, Trace, Type, Value, ValueRef};

/// A leaf has given an error, which waits in [`Scratch::fault`].
///
/// The nodes that it passes on its way up stay running, so that whoever catches it halts them in the usual order.
pub(crate) struct Fault;

pub(crate) type Flow = Result<Status, Fault>;

/// Buffers that hold nothing between ticks, so that the agents of a crowd can share them.
#[derive(Default)]
pub(crate) struct Scratch {
    pub votes: Votes,
    /// The arguments or the new memory of the leaf being ticked, with their text in `votes`.
    pub values: Vec<Packed>,
    pub ballots: Vec<Ballot>,
    /// The error of the leaf that has just been ticked, on its way to `fault`.
    pub leaf_error: Option<LeafError>,
    pub fault: Option<Box<(Option<NodeId>, LeafError)>>,
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// The part of a [`Run`] that a leaf is lent, beside its context.
pub(crate) struct Core<'a> {
    pub brain: &'a Brain,
    pub head: &'a mut Head,
    pub block: &'a mut [u8],
    pub scratch: &'a mut Scratch,
    pub observer: Option<&'a mut dyn Observer>,
    /// In place of `observer`, when that is a plain trace.
    pub trace: Option<&'a mut Trace>,
    pub dt: f64,
}

impl Core<'_> {
    #[inline(always)]
    pub fn lend(&mut self) -> Core<'_> {
        let observer = self.observer.as_deref_mut().map(|observer| observer as &mut dyn Observer);
        Core {
            brain: self.brain,
            head: self.head,
            block: self.block,
            scratch: self.scratch,
            observer,
            trace: self.trace.as_deref_mut(),
            dt: self.dt,
        }
    }

    #[inline(always)]
    pub fn wants_values(&self) -> bool {
        self.trace.is_some() || self.observer.as_ref().is_some_and(|observer| observer.wants_values())
    }

    #[inline(always)]
    pub fn tell(&mut self, event: Event) {
        tell(&mut self.trace, &mut self.observer, event);
    }

    /// Tells the observer what a variable now holds.
    pub fn tell_write(&mut self, node: NodeId, variable: u32) {
        if self.wants_values() {
            let value = self.brain.0.variables[variable as usize].slot.get(self.head, self.block).to_value();
            self.tell(Event::Wrote { node, variable, value });
        }
    }
}

#[inline(always)]
fn tell(trace: &mut Option<&mut Trace>, observer: &mut Option<&mut dyn Observer>, event: Event) {
    match (trace, observer) {
        (Some(trace), _) => trace.record(event),
        (_, Some(observer)) => observer.see(event),
        _ => {}
    }
}

/// A tick in progress. Without `WATCHED`, all that serves an observer is compiled away.
pub(crate) struct Run<'a, const WATCHED: bool> {
    pub core: Core<'a>,
    pub program: &'a Program,
    pub context: &'a mut dyn Any,
    /// Set while a node that was run for one tick is halted: its actions go on in the game.
    pub letting_go: bool,
}

impl<'a, const WATCHED: bool> Run<'a, WATCHED> {
    #[inline(always)]
    pub fn new(core: Core<'a>, context: &'a mut dyn Any) -> Self {
        Self { program: &core.brain.0, core, context, letting_go: false }
    }

    #[inline(always)]
    pub fn whole_tick(&mut self) -> Result<(), TickError> {
        check_dt(self.core.dt)?;
        self.check_context()?;
        self.core.head.clock.advance(self.core.dt);
        self.see(|run| Event::Began { time: to_microsecond(run.now()) });
        self.raise_events();
        let begun = self.begin();
        let has_clean_up = self.votes().mark() > 0;
        let flow = begun.and_then(|()| self.tick(0));
        if has_clean_up {
            self.votes().settle(0);
        }
        self.end(flow)
    }

    /// Halts all that runs, without time passing.
    pub fn whole_halt(&mut self) -> Result<(), TickError> {
        self.check_context()?;
        let flow = self.begin().and_then(|()| self.stop(0));
        self.end(flow.map(|()| Status::Failure))
    }

    #[inline]
    fn check_context(&self) -> Result<(), TickError> {
        match self.program.contexts.iter().find(|needed| needed.id != (*self.context).type_id()) {
            Some(needed) => Err(TickError::refused(format!("the brain needs a context of type `{}`", needed.name))),
            None => Ok(()),
        }
    }

    #[inline]
    fn raise_events(&mut self) {
        let (now, block) = (self.now(), &mut *self.core.block);
        for event in &self.program.event_places {
            let pending: bool = block.read(event.pending_at);
            block.write(event.now_at, pending);
            if pending {
                block.write(event.pending_at, false);
                block.write(event.last_at, now);
            }
        }
    }

    #[inline]
    fn begin(&mut self) -> Result<(), Fault> {
        self.core.scratch.votes.clear();
        let Some(side) = &mut self.core.head.side else { return Ok(()) };
        side.actions.begin_tick();
        if side.removed.is_empty() { Ok(()) } else { self.halt_removed() }
    }

    #[inline]
    pub fn end(&mut self, flow: Flow) -> Result<(), TickError> {
        let Ok(status) = flow else { return Err(self.abandon()) };
        self.store_command(status);
        Ok(())
    }

    #[cold]
    fn abandon(&mut self) -> TickError {
        // The first error is the one reported, so a later one in clean-up adds nothing.
        let _ = self.halt(0);
        self.core.scratch.votes.clear();
        self.core.scratch.ballots.clear();
        self.store_command(Status::Failure);
        let (node, error) = *self.core.scratch.fault.take().expect("a fault is stored when it is raised");
        TickError::of_leaf(self.core.brain, node, error)
    }

    #[inline(always)]
    fn store_command(&mut self, status: Status) {
        self.core.block.write(STATUS, status as u8);
        if !self.program.motor_places.is_empty() {
            self.store_motors();
        }
    }

    #[inline(never)]
    fn store_motors(&mut self) {
        let Core { head, block, scratch: Scratch { votes, .. }, .. } = &mut self.core;
        self.program.motor_places.iter().for_each(|place| block.write(place.source_at, 0_u32));
        for cast in &votes.casts {
            let place = self.program.motor_places[usize::from(cast.motor)];
            block.write(place.source_at, cast.source + 1);
            place.slot.set(head, block, votes.value(cast));
        }
        block.write(self.program.priority_at, votes.priority(0).unwrap_or_default());
        self.see_votes(0, |motor, source, value, priority| Event::Commanded { motor, source, value, priority });
    }

    #[inline(always)]
    pub fn node(&self, id: NodeId) -> &'a Node {
        &self.program.nodes[id as usize]
    }

    #[inline(always)]
    pub fn is_running(&self, id: NodeId) -> bool {
        self.program.is_running(id, self.core.block)
    }

    #[inline(always)]
    pub fn tick(&mut self, id: NodeId) -> Flow {
        let node = self.node(id);
        if WATCHED || node.wrap.is_some() { self.tick_wrapped(id, node, false) } else { self.work(id, node) }
    }

    /// Ticks a node between its guards. If it was `admitted`, its parent has just checked `if` and `while`.
    pub fn tick_wrapped(&mut self, id: NodeId, node: &'a Node, admitted: bool) -> Flow {
        let mark = self.votes().mark();
        let verdict = self.forced(id).or_else(|| self.guard(id, node.wrap.as_deref()?, admitted));
        let flow = match verdict {
            Some(status) => self.stop(id).map(|()| status),
            None => self.work(id, node),
        };
        if node.wrap.as_ref().is_some_and(|wrap| wrap.has_clean_up) {
            self.votes().settle(mark);
        }
        if let Ok(status) = flow {
            self.see(|_| Event::Ran { node: id, status });
        }
        flow
    }

    #[inline(always)]
    fn forced(&mut self, node: NodeId) -> Option<Status> {
        let status = self.core.observer.as_mut().filter(|_| WATCHED)?.force(node)?;
        self.see(|_| Event::Forced { node });
        Some(status)
    }

    /// The status that the guards give in place of the node's own.
    #[inline(always)]
    fn guard(&mut self, id: NodeId, wrap: &Wrap, admitted: bool) -> Option<Status> {
        if !admitted && !self.admits(id, wrap) {
            return Some(Status::Failure);
        }
        wrap.runs_until.as_ref().is_some_and(|test| self.test(test)).then_some(Status::Success)
    }

    /// Checks `if` and `while`.
    #[inline(always)]
    pub fn admits(&mut self, id: NodeId, wrap: &Wrap) -> bool {
        wrap.starts_if.as_ref().is_none_or(|test| self.is_running(id) || self.test(test))
            && wrap.runs_while.as_ref().is_none_or(|test| self.test(test))
    }

    /// Halts a node if it is running, on behalf of the node being ticked, which will settle clean-up's votes.
    #[inline]
    pub fn stop(&mut self, id: NodeId) -> Result<(), Fault> {
        if self.is_running(id) { self.stopping(|run| run.halt_running(id)) } else { Ok(()) }
    }

    /// Like [`Self::stop`], for whatever `halt` halts.
    #[inline]
    pub fn stopping(&mut self, halt: impl FnOnce(&mut Self) -> Result<(), Fault>) -> Result<(), Fault> {
        let mark = self.votes().mark();
        let outcome = halt(self);
        let votes = self.votes();
        if votes.mark() > mark {
            votes.settle(mark);
            votes.casts[mark..].iter_mut().for_each(|cast| cast.sinks = true);
        }
        outcome
    }

    /// Halts a node if it is running. An error does not cut the halt short.
    #[inline(always)]
    pub fn halt(&mut self, id: NodeId) -> Result<(), Fault> {
        if self.is_running(id) { self.halt_running(id) } else { Ok(()) }
    }

    fn halt_running(&mut self, id: NodeId) -> Result<(), Fault> {
        let node = self.node(id);
        let outcome = self.halt_work(id, node);
        self.core.block[node.at as usize] = 0;
        self.see(|_| Event::Halted { node: id });
        outcome
    }

    pub fn halt_children(&mut self, id: NodeId) -> Result<(), Fault> {
        let mut outcome = Ok(());
        for child in self.program.children(id) {
            outcome = outcome.and(self.halt(child));
        }
        outcome
    }

    /// Ticks a node once and halts it if it is still running. Its status is ignored and its vote counts.
    #[inline(always)]
    pub fn for_one_tick(&mut self, id: Option<NodeId>) -> Result<(), Fault> {
        id.map_or(Ok(()), |id| self.tick_and_let_go(id))
    }

    fn tick_and_let_go(&mut self, id: NodeId) -> Result<(), Fault> {
        let outer = mem::replace(&mut self.letting_go, false);
        let flow = self.tick(id);
        self.letting_go = flow.is_ok();
        let halted = self.stop(id);
        self.letting_go = outer;
        flow.and(halted)
    }

    #[cold]
    pub fn fault(&mut self, node: Option<NodeId>, error: LeafError) -> Fault {
        if let Some(node) = node {
            self.see(|_| Event::Erred { node, message: error.to_string() });
        }
        self.core.scratch.fault.get_or_insert_with(|| Box::new((node, error)));
        Fault
    }

    #[inline(always)]
    pub fn votes(&mut self) -> &mut Votes {
        &mut self.core.scratch.votes
    }

    #[inline(always)]
    pub fn eval(&mut self) -> Eval<'_> {
        Eval::new(&self.program.pool.ops, self.core.head, self.core.block, &*self.context, self.core.dt)
    }

    #[inline(always)]
    pub fn number(&mut self, id: ExprId) -> f64 {
        self.program.pool.ops[id as usize].plain_number(self.core.block).unwrap_or_else(|| self.worked_number(id))
    }

    #[inline(always)]
    pub fn bool(&mut self, id: ExprId) -> bool {
        self.program.pool.ops[id as usize].plain_bool(self.core.block).unwrap_or_else(|| self.worked_bool(id))
    }

    // These two keep the making of an `Eval` out of their many callers.
    #[inline(never)]
    fn worked_number(&mut self, id: ExprId) -> f64 {
        self.eval().number(id)
    }

    #[inline(never)]
    fn worked_bool(&mut self, id: ExprId) -> bool {
        self.eval().bool(id)
    }

    /// Works an expression out, with `it` as `item`, and lends its value together with the scratch buffers.
    #[inline(always)]
    pub fn with_value<R>(&mut self, value: Typed, item: usize, take: impl FnOnce(ValueRef, &mut Scratch) -> R) -> R {
        let Core { head, block, scratch, dt, .. } = &mut self.core;
        let mut eval = Eval { item, ..Eval::new(&self.program.pool.ops, head, block, &*self.context, *dt) };
        take(eval.value(value), scratch)
    }

    /// Works an expression out onto [`Scratch::values`], and says whether it is finite.
    #[inline]
    pub fn push_value(&mut self, value: Typed, item: usize) -> bool {
        self.with_value(value, item, |value, scratch| {
            scratch.values.push(Packed::new(value, &mut scratch.votes.text));
            value.is_finite()
        })
    }

    #[inline(always)]
    pub fn test(&mut self, test: &Test) -> bool {
        let result = match &test.within {
            Some(within) => within.holds(self.core.block),
            None => self.bool(test.expression),
        };
        if WATCHED {
            self.see_test(test.index, result);
        }
        result
    }

    #[inline(always)]
    pub fn now(&self) -> f64 {
        self.core.head.clock.now()
    }

    /// Reads `seconds` and stores, at an offset, the moment when that long has passed.
    pub fn start_timer(&mut self, at: u32, seconds: ExprId) {
        let deadline = deadline(self.now(), self.number(seconds));
        self.core.block.write(at, deadline);
    }

    #[inline]
    pub fn is_due(&self, at: u32) -> bool {
        self.now() >= self.core.block.read::<f64>(at)
    }

    #[inline(always)]
    pub fn see(&mut self, event: impl FnOnce(&Self) -> Event) {
        if WATCHED {
            let event = event(self);
            self.core.tell(event);
        }
    }

    fn see_test(&mut self, test: u32, result: bool) {
        self.core.tell(Event::Tested { test, result });
        if self.core.wants_values() {
            for &probe in &self.program.tests[test as usize].probes {
                let value = self.program.pool.probes[probe as usize].value;
                let value = match value.kind {
                    Type::Number => Value::Number(self.number(value.id)),
                    Type::Bool => Value::Bool(self.bool(value.id)),
                    _ => self.with_value(value, 0, |value, _| value.to_value()),
                };
                self.core.tell(Event::Read { probe, value });
            }
        }
    }

    /// Shows each motor of the vote since `mark`, with its source, its value and the vote's priority.
    #[inline(always)]
    pub fn see_votes(&mut self, mark: usize, event: impl Fn(usize, NodeId, Value, f64) -> Event) {
        let Core { scratch: Scratch { votes, .. }, observer, trace, .. } = &mut self.core;
        if WATCHED {
            for cast in votes.on_top(mark..votes.mark()) {
                tell(
                    trace,
                    observer,
                    event(usize::from(cast.motor), cast.source, votes.value(cast).to_value(), cast.priority),
                );
            }
        }
    }
}
