//! Hints that several types of node give, each from its `lint`.

use super::action::Action;
use super::prelude::*;
use super::wait::Wait;
use crate::Type;
use crate::expr::{Form, Term};
use crate::node::program::Location;

/// Hints at the steps that never run in a part which is ticked once and then halted. `what` is the word for the part.
pub(super) fn steps_past_one_tick(linter: &mut Linter, part: NodeId, what: &str) {
    if linter.builder.wants_hints {
        first_tick(linter, part, Some(what));
    }
}

/// The statuses that a node may end with in its first tick. Without a `part`, it is not cut short after that tick.
fn first_tick(linter: &mut Linter, node: NodeId, part: Option<&str>) -> Endings {
    let (entry, info) = (&linter.nodes[node as usize], linter.info(node));
    let has = |key| info.setting(key).is_some();
    let guards = Endings { success: has("until"), failure: has("if") || has("while") };
    let is_shuffled = info.setting("shuffle").is_some_and(|shuffle| shuffle != "false");
    let is_zero = |key| linter.term(node, key).is_some_and(|seconds| !seconds.may_be_positive());
    let own = match info.kind.as_str() {
        _ if entry.body.downcast::<Action>().is_some() => Endings::NEVER,
        _ if entry.body.downcast::<Wait>().is_some() => Endings::when(is_zero("seconds"), Status::Success),
        _ if info.children.is_empty() => Endings::EITHER,
        "sequence" if !is_shuffled => first_tick_of_series(linter, node, Status::Success, part),
        "selector" if !is_shuffled => first_tick_of_series(linter, node, Status::Failure, part),
        "uninterruptible" => first_tick(linter, node + 1, None),
        "call" | "restart" => first_tick(linter, node + 1, part),
        _ => {
            for child in info.children.clone() {
                first_tick(linter, child, part);
            }
            Endings::EITHER
        }
    };
    own.or(guards)
}

fn first_tick_of_series(linter: &mut Linter, node: NodeId, goes_on: Status, part: Option<&str>) -> Endings {
    let children = linter.info(node).children.clone();
    let Some(slow) = children.iter().position(|child| !first_tick(linter, *child, part).has(goes_on)) else {
        return Endings::EITHER;
    };
    if let Some((next, part)) = children.get(slow + 1).zip(part) {
        let (label, slow) = (linter.info(*next).label(), linter.info(children[slow]).label());
        let message = format!("`{label}` never runs: {part} lasts one tick, and `{slow}` before it takes longer");
        linter.hint(*next, message, &format!("put all of {part} under an `uninterruptible`, which lets it finish"));
    }
    Endings::only(goes_on.inverted())
}

/// For a node with `best` and `where`.
pub(super) fn best_never_counts(linter: &mut Linter) {
    let json = linter.json(linter.node);
    if let Some(best) = json.get("best").filter(|_| linter.builder.wants_hints && json.get("where").is_none())
        && linter.term(linter.node, "best").is_some_and(|best| !best.may_be_positive())
    {
        let help = "use `least` for the lowest of something, or add a `where`, with which any score counts";
        linter.hint_at(best.head(), "no item counts: `best` can never be above zero".to_owned(), help);
    }
}

/// For a `set`, whose `memory` writes these variables.
pub(super) fn lost_update(linter: &mut Linter, variables: &[usize]) {
    fn reads(term: &Term, place: (usize, usize)) -> bool {
        matches!(term.form, Form::Shared(board, index) if (board, index) == place)
            || term.operands.iter().any(|operand| reads(operand, place))
    }
    let Some(members) = linter.json(linter.node).get("memory").filter(|_| linter.builder.wants_hints) else { return };
    for (member, variable) in members.as_object().unwrap_or_default().iter().zip(variables) {
        if let Location::Board(board, index) = linter.builder.program.variables[*variable].location
            && let Some(value) = linter.term_at(linter.node, &member.value)
            && value.kind() == Type::Number
            && reads(value, (board, index))
        {
            let message = format!("of the agents that change `{}` in one round, only the last counts", member.key);
            linter.hint_at(member.value.head(), message, "use `add`, which loses none of them");
        }
    }
}

/// For a `decide`.
pub(super) fn event_lost_in_test(linter: &mut Linter, then: NodeId, otherwise: NodeId) {
    if is_slow(linter, otherwise) {
        event_lost(linter, then, otherwise, event_in(linter, linter.node, "test"));
    }
}

/// For a `utility`, in which any child can displace any other.
pub(super) fn events_lost_among_options(linter: &mut Linter) {
    let children = linter.info(linter.node).children.clone();
    let slow: Vec<NodeId> = children.iter().copied().filter(|child| is_slow(linter, *child)).collect();
    for child in children {
        if let Some(slow) = slow.iter().find(|slow| **slow != child) {
            let event = event_in(linter, child, "score").or_else(|| event_to_start(linter, child));
            event_lost(linter, child, *slow, event);
        }
    }
}

/// For a reactive `selector`. It ticks a child before it halts a later one, so a child that ends at once loses nothing.
pub(super) fn events_lost_among_priorities(linter: &mut Linter) {
    let children = linter.info(linter.node).children.clone();
    let Some(slow) = children.iter().rposition(|child| is_slow(linter, *child)) else { return };
    for child in &children[..slow] {
        let subtree = &linter.nodes[*child as usize..linter.nodes[*child as usize].end as usize];
        if subtree.iter().any(|entry| entry.body.role() == Role::Leaf) {
            event_lost(linter, *child, children[slow], event_to_start(linter, *child));
        }
    }
}

fn is_slow(linter: &Linter, node: NodeId) -> bool {
    linter.builder.wants_hints && linter.nodes[node as usize].may_wait
}

fn event_in(linter: &Linter, node: NodeId, key: &str) -> Option<String> {
    linter.builder.program.names.event_needed_by(linter.term(node, key)?).map(str::to_owned)
}

/// The event without which a node fails as it starts.
fn event_to_start(linter: &Linter, node: NodeId) -> Option<String> {
    let info = linter.info(node);
    let guard = event_in(linter, node, "if").or_else(|| event_in(linter, node, "while"));
    guard.or_else(|| match info.kind.as_str() {
        "check" => event_in(linter, node, "that"),
        "sequence" | "call" | "uninterruptible" | "cooldown" => event_to_start(linter, *info.children.first()?),
        _ => None,
    })
}

fn event_lost(linter: &mut Linter, branch: NodeId, slow: NodeId, event: Option<String>) {
    let Some(event) = event else { return };
    let (label, slow) = (linter.info(branch).label(), linter.info(slow).label());
    let message = format!("`{label}` may never start: `{event}` is over by the time that `{slow}` has stopped");
    linter.hint(branch, message, &format!("test `since({event}) < 1`, with more seconds than the halt can take"));
}
