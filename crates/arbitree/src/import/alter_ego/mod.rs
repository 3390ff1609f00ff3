//! Reads the `.bt` files of alter-ego's tree editor, which are EDN.
//!
//! A node is a vector of its settings and then its children, `[{:type :inverter} child]`, or in some versions of the
//! editor one map, `{:type :inverter, :children [child]}`.

mod edn;
mod functions;
#[cfg(test)]
mod tests;

use clojure_reader::parse::{Node, NodeKind};
use serde_json::{Map, Value, json};

use crate::{Diagnostic, Diagnostics, Importer, Registry, Source, limits};
use functions::Functions;

/// How one of alter-ego's node types is put in our format.
#[derive(Clone, Copy)]
enum Form {
    Action,
    Composite { kind: &'static str, shuffle: bool },
    Decorator(&'static str),
    Limit,
    PrintBlackboard,
    PrintString,
    BreakPoint,
}

const FORMS: [(&str, Form); 13] = [
    ("action", Form::Action),
    ("selector", Form::Composite { kind: "selector", shuffle: false }),
    ("sequence", Form::Composite { kind: "sequence", shuffle: false }),
    ("non-deterministic-selector", Form::Composite { kind: "selector", shuffle: true }),
    ("non-deterministic-sequence", Form::Composite { kind: "sequence", shuffle: true }),
    ("until-fail", Form::Decorator("until_fail")),
    ("until-success", Form::Decorator("retry")),
    ("inverter", Form::Decorator("invert")),
    ("try-catch", Form::Decorator("try")),
    ("limit", Form::Limit),
    ("print-blackboard", Form::PrintBlackboard),
    ("print-string", Form::PrintString),
    ("break-point", Form::BreakPoint),
];

const KEYS: [&str; 7] = ["type", "name", "status", "function", "times", "string", "children"];

pub(crate) struct AlterEgo;

impl Importer for AlterEgo {
    fn claims(&self, source: &Source) -> bool {
        let opening: String = source.text().chars().filter(|sign| !sign.is_whitespace()).take(3).collect();
        std::path::Path::new(source.name()).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("bt"))
            || opening == "[{:"
            || opening.starts_with("{:")
    }

    fn import(&self, source: &Source, registry: &Registry, diagnostics: &mut Diagnostics) -> Option<Value> {
        let tree = edn::read(source).map_err(|error| diagnostics.push(*error)).ok()?;
        let mut converter = Converter { source, diagnostics, functions: Functions::new(registry) };
        let root = converter.node(&tree, Place { depth: 1, disabled: false })?;
        let mut brain = Map::from_iter([("format".to_owned(), json!(1))]);
        brain.extend(converter.functions.declarations());
        brain.insert("root".to_owned(), root);
        Some(Value::Object(brain))
    }
}

/// The map that opens a node.
struct Settings<'a> {
    map: &'a Node<'a>,
    entries: Vec<(&'a str, &'a Node<'a>)>,
}

impl<'a> Settings<'a> {
    /// `nil` counts as absent, as it does in Clojure.
    fn get(&self, key: &str) -> Option<&'a Node<'a>> {
        self.entries.iter().find(|(name, value)| *name == key && value.kind != NodeKind::Nil).map(|entry| entry.1)
    }
}

/// Where in the tree a node is.
#[derive(Clone, Copy)]
struct Place {
    depth: usize,
    /// It or a node above it is disabled, so it never runs and may be unfinished.
    disabled: bool,
}

/// Each method gives `None` only after it has reported an error.
struct Converter<'a> {
    source: &'a Source,
    diagnostics: &'a mut Diagnostics,
    functions: Functions<'a>,
}

