//! Every place where a file reads or writes a name, and which declaration it means there.

use arbitree::{KeyKind, Spec};

use crate::declarations::{Declarations, Declared, Linked};
use crate::expression::{self, Path};
use crate::format::{self, Found, REFERENCE, items, items_of, matching};
use crate::pointer::Pointer;
use crate::syntax::File;

/// The keys whose plain text names nothing that an expression could read.
const OTHER_NAMES: [&str; 6] = ["name", "note", "tree", "by", "start", "as"];
/// Besides the keys of any node, these are read before a node over a list has an item.
const BEFORE_ITEM: [&str; 3] = ["from", "margin", "seconds"];
const BUILT_IN_NAMES: [&str; 4] = ["time", "dt", "pi", "none"];

/// What declares a name.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Owner {
    BuiltIn,
    Brain,
    Tree(Pointer),
    /// The node over a list.
    Item(Pointer),
    /// The `plan`, for `planned.FACT`.
    Plan(Pointer),
    /// The definition with arguments, by its position in `define`.
    Definition(usize),
    Lambda,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Binding {
    pub owner: Owner,
    pub name: String,
}

impl Binding {
    pub fn new(owner: &Owner, name: impl Into<String>) -> Self {
        Self { owner: owner.clone(), name: name.into() }
    }
}

pub(crate) struct Mention {
    pub at: Pointer,
    /// Where the name begins in the string there. With none, the key is the name.
    pub start: Option<usize>,
    /// None for a name that these files do not declare.
    pub binding: Option<Binding>,
}

/// What can be read at one place, besides the brain's own names.
#[derive(Clone, Default)]
struct Scope {
    /// Items and a definition's arguments, innermost last. They hide all else.
    bound: Vec<Binding>,
    /// The plan that a step belongs to.
    plan: Option<Pointer>,
}

struct Walk<'a> {
    files: Vec<&'a File>,
    brain: Declarations<'a>,
    tree: Option<(Found<'a>, Declarations<'a>)>,
    found: Vec<Mention>,
}

/// A renaming leaves their order as it is.
pub(crate) fn mentions(file: &File, linked: &[Linked]) -> Vec<Mention> {
    let files = [file].into_iter().chain(linked.iter().map(|linked| &linked.file)).collect();
    let mut walk = Walk { files, brain: Declarations::of_brain(file, linked), tree: None, found: Vec::new() };
    let (top, outside) = (format::top(file), Scope::default());
    for (index, definition) in items_of(&top, "define").iter().enumerate() {
        let arguments = expression::heading(definition.0.last()).1.unwrap_or_default();
        let bound = arguments.into_iter().map(|name| Binding::new(&Owner::Definition(index), name)).collect();
        walk.value(definition, &Scope { bound, plan: None });
    }
    for path in ["trees/*/args/*/default", "actions/*/args/*/default"] {
        matching(&top, path).iter().for_each(|default| walk.value(default, &outside));
    }
    matching(&top, "root").iter().for_each(|root| walk.node(root, &outside));
    for tree in items_of(&top, "trees") {
        walk.tree = Some((tree.clone(), Declarations::of_tree(&tree)));
        matching(&tree, "root").iter().for_each(|root| walk.node(root, &outside));
    }
    walk.found
}

impl<'a> Walk<'a> {
    fn node(&mut self, node: &Found<'a>, outer: &Scope) {
        let action = Pointer::default().join("actions").join(format::type_of(node.1));
        let spec = format::spec_of(node.1).filter(|_| !self.files.iter().any(|file| file.has(&action)));
        let mut inner = Scope { plan: None, ..outer.clone() };
        if let Some(item) = format::item_name(node.1).filter(|_| spec.is_some()) {
            let owner = Owner::Item(node.0.clone());
            inner.bound.extend([Binding::new(&owner, item), Binding::new(&owner, format!("{item}_index"))]);
        }
        let children = format::children(node);
        for member in items(node) {
            let key = member.0.last();
            let own = spec.and_then(|spec| spec.keys.iter().find(|own| own.name == key));
            let scope = if own.is_none() || BEFORE_ITEM.contains(&key) { outer } else { &inner };
            match own.or(format::common_key(key)).map(|key| &key.kind) {
                _ if key == "type" => {}
                Some(kind) => self.key(&member, kind, scope),
                None if key == "into" => self.key(&member, &KeyKind::Assignments, scope),
                // Nodes beneath a mistyped `type` still count.
                None if children.iter().any(|(child, _)| child.starts_with(&member.0)) => {
                    let held = children.iter().filter(|(child, _)| child.starts_with(&member.0));
                    held.for_each(|child| self.node(child, scope));
                }
                None => self.value(&member, scope),
            }
        }
    }

