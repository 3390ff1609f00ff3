//! The values that flow through a brain, their types, and the status of a node.

mod binary;
mod composite;
mod data_type;
mod id;
pub(crate) mod json;
mod kind;
mod scalar;
mod shape;
mod size;
mod status;

use std::fmt;

use glam::{DVec2, DVec3};

pub use self::composite::{List, Record};
pub(crate) use self::data_type::{DataType, EnumType, RecordType};
pub use self::id::Id;
pub use self::kind::Type;
pub use self::scalar::Scalar;
pub(crate) use self::scalar::read_scalar;
pub use self::shape::{BoardDeclaration, ClaimDeclaration, Declaration, Shape};
pub(crate) use self::size::BYTES_OF_A_VALUE;
pub use self::status::Status;

/// A value of any [`Type`]. In JSON it is written plainly, with vectors as arrays.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// True or false.
    Bool(bool),
    /// A number.
    Number(f64),
    /// Two numbers.
    Vec2(DVec2),
    /// Three numbers.
    Vec3(DVec3),
    /// Text, or a value of an enum.
    Text(String),
    /// A thing in the game.
    Id(Id),
    /// Named fields.
    Record(Record),
    /// Items of one type.
    List(List),
}

/// A [`Value`] that borrows its text, fields or items.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum ValueRef<'a> {
    /// True or false.
    Bool(bool),
    /// A number.
    Number(f64),
    /// Two numbers.
    Vec2(DVec2),
    /// Three numbers.
    Vec3(DVec3),
    /// Text, or a value of an enum.
    Text(&'a str),
    /// A thing in the game.
    Id(Id),
    /// Named fields.
    Record(&'a Record),
    /// Items of one type.
    List(&'a List),
}

impl Value {
    /// False, zero or empty.
    pub fn zero(kind: Type) -> Self {
        ValueRef::zero(kind).to_value()
    }

    /// Its type.
    #[inline]
    pub fn kind(&self) -> Type {
        self.as_ref().kind()
    }

    /// Borrows it.
    #[inline(always)]
    pub fn as_ref(&self) -> ValueRef<'_> {
        match self {
            Self::Bool(value) => ValueRef::Bool(*value),
            Self::Number(value) => ValueRef::Number(*value),
            Self::Vec2(value) => ValueRef::Vec2(*value),
            Self::Vec3(value) => ValueRef::Vec3(*value),
            Self::Text(value) => ValueRef::Text(value),
            Self::Id(value) => ValueRef::Id(*value),
            Self::Record(value) => ValueRef::Record(value),
            Self::List(value) => ValueRef::List(value),
        }
    }

    /// Becomes a copy of `new`. If both have one type, the memory that it holds is used again.
    #[inline(always)]
    pub(crate) fn assign(&mut self, new: ValueRef) {
        match (self, new) {
            (Self::Bool(old), ValueRef::Bool(new)) => *old = new,
            (Self::Number(old), ValueRef::Number(new)) => *old = new,
            (Self::Vec2(old), ValueRef::Vec2(new)) => *old = new,
            (Self::Vec3(old), ValueRef::Vec3(new)) => *old = new,
            (Self::Id(old), ValueRef::Id(new)) => *old = new,
            (old, new) => old.assign_allocated(new),
        }
    }

    fn assign_allocated(&mut self, new: ValueRef) {
        match (self, new) {
            (Self::Text(old), ValueRef::Text(new)) => new.clone_into(old),
            (Self::Record(old), ValueRef::Record(new)) => old.assign(new),
            (Self::List(old), ValueRef::List(new)) => old.assign(new),
            (old, new) => *old = new.to_value(),
        }
    }

    /// The fields of a record or the items of a list. Other values have none.
    #[inline(always)]
    pub(crate) fn parts(&self) -> &[Value] {
        match self {
            Self::Record(record) => &record.values,
            Self::List(list) => list,
            _ => &[],
        }
    }

    /// One field, if it is a record.
    #[inline(always)]
    pub(crate) fn field(&self, index: usize) -> Option<&Value> {
        if let Self::Record(record) = self { record.values.get(index) } else { None }
    }

    /// The fields of a value that is known to be a record.
    #[inline(always)]
    pub(crate) fn fields_mut(&mut self) -> &mut [Value] {
        let Self::Record(record) = self else { unreachable!("it was checked to be a record") };
        &mut record.values
    }

    /// A value that is known to be a list.
    #[inline(always)]
    pub(crate) fn list_mut(&mut self) -> &mut List {
        let Self::List(list) = self else { unreachable!("it was checked to be a list") };
        list
    }
}

impl<'a> ValueRef<'a> {
    #[inline]
    pub(crate) fn zero(kind: Type) -> Self {
        Self::from_numbers(DVec3::ZERO, kind)
    }

    /// The inverse of [`Self::numbers`].
    #[inline(always)]
    pub(crate) fn from_numbers(numbers: DVec3, kind: Type) -> Self {
        match kind {
            Type::Bool => Self::Bool(numbers.x != 0.0),
            Type::Number => Self::Number(numbers.x),
            Type::Vec2 => Self::Vec2(numbers.truncate()),
            Type::Vec3 => Self::Vec3(numbers),
            Type::Id => Self::Id(Id::from_halves(numbers.truncate())),
            Type::Text => Self::Text(""),
            Type::Record => Self::Record(Record::empty()),
            Type::List => Self::List(List::empty()),
        }
    }

    /// A numeric value as three numbers, of which those that it does not need are zero. Expressions and votes
    /// carry values so.
    #[inline(always)]
    pub(crate) fn numbers(self) -> DVec3 {
        match self {
            Self::Bool(value) => DVec3::new(f64::from(value), 0.0, 0.0),
            Self::Number(value) => DVec3::new(value, 0.0, 0.0),
            Self::Vec2(value) => value.extend(0.0),
            Self::Vec3(value) => value,
            Self::Id(id) => id.halves().extend(0.0),
            Self::Text(_) | Self::Record(_) | Self::List(_) => DVec3::ZERO,
        }
    }

    #[inline(always)]
    pub(crate) fn is_finite(self) -> bool {
        fn all(parts: &[Value]) -> bool {
            parts.iter().all(|part| part.as_ref().is_finite())
        }
        match self {
            Self::Number(value) => value.is_finite(),
            Self::Vec2(value) => value.is_finite(),
            Self::Vec3(value) => value.is_finite(),
            Self::Record(record) => all(&record.values),
            Self::List(list) => all(list),
            Self::Bool(_) | Self::Text(_) | Self::Id(_) => true,
        }
    }

    /// Its type.
    #[inline]
    pub fn kind(self) -> Type {
        match self {
            Self::Bool(_) => Type::Bool,
            Self::Number(_) => Type::Number,
            Self::Vec2(_) => Type::Vec2,
            Self::Vec3(_) => Type::Vec3,
            Self::Text(_) => Type::Text,
            Self::Id(_) => Type::Id,
            Self::Record(_) => Type::Record,
            Self::List(_) => Type::List,
        }
    }

    /// The bool, or false for another type.
    #[inline]
    pub fn bool(self) -> bool {
        matches!(self, Self::Bool(true))
    }

    /// The number, or zero for another type.
    #[inline]
    pub fn number(self) -> f64 {
        if let Self::Number(value) = self { value } else { 0.0 }
    }

    /// The vector, or zero for another type.
    #[inline]
    pub fn vec2(self) -> DVec2 {
        if let Self::Vec2(value) = self { value } else { DVec2::ZERO }
    }

    /// The vector, or zero for another type.
    #[inline]
    pub fn vec3(self) -> DVec3 {
        if let Self::Vec3(value) = self { value } else { DVec3::ZERO }
    }

    /// The text, or none for another type.
    #[inline]
    pub fn text(self) -> &'a str {
        if let Self::Text(value) = self { value } else { "" }
    }

    /// The id, or [`Id::NONE`] for another type.
    #[inline]
    pub fn id(self) -> Id {
        if let Self::Id(value) = self { value } else { Id::NONE }
    }

    /// The record, or one without fields for another type.
    pub fn record(self) -> &'a Record {
        if let Self::Record(value) = self { value } else { Record::empty() }
    }

    /// The list, or an empty one for another type.
    pub fn list(self) -> &'a List {
        if let Self::List(value) = self { value } else { List::empty() }
    }

    /// An owned copy.
    #[inline]
    pub fn to_value(self) -> Value {
        match self {
            Self::Bool(value) => Value::Bool(value),
            Self::Number(value) => Value::Number(value),
            Self::Vec2(value) => Value::Vec2(value),
            Self::Vec3(value) => Value::Vec3(value),
            Self::Text(value) => Value::Text(value.to_owned()),
            Self::Id(value) => Value::Id(value),
            Self::Record(value) => Value::Record(value.clone()),
            Self::List(value) => Value::List(value.clone()),
        }
    }
}

/// For people: numbers are rounded to four decimals, or to four digits if they are small, and long lists are cut.
impl fmt::Display for ValueRef<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        const SHOWN: usize = 8;
        let number = crate::wording::number;
        match *self {
            Self::Bool(value) => write!(out, "{value}"),
            Self::Number(value) => out.write_str(&number(value)),
            Self::Vec2(value) => write!(out, "[{}, {}]", number(value.x), number(value.y)),
            Self::Vec3(value) => write!(out, "[{}, {}, {}]", number(value.x), number(value.y), number(value.z)),
            Self::Text(value) => write!(out, "'{}'", value.escape_debug()),
            Self::Id(id) => write!(out, "{id}"),
            Self::Record(record) => {
                let fields: Vec<String> = record.fields().map(|(name, value)| format!("{name}: {value}")).collect();
                write!(out, "{{{}}}", fields.join(", "))
            }
            Self::List(list) => {
                let mut items: Vec<String> = list.iter().take(SHOWN).map(Value::to_string).collect();
                items.extend((list.len() > SHOWN).then(|| format!("and {} more", list.len() - SHOWN)));
                write!(out, "[{}]", items.join(", "))
            }
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.as_ref().fmt(out)
    }
}
