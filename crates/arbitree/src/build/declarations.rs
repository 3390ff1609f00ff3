//! The top of a brain: all that it declares.

use serde_json::{Value as Json, json};

use super::{Blueprint, HostAction, Node, SharedBoard, Subtree, entries, push, put};
use crate::{Brain, Diagnostics, Document, Registry, Source, Type, Value, files};

/// The type of a list, from the name of its items' type.
pub fn list_of(item: &str) -> Json {
    json!({ "list": item })
}

fn types(names: &[(&str, Type)]) -> Json {
    entries(names.iter().map(|(name, kind)| (*name, kind.name())))
}

impl Blueprint {
    /// A brain with this root.
    pub fn new(root: Node) -> Self {
        Self(json!({ "format": 1, "root": root.0 }))
    }

    /// A variant of the brain in a file. A relative path starts at the working directory.
    pub fn extending(path: &str) -> Self {
        Self(json!({ "format": 1, "extends": path }))
    }

    /// Adds any entry that a file could have in a section, such as a variant's bare value under `params`.
    pub fn declare(self, section: &str, name: &str, entry: impl Into<Json>) -> Self {
        Self(put(self.0, section, name, entry))
    }

    /// Declares a type of text that is one of these values.
    pub fn enum_type(self, name: &str, values: &[&str]) -> Self {
        self.declare("types", name, json!({ "enum": values }))
    }

    /// Declares a type of record, from each field with its type.
    pub fn record_type<'a>(self, name: &str, fields: impl IntoIterator<Item = (&'a str, impl Into<Json>)>) -> Self {
        self.declare("types", name, json!({ "record": entries(fields) }))
    }

    /// Declares an input of any type.
    pub fn typed_input(self, name: &str, kind: impl Into<Json>) -> Self {
        self.declare("inputs", name, kind)
    }

    /// Declares a memory of any type, which starts at its zero.
    pub fn typed_memory(self, name: &str, kind: impl Into<Json>) -> Self {
        self.declare("memory", name, json!({ "type": kind.into() }))
    }

    /// Declares a list in memory, which keeps its last `max` items.
    pub fn list_memory(self, name: &str, item: &str, max: usize) -> Self {
        self.declare("memory", name, json!({ "type": list_of(item), "max": max }))
    }

    /// Declares a board.
    pub fn board(self, name: &str, board: SharedBoard) -> Self {
        self.declare("boards", name, board)
    }

    /// Declares an input.
    pub fn input(self, name: &str, kind: Type) -> Self {
        Self(put(self.0, "inputs", name, kind.name()))
    }

    /// Declares an input that is a list of records.
    pub fn list_input(self, name: &str, fields: &[(&str, Type)]) -> Self {
        Self(put(self.0, "inputs", name, json!({ "list": types(fields) })))
    }

    /// Declares a motor.
    pub fn motor(self, name: &str, kind: Type) -> Self {
        Self(put(self.0, "motors", name, kind.name()))
    }

    /// Declares an event.
    pub fn event(self, name: &str) -> Self {
        if self.0["events"].is_object() {
            self.event_with(name, &[], false)
        } else {
            Self(push(self.0, "events", name))
        }
    }

    /// Declares an event with the fields of its data, each with its type's name, and whether it waits in the queue.
    pub fn event_with(mut self, name: &str, data: &[(&str, &str)], queue: bool) -> Self {
        if let Some(names) = self.0["events"].as_array() {
            self.0["events"] = entries(names.iter().filter_map(Json::as_str).map(|name| (name, json!({}))));
        }
        let data = (!data.is_empty()).then(|| ("data", entries(data.iter().copied())));
        self.declare("events", name, entries(data.into_iter().chain(queue.then(|| ("queue", true.into())))))
    }

    /// Like [`Self::action`], with any types, defaults and live arguments.
    pub fn host_action(self, name: &str, action: HostAction) -> Self {
        self.declare("actions", name, action)
    }

    /// Declares a host action.
    pub fn action(self, name: &str, args: &[(&str, Type)], returns: &[(&str, Type)]) -> Self {
        Self(put(self.0, "actions", name, json!({ "args": types(args), "returns": types(returns) })))
    }

    /// Declares a memory with its first value.
    pub fn memory(self, name: &str, first: impl Into<Value>) -> Self {
        Self(put(self.0, "memory", name, first.into().to_json()))
    }

    /// Names an expression.
    pub fn define(self, name: &str, expression: &str) -> Self {
        Self(put(self.0, "define", name, expression))
    }

    /// Declares a number that can be tuned within a range. An infinite end sets no bound.
    pub fn param(self, name: &str, value: f64, range: std::ops::RangeInclusive<f64>) -> Self {
        let bounds = [("min", *range.start()), ("max", *range.end())].into_iter().filter(|(_, end)| !end.is_infinite());
        Self(put(self.0, "params", name, entries([("value", value)].into_iter().chain(bounds))))
    }

    /// Declares a tree for [`call`].
    pub fn tree(self, name: &str, args: &[(&str, Type)], root: Node) -> Self {
        Self(put(self.0, "trees", name, json!({ "args": types(args), "root": root.0 })))
    }

    /// Like [`Self::tree`], with any types and with memory.
    pub fn subtree(self, name: &str, tree: Subtree) -> Self {
        self.declare("trees", name, tree)
    }

    /// The brain as a document, whose text can be saved as a file. It reads the file that a variant extends.
    pub fn document(&self) -> Result<Document, Diagnostics> {
        if self.0.get("extends").is_none() {
            return Document::from_value("brain", &self.0);
        }
        let source = Source::new("brain", files::pretty_json(&self.0));
        Document::with_includes(source, &Registry::new(), &mut Source::read_regular)
    }

    /// Checks and compiles it.
    pub fn compile(&self, registry: &Registry) -> Result<Brain, Diagnostics> {
        Brain::compile(&self.document()?, registry)
    }
}

