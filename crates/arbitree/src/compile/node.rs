//! What is compiled alike for every node: its identity, its guards and its children.

use std::sync::{Arc, LazyLock};

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::fields::as_text;
use super::{Compiler, Site};
use crate::expr::ExprId;
use crate::nodes::{self, Kind, Worker};
use crate::program::{Node, Wrap};
use crate::{Json, Key, KeyKind, NodeId, NodeInfo, Spec, Status, Type, limits};

/// The keys that any node can have.
pub(crate) static COMMON: LazyLock<Spec> = LazyLock::new(|| {
    Spec::new("node", "")
        .with(Key::new("type", KeyKind::Name, "What kind of node this is.").required())
        .with(Key::new("name", KeyKind::Name, "Shown in traces, and keeps the node's state when it moves."))
        .with(Key::new("note", KeyKind::Name, "For people."))
        .with(Key::flag("disabled", "As if the node were not there; where a child is required, it fails."))
        .with(Key::value("if", Type::Bool, "Checked when the node starts; false gives failure."))
        .with(Key::value("while", Type::Bool, "Checked on every tick; false halts the node and gives failure."))
        .with(Key::value("until", Type::Bool, "Checked on every tick; true halts the node and gives success."))
        .with(Key::number("score", "How much a `utility` parent wants this child."))
        .with(Key::number("weight", "How much this child counts with an `arbitrate` parent; 1 if left out."))
});

/// What a node tells a `utility` or an `arbitrate` parent.
#[derive(Clone, Copy, Default)]
pub(crate) struct Ranking {
    pub score: Option<ExprId>,
    pub weight: Option<ExprId>,
}

/// Where a node stands.
struct Place {
    parent: Option<NodeId>,
    place: String,
    pointer: String,
    is_tree_root: bool,
    /// A node must stand here, so a disabled one fails instead of being absent.
    required: bool,
}

fn settings(json: &Json) -> Vec<(String, String)> {
    let holds_nodes = |json: &Json| {
        json.get("type").is_some()
            || json.as_array().is_some_and(|items| items.iter().any(|item| item.as_f64().is_none()))
    };
    let mut settings = Vec::new();
    for member in json.as_object().unwrap_or_default() {
        let text = match (member.key.as_str(), member.value.as_object()) {
            ("type" | "name" | "note" | "children" | "states" | "facts", _) => continue,
            _ if holds_nodes(&member.value) => continue,
            (_, Some(members)) => {
                let entries: Vec<String> =
                    members.iter().map(|entry| format!("{} = {}", entry.key, as_text(&entry.value))).collect();
                entries.join(", ")
            }
            _ => as_text(&member.value),
        };
        settings.push((member.key.clone(), text));
    }
    settings
}

impl<'a> Compiler<'a> {
    /// The root of the brain, or of a tree under the `call` that is its parent.
    pub fn tree_root(&mut self, parent: Option<NodeId>, place: &str, pointer: String, json: &'a Json) -> NodeId {
        let place = Place { parent, place: place.to_owned(), pointer, is_tree_root: true, required: true };
        self.node(place, json).unwrap_or_default()
    }

    fn place(site: &Site, key: &str, required: bool) -> Place {
        let (place, pointer) = (format!("{}{key}", site.place), format!("{}/{key}", site.pointer));
        Place { parent: Some(site.node), place, pointer, is_tree_root: false, required }
    }

    /// A child that must be there.
    pub fn child(&mut self, site: &Site<'_, 'a>, key: &str) -> NodeId {
        site.get(key).and_then(|json| self.node(Self::place(site, key, true), json)).unwrap_or_default()
    }

    pub fn optional_child(&mut self, site: &Site<'_, 'a>, key: &str) -> Option<NodeId> {
        self.node(Self::place(site, key, false), site.get(key)?)
    }

    pub fn children(&mut self, site: &Site<'_, 'a>) -> Box<[NodeId]> {
        let items = self.items(site.get("children"));
        let mut children = Vec::new();
        for (index, json) in items.iter().enumerate() {
            let mut place = Self::place(site, "children", false);
            place.pointer += &format!("/{index}");
            children.extend(self.node(place, json));
        }
        children.into()
    }

