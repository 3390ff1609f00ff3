//! How a brain describes its declarations to games and tools.

use std::fmt;

use indexmap::IndexMap;
use serde::Serialize;

use super::Type;

/// What an input, a motor, an event or a memory holds. In JSON it is written as in a brain file, with each declared
/// type spelled out.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// One plain value.
    Value(Type),
    /// A list of records with these plain fields.
    List(Vec<(String, Type)>),
    /// Text that is one of these values.
    Enum(Vec<String>),
    /// A record with these fields.
    Record(Vec<(String, Shape)>),
    /// Any other list.
    ListOf(Box<Shape>),
}

impl Shape {
    /// The type of its values.
    pub fn kind(&self) -> Type {
        match self {
            Self::Value(kind) => *kind,
            Self::Enum(_) => Type::Text,
            Self::Record(_) => Type::Record,
            Self::List(_) | Self::ListOf(_) => Type::List,
        }
    }
}

fn by_name<T>(fields: &[(String, T)]) -> IndexMap<&str, &T> {
    fields.iter().map(|(name, field)| (name.as_str(), field)).collect()
}

impl Serialize for Shape {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Value(kind) => kind.serialize(serializer),
            Self::List(fields) => serializer.collect_map([("list", by_name(fields))]),
            Self::Enum(values) => serializer.collect_map([("enum", values)]),
            Self::Record(fields) => serializer.collect_map([("record", by_name(fields))]),
            Self::ListOf(item) => serializer.collect_map([("list", item)]),
        }
    }
}

fn in_braces(fields: &[(String, impl fmt::Display)]) -> String {
    let fields: Vec<String> = fields.iter().map(|(name, field)| format!("{name}: {field}")).collect();
    format!("{{{}}}", fields.join(", "))
}

impl fmt::Display for Shape {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Value(kind) => kind.fmt(out),
            Self::List(fields) => write!(out, "list of {}", in_braces(fields)),
            Self::Enum(values) => write!(out, "one of '{}'", values.join("', '")),
            Self::Record(fields) => out.write_str(&in_braces(fields)),
            Self::ListOf(item) => write!(out, "list of {item}"),
        }
    }
}

/// A named input, motor, event or memory.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Declaration {
    /// Its name.
    pub name: String,
    /// What it means, if a registry declared it.
    pub summary: String,
    /// What it holds.
    pub shape: Shape,
    /// The fields of an event's data.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub data: Vec<Declaration>,
    /// Whether it is an event that waits its turn in the agent's queue.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub queue: bool,
}

impl Declaration {
    pub(crate) fn new(name: &str, summary: &str, shape: Shape) -> Self {
        Self { name: name.to_owned(), summary: summary.to_owned(), shape, data: Vec::new(), queue: false }
    }
}

/// A board that a brain declares. Its names are without the board's own.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct BoardDeclaration {
    /// Its name.
    pub name: String,
    /// What the game sets for all members.
    pub inputs: Vec<Declaration>,
    /// What members write.
    pub memory: Vec<Declaration>,
    /// What members can reserve.
    pub claims: Vec<ClaimDeclaration>,
}

/// Something that only some members of a board can hold at once.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ClaimDeclaration {
    /// Its name.
    pub name: String,
    /// How many agents can hold it, for each key.
    pub limit: usize,
    /// The type of its keys, if it has any.
    pub key: Option<Shape>,
}
