//! What the Clojure functions of a tree become: registered leaves, bool inputs or host actions.

use std::collections::HashSet;

use indexmap::IndexMap;
use serde_json::{Map, Value, json};

use crate::expr::is_name;
use crate::{Registry, Shape, Type};

/// The node types that a converted tree uses. An action of such a name would hide them.
const TAKEN_TYPES: [&str; 9] = ["sequence", "selector", "until_fail", "retry", "invert", "try", "log", "check", "fail"];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Role {
    Input,
    Action,
}

pub(super) struct Functions<'a> {
    registry: &'a Registry,
    /// Each function that is no registered leaf, with the name that it has here.
    declared: IndexMap<String, (Role, String)>,
    names: HashSet<(Role, String)>,
}

impl<'a> Functions<'a> {
    pub(super) fn new(registry: &'a Registry) -> Self {
        Self { registry, declared: IndexMap::new(), names: HashSet::new() }
    }

    /// The node that stands for a call of `function`, such as `my.ns/door-open?`.
    pub(super) fn node(&mut self, function: &str) -> Result<Value, String> {
        let bare = function.split_once('/').map_or(function, |(_, bare)| bare);
        let spellings = [function, bare, &snake_case(function), &snake_case(bare)];
        if let Some(leaf) = spellings.iter().find(|name| self.registry.leaves.contains_key(**name)) {
            return Ok(json!({ "type": leaf }));
        }
        if !self.declared.contains_key(function) {
            let role = if function.ends_with('?') { Role::Input } else { Role::Action };
            // The namespace is kept only where the bare name is taken.
            let name = [bare, function].into_iter().map(snake_case).find(|name| self.is_free(role, name));
            let name =
                name.ok_or_else(|| format!("`{function}` gives no name that is free here: rename the function"))?;
            self.names.insert((role, name.clone()));
            self.declared.insert(function.to_owned(), (role, name));
        }
        Ok(match &self.declared[function] {
            (Role::Input, name) => json!({ "type": "check", "that": name }),
            (Role::Action, name) => json!({ "type": name }),
        })
    }

    /// The brain's `inputs` and `actions`, where it needs any.
    pub(super) fn declarations(&self) -> Map<String, Value> {
        let (mut inputs, mut actions) = (Map::new(), Map::new());
        for (role, name) in self.declared.values() {
            match role {
                Role::Input if self.registered_shape(name).is_some() => None,
                Role::Input => inputs.insert(name.clone(), json!("bool")),
                Role::Action => actions.insert(name.clone(), json!({})),
            };
        }
        let sections = [("inputs", inputs), ("actions", actions)].into_iter().filter(|(_, names)| !names.is_empty());
        sections.map(|(key, names)| (key.to_owned(), Value::Object(names))).collect()
    }

    fn is_free(&self, role: Role, name: &str) -> bool {
        let fits = match role {
            Role::Input => self.registered_shape(name).is_none_or(|shape| *shape == Shape::Value(Type::Bool)),
            Role::Action => !TAKEN_TYPES.contains(&name),
        };
        fits && is_name(name) && !self.names.contains(&(role, name.to_owned()))
    }

    fn registered_shape(&self, name: &str) -> Option<&Shape> {
        let mut declared = self.registry.inputs.iter().chain(&self.registry.events);
        declared.find(|declaration| declaration.name == name).map(|declaration| &declaration.shape)
    }
}

/// `my.ns/door-open?` becomes `my_ns_door_open`.
fn snake_case(function: &str) -> String {
    let words = function.split(|sign: char| sign.is_ascii_punctuation() || sign.is_whitespace());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_")
}
