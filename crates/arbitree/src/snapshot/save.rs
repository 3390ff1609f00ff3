//! From an agent's layout to a snapshot's names.

use super::{Contents, Identity, Kept, LeafBytes, StoredAction, StoredCast, StoredEvent, StoredNode, transition_name};
use crate::nodes::Kind;
use crate::nodes::arbitrate::{Arbitrate, By};
use crate::nodes::decorators::Rule;
use crate::nodes::native::NativeNode;
use crate::nodes::plan::Planning;
use crate::nodes::series::Series;
use crate::program::InputPlace;
use crate::registry::native::{Home, Native};
use crate::registry::spec::Lifetime;
use crate::runtime::inputs::View;
use crate::runtime::state::Block;
use crate::{Command, NodeId, Status};

pub(super) fn save(view: View) -> Contents {
    let View { program, head, block } = view;
    let (mut inputs, mut lists) = (Vec::new(), Vec::new());
    for (input, place) in program.inputs.iter().zip(&program.input_places) {
        match place {
            InputPlace::Value(slot) => inputs.push((input.name.clone(), view.value(*slot).to_value())),
            InputPlace::List(list, columns) => {
                let records = view.records(*list, columns);
                let records =
                    records.map(|record| record.map(|(name, value)| (name.to_owned(), value.to_value())).collect());
                lists.push((input.name.clone(), records.collect()));
            }
        }
    }
    let memory = program.variables.iter().map(|variable| {
        (variable.owner.map(|call| view.identity(call)), variable.name.clone(), view.value(variable.slot).to_value())
    });
    let events = program.events.iter().zip(&program.event_places).map(|(event, at)| {
        let stored = StoredEvent {
            pending: block.read(at.pending_at),
            now: block.read(at.now_at),
            last: block.read(at.last_at),
        };
        (event.name.clone(), stored)
    });
    let (command, side) = (Command(view), head.side());
    let priority = command.priority().unwrap_or_default();
    let casts = command.motors().map(|(motor, value, source)| StoredCast {
        motor: motor.to_owned(),
        value: value.to_value(),
        priority,
        source: view.identity(source),
    });
    let actions = side.actions.open.iter().map(|open| StoredAction {
        id: open.id,
        name: open.name.to_string(),
        node: open.node.map(|node| view.identity(node)),
        finished: open.finished.clone(),
    });
    let nodes: Vec<_> = (0..program.nodes.len() as NodeId).filter_map(|node| view.stored_node(node)).collect();
    let needs_text = nodes.iter().any(|node| node.running && node.has_clean_up);
    Contents {
        brain: program.name.clone(),
        fingerprint: program.fingerprint,
        clock: head.clock,
        generator: head.generator.clone(),
        inputs,
        lists,
        memory: memory.collect(),
        events: events.collect(),
        status: command.status(),
        command: casts.collect(),
        last_action: side.actions.last_id,
        actions: actions.collect(),
        nodes,
        shared: program
            .shared
            .iter()
            .map(|shared| (shared.key.clone(), view.leaf_bytes(&shared.native, shared.home)))
            .collect(),
        removed: side.removed.clone(),
        document: needs_text.then(|| postcard::to_stdvec(&program.document).unwrap_or_default()),
    }
}

