//! `machine`: states, and at most one transition a tick.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use super::{Kind, NodeType};
use crate::compile::{Compiler, Site};
use crate::expr::ExprId;
use crate::program::Test;
use crate::runtime::clock::deadline;
use crate::runtime::run::{Fault, Flow, Run};
use crate::runtime::state::Block;
use crate::{Event, Json, JsonMember, Key, KeyKind, NodeId, Spec, StateInfo, Status, TransitionInfo, Type};

pub(crate) struct Machine {
    pub states: Box<[State]>,
    /// In the order of [`NodeInfo::transitions`](crate::NodeInfo::transitions).
    pub transitions: Box<[Transition]>,
    /// How many of them, from the first, are machine-wide.
    wide: usize,
    start: usize,
    history: bool,
    pub at: Layout,
}

/// The offsets of a machine's state.
pub(crate) struct Layout {
    /// A `u16`: the current state plus one, or zero. A halt leaves it there, as the history.
    current: u32,
    /// Whether the current state has been entered and not yet left.
    pub inside: u32,
    /// The status of the state's `do` in the tick before.
    pub last: u32,
    /// When the state was entered.
    pub entered: u32,
}

pub(crate) struct State {
    enter: Option<NodeId>,
    body: Option<NodeId>,
    pub exit: Option<NodeId>,
    end: Option<Status>,
    transitions: Range<usize>,
}

pub(crate) struct Transition {
    pub to: usize,
    on: Option<Status>,
    /// Its seconds, and the offset of its deadline, which is not a number if an edit has just added it.
    pub after: Option<(ExprId, u32)>,
    test: Option<Test>,
    action: Option<NodeId>,
}

impl Machine {
    pub fn endings(&self) -> impl Iterator<Item = Status> {
        self.states.iter().filter_map(|state| state.end)
    }

    #[inline]
    pub fn current(&self, block: &[u8]) -> Option<usize> {
        usize::from(block.read::<u16>(self.at.current)).checked_sub(1)
    }

    pub fn set_current(&self, block: &mut [u8], state: Option<usize>) {
        block.write(self.at.current, state.map_or(0, |state| state as u16 + 1));
    }

    /// The indices of the transitions that can be taken in a state.
    pub fn ways_out(&self, state: usize) -> impl Iterator<Item = usize> + use<> {
        (0..self.wide).chain(self.states[state].transitions.clone())
    }
}

const FINISHED: [&str; 2] = ["success", "failure"];

pub(crate) static STATE: LazyLock<Spec> = LazyLock::new(|| {
    Spec::new("state", "One state of a machine.")
        .with(Key::child("enter", "Runs for one tick when the state is entered."))
        .with(Key::child("do", "Ticked while the machine is in the state, and afresh when it has finished."))
        .with(Key::child("exit", "Runs for one tick when the state is left or the machine is halted."))
        .with(Key::new("transitions", KeyKind::Transitions, "The ways out; the first that holds is taken."))
        .with(Key::choice("end", &FINISHED, "Entering the state ends the machine with this status."))
});

pub(crate) static TRANSITION: LazyLock<Spec> = LazyLock::new(|| {
    Spec::new("transition", "A change of state, taken when all of its conditions hold.")
        .with(Key::new("to", KeyKind::Name, "The state that it enters.").required())
        .with(Key::value("if", Type::Bool, "A condition."))
        .with(Key::number("after", "The seconds that the machine must have been in its state.").at_least(0.0))
        .with(Key::choice("on", &FINISHED, "How the state's `do` must have finished in the tick before."))
        .with(Key::child("do", "Runs for one tick, between `exit` and `enter`."))
});

pub(super) fn node_type() -> NodeType {
    let spec = Spec::new("machine", "A state machine. It runs until it enters a state with an `end`.")
        .with(Key::new("start", KeyKind::Name, "The first state.").required())
        .with(Key::new("states", KeyKind::States, "Its states, by name.").required())
        .with(Key::new("transitions", KeyKind::Transitions, "Transitions from any state, which are tried first."))
        .with(Key::flag("history", "Resumes in the state in which it was halted."));
    NodeType::new(spec, compile)
}

/// A machine being compiled.
struct Draft<'a> {
    members: &'a [JsonMember],
    indices: HashMap<&'a str, usize>,
    states: Vec<State>,
    transitions: Vec<Transition>,
    outline: Vec<TransitionInfo>,
    wide: Earlier,
    /// Whether a state's name was not found, which would make warnings misleading.
    broken: bool,
}

