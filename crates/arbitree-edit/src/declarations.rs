//! The names that a brain's files declare for expressions, and their types as they are written.

use std::collections::HashMap;

use arbitree::Type;

use crate::expression::heading;
use crate::format::{self, Found, items_of};
use crate::syntax::{File, Json};

/// Every place where a file names a type.
const TYPE_PLACES: [&str; 15] = [
    "types/*/record/*",
    "inputs/*",
    "motors/*",
    "events/*/data/*",
    "memory/*/type",
    "params/*/type",
    "actions/*/args/*",
    "actions/*/args/*/type",
    "actions/*/returns/*",
    "trees/*/args/*",
    "trees/*/args/*/type",
    "trees/*/memory/*/type",
    "boards/*/inputs/*",
    "boards/*/memory/*/type",
    "boards/*/claims/*/key",
];

/// A file that the edited one includes or extends.
pub(crate) struct Linked {
    pub name: String,
    pub file: File,
}

#[derive(Clone, Copy)]
pub(crate) enum Declared<'a> {
    /// One whose type is not written, and so is plain.
    Plain,
    Typed(&'a Json),
    /// A definition without arguments, which may be of any type.
    Definition,
    Function,
}

impl<'a> Declared<'a> {
    fn of_type(declaration: &'a Json) -> Self {
        Self::Typed(declaration.get("type").unwrap_or(declaration))
    }

    fn of_value(declaration: &'a Json) -> Self {
        declaration.get("type").map_or(Self::Plain, Self::Typed)
    }

    /// Whether these fields, as in `.pos.x`, could be read from it. If not, the whole is a name from elsewhere.
    fn may_have(self, fields: &str) -> bool {
        let is_plain = |name: &str| {
            [Type::Bool, Type::Number, Type::Vec2, Type::Vec3, Type::Text, Type::Id].iter().any(|it| it.name() == name)
        };
        match self {
            Self::Function => false,
            Self::Definition => true,
            Self::Typed(written) if written.as_str().is_some_and(|name| !is_plain(name)) => true,
            _ => fields.split('.').skip(1).all(|axis| ["x", "y", "z", "xy", "xz"].contains(&axis)),
        }
    }
}

/// Those of a brain, or of one tree.
#[derive(Default)]
pub(crate) struct Declarations<'a>(HashMap<String, Declared<'a>>);

impl<'a> Declarations<'a> {
    /// The names of a board and the data of an event are dotted, as expressions read them.
    pub fn of_brain(file: &'a File, linked: &'a [Linked]) -> Self {
        let mut all = Self::default();
        for top in [file].into_iter().chain(linked.iter().map(|linked| &linked.file)).map(format::top) {
            all.add("", &top, "inputs", Declared::of_type);
            all.add("", &top, "memory", Declared::of_value);
            all.add("", &top, "params", Declared::of_value);
            for (at, _) in items_of(&top, "define") {
                let (name, arguments) = heading(at.last());
                all.insert(name.to_owned(), arguments.map_or(Declared::Definition, |_| Declared::Function));
            }
            for event in items_of(&top, "events") {
                let name = event.1.as_str().unwrap_or(event.0.last());
                all.insert(name.to_owned(), Declared::Plain);
                all.add(&format!("{name}."), &event, "data", Declared::of_type);
            }
            for board in items_of(&top, "boards") {
                let prefix = format!("{}.", board.0.last());
                all.add(&prefix, &board, "inputs", Declared::of_type);
                all.add(&prefix, &board, "memory", Declared::of_value);
                all.add(&prefix, &board, "claims", |_| Declared::Plain);
            }
        }
        all
    }

    pub fn of_tree(tree: &Found<'a>) -> Self {
        let mut all = Self::default();
        all.add("", tree, "args", Declared::of_type);
        all.add("", tree, "memory", Declared::of_value);
        all
    }

    fn add(&mut self, prefix: &str, holder: &Found<'a>, section: &str, read: fn(&'a Json) -> Declared<'a>) {
        for (at, declaration) in items_of(holder, section) {
            self.insert(format!("{prefix}{}", at.last()), read(declaration));
        }
    }

    /// A bare value in a variant has the type of the one that it replaces.
    fn insert(&mut self, name: String, declared: Declared<'a>) {
        let known = self.0.entry(name).or_insert(declared);
        if matches!((*known, declared), (Declared::Plain, Declared::Typed(_))) {
            *known = declared;
        }
    }

    pub fn get(&self, name: &str) -> Option<Declared<'a>> {
        self.0.get(name).copied()
    }

    /// The longest declared name with which a dotted path begins.
    pub fn name_in<'p>(&self, path: &'p str) -> Option<&'p str> {
        let ends = [path.len()].into_iter().chain(path.rmatch_indices('.').map(|(dot, _)| dot));
        let mut splits = ends.map(|end| path.split_at(end));
        splits.find(|(name, fields)| self.get(name).is_some_and(|it| it.may_have(fields))).map(|(name, _)| name)
    }
}

/// The strings that name a type, inside lists too.
pub(crate) fn type_names(file: &File) -> Vec<Found<'_>> {
    let mut all: Vec<Found> = TYPE_PLACES.iter().flat_map(|path| format::matching(&format::top(file), path)).collect();
    let mut next = 0;
    while next < all.len() {
        let inner = ["list", "list/*"].map(|path| format::matching(&all[next], path));
        all.extend(inner.concat());
        next += 1;
    }
    all.retain(|(_, json)| json.as_str().is_some());
    all
}