impl View<'_> {
    fn identity(self, node: NodeId) -> Identity {
        self.program.outline[node as usize].key
    }

    fn leaf_bytes(self, native: &Native, home: Home) -> LeafBytes {
        native.code.save(home, self.head, self.block).map_err(|error| error.to_string())
    }

    fn stored_node(self, id: NodeId) -> Option<StoredNode> {
        let running = self.program.is_running(id, self.block);
        let kept = self.lasting(id, running).or_else(|| running.then(|| self.while_running(id)))?;
        Some(StoredNode {
            identity: self.identity(id),
            running,
            has_clean_up: self.program.nodes[id as usize].kind.has_clean_up(),
            kept,
        })
    }

    fn leaf(self, leaf: &NativeNode, running: bool) -> Option<Kept> {
        let Native { spec, .. } = &*leaf.native;
        (running || spec.lifetime == Lifetime::Lasting)
            .then(|| Kept::Leaf { name: spec.name.clone(), state: self.leaf_bytes(&leaf.native, leaf.home) })
    }

    /// The state of the nodes that may keep some while they are at rest.
    fn lasting(self, id: NodeId, running: bool) -> Option<Kept> {
        let (node, info, block) = (&self.program.nodes[id as usize], &self.program.outline[id as usize], self.block);
        let state = node.state();
        match &node.kind {
            Kind::Native(leaf) => self.leaf(leaf, running),
            Kind::Decorator(rule, _) if rule.is_lasting() => Some(Kept::Number(block.read(state))),
            Kind::Arbitrate(arbitrate) => match &arbitrate.by {
                By::Registered(arbiter) => self.leaf(arbiter, running),
                By::Random(_) | By::Alternate(_) => {
                    let (child, _) = arbitrate.children[Arbitrate::turn(state, block)?];
                    Some(Kept::Turn { deadline: block.read(state), child: self.identity(child) })
                }
                _ => None,
            },
            Kind::Machine(machine) => {
                let current = machine.current(block)?;
                let timers =
                    machine.ways_out(current).filter_map(|index| Some((index, machine.transitions[index].after?.1)));
                Some(Kept::Machine {
                    state: info.states[current].name.clone(),
                    last: Status::ALL[usize::from(block.read::<u8>(machine.at.last))],
                    entered: block.read(machine.at.entered),
                    deadlines: timers.map(|(index, at)| (transition_name(info, index), block.read(at))).collect(),
                })
            }
            Kind::Plan(plan) => {
                let lost = Planning::default();
                let planning = self.head.side().plans[plan.state].as_deref().unwrap_or(&lost);
                Some(Kept::Plan {
                    shape: plan.shape,
                    goal: planning.goal.map(|goal| info.goals[goal].clone()),
                    state: postcard::to_stdvec(planning).unwrap_or_default(),
                    search: postcard::to_stdvec(&planning.search).unwrap_or_default(),
                })
            }
            _ => None,
        }
    }

    fn while_running(self, id: NodeId) -> Kept {
        let (node, block) = (&self.program.nodes[id as usize], self.block);
        let state = node.state();
        match &node.kind {
            Kind::Series(series) => {
                let turn = Series::running_turn(node.at, block).unwrap_or_default();
                let children = |turns: std::ops::Range<usize>| {
                    turns.map(|turn| self.identity(series.child(node.at, block, turn))).collect()
                };
                Kept::Order {
                    passed: children(0..turn),
                    ahead: children(turn..if series.shuffle { series.children.len() } else { turn }),
                }
            }
            Kind::Parallel(parallel) => {
                let results = parallel.children.iter().zip(&block[state as usize..]);
                let results = results.map(|(child, result)| (self.identity(*child), Status::ALL[usize::from(*result)]));
                Kept::Finished(results.filter(|(_, status)| *status != Status::Running).collect())
            }
            Kind::Decorator(Rule::Every { held, .. }, _) => {
                let votes = &self.head.side().held[*held as usize];
                let vote = votes.casts.iter().map(|cast| StoredCast {
                    motor: self.program.motors[usize::from(cast.motor)].name.clone(),
                    value: votes.value(cast).to_value(),
                    priority: cast.priority,
                    source: self.identity(cast.source),
                });
                Kept::Held { deadline: block.read(state), vote: vote.collect() }
            }
            Kind::Decorator(rule, _) if rule.keeps_a_number() => Kept::Number(block.read(state)),
            Kind::Wait(_) | Kind::Decide(_) | Kind::Interrupt(_) => Kept::Number(block.read(state)),
            _ => Kept::Nothing,
        }
    }
}
