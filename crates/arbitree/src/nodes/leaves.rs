//! The built-in leaves.

use super::{Kind, NodeType};
use crate::compile::{Compiler, Site};
use crate::expr::{ExprId, Local, Name, Typed};
use crate::program::{Node, Variable};
use crate::runtime::run::Run;
use crate::runtime::state::{Block, Slot};
use crate::runtime::votes::{DEFAULT_PRIORITY, finite};
use crate::{Event, EventId, JsonMember, Key, KeyKind, NodeId, Spec, Status, Type, ValueRef};

pub(crate) struct Assignment {
    variable: u32,
    slot: Slot,
    value: Typed,
}

pub(crate) struct Pick {
    list: u32,
    best: ExprId,
    assignments: Box<[Assignment]>,
}

pub(crate) struct Vote {
    motors: Box<[(u16, Typed)]>,
    priority: ExprId,
    pub status: Status,
}

pub(super) fn types() -> Vec<NodeType> {
    let memory = || Key::new("memory", KeyKind::Assignments, "Memory names, each with its new value.");
    vec![
        NodeType::new(
            Spec::new("check", "Succeeds if a condition is true, and fails if not.")
                .with(Key::value("that", Type::Bool, "The condition.").required()),
            |compiler, site| Kind::Check(compiler.test(site.node, "that", site.get("that")).unwrap_or_default()),
        ),
        NodeType::new(
            Spec::new("set", "Works out all values, writes them to memory and succeeds. Fails if one is not finite.")
                .with(memory().required()),
            |compiler, site| Kind::Set(assignments(compiler, site)),
        ),
        NodeType::new(
            Spec::new(
                "pick",
                "Finds the best item of a list and writes memory from it. Fails if none scores above zero.",
            )
            .with(Key::new("from", KeyKind::Name, "The list input.").required())
            .with(Key::number("best", "The score of the item `it`; the first wins a tie.").required())
            .with(memory()),
            pick,
        ),
        NodeType::new(
            Spec::new("vote", "Votes for some motors, and keeps running unless `status` says otherwise.")
                .with(Key::new("motors", KeyKind::Assignments, "Motor names, each with its value.").required())
                .with(Key::number("priority", "How strongly it votes.").with_default(DEFAULT_PRIORITY))
                .with(
                    Key::choice("status", &Status::ALL.map(Status::name), "What it answers.").with_default("running"),
                ),
            vote,
        ),
        NodeType::new(
            Spec::new("wait", "Runs until some time has passed, and then succeeds.")
                .with(Key::seconds("How long; for ever if left out.")),
            |compiler, site| {
                compiler.keep_state(site.node, 8);
                Kind::Wait(compiler.optional_number(site, "seconds"))
            },
        ),
        NodeType::new(
            Spec::new("emit", "Makes an event true during the next tick, and succeeds.")
                .with(Key::new("event", KeyKind::Name, "The event.").required()),
            emit,
        ),
        NodeType::new(
            Spec::new("log", "Writes to the trace, and succeeds.").with(Key::value(
                "message",
                Type::Text,
                "A value of any type; all memory if left out.",
            )),
            |compiler, site| {
                Kind::Log(
                    site.get("message").and_then(|json| compiler.expression(json, None)).map(|checked| checked.value),
                )
            },
        ),
        NodeType::new(Spec::new("succeed", "Succeeds at once."), |_, _| Kind::Constant(Status::Success)),
        NodeType::new(Spec::new("fail", "Fails at once."), |_, _| Kind::Constant(Status::Failure)),
    ]
}

