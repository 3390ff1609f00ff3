//! What the names in an expression stand for.

use indexmap::IndexMap;

use super::{Checked, Problem};
use crate::runtime::state::Slot;
use crate::{Type, Value};

/// A name that all of a brain can read.
#[derive(Clone, Debug)]
pub(crate) enum Name {
    Input(Slot),
    /// An index into the agent's lists, and each field with its column.
    List(u32, Vec<(String, Slot)>),
    Event {
        now: Slot,
        last: u32,
    },
    /// An index into the brain's variables.
    Memory(u32, Slot),
    Param(Value),
    Definition(Definition),
    /// Its declaration has an error, so its uses report none.
    Broken,
}

/// A name under `define`, which is checked when it is first read, so that order does not matter.
#[derive(Clone, Debug)]
pub(crate) enum Definition {
    Unchecked(String),
    Checking,
    Checked(Checked),
    Faulty(Vec<Problem>),
}

impl Name {
    pub fn describe(&self) -> &'static str {
        match self {
            Self::Input(_) | Self::List(..) => "an input",
            Self::Event { .. } => "an event",
            Self::Memory(..) => "memory",
            Self::Param(_) => "a param",
            Self::Definition(_) => "a definition",
            Self::Broken => "something else",
        }
    }
}

/// A name that only one call of a tree can read.
#[derive(Clone, Debug)]
pub(crate) enum Local {
    Argument(Checked),
    Memory(u32, Slot),
    Broken,
}

/// The brain's one namespace, and whether each name has been used.
#[derive(Clone, Default)]
pub(crate) struct Names {
    pub table: IndexMap<String, (Name, bool)>,
}

impl Names {
    pub fn get(&self, name: &str) -> Option<&Name> {
        self.table.get(name).map(|(name, _)| name)
    }

    pub fn is_used(&self, name: &str) -> bool {
        self.table.get(name).is_some_and(|(_, used)| *used)
    }

    /// Looks a name up, and marks it as used.
    pub fn touch(&mut self, name: &str) -> Option<&mut Name> {
        let (name, used) = self.table.get_mut(name)?;
        *used = true;
        Some(name)
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.table.keys().map(String::as_str)
    }
}

/// The names that depend on where an expression stands. They hide the brain's.
#[derive(Clone, Default)]
pub(crate) struct Scope {
    /// The arguments and memory of the tree, and whether each has been used.
    pub locals: IndexMap<String, (Local, bool)>,
    /// Whether the tree is only being checked, since nothing calls it.
    pub is_uncalled: bool,
    /// The list that `it` is an item of.
    pub item_of: Option<(u32, Vec<(String, Slot)>)>,
}

pub(super) const BUILT_IN: [(&str, Type); 5] =
    [("true", Type::Bool), ("false", Type::Bool), ("time", Type::Number), ("dt", Type::Number), ("pi", Type::Number)];
