//! One tick of one agent: what every node has in common. What each type of node does is in `nodes`.

use std::any::Any;
use std::mem;

use glam::{DVec2, DVec3};

use super::clock::{check_dt, deadline, to_microsecond};
use super::state::{Block, STATUS};
use super::votes::{Packed, Votes, higher};
use crate::expr::{Eval, ExprId, Op, Typed};
use crate::program::{Node, Program, Test, Wrap};
use crate::{Ballot, Event, LeafError, NodeId, Status, Tick, TickError, Type, ValueRef};

/// A leaf has given an error, which waits in [`Scratch::fault`].
///
/// The nodes that it passes on its way up stay running, so that whoever catches it halts them in the usual order.
pub(crate) struct Fault;

pub(crate) type Flow = Result<Status, Fault>;

/// Whether a node that is no leaf is running after this answer.
#[inline(always)]
pub(crate) fn stays_running(flow: &Flow) -> bool {
    matches!(flow, Ok(Status::Running) | Err(Fault))
}

/// Buffers that hold nothing between ticks, so that the agents of a crowd can share them.
#[derive(Default)]
pub(crate) struct Scratch {
    pub votes: Votes,
    /// The arguments or the new memory of the leaf being ticked, with their text in `votes`.
    pub values: Vec<Packed>,
    pub ballots: Vec<Ballot>,
    /// Where the ballots of the registered arbiter being ticked begin.
    pub first_ballot: usize,
    pub fault: Option<Box<(Option<NodeId>, LeafError)>>,
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Tick<'_> {
    /// Keeps a leaf's error, unless an earlier one is on its way up.
    #[cold]
    pub(crate) fn fault(&mut self, node: Option<NodeId>, error: LeafError) -> Fault {
        if let Some(node) = node {
            self.watcher.tell(Event::Erred { node, message: error.to_string() });
        }
        self.scratch.fault.get_or_insert_with(|| Box::new((node, error)));
        Fault
    }
}

/// A tick in progress. Without `WATCHED`, all that serves an observer is compiled away.
pub(crate) struct Run<'a, const WATCHED: bool> {
    /// The agent, and all else that a leaf is lent beside its context.
    pub core: Tick<'a>,
    pub program: &'a Program,
    pub context: &'a mut dyn Any,
    /// Set while a node that was run for one tick is halted: its actions go on in the game.
    pub letting_go: bool,
}

impl<'a, const WATCHED: bool> Run<'a, WATCHED> {
    #[inline(always)]
    pub fn new(core: Tick<'a>, context: &'a mut dyn Any) -> Self {
        Self { program: &core.brain.0, core, context, letting_go: false }
    }

    #[inline(always)]
    pub fn whole_tick(&mut self) -> Result<(), TickError> {
        check_dt(self.core.dt)?;
        self.check_context()?;
        self.core.head.clock.advance(self.core.dt);
        self.see(|run| Event::Began { time: to_microsecond(run.now()) });
        if !self.program.event_places.is_empty() {
            self.raise_events();
        }
        let flow = if self.begin() {
            self.settling(|run| run.halt_removed().and_then(|()| run.tick(0)))
        } else {
            self.tick(0)
        };
        self.end(flow)
    }

    /// Halts all that runs, without time passing.
    pub fn whole_halt(&mut self) -> Result<(), TickError> {
        self.check_context()?;
        let halted = if self.begin() { self.halt_removed() } else { Ok(()) }.and_then(|()| self.stop(0));
        self.end(halted.map(|()| Status::Failure))
    }

    #[inline(always)]
    fn check_context(&self) -> Result<(), TickError> {
        if self.program.contexts.is_empty() { Ok(()) } else { self.compare_contexts() }
    }

    #[inline(never)]
    fn compare_contexts(&self) -> Result<(), TickError> {
        match self.program.contexts.iter().find(|needed| needed.id != (*self.context).type_id()) {
            Some(needed) => Err(TickError::refused(format!("the brain needs a context of type `{}`", needed.name))),
            None => Ok(()),
        }
    }

    #[inline(never)]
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

    /// Forgets the last tick, and says whether an edit has removed nodes that must be halted.
    #[inline(always)]
    fn begin(&mut self) -> bool {
        self.core.scratch.votes.clear();
        let Some(side) = &mut self.core.head.side else { return false };
        side.actions.begin_tick();
        !side.removed.is_empty()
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
        let Tick { head, block, scratch: Scratch { votes, .. }, .. } = &mut self.core;
        let (block, places) = (&mut **block, &self.program.motor_places[..]);
        block[places[0].source_at as usize..][..size_of::<NodeId>() * places.len()].fill(0);
        let mut priority = f64::NEG_INFINITY;
        for cast in &votes.casts {
            let place = places[usize::from(cast.motor)];
            block.write(place.source_at, cast.source + 1);
            place.slot.store(head, block, &cast.value, &votes.text);
            priority = higher(priority, cast.priority);
        }
        block.write(self.program.priority_at, priority);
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
        self.answering(node, |run| node.whole.run(run, node))
    }

    /// Like [`Self::tick`], for a node whose parent has just checked its `if` and `while`.
    #[inline(always)]
    pub fn tick_admitted(&mut self, id: NodeId) -> Flow {
        let node = self.node(id);
        self.answering(node, |run| run.tick_guarded(node, true))
    }