fn compile<'a>(compiler: &mut Compiler<'a>, site: &Site<'_, 'a>) -> Kind {
    let members = compiler.members(site.get("states"));

    let indices = members.iter().enumerate().map(|(index, member)| (member.key.as_str(), index)).collect();
    let mut draft = Draft {
        members,
        indices,
        states: Vec::new(),
        transitions: Vec::new(),
        outline: Vec::new(),
        wide: Earlier::default(),
        broken: false,
    };
    let start = draft.index(compiler, site.get("start"));
    let wide = draft.add_transitions(compiler, site, None).end;
    for index in 0..members.len() {
        draft.add_state(compiler, site, index);
    }
    if !draft.broken {
        draft.warn_unreached(compiler, start, wide);
    }
    compiler.keep_state(site.node, 0);
    let [current, inside, last, entered] = [2, 1, 1, 8].map(|bytes| compiler.reserve(bytes));
    let history = compiler.is_set(site.get("history"));
    let info = &mut compiler.program.outline[site.node as usize];
    info.transitions = draft.outline;
    for (index, (member, state)) in members.iter().zip(&draft.states).enumerate() {
        info.states.push(StateInfo {
            name: member.key.clone(),
            end: state.end,
            start: index == start,
            body: state.body,
        });
    }
    let (states, transitions, at) =
        (draft.states.into(), draft.transitions.into(), Layout { current, inside, last, entered });
    Kind::Machine(Box::new(Machine { states, transitions, wide, start, history, at }))
}

impl<'a> Draft<'a> {
    fn index(&mut self, compiler: &mut Compiler<'a>, json: Option<&'a Json>) -> usize {
        let named = json.zip(compiler.word(json));
        let index = named.and_then(|(_, name)| self.indices.get(name).copied());
        if let Some((json, name)) = named.filter(|_| index.is_none()) {
            compiler.unknown(json.head(), "state", name, |_| {
                self.members.iter().map(|member| member.key.as_str()).collect()
            });
        }
        self.broken |= index.is_none();
        index.unwrap_or_default()
    }

    fn add_state(&mut self, compiler: &mut Compiler<'a>, machine: &Site<'_, 'a>, index: usize) {
        let JsonMember { key: name, value: json, .. } = &self.members[index];
        let site = compiler.part(machine, json, &STATE, &format!("states.{name}"), ["states", name]);
        let end = compiler.status(&site, "end");
        for member in
            ["do", "exit", "transitions"].into_iter().filter(|_| end.is_some()).filter_map(|key| json.member(key))
        {
            let message = format!("`{}` is unreachable: entering this state ends the machine", member.key);
            compiler.warn(member.key_span.clone(), message, "only its `enter` runs");
        }
        let [enter, body, exit] = ["enter", "do", "exit"].map(|key| compiler.optional_child(&site, key));
        let transitions = self.add_transitions(compiler, &site, Some(index));
        self.states.push(State { enter, body, exit, end, transitions });
    }

    fn add_transitions(
        &mut self,
        compiler: &mut Compiler<'a>,
        owner: &Site<'_, 'a>,
        from: Option<usize>,
    ) -> Range<usize> {
        let first = self.transitions.len();
        let items = compiler.items(owner.get("transitions"));
        let mut earlier = Earlier::default();
        for (index, json) in items.iter().enumerate() {
            let site = compiler.part(owner, json, &TRANSITION, "transitions", ["transitions", &index.to_string()]);
            let to = self.index(compiler, site.get("to"));
            let target = self.members.get(to).map_or("", |member| &member.key);
            let conditions = ["on", "after", "if"].map(|key| Some(format!("{key} {}", site.get(key)?.as_text())));
            let label = conditions
                .iter()
                .flatten()
                .map(|condition| crate::wording::brief(condition))
                .collect::<Vec<_>>()
                .join(", ");
            // A machine-wide transition to this very state is not taken, and may block the others of its list.
            let wide = self
                .wide
                .hider(&site)
                .filter(|wide| self.transitions[..=*wide].iter().all(|other| Some(other.to) != from));
            match wide.map(|wide| ("machine-wide one", wide)).or(earlier.hider(&site).map(|own| ("one", own))) {
                Some((which, hider)) => {
                    let message = format!("this transition is hidden by an earlier {which}, number {}", hider + 1);
                    let help = "that one holds whenever this one does, and is tried first";
                    compiler.warn(site.get("to").unwrap_or(json).head(), message, help);
                }
                None => earlier.add(&site, index),
            }
            self.outline.push(TransitionInfo { from, to, label });
            self.transitions.push(Transition {
                to,
                on: compiler.status(&site, "on"),
                after: compiler.optional_number(&site, "after").map(|seconds| (seconds, compiler.reserve(8))),
                test: compiler.test(site.node, &format!("to {target} if"), site.get("if")),
                action: compiler.optional_child(&site, "do"),
            });
        }
        if from.is_none() {
            self.wide = earlier;
        }
        first..self.transitions.len()
    }

    fn warn_unreached(&self, compiler: &mut Compiler, start: usize, wide: usize) {
        let mut reached = vec![false; self.states.len()];
        let mut frontier: Vec<usize> =
            self.transitions[..wide].iter().map(|transition| transition.to).chain([start]).collect();
        while let Some(index) = frontier.pop() {
            let state = &self.states[index];
            if !std::mem::replace(&mut reached[index], true) && state.end.is_none() {
                frontier.extend(self.transitions[state.transitions.clone()].iter().map(|transition| transition.to));
            }
        }
        for (member, _) in self.members.iter().zip(reached).filter(|(_, reached)| !reached) {
            let message = format!("the state `{}` is unreachable: nothing leads to it from the start", member.key);
            compiler.warn(member.key_span.clone(), message, "add a transition to it, or remove it");
        }
    }
}