impl HostAction {
    /// An action that takes and returns nothing.
    pub fn new() -> Self {
        Self(json!({}))
    }

    /// Adds an argument.
    pub fn arg(self, name: &str, kind: impl Into<Json>) -> Self {
        Self(put(self.0, "args", name, kind))
    }

    /// Adds an argument that a node may leave out.
    pub fn optional_arg(self, name: &str, kind: impl Into<Json>, default: impl Into<Json>) -> Self {
        self.arg(name, json!({ "type": kind.into(), "default": default.into() }))
    }

    /// Adds an argument whose changes the game is told of while the action runs.
    pub fn live_arg(self, name: &str, kind: impl Into<Json>) -> Self {
        Self(push(self.arg(name, kind).0, "live", name))
    }

    /// Adds a value that the game may report back.
    pub fn returns(self, name: &str, kind: impl Into<Json>) -> Self {
        Self(put(self.0, "returns", name, kind))
    }

    /// Lets `into` store what a failure returns too.
    pub fn returns_on_failure(self) -> Self {
        self.with("returns_on_failure", true)
    }
}

impl Default for HostAction {
    fn default() -> Self {
        Self::new()
    }
}

impl SharedBoard {
    /// An empty board.
    pub fn new() -> Self {
        Self(json!({}))
    }

    /// Adds an input.
    pub fn input(self, name: &str, kind: impl Into<Json>) -> Self {
        Self(put(self.0, "inputs", name, kind))
    }

    /// Adds a memory: its first value, or an object with `type`, `value` or `max`.
    pub fn memory(self, name: &str, first: impl Into<Json>) -> Self {
        Self(put(self.0, "memory", name, first))
    }

    /// Adds a claim that `limit` members can hold at once.
    pub fn claim(self, name: &str, limit: usize) -> Self {
        Self(put(self.0, "claims", name, json!({ "limit": limit })))
    }

    /// Adds a claim that `limit` members can hold for each key of this type.
    pub fn keyed_claim(self, name: &str, limit: usize, key: &str) -> Self {
        Self(put(self.0, "claims", name, json!({ "limit": limit, "key": key })))
    }
}

impl Default for SharedBoard {
    fn default() -> Self {
        Self::new()
    }
}

impl Subtree {
    /// A tree with this root.
    pub fn new(root: Node) -> Self {
        Self(json!({ "root": root.0 }))
    }

    /// Adds an argument.
    pub fn arg(self, name: &str, kind: impl Into<Json>) -> Self {
        Self(put(self.0, "args", name, kind))
    }

    /// Adds a memory: its first value, or an object with `type`, `value` or `max`.
    pub fn memory(self, name: &str, first: impl Into<Json>) -> Self {
        Self(put(self.0, "memory", name, first))
    }
}
