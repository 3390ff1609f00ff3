//! The kinds of value.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The type of a value. A [`Shape`](crate::Shape) also gives the fields of a record, or the items of a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Type {
    /// True or false.
    Bool,
    /// A 64-bit float.
    Number,
    /// Two numbers.
    Vec2,
    /// Three numbers.
    Vec3,
    /// Unicode text, or a value of an enum.
    Text,
    /// 64 bits that name a thing in the game.
    Id,
    /// Named fields.
    Record,
    /// Any number of items of one type.
    List,
}

impl Type {
    /// The types that a file can name without declaring them.
    pub(crate) const PLAIN: [Self; 6] = [Self::Bool, Self::Number, Self::Vec2, Self::Vec3, Self::Text, Self::Id];

    /// Its name in files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Bool => "bool",
            Self::Number => "number",
            Self::Vec2 => "vec2",
            Self::Vec3 => "vec3",
            Self::Text => "text",
            Self::Id => "id",
            Self::Record => "record",
            Self::List => "list",
        }
    }

    /// Whether three numbers can hold it. See `ValueRef::numbers`.
    #[inline]
    pub(crate) fn is_numeric(self) -> bool {
        !matches!(self, Self::Text | Self::Record | Self::List)
    }

    pub(crate) fn is_vector(self) -> bool {
        matches!(self, Self::Vec2 | Self::Vec3)
    }

    /// How a JSON value of this type is written, for messages.
    pub(super) fn spelling(self) -> &'static str {
        match self {
            Self::Bool => "true or false",
            Self::Number => "a number",
            Self::Vec2 => "a vec2, as [x, y]",
            Self::Vec3 => "a vec3, as [x, y, z]",
            Self::Text => "text",
            Self::Id => "an id, as a whole number below 2^53 or a string of digits",
            Self::Record => "an object",
            Self::List => "a list",
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(self.name())
    }
}