    /// Compiles a node and all beneath it. It gives nothing if the node is absent.
    fn node(&mut self, place: Place, json: &'a Json) -> Option<NodeId> {
        let (id, disabled) = self.open_node(place, json)?;
        let mut wrap = Wrap::default();
        if !disabled {
            self.common_keys(id, json, &mut wrap);
            self.depth += 1;
            self.program.nodes[id as usize].kind = self.body(id, json).unwrap_or(Kind::Constant(Status::Failure));
            self.depth -= 1;
        }
        self.close_node(id, wrap);
        Some(id)
    }

    /// Adds the node with a stand-in for its body, and says whether it is disabled.
    fn open_node(&mut self, place: Place, json: &'a Json) -> Option<(NodeId, bool)> {
        if self.depth >= limits::NODE_DEPTH {
            self.overflow(json.head(), format!("nodes nest deeper than the limit of {}", limits::NODE_DEPTH));
        } else if self.program.nodes.len() >= limits::NODES {
            self.overflow(json.head(), format!("the brain has more nodes than the limit of {}", limits::NODES));
        }
        if self.overflowed {
            return None;
        }
        json.as_object().or_else(|| self.misshapen(json, "a node", r#"{ "type": "wait" }"#))?;
        let kind = self.word(json.get("type")).unwrap_or_default();
        let (name, note) = (self.word(json.get("name")), self.word(json.get("note")));
        let disabled = self.is_set(json.get("disabled"));
        // A disabled sibling is counted too, so that switching it off does not rename those after it.
        let (mut identity, mut key) = self.identify(&place, kind, name);
        if disabled && !place.required {
            return None;
        } else if disabled {
            (identity, key) = (identity + "(disabled)", !key);
        }
        let id = self.program.nodes.len() as NodeId;
        if let Some(parent) = place.parent {
            self.program.outline[parent as usize].children.push(id);
        }
        self.program.nodes.push(Node::new(id, Kind::Constant(Status::Failure)));
        self.rankings.push(Ranking::default());
        self.program.outline.push(NodeInfo {
            kind: kind.to_owned(),
            name: name.map(str::to_owned),
            note: note.map(str::to_owned),
            key,
            parent: place.parent,
            place: place.place,
            file: self.file,
            span: json.span.clone(),
            settings: settings(json),
            identity,
            pointer: place.pointer,
            is_tree_root: place.is_tree_root,
            ..NodeInfo::default()
        });
        Some((id, disabled))
    }

    /// The last step of a node's identity, and the hash of all of it, which snapshots store.
    fn identify(&mut self, place: &Place, kind: &str, name: Option<&str>) -> (String, u64) {
        let mut step = match name {
            Some(name) => format!("{}:{kind}={name}", place.place),
            None => format!("{}:{kind}", place.place),
        };
        let parent = place.parent.map_or(0, |parent| self.program.outline[parent as usize].key);
        let earlier = self.namesakes.entry(xxh3_64_with_seed(step.as_bytes(), parent)).or_default();
        if *earlier > 0 {
            step += &format!("[{earlier}]");
        }
        let key = xxh3_64_with_seed(step.as_bytes(), parent ^ u64::from(*earlier));
        *earlier += 1;
        (step, key)
    }

    fn common_keys(&mut self, node: NodeId, json: &'a Json, wrap: &mut Wrap) {
        let [starts_if, runs_while, runs_until] =
            ["if", "while", "until"].map(|key| self.test(node, key, json.get(key)));
        *wrap = Wrap { starts_if, runs_while, runs_until, has_clean_up: false };
        let site = Site { node, json, spec: &COMMON, place: String::new(), pointer: String::new() };
        let [score, weight] = [("score", "utility"), ("weight", "arbitrate")].map(|(key, reader)| {
            let parent =
                self.program.outline[node as usize].parent.map(|parent| &self.program.outline[parent as usize]);
            if let Some(member) = json.member(key).filter(|_| parent.is_none_or(|parent| parent.kind != reader)) {
                let help = format!("only a parent of type `{reader}` reads it");
                self.warn(member.key_span.clone(), format!("`{key}` has no effect here"), help);
            }
            self.optional_number(&site, key)
        });
        self.rankings[node as usize] = Ranking { score, weight };
    }

    fn close_node(&mut self, id: NodeId, mut wrap: Wrap) {
        let nodes = &mut self.program.nodes;
        let inherits = |child: &NodeId| nodes[*child as usize].wrap.as_ref().is_some_and(|wrap| wrap.has_clean_up);
        wrap.has_clean_up =
            nodes[id as usize].kind.has_clean_up() || self.program.outline[id as usize].children.iter().any(inherits);
        let is_needed = wrap.has_clean_up || wrap.starts_if.or(wrap.runs_while).or(wrap.runs_until).is_some();
        let (end, node) = (nodes.len() as NodeId, &mut nodes[id as usize]);
        (node.end, node.wrap, node.work) = (end, is_needed.then(|| Box::new(wrap)), Worker::of(&node.kind));
        node.whole = if is_needed { Worker::GUARDED } else { node.work };
    }

    /// What a file or a game declares comes before what is built in, so that adding built-ins breaks nobody.
    fn body(&mut self, node: NodeId, json: &'a Json) -> Option<Kind> {
        let site = |spec| Site { node, json, spec, place: String::new(), pointer: String::new() };
        let name = json.get("name").and_then(Json::as_str);
        if let Some(mock) = name.and_then(|name| self.options.mocks.get(name)) {
            return Some(Kind::Native(nodes::native::compile(self, &site(&mock.spec), mock)));
        }
        let Some(kind) = json.get("type") else {
            match json.as_object()?.iter().find(|member| crate::nearest(&member.key, ["type"]).is_some()) {
                Some(slip) => self.unknown(slip.key_span.clone(), "key", &slip.key, |_| vec!["type"]),
                None => self.error(json.head(), "this node has no `type`", r#"add one, such as "type": "sequence""#),
            }
            return self.look_beneath(node, json);
        };
        let type_name = kind.as_str()?;
        if let Some((action, _, spec)) = self.action_specs.get_full(type_name) {
            let spec = Arc::clone(spec);
            self.check_keys(json, &[&spec, &COMMON]);
            Some(nodes::action::compile(self, &Site { spec: &spec, ..site(&COMMON) }, action))
        } else if let Some(native) = self.registry.leaves.get(type_name) {
            self.check_keys(json, &[&native.spec, &COMMON]);
            Some(Kind::Native(nodes::native::compile(self, &site(&native.spec), native)))
        } else if let Some(built_in) = nodes::BUILT_IN.iter().find(|built_in| built_in.spec.name == type_name) {
            // A registered arbiter brings keys of its own.
            let by = json.get("by").and_then(Json::as_str).filter(|_| type_name == "arbitrate");
            let arbiter = by.and_then(|by| self.registry.arbiters.get(by)).map(|arbiter| &arbiter.spec);
            self.check_keys(json, &[&[&built_in.spec, &*COMMON], arbiter.as_slice()].concat());
            Some((built_in.compile)(self, &site(&built_in.spec)))
        } else {
            self.unknown_type(kind, type_name);
            self.look_beneath(node, json)
        }
    }

    fn unknown_type(&mut self, json: &Json, name: &str) {
        let has_it = |world: &&crate::Registry| world.leaves.contains_key(name);
        let help = if self.trees.contains_key(name) {
            format!(r#"to use that tree, write {{ "type": "call", "tree": "{name}" }}"#)
        } else if let Some(world) = self.registry.worlds().find(has_it).and_then(crate::Registry::name) {
            format!(r#"it is a leaf of the {world} world: add "world": "{world}""#)
        } else {
            let built_in = nodes::BUILT_IN.iter().map(|built_in| &built_in.spec.name);
            let declared = self.action_specs.keys().chain(self.registry.leaves.keys()).chain(built_in);
            match crate::nearest(name, declared.map(String::as_str)) {
                Some(near) => format!("did you mean `{near}`?"),
                None => {
                    "`arbitree nodes` lists the types; declare what your game carries out under `actions`".to_owned()
                }
            }
        };
        self.error(json.head(), format!("unknown node type `{}`", crate::wording::brief(name)), help);
    }

    /// Checks the children of a node whose own type is wrong, so that their errors are reported with it.
    fn look_beneath(&mut self, node: NodeId, json: &'a Json) -> Option<Kind> {
        let site = Site { node, json, spec: &COMMON, place: String::new(), pointer: String::new() };
        self.children(&site);
        self.optional_child(&site, "child");
        None
    }
}
