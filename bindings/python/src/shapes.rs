//! Finds what a brain declares under a name, which guides the conversion of a Python object.

use arbitree::{Agent, Brain, Declaration, Shape, Storage};

pub(crate) fn shape_of<'a>(declared: &'a [Declaration], name: &str) -> Option<&'a Shape> {
    declared.iter().find(|declared| declared.name == name).map(|declared| &declared.shape)
}

/// Of a brain's own memory, or of one of its boards'.
pub(crate) fn memory_shape<'a>(brain: &'a Brain, name: &str) -> Option<&'a Shape> {
    shape_of(brain.memory(), name).or_else(|| {
        let mut boards = brain.boards().iter();
        boards.find_map(|board| shape_of(&board.memory, name.strip_prefix(&board.name)?.strip_prefix('.')?))
    })
}

/// Of a list's items.
pub(crate) fn item_shape(list: &Shape) -> Option<Shape> {
    match list {
        Shape::List(fields) => {
            Some(Shape::Record(fields.iter().map(|(name, kind)| (name.clone(), Shape::Value(*kind))).collect()))
        }
        Shape::ListOf(item) => Some(Shape::clone(item)),
        _ => None,
    }
}

/// A record that has these as its fields.
pub(crate) fn record_of(declared: &[Declaration]) -> Shape {
    Shape::Record(fields("", declared).collect())
}

/// A record of an agent's own inputs and of its boards', which it takes while it has joined none.
pub(crate) fn reachable_inputs(brain: &Brain) -> Shape {
    let shared = brain.boards().iter().flat_map(|board| fields(format!("{}.", board.name), &board.inputs));
    Shape::Record(fields("", brain.inputs()).chain(shared).collect())
}

fn fields(prefix: impl AsRef<str>, declared: &[Declaration]) -> impl Iterator<Item = (String, Shape)> {
    declared.iter().map(move |field| ([prefix.as_ref(), &field.name].concat(), field.shape.clone()))
}

/// The index among its brain's actions of one that an agent is waiting for.
pub(crate) fn open_action(agent: &Agent<impl Storage>, id: u64) -> Option<usize> {
    let open = agent.open_actions().find(|action| action.id() == id)?;
    agent.brain().actions().iter().position(|action| action.name == open.name())
}