/// The conditions of the transitions of one list so far: for each `on` and `if` and each `after` that is no plain
/// number, the least plain `after` and the index of the transition that has it.
#[derive(Default)]
struct Earlier(HashMap<[Option<String>; 3], (f64, usize)>);

impl Earlier {
    fn conditions(site: &Site) -> ([Option<String>; 3], f64) {
        let text =
            |key| site.get(key).filter(|json| json.as_f64().is_none()).map(Json::as_text).filter(|text| text != "true");
        (["on", "after", "if"].map(text), site.get("after").and_then(Json::as_f64).unwrap_or_default())
    }

    /// The first of them that holds whenever this transition does.
    fn hider(&self, site: &Site) -> Option<usize> {
        let (conditions, seconds) = Self::conditions(site);
        let subset = |mask: usize| std::array::from_fn(|key| conditions[key].clone().filter(|_| mask >> key & 1 == 1));
        let hiders = (0..8).filter_map(|mask| self.0.get(&subset(mask))).filter(|(least, _)| *least <= seconds);
        hiders.map(|(_, index)| *index).min()
    }

    fn add(&mut self, site: &Site, index: usize) {
        let (conditions, seconds) = Self::conditions(site);
        if !conditions.iter().flatten().any(|condition| condition.contains("random")) {
            self.0.insert(conditions, (seconds, index));
        }
    }
}

impl<const WATCHED: bool> Run<'_, WATCHED> {
    #[inline(always)]
    pub(super) fn machine(&mut self, node: NodeId, machine: &Machine, starting: bool) -> Flow {
        let mut state =
            machine.current(self.core.block).filter(|_| !starting || machine.history).unwrap_or(machine.start);
        if starting {
            self.enter_state(machine, state)?;
        }
        if let Some(index) =
            machine.states[state].end.is_none().then(|| self.transition(machine, state, starting)).flatten()
        {
            self.see(|_| Event::Transition { node, index, from: state });
            self.leave_state(machine, Self::stop)?;
            self.for_one_tick(machine.transitions[index].action)?;
            state = machine.transitions[index].to;
            self.enter_state(machine, state)?;
        }
        self.see(|_| Event::InState { node, state });
        if let Some(status) = machine.states[state].end {
            machine.set_current(self.core.block, None);
            self.core.block.write(machine.at.inside, false);
            return Ok(status);
        }
        let status = machine.states[state].body.map_or(Ok(Status::Running), |body| self.tick(body))?;
        self.core.block.write(machine.at.last, status as u8);
        Ok(Status::Running)
    }

    /// The transition to take in this tick, if any.
    fn transition(&mut self, machine: &Machine, state: usize, starting: bool) -> Option<usize> {
        let leaves = |index: &usize| machine.transitions[*index].to != state;
        let wide = (0..machine.wide).find(|index| self.holds(machine, *index)).filter(leaves);
        wide.or_else(|| {
            machine.states[state]
                .transitions
                .clone()
                .find(|index| self.holds(machine, *index))
                .filter(|index| !starting || leaves(index))
        })
    }

    #[inline(always)]
    fn holds(&mut self, machine: &Machine, index: usize) -> bool {
        let Transition { on, after, test, .. } = &machine.transitions[index];
        if let Some((seconds, at)) = after.filter(|(_, at)| self.core.block.read::<f64>(*at).is_nan()) {
            let deadline = deadline(self.core.block.read(machine.at.entered), self.number(seconds));
            self.core.block.write(at, deadline);
        }
        on.is_none_or(|on| self.core.block.read::<u8>(machine.at.last) == on as u8)
            && after.is_none_or(|(_, at)| self.is_due(at))
            && test.as_ref().is_none_or(|test| self.test(test))
    }

    fn enter_state(&mut self, machine: &Machine, state: usize) -> Result<(), Fault> {
        machine.set_current(self.core.block, Some(state));
        self.core.block.write(machine.at.inside, true);
        self.core.block.write(machine.at.last, Status::Running as u8);
        self.core.block.write(machine.at.entered, self.core.head.clock.now());
        self.for_one_tick(machine.states[state].enter)?;
        // After `enter`, which may draw the time to stay into memory.
        for (seconds, at) in machine.ways_out(state).filter_map(|index| machine.transitions[index].after) {
            self.start_timer(at, seconds);
        }
        Ok(())
    }

    /// Halts the state's `do` with `halt` and runs its `exit`, unless an error has already cut a transition short.
    pub(super) fn leave_state(
        &mut self,
        machine: &Machine,
        halt: fn(&mut Self, NodeId) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let Some(state) = machine.current(self.core.block).filter(|_| self.core.block.read(machine.at.inside)) else {
            return Ok(());
        };
        self.core.block.write(machine.at.inside, false);
        let State { body, exit, .. } = machine.states[state];
        body.map_or(Ok(()), |body| halt(self, body)).and(self.for_one_tick(exit))
    }
}