/// The memory that a key names: the tree's own, or else the brain's.
pub(super) fn variable(compiler: &mut Compiler, member: &JsonMember) -> Option<(u32, Slot)> {
    let name = member.key.as_str();
    let found = if let Some((local, used)) = compiler.scope.locals.get_mut(name) {
        *used = true;
        match local {
            Local::Memory(variable, slot) => return Some((*variable, *slot)),
            Local::Argument(_) => Some("an argument"),
            Local::Broken => return None,
        }
    } else {
        match compiler.program.names.touch(name) {
            Some(Name::Memory(variable, slot)) => return Some((*variable, *slot)),
            Some(Name::Broken) => return None,
            other => other.map(|name| name.describe()),
        }
    };
    match found {
        Some(what) => {
            compiler.error(member.key_span.clone(), format!("`{name}` is {what}"), "only memory can be written")
        }
        None => compiler.unknown(member.key_span.clone(), "memory", name, |compiler| {
            let locals = compiler.scope.locals.iter().filter(|(_, (local, _))| matches!(local, Local::Memory(..)));
            locals
                .map(|(name, _)| name)
                .chain(compiler.program.memory.iter().map(|memory| &memory.name))
                .map(String::as_str)
                .collect()
        }),
    }
    None
}

fn assignments<'a>(compiler: &mut Compiler<'a>, site: &Site<'_, 'a>) -> Box<[Assignment]> {
    let members = compiler.members(site.get("memory"));
    let assignment = |member: &JsonMember| {
        let target = variable(compiler, member);
        let value = compiler.expression(&member.value, target.map(|(_, slot)| slot.kind))?.value;
        target.map(|(variable, slot)| Assignment { variable, slot, value })
    };
    members.iter().filter_map(assignment).collect()
}

fn pick<'a>(compiler: &mut Compiler<'a>, site: &Site<'_, 'a>) -> Kind {
    let Some((json, name)) = site.get("from").zip(compiler.word(site.get("from"))) else {
        return Kind::Constant(Status::Failure);
    };
    let Some(Name::List(list, columns)) = compiler.program.names.touch(name).cloned() else {
        compiler.unknown(json.head(), "list input", name, |compiler| {
            let names = compiler.program.names.keys();
            names.filter(|name| matches!(compiler.program.names.get(name), Some(Name::List(..)))).collect()
        });
        return Kind::Constant(Status::Failure);
    };
    compiler.scope.item_of = Some((list, columns));
    let pick = Pick { list, best: compiler.number(site, "best"), assignments: assignments(compiler, site) };
    compiler.scope.item_of = None;
    Kind::Pick(Box::new(pick))
}

fn vote<'a>(compiler: &mut Compiler<'a>, site: &Site<'_, 'a>) -> Kind {
    let mut motors = Vec::new();
    for member in compiler.members(site.get("motors")) {
        let motor = compiler.program.motors.iter().position(|motor| motor.name == member.key);
        if motor.is_none() {
            compiler.unknown(member.key_span.clone(), "motor", &member.key, |compiler| {
                compiler.program.motors.iter().map(|motor| motor.name.as_str()).collect()
            });
        }
        let value =
            compiler.expression(&member.value, motor.map(|motor| compiler.program.motor_places[motor].slot.kind));
        motors.extend(motor.zip(value).map(|(motor, checked)| (motor as u16, checked.value)));
    }
    compiler.keep_state(site.node, 0);
    let status = compiler.status(site, "status").unwrap_or(Status::Running);
    Kind::Vote(Vote { motors: motors.into(), priority: compiler.number(site, "priority"), status })
}

fn emit<'a>(compiler: &mut Compiler<'a>, site: &Site<'_, 'a>) -> Kind {
    let mut event = None;
    if let Some((json, name)) = site.get("event").zip(compiler.word(site.get("event"))) {
        event = compiler.program.events.iter().position(|event| event.name == name);
        if event.is_none() {
            compiler.unknown(json.head(), "event", name, |compiler| {
                compiler.program.events.iter().map(|event| event.name.as_str()).collect()
            });
        }
    }
    Kind::Emit(EventId(event.unwrap_or_default() as u32))
}

