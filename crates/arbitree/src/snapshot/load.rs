//! From a snapshot's names to an agent's layout. Whatever does not fit the brain is left out, so that no snapshot,
//! however it was made, gives an agent that can panic.

use std::collections::{HashMap, HashSet};

use super::{
    Contents, Identity, Kept, LeafBytes, Removed, Snapshot, SnapshotError, StoredCast, StoredNode, transition_name,
};
use crate::expr::Name;
use crate::nodes::Kind;
use crate::nodes::arbitrate::{Arbitrate, By};
use crate::nodes::decorators::Rule;
use crate::nodes::machine::Machine;
use crate::nodes::native::NativeNode;
use crate::nodes::plan::{Plan, Planning};
use crate::nodes::series::Series;
use crate::program::Program;
use crate::registry::native::{Home, Native};
use crate::registry::spec::Lifetime;
use crate::runtime::actions::Open;
use crate::runtime::state::{Block, Head, NEVER_RUNNING, STATUS, Slot};
use crate::{Agent, Brain, NodeId, Status, Value, ValueRef};

struct Loader<'a> {
    program: &'a Program,
    head: &'a mut Head,
    block: &'a mut [u8],
    nodes: HashMap<Identity, NodeId>,
    stored: HashMap<Identity, &'a StoredNode>,
    /// The first leaf whose state did not fit.
    misfit: Option<SnapshotError>,
}

pub(super) fn load(brain: &Brain, contents: &Contents) -> (Agent, Option<SnapshotError>) {
    let mut agent = brain.spawn(0);
    let mut loader = Loader::new(&brain.0, &mut agent.0.head, &mut agent.0.block, contents);
    loader.values(contents);
    loader.command(contents);
    loader.all_nodes(contents);
    loader.actions(contents);
    let misfit = loader.misfit;
    (agent, misfit)
}

/// Gives an agent a snapshot's time, chance, inputs, memory, events and shared state, and leaves its nodes alone.
pub(super) fn overlay(program: &Program, head: &mut Head, block: &mut [u8], contents: &Contents) {
    Loader::new(program, head, block, contents).values(contents);
}

impl<'a> Loader<'a> {
    fn new(program: &'a Program, head: &'a mut Head, block: &'a mut [u8], contents: &'a Contents) -> Self {
        let nodes = program.outline.iter().map(|info| info.key).zip(0..).collect();
        let stored = contents.nodes.iter().map(|node| (node.identity, node)).collect();
        Self { program, head, block, nodes, stored, misfit: None }
    }

    fn set(&mut self, slot: Slot, value: &Value) {
        if value.kind() == slot.kind {
            slot.set(self.head, self.block, value.as_ref());
        }
    }

    fn identity(&self, node: NodeId) -> Identity {
        self.program.outline[node as usize].key
    }

    fn was_running(&self, node: NodeId) -> bool {
        self.stored.get(&self.identity(node)).is_some_and(|stored| stored.running)
    }

    fn values(&mut self, contents: &Contents) {
        let program = self.program;
        (self.head.clock, self.head.generator) = (contents.clock, contents.generator.clone());
        for (name, value) in &contents.inputs {
            if let Some(Name::Input(slot)) = program.names.get(name) {
                self.set(*slot, value);
            }
        }
        for (name, records) in &contents.lists {
            let Some(Name::List(list, columns)) = program.names.get(name) else { continue };
            self.head.side_mut().lists[*list as usize].len = 0;
            for record in records {
                let field =
                    |name: &String| record.iter().find(|(field, _)| field == name).map(|(_, value)| value.as_ref());
                let fields: Vec<_> =
                    columns.iter().map(|(name, slot)| field(name).unwrap_or(ValueRef::zero(slot.kind))).collect();
                self.head.side_mut().lists[*list as usize].push(columns, &fields);
            }
        }
        let memory: HashMap<_, _> =
            contents.memory.iter().map(|(owner, name, value)| ((*owner, name), value)).collect();
        for variable in &program.variables {
            if let Some(value) = memory.get(&(variable.owner.map(|call| self.identity(call)), &variable.name)) {
                self.set(variable.slot, value);
            }
        }
        let events: HashMap<_, _> = contents.events.iter().map(|(name, event)| (name, event)).collect();
        for (event, at) in program.events.iter().zip(&program.event_places) {
            if let Some(stored) = events.get(&event.name) {
                self.block.write(at.pending_at, stored.pending);
                self.block.write(at.now_at, stored.now);
                self.block.write(at.last_at, stored.last);
            }
        }
        for shared in &program.shared {
            if let Some((key, state)) = contents.shared.iter().find(|(key, _)| *key == shared.key) {
                self.leaf_state(key, &shared.native, shared.home, state);
            }
        }
    }

    /// The motor of a cast, if the brain still has it, and its source, or else `heir`.
    fn cast(&self, cast: &StoredCast, heir: NodeId) -> Option<(usize, NodeId)> {
        let motor = crate::brain::typed_position(&self.program.motors, "motor", &cast.motor, cast.value.kind()).ok()?;
        Some((motor, self.nodes.get(&cast.source).copied().unwrap_or(heir)))
    }

