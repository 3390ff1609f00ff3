//! What the editor knows of the brain format: where nodes lie, and which strings are expressions.

use crate::pointer::Pointer;
use crate::syntax::{File, Json};

/// Keys that any node may have.
pub(crate) const COMMON_KEYS: [&str; 9] =
    ["type", "name", "note", "disabled", "if", "while", "until", "score", "weight"];

/// Keys that hold one node, in the order in which they are written and run.
pub(crate) const CHILD_KEYS: [&str; 4] = ["watch", "child", "then", "else"];

/// The sections that declare the names which expressions read.
pub(crate) const VARIABLE_SECTIONS: [&str; 5] = ["inputs", "events", "memory", "define", "params"];

/// The order in which new keys are written. Any other goes between `type` and these.
const LATE_KEYS: [&str; 15] = [
    "facts",
    "goals",
    "steps",
    "watch",
    "child",
    "children",
    "then",
    "else",
    "enter",
    "do",
    "exit",
    "transitions",
    "states",
    "trees",
    "root",
];

/// Where a new key goes among those of an object: settings stand before children, where they are seen.
pub(crate) fn position_for(holder: &Pointer, object: &Json, key: &str) -> usize {
    let rank = |key: &str| LATE_KEYS.iter().position(|late| *late == key);
    let later = object.items().iter().position(|item| {
        let is_group = item.value.is_object() || item.value.is_array();
        is_group && item.name().and_then(rank) > rank(key)
    });
    later.filter(|_| !is_listing(holder.last())).unwrap_or(object.items().len())
}

/// Whether the object under this key lists things by names of the user's choice, one to a line.
pub(crate) fn is_listing(key: &str) -> bool {
    ["states", "trees", "inputs", "actions", "define", "params"].contains(&key)
}

pub(crate) fn holds_nodes(key: &str) -> bool {
    CHILD_KEYS.contains(&key) || ["enter", "do", "exit", "root"].contains(&key)
}

pub(crate) fn type_of(node: &Json) -> &str {
    node.get("type").and_then(Json::as_str).unwrap_or("")
}

/// A part of the file and where it is.
pub(crate) type Found<'a> = (Pointer, &'a Json);

pub(crate) fn member<'a>((at, json): &Found<'a>, key: &str) -> Option<Found<'a>> {
    json.get(key).map(|value| (at.join(key), value))
}

/// The items of the object or array under `key`.
pub(crate) fn items_of<'a>(holder: &Found<'a>, key: &str) -> Vec<Found<'a>> {
    let Some((at, group)) = member(holder, key) else { return Vec::new() };
    group.entries().map(|(step, value)| (at.join(step), value)).collect()
}

/// A machine's own transitions, then those of its states.
pub(crate) fn transitions<'a>(machine: &Found<'a>) -> Vec<Found<'a>> {
    let mut all = items_of(machine, "transitions");
    all.extend(items_of(machine, "states").iter().flat_map(|state| items_of(state, "transitions")));
    all
}

pub(crate) fn children<'a>(node: &Found<'a>) -> Vec<Found<'a>> {
    let mut all: Vec<Found> = CHILD_KEYS.iter().filter_map(|key| member(node, key)).collect();
    all.extend(items_of(node, "children"));
    for holder in [items_of(node, "states"), transitions(node), items_of(node, "steps")].concat() {
        all.extend(["enter", "do", "exit"].iter().filter_map(|key| member(&holder, key)));
    }
    all.retain(|(_, child)| child.is_object());
    all
}

/// A node and all beneath it.
pub(crate) fn subtree(node: Found) -> Vec<Found> {
    let mut all = vec![node];
    let mut next = 0;
    while next < all.len() {
        all.extend(children(&all[next]));
        next += 1;
    }
    all
}

pub(crate) fn all_nodes(file: &File) -> Vec<Found<'_>> {
    let top = (Pointer::default(), file.top());
    let trees = items_of(&top, "trees");
    [top].iter().chain(&trees).filter_map(|tree| member(tree, "root")).flat_map(subtree).collect()
}

/// The tree of `trees` that a place is in.
pub(crate) fn enclosing_tree(at: &Pointer) -> Option<Pointer> {
    matches!(at.steps()[..], ["trees", _, _, ..]).then(|| at.prefix(2))
}

/// The strings of one node that are expressions, or name the list or the event that it uses.
pub(crate) fn readings<'a>(node: &Found<'a>) -> Vec<Found<'a>> {
    let plain: &[&str] = match type_of(node.1) {
        "call" => &["tree"],
        "machine" => &["start"],
        "arbitrate" => &["by"],
        "vote" | "force" => &["status"],
        _ => &[],
    };
    let is_read = |key: &str| !["type", "name", "note"].contains(&key) && !plain.contains(&key);
    let own = node.1.entries().filter(|(key, _)| is_read(key));
    let mut all: Vec<Found> = own.map(|(key, value)| (node.0.join(key), value)).collect();
    all.extend(["memory", "motors", "with", "facts"].iter().flat_map(|key| items_of(node, key)));
    for part in [transitions(node), items_of(node, "goals"), items_of(node, "steps")].concat() {
        all.extend(["if", "after", "priority", "cost"].iter().filter_map(|key| member(&part, key)));
    }
    all.retain(|(_, value)| value.as_str().is_some());
    all
}

/// The keys of one node that name the memory which it writes.
pub(crate) fn writings<'a>(node: &Found<'a>) -> Vec<Found<'a>> {
    [items_of(node, "memory"), items_of(node, "into")].concat()
}