    /// Lets an observer force a node's answer, and see it.
    #[inline(always)]
    fn answering(&mut self, node: &Node, tick: impl FnOnce(&mut Self) -> Flow) -> Flow {
        let flow = match self.forced(node.id) {
            Some(status) => self.overrule(node, status),
            None => tick(self),
        };
        if let Ok(status) = flow {
            self.see(|_| Event::Ran { node: node.id, status });
        }
        flow
    }

    #[inline(always)]
    pub fn tick_guarded(&mut self, node: &'a Node, admitted: bool) -> Flow {
        let Some(wrap) = node.wrap.as_deref() else { return node.work.run(self, node) };
        match self.guard(node.id, wrap, admitted) {
            Some(status) if !self.is_running(node.id) => Ok(status),
            Some(status) => self.overrule(node, status),
            None if wrap.has_clean_up => self.settling(|run| node.work.run(run, node)),
            None => node.work.run(self, node),
        }
    }

    /// Gives a status in place of a node's own. It is its own halting node.
    #[inline(never)]
    fn overrule(&mut self, node: &Node, status: Status) -> Flow {
        self.settling(|run| run.stop(node.id).map(|()| status))
    }

    /// Moves the votes of any clean-up in `work` beneath its others.
    #[inline(always)]
    fn settling(&mut self, work: impl FnOnce(&mut Self) -> Flow) -> Flow {
        let mark = self.votes().mark();
        let flow = work(self);
        self.votes().settle(mark);
        flow
    }

    /// The status that the guards give in place of the node's own.
    #[inline(always)]
    fn guard(&mut self, id: NodeId, wrap: &Wrap, admitted: bool) -> Option<Status> {
        if !admitted && !self.admits(id, wrap) {
            return Some(Status::Failure);
        }
        match &wrap.runs_until {
            Some(test) if self.test(test) => Some(Status::Success),
            _ => None,
        }
    }

    /// Checks `if` and `while`.
    #[inline(always)]
    pub fn admits(&mut self, id: NodeId, wrap: &Wrap) -> bool {
        !matches!(&wrap.starts_if, Some(test) if !self.is_running(id) && !self.test(test))
            && !matches!(&wrap.runs_while, Some(test) if !self.test(test))
    }

    /// Halts a node if it is running, on behalf of the node being ticked, which will settle clean-up's votes.
    #[inline(always)]
    pub fn stop(&mut self, id: NodeId) -> Result<(), Fault> {
        if self.is_running(id) { self.stop_running(id) } else { Ok(()) }
    }

    #[inline(never)]
    fn stop_running(&mut self, id: NodeId) -> Result<(), Fault> {
        self.stopping(|run| run.halt_running(id))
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

    #[inline(never)]
    fn halt_running(&mut self, id: NodeId) -> Result<(), Fault> {
        let node = self.node(id);
        let outcome = self.halt_work(id, node);
        self.core.block[node.at as usize] = 0;
        self.see(|_| Event::Halted { node: id });
        outcome
    }

    pub fn halt_children(&mut self, id: NodeId) -> Result<(), Fault> {
        self.halt_each(self.program.children(id))
    }

    #[inline(always)]
    pub fn halt_each(&mut self, children: impl Iterator<Item = NodeId>) -> Result<(), Fault> {
        let mut outcome = Ok(());
        for child in children {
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
        let Tick { head, block, scratch, dt, .. } = &mut self.core;
        let mut eval = Eval { item, ..Eval::new(&self.program.pool.ops, head, block, &*self.context, *dt) };
        take(eval.value(value), scratch)
    }

    /// Works expressions out as the [`Scratch::values`].
    #[inline(always)]
    pub fn work_out(&mut self, values: impl Iterator<Item = Typed>, item: usize) {
        self.core.scratch.values.clear();
        for value in values {
            // Most are constants or stored, and need no `Eval`.
            let numbers = match (&self.program.pool.ops[value.id as usize], value.kind) {
                (Op::Constant(numbers), _) => *numbers,
                (Op::Read(at), Type::Number) => DVec3::new(self.core.block.read(*at), 0.0, 0.0),
                (Op::Read(at), Type::Vec2) => self.core.block.read::<DVec2>(*at).extend(0.0),
                _ => {
                    self.push_worked(value, item);
                    continue;
                }
            };
            self.core.scratch.values.push(Packed(numbers));
        }
    }

    #[inline(never)]
    fn push_worked(&mut self, value: Typed, item: usize) {
        self.with_value(value, item, |value, scratch| scratch.values.push(Packed::new(value, &mut scratch.votes.text)));
    }

    /// Whether all of [`Scratch::values`] are finite.
    #[inline(always)]
    pub fn values_are_finite(&self) -> bool {
        self.core.scratch.values.iter().all(|value| value.0.is_finite())
    }

    #[inline(always)]
    pub fn test(&mut self, test: &Test) -> bool {
        let result = match &test.within {
            Some(within) => within.holds(self.core.block),
            None => self.bool(test.expression),
        };
        if WATCHED {
            self.see_test(test, result);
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
}