    fn command(&mut self, contents: &Contents) {
        self.block.write(STATUS, contents.status as u8);
        for cast in &contents.command {
            let Some((motor, source)) = self.cast(cast, 0) else { continue };
            let place = self.program.motor_places[motor];
            self.block.write(place.source_at, source + 1);
            self.block.write(self.program.priority_at, cast.priority);
            self.set(place.slot, &cast.value);
        }
    }

    fn all_nodes(&mut self, contents: &Contents) {
        let mut kept_running = HashSet::new();
        for (id, info) in (0..).zip(&self.program.outline) {
            let Some(stored) = self.stored.get(&info.key).copied() else { continue };
            let at = self.program.nodes[id as usize].at;
            let may_run =
                at != NEVER_RUNNING && info.parent.is_none_or(|parent| self.program.is_running(parent, self.block));
            let running = stored.running && may_run;
            if self.node(id, &stored.kept, running) && running {
                self.block[at as usize] |= 1;
                kept_running.insert(info.key);
            }
        }
        let gone = || contents.nodes.iter().filter(|stored| stored.running && !kept_running.contains(&stored.identity));
        let mut removed = contents.removed.clone();
        if gone().any(|stored| stored.has_clean_up) && contents.old_brain(&self.program.registry).is_some() {
            let nodes = gone().map(|stored| stored.identity).collect();
            removed.push(Removed::Nodes {
                snapshot: Snapshot(Contents { removed: Vec::new(), ..contents.clone() }).to_bytes(),
                nodes,
            });
        } else {
            removed.extend(gone().filter_map(|stored| match &stored.kept {
                Kept::Leaf { name, state } => Some(Removed::Leaf(name.clone(), state.clone().unwrap_or_default())),
                _ => None,
            }));
        }
        if !removed.is_empty() {
            self.head.side_mut().removed = removed;
        }
    }

    fn actions(&mut self, contents: &Contents) {
        if contents.last_action == 0 {
            return;
        }
        self.head.side_mut().actions.last_id = contents.last_action.min(u64::MAX / 2);
        for action in &contents.actions {
            let carries_it = |node: &NodeId| match &self.program.nodes[*node as usize].kind {
                Kind::Action(own) => {
                    self.program.actions[own.action].name == action.name && self.program.is_running(*node, self.block)
                }
                _ => false,
            };
            let node = action.node.and_then(|identity| self.nodes.get(&identity).copied()).filter(carries_it);
            let open =
                Open { id: action.id, name: action.name.as_str().into(), node, finished: action.finished.clone() };
            self.head.side_mut().actions.open.push(open);
        }
        // Those whose nodes are gone go last, in the order of the old tree, which is the order of their halts.
        let places: HashMap<Identity, usize> = contents.nodes.iter().map(|node| node.identity).zip(1..).collect();
        let old_places: HashMap<u64, _> =
            contents.actions.iter().map(|action| (action.id, places.get(&action.node.unwrap_or_default()))).collect();
        self.head.side_mut().actions.open.sort_by_key(|open| open.node.is_none().then(|| old_places[&open.id]));
    }

    /// Puts a node's state back, and says whether it can go on from there.
    fn node(&mut self, id: NodeId, kept: &Kept, running: bool) -> bool {
        let node = &self.program.nodes[id as usize];
        let state = node.state();
        match (&node.kind, kept) {
            (Kind::Native(leaf), _) => return self.leaf(leaf, kept, running),
            (Kind::Arbitrate(arbitrate), _) => self.arbiter(arbitrate, state, kept, running),
            (Kind::Machine(machine), _) => return self.machine(id, machine, kept, running),
            (Kind::Plan(plan), _) => self.plan(id, plan, kept, running),
            (Kind::Series(series), Kept::Order { passed, ahead }) if running => {
                self.series(series, node.at, passed, ahead)
            }
            (Kind::Parallel(parallel), Kept::Finished(finished)) => {
                let finished: HashMap<_, _> = finished.iter().copied().collect();
                for (at, child) in (state..).zip(&parallel.children) {
                    self.block.write(at, *finished.get(&self.identity(*child)).unwrap_or(&Status::Running) as u8);
                }
            }
            (Kind::Decorator(Rule::Every { held, .. }, _), Kept::Held { deadline, vote }) => {
                self.block.write(state, *deadline);
                for cast in vote {
                    if let Some((motor, source)) = self.cast(cast, id).filter(|_| self.nodes.contains_key(&cast.source))
                    {
                        self.head.side_mut().held[*held as usize].cast(
                            motor as u16,
                            cast.value.as_ref(),
                            cast.priority,
                            source,
                        );
                    }
                }
            }
            (Kind::Decorator(rule, _), Kept::Number(number)) if rule.keeps_a_number() => {
                self.block.write(state, *number)
            }
            (Kind::Wait(_) | Kind::Decide(_) | Kind::Interrupt(_), Kept::Number(number)) => {
                self.block.write(state, *number)
            }
            (Kind::Decorator(rule, _), Kept::Nothing) => return !rule.keeps_a_number(),
            (Kind::Series(_) | Kind::Parallel(_) | Kind::Wait(_), _) => return false,
            (_, kept) => return *kept == Kept::Nothing,
        }
        true
    }