impl Converter<'_> {
    fn node(&mut self, node: &Node, mut place: Place) -> Option<Value> {
        if place.depth > limits::NODE_DEPTH {
            return self.error(node, edn::too_deep());
        }
        let (settings, children) = self.parts(node)?;
        let mut common = Map::new();
        if let Some(name) = settings.get("name") {
            common.insert("name".to_owned(), self.text(name, ":name")?.into());
        }
        match settings.get("status") {
            None => {}
            Some(status) if status.kind != NodeKind::Key("disabled") => {
                return self.error(status, "`:status` can only be `:disabled`");
            }
            Some(status) if place.depth == 1 => {
                self.warn(status, "the root runs though it is disabled, as in alter-ego")
            }
            Some(_) => {
                common.insert("disabled".into(), true.into());
                place.disabled = true;
            }
        }

        let form = self.form(&settings);
        // Every child is converted before any failure counts, so that all errors are reported together.
        let below = Place { depth: place.depth + 1, ..place };
        let children: Vec<Option<Value>> = children.iter().map(|child| self.node(child, below)).collect();
        let children = children.into_iter().collect::<Option<Vec<Value>>>()?;
        let Value::Object(mut converted) = self.body(form?, &settings, children, place)? else { return None };
        for (index, (key, value)) in (1..).zip(common) {
            converted.shift_insert(index, key, value);
        }
        Some(Value::Object(converted))
    }

    /// A node's settings and children, in either form.
    fn parts<'n>(&mut self, node: &'n Node<'n>) -> Option<(Settings<'n>, &'n [Node<'n>])> {
        let (map, following) = match &node.kind {
            NodeKind::Map(..) => (node, &[][..]),
            NodeKind::Vector(items, _) | NodeKind::List(items, _) => match items.split_first() {
                Some(parts) => parts,
                None => return self.error(node, "this node is empty: it needs a map such as `{:type :sequence}`"),
            },
            _ => return self.error(node, "expected a node, such as `[{:type :sequence} child ...]`"),
        };
        let settings = self.settings(map)?;
        let Some(listed) = settings.get("children") else { return Some((settings, following)) };
        match &listed.kind {
            _ if !following.is_empty() => self.error(listed, "this node has children after its map too: keep one set"),
            NodeKind::Vector(children, _) | NodeKind::List(children, _) => Some((settings, children)),
            NodeKind::Map(..) => Some((settings, std::slice::from_ref(listed))),
            _ => self.error(listed, "`:children` must be a vector of nodes"),
        }
    }

    fn settings<'n>(&mut self, map: &'n Node<'n>) -> Option<Settings<'n>> {
        let NodeKind::Map(pairs, _) = &map.kind else {
            return self.error(map, "a node begins with a map, such as `{:type :sequence}`");
        };
        let mut entries: Vec<(&str, &Node)> = Vec::new();
        let has_function = pairs.iter().any(|(key, _)| key.kind == NodeKind::Key("function"));
        for (key, value) in pairs {
            let NodeKind::Key(name) = key.kind else { return self.error(key, "expected a keyword, such as `:type`") };
            // Some versions of the editor give an action's function under `:action`.
            let name = if name == "action" && !has_function { "function" } else { name };
            if !KEYS.contains(&name) {
                let warning = Diagnostic::warning(self.source, edn::span(key), format!("`:{name}` is ignored"));
                self.diagnostics.push(warning.with_suggestion(name, KEYS));
            } else if entries.iter().any(|entry| entry.0 == name) {
                return self.error(key, format!("duplicate key `:{name}`"));
            } else {
                entries.push((name, value));
            }
        }
        Some(Settings { map, entries })
    }

    fn form(&mut self, settings: &Settings) -> Option<Form> {
        let value = self.required(settings, "type")?;
        let NodeKind::Key(name) = value.kind else {
            return self.error(value, "`:type` must be a keyword, such as `:sequence`");
        };
        let form = FORMS.iter().find(|form| form.0 == name).map(|form| form.1);
        if form.is_none() {
            let error = Diagnostic::error(self.source, edn::span(value), format!("unknown node type `:{name}`"));
            self.diagnostics.push(error.with_suggestion(name, FORMS.map(|form| form.0)));
        }
        form
    }

    fn body(&mut self, form: Form, settings: &Settings, children: Vec<Value>, place: Place) -> Option<Value> {
        let after = |log: Value, child: Value| json!({ "type": "sequence", "children": [log, child] });
        let log = |message: &str| json!({ "type": "log", "message": text_literal(message) });
        Some(match form {
            Form::Action if children.is_empty() => self.action(settings)?,
            Form::Action => return self.error(settings.map, "an action cannot have children"),
            Form::Composite { kind, shuffle: false } => json!({ "type": kind, "children": children }),
            Form::Composite { kind, shuffle: true } => json!({ "type": kind, "shuffle": true, "children": children }),
            Form::Decorator(kind) => json!({ "type": kind, "child": self.last_child(settings, children, place)? }),
            Form::Limit => {
                let value = self.required(settings, "times")?;
                let NodeKind::Int(times @ 1..) = value.kind else {
                    return self.error(value, "`:times` must be a whole number, 1 or more");
                };
                json!({ "type": "retry", "times": times, "child": self.last_child(settings, children, place)? })
            }
            Form::PrintBlackboard => after(json!({ "type": "log" }), self.last_child(settings, children, place)?),
            Form::PrintString => {
                let message = self.required(settings, "string")?;
                after(log(&self.text(message, ":string")?), self.last_child(settings, children, place)?)
            }
            Form::BreakPoint => after(log("break-point"), self.last_child(settings, children, place)?),
        })
    }

    fn action(&mut self, settings: &Settings) -> Option<Value> {
        let value = self.required(settings, "function")?;
        let function = self.text(value, ":function")?;
        self.functions.node(function.trim()).map_or_else(|message| self.error(value, message), Some)
    }

    /// A decorator's child: the last that is switched on, or else a node that fails as a missing child does.
    fn last_child(&mut self, settings: &Settings, children: Vec<Value>, place: Place) -> Option<Value> {
        let had_children = !children.is_empty();
        let mut enabled = children.into_iter().rev().filter(|child| child.get("disabled").is_none());
        match enabled.next() {
            Some(child) => {
                if enabled.next().is_some() && !place.disabled {
                    self.warn(settings.map, "only the last child of this node runs: put several in a `:sequence`");
                }
                Some(child)
            }
            None if had_children => Some(json!({ "type": "fail", "note": "Its child is disabled." })),
            None if place.disabled => Some(json!({ "type": "fail", "note": "It has no child yet." })),
            None => self.error(settings.map, "this node needs a child"),
        }
    }

    fn required<'n>(&mut self, settings: &Settings<'n>, key: &str) -> Option<&'n Node<'n>> {
        settings.get(key).or_else(|| self.error(settings.map, format!("this node needs `:{key}`")))
    }

    fn text(&mut self, value: &Node, key: &str) -> Option<String> {
        edn::text(value).or_else(|| self.error(value, format!("`{key}` must be a string or a symbol")))
    }

    fn warn(&mut self, place: &Node, message: &str) {
        self.diagnostics.push(Diagnostic::warning(self.source, edn::span(place), message));
    }

    fn error<T>(&mut self, place: &Node, message: impl Into<String>) -> Option<T> {
        self.diagnostics.push(Diagnostic::error(self.source, edn::span(place), message));
        None
    }
}

/// The expression whose value is `text`.
fn text_literal(text: &str) -> String {
    format!("'{}'", text.replace("\r\n", "\n").replace('\\', "\\\\").replace('\'', "\\'"))
}