    /// One key of a node.
    fn key(&mut self, member: &Found<'a>, kind: &KeyKind, scope: &Scope) {
        let key = member.0.last();
        match (kind, format::part_spec(kind)) {
            (_, Some(spec)) => {
                let plan = (*kind == KeyKind::Steps).then(|| member.0.parent());
                let scope = Scope { plan, ..scope.clone() };
                items(member).iter().for_each(|part| self.part(part, spec, &scope));
            }
            (KeyKind::Child, _) => self.node(member, &Scope { plan: None, ..scope.clone() }),
            (KeyKind::Children, _) => items(member).iter().for_each(|child| self.node(child, scope)),
            (KeyKind::Flag | KeyKind::Choice(_), _) => {}
            (KeyKind::Name, _) if OTHER_NAMES.contains(&key) => {}
            (KeyKind::Name, _) if key != "from" => self.target(&member.0, member.1.as_str(), Some(0)),
            (KeyKind::Assignments, _) => {
                for entry in items(member) {
                    if ["memory", "into"].contains(&key) {
                        self.target(&entry.0, Some(entry.0.last()), None);
                    }
                    // The values of `into` name what an action or a tree gives back.
                    if key != "into" {
                        self.value(&entry, scope);
                    }
                }
            }
            _ => self.value(member, scope),
        }
    }

    /// A state, transition, goal or step.
    fn part(&mut self, part: &Found<'a>, spec: &Spec, scope: &Scope) {
        for (key, member) in spec.keys.iter().filter_map(|key| Some((key, format::member(part, &key.name)?))) {
            match key.kind {
                KeyKind::Name => {}
                // Facts, each with `[operator, number]`.
                KeyKind::Assignments => matching(&member, "*/1").iter().for_each(|number| self.value(number, scope)),
                _ => self.key(&member, &key.kind, scope),
            }
        }
    }

    /// A name in plain text, which no item or argument hides: that of a memory, an event or a claim.
    fn target(&mut self, at: &Pointer, name: Option<&str>, start: Option<usize>) {
        let Some(name) = name else { return };
        let owner = match &self.tree {
            Some(((tree, json), _)) if json.get("memory").is_some_and(|memory| memory.get(name).is_some()) => {
                Some(Owner::Tree(tree.clone()))
            }
            _ => self.brain.get(name).map(|_| Owner::Brain),
        };
        self.found.push(Mention { at: at.clone(), start, binding: owner.map(|owner| Binding::new(&owner, name)) });
    }

    /// An expression, or a record or a list that is written out with expressions in it.
    fn value(&mut self, value: &Found<'a>, scope: &Scope) {
        for path in expression::paths(value.1.as_str().unwrap_or("")) {
            let binding = self.resolve(&path, scope);
            self.found.push(Mention { at: value.0.clone(), start: Some(path.start), binding });
        }
        items(value).iter().for_each(|part| self.value(part, scope));
    }

    /// Looks where the engine does, in the same order.
    fn resolve(&self, &Path { text, is_call, is_lambda_item, .. }: &Path, scope: &Scope) -> Option<Binding> {
        if is_call {
            let is_built_in = REFERENCE.functions.iter().any(|function| function.name == text);
            return match self.brain.get(text) {
                Some(Declared::Function) => Some(Binding::new(&Owner::Brain, text)),
                _ => is_built_in.then(|| Binding::new(&Owner::BuiltIn, text)),
            };
        }
        let first = text.split('.').next().unwrap_or(text);
        let lambda = is_lambda_item.then(|| Binding::new(&Owner::Lambda, first));
        let bound = || scope.bound.iter().rfind(|bound| bound.name == first).cloned();
        let of_tree = || {
            let ((tree, _), declared) = self.tree.as_ref()?;
            Some(Binding::new(&Owner::Tree(tree.clone()), declared.name_in(text)?))
        };
        let declared = || of_tree().or_else(|| Some(Binding::new(&Owner::Brain, self.brain.name_in(text)?)));
        let planned = || Some(Binding::new(&Owner::Plan(scope.plan.clone().filter(|_| first == "planned")?), text));
        let built_in = || BUILT_IN_NAMES.contains(&first).then(|| Binding::new(&Owner::BuiltIn, first));
        // A declared `it_index` wins over the position of an item.
        let hiding = || bound().filter(|_| first != "it_index");
        lambda.or_else(hiding).or_else(declared).or_else(bound).or_else(planned).or_else(built_in)
    }
}