    fn leaf(&mut self, leaf: &NativeNode, kept: &Kept, running: bool) -> bool {
        match (kept, &leaf.native.spec.lifetime) {
            (Kept::Leaf { name, .. }, _) if *name != leaf.native.spec.name => false,
            (Kept::Leaf { .. }, Lifetime::Shared(_)) => true,
            (Kept::Leaf { name, state }, _) if running || !leaf.resets => {
                self.leaf_state(name, &leaf.native, leaf.home, state)
            }
            _ => false,
        }
    }

    fn leaf_state(&mut self, name: &str, native: &Native, home: Home, state: &LeafBytes) -> bool {
        let load =
            |bytes: &Vec<u8>| native.code.load(bytes, home, self.head, self.block).map_err(|error| error.to_string());
        let Err(cause) = state.as_ref().map_err(String::clone).and_then(load) else { return true };
        self.misfit.get_or_insert(SnapshotError::LeafState { leaf: name.to_owned(), cause });
        false
    }

    /// An arbiter goes on even if an edit has changed its `by`, so that its children do.
    fn arbiter(&mut self, arbitrate: &Arbitrate, state: u32, kept: &Kept, running: bool) {
        match (&arbitrate.by, kept) {
            (By::Registered(arbiter), _) => drop(self.leaf(arbiter, kept, running)),
            (By::Random(_) | By::Alternate(_), Kept::Turn { deadline, child }) => {
                let turn = arbitrate.children.iter().position(|(candidate, _)| self.identity(*candidate) == *child);
                Arbitrate::set_turn(state, self.block, turn);
                self.block.write(state, *deadline);
            }
            _ => {}
        }
    }

    fn series(&mut self, series: &Series, at: u32, passed: &[Identity], ahead: &[Identity]) {
        let turns: HashMap<Identity, usize> = passed.iter().chain(ahead).copied().zip(0..).collect();
        let old_turn = |loader: &Self, child: NodeId| turns.get(&loader.identity(child)).copied();
        if series.shuffle {
            let mut order: Vec<usize> = (0..series.children.len()).collect();
            order.sort_by_key(|index| old_turn(self, series.children[*index]).unwrap_or(usize::MAX));
            for (turn, index) in order.into_iter().enumerate() {
                self.block.write(Series::order_at(at, turn), index as u16);
            }
        }
        // It resumes at the running child or, if that is gone, after the last one that it had passed.
        let children: Vec<NodeId> = (0..series.children.len()).map(|turn| series.child(at, self.block, turn)).collect();
        let last_passed =
            children.iter().rposition(|child| old_turn(self, *child).is_some_and(|turn| turn < passed.len()));
        let turn = children
            .iter()
            .position(|child| self.was_running(*child))
            .unwrap_or(last_passed.map_or(0, |turn| turn + 1));
        Series::set_running_turn(at, self.block, turn);
    }

    fn machine(&mut self, id: NodeId, machine: &Machine, kept: &Kept, running: bool) -> bool {
        let info = &self.program.outline[id as usize];
        let Kept::Machine { state, last, entered, deadlines } = kept else { return false };
        let Some(current) = info.states.iter().position(|candidate| candidate.name == *state) else { return false };
        // An edit may have made it an end; it is entered afresh then, so that its running `do` is halted.
        let running = running && info.states[current].end.is_none();
        machine.set_current(self.block, Some(current));
        self.block.write(machine.at.inside, running);
        self.block.write(machine.at.last, *last as u8);
        self.block.write(machine.at.entered, *entered);
        let mut deadlines = deadlines.clone();
        for (index, (_, at)) in
            machine.ways_out(current).filter_map(|index| Some((index, machine.transitions[index].after?)))
        {
            let stored = deadlines.iter().position(|(name, _)| *name == transition_name(info, index));
            self.block.write(at, stored.map_or(f64::NAN, |stored| deadlines.remove(stored).1));
        }
        running
    }

    fn plan(&mut self, id: NodeId, plan: &Plan, kept: &Kept, running: bool) {
        let Kept::Plan { shape, goal, state, search } = kept else { return };
        let whole =
            postcard::from_bytes::<Planning>(state).ok().filter(|_| *shape == plan.shape).map(|mut planning| {
                planning.search = postcard::from_bytes(search).unwrap_or_default();
                planning
            });
        let running_step =
            plan.steps.iter().position(|step| running && step.body.is_some_and(|body| self.was_running(body)));
        let planning = whole.filter(|planning| planning.fits(plan)).unwrap_or_else(|| {
            let mut planning = Planning::new(plan);
            planning.steps.extend(running_step.map(|step| step as u32));
            planning.goal = self.program.outline[id as usize].goals.iter().position(|name| Some(name) == goal.as_ref());
            planning
        });
        self.head.side_mut().plans[plan.state] = Some(Box::new(planning));
    }
}