impl<const WATCHED: bool> Run<'_, WATCHED> {
    #[inline(never)]
    pub(super) fn assign(&mut self, node: NodeId, assignments: &[Assignment], item: usize) -> Status {
        self.work_out(assignments.iter().map(|assignment| assignment.value), item);
        if !self.values_are_finite() {
            return self.fail_as_not_finite(node);
        }
        for (index, Assignment { variable, slot, .. }) in assignments.iter().enumerate() {
            let scratch = &*self.core.scratch;
            slot.store(self.core.head, self.core.block, &scratch.values[index], &scratch.votes.text);
            if WATCHED {
                self.core.tell_write(node, *variable);
            }
        }
        Status::Success
    }

    pub(super) fn fail_as_not_finite(&mut self, node: NodeId) -> Status {
        self.see(|_| Event::Logged { node, message: "a value was not finite".to_owned() });
        Status::Failure
    }

    #[inline(never)]
    pub(super) fn pick(&mut self, node: NodeId, pick: &Pick) -> Status {
        let mut eval = self.eval();
        let (mut best, mut best_score) = (None, 0.0);
        for item in 0..eval.side.lists[pick.list as usize].len {
            eval.item = item;
            let score = eval.number(pick.best);
            if score > best_score {
                (best, best_score) = (Some(item), score);
            }
        }
        best.map_or(Status::Failure, |item| self.assign(node, &pick.assignments, item))
    }

    #[inline(always)]
    pub(super) fn vote(&mut self, node: &Node, vote: &Vote) -> Status {
        let (mark, priority) = (self.votes().mark(), finite(self.number(vote.priority)));
        for &(motor, value) in &vote.motors {
            // Most motors are numbers or bools, and knowing the type here spares every later test of it.
            if value.kind == Type::Number {
                let number = self.number(value.id);
                self.votes().cast(motor, ValueRef::Number(number), priority, node.id);
            } else if value.kind == Type::Bool {
                let bool = self.bool(value.id);
                self.votes().cast(motor, ValueRef::Bool(bool), priority, node.id);
            } else {
                self.cast_wide(motor, value, priority, node.id);
            }
        }
        self.core.block.write(node.at, vote.status == Status::Running);
        self.see_own_votes(node.id, mark);
        vote.status
    }

    #[inline(never)]
    fn cast_wide(&mut self, motor: u16, value: Typed, priority: f64, node: NodeId) {
        self.with_value(value, 0, |value, scratch| scratch.votes.cast(motor, value, priority, node));
    }

    pub(super) fn wait(&mut self, seconds: Option<ExprId>, state: u32, starting: bool) -> Status {
        match seconds {
            Some(seconds) if starting => self.start_timer(state, seconds),
            None if starting => self.core.block.write(state, f64::INFINITY),
            _ => {}
        }
        if self.is_due(state) { Status::Success } else { Status::Running }
    }

    pub(super) fn emit(&mut self, node: NodeId, EventId(event): EventId) -> Status {
        self.core.block.write(self.program.event_places[event as usize].pending_at, true);
        self.see(|run| Event::Logged { node, message: format!("emitted {}", run.program.events[event as usize].name) });
        Status::Success
    }

    #[inline(never)]
    pub(super) fn log(&mut self, node: NodeId, message: Option<Typed>) -> Status {
        let wanted = self.wants_values();
        // The message is worked out even if nobody reads it, so that watching does not change the draws of chance.
        let text = match message {
            Some(message) => self.with_value(message, 0, |value, _| {
                wanted.then(|| if value.kind() == Type::Text { value.text().to_owned() } else { value.to_string() })
            }),
            None => wanted.then(|| {
                let memory = self.program.variables.iter().take(self.program.memory.len());
                let entry = |memory: &Variable| {
                    format!("{} = {}", memory.name, memory.slot.get(self.core.head, self.core.block))
                };
                memory.map(entry).collect::<Vec<_>>().join(", ")
            }),
        };
        if let Some(message) = text {
            self.core.watcher.tell(Event::Logged { node, message });
        }
        Status::Success
    }
}
