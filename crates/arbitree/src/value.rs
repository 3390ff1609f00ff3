//! The values that flow through a brain, and the status of a node.

use std::fmt;

use glam::{DVec2, DVec3};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::json;

/// What a node answers when it is ticked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// It has finished and did its job.
    Success,
    /// It has finished and did not.
    Failure,
    /// It wants another tick.
    Running,
}

impl Status {
    pub(crate) const ALL: [Self; 3] = [Self::Success, Self::Failure, Self::Running];

    /// Its name in files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Success => "success",
            Self::Failure => "failure",
            Self::Running => "running",
        }
    }

    pub(crate) fn inverted(self) -> Self {
        match self {
            Self::Success => Self::Failure,
            Self::Failure => Self::Success,
            Self::Running => Self::Running,
        }
    }
}

impl From<bool> for Status {
    fn from(succeeded: bool) -> Self {
        if succeeded { Self::Success } else { Self::Failure }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(self.name())
    }
}

/// The type of a value.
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
    /// Unicode text.
    Text,
}

impl Type {
    pub(crate) const ALL: [Self; 5] = [Self::Bool, Self::Number, Self::Vec2, Self::Vec3, Self::Text];

    /// Its name in files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Bool => "bool",
            Self::Number => "number",
            Self::Vec2 => "vec2",
            Self::Vec3 => "vec3",
            Self::Text => "text",
        }
    }

    pub(crate) fn is_vector(self) -> bool {
        matches!(self, Self::Vec2 | Self::Vec3)
    }

    /// How a JSON value of this type is written, for messages.
    fn spelling(self) -> &'static str {
        match self {
            Self::Bool => "true or false",
            Self::Number => "a number",
            Self::Vec2 => "a vec2, as [x, y]",
            Self::Vec3 => "a vec3, as [x, y, z]",
            Self::Text => "text",
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(self.name())
    }
}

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
    /// Text.
    Text(String),
}

/// A [`Value`] that borrows its text.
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
    /// Text.
    Text(&'a str),
}

impl Value {
    /// False, zero or empty text.
    pub fn zero(kind: Type) -> Self {
        ValueRef::zero(kind).to_value()
    }

    /// Its type.
    pub fn kind(&self) -> Type {
        self.as_ref().kind()
    }

    /// Borrows it.
    #[inline]
    pub fn as_ref(&self) -> ValueRef<'_> {
        match self {
            Self::Bool(value) => ValueRef::Bool(*value),
            Self::Number(value) => ValueRef::Number(*value),
            Self::Vec2(value) => ValueRef::Vec2(*value),
            Self::Vec3(value) => ValueRef::Vec3(*value),
            Self::Text(value) => ValueRef::Text(value),
        }
    }

    /// As JSON, where a number that is not finite is `null`.
    pub fn to_json(&self) -> serde_json::Value {
        self.as_ref().to_json()
    }

    /// Reads JSON as the given type, or says what was expected. A vector is an array or has keys `x`, `y` and `z`.
    pub fn from_json(json: &serde_json::Value, kind: Type) -> Result<Self, String> {
        ValueRef::from_json(json, kind).map(ValueRef::to_value)
    }

    /// Reads JSON as whichever type it looks like.
    pub fn infer(json: &serde_json::Value) -> Option<Self> {
        Type::ALL.into_iter().find_map(|kind| ValueRef::parse(json, kind)).map(ValueRef::to_value)
    }
}

impl<'a> ValueRef<'a> {
    #[inline]
    pub(crate) fn zero(kind: Type) -> Self {
        Self::from_numbers(DVec3::ZERO, kind)
    }

    /// The inverse of [`Self::numbers`].
    #[inline]
    pub(crate) fn from_numbers(numbers: DVec3, kind: Type) -> Self {
        match kind {
            Type::Bool => Self::Bool(numbers.x != 0.0),
            Type::Number => Self::Number(numbers.x),
            Type::Vec2 => Self::Vec2(numbers.truncate()),
            Type::Vec3 => Self::Vec3(numbers),
            Type::Text => Self::Text(""),
        }
    }

    /// Anything but text, widened to three numbers.
    #[inline]
    pub(crate) fn numbers(self) -> DVec3 {
        match self {
            Self::Bool(value) => DVec3::new(f64::from(value), 0.0, 0.0),
            Self::Number(value) => DVec3::new(value, 0.0, 0.0),
            Self::Vec2(value) => value.extend(0.0),
            Self::Vec3(value) => value,
            Self::Text(_) => DVec3::ZERO,
        }
    }

    #[inline]
    pub(crate) fn is_finite(self) -> bool {
        self.numbers().is_finite()
    }

    fn parse(json: &'a serde_json::Value, kind: Type) -> Option<Self> {
        match kind {
            Type::Bool => json.as_bool().map(Self::Bool),
            Type::Number => json.as_f64().map(Self::Number),
            Type::Vec2 => axes(json).map(|axes| Self::Vec2(DVec2::from_array(axes))),
            Type::Vec3 => axes(json).map(|axes| Self::Vec3(DVec3::from_array(axes))),
            Type::Text => json.as_str().map(Self::Text),
        }
    }

    pub(crate) fn from_json(json: &'a serde_json::Value, kind: Type) -> Result<Self, String> {
        Self::parse(json, kind)
            .ok_or_else(|| format!("expected {}, found {}", kind.spelling(), crate::wording::brief(&json.to_string())))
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

    /// An owned copy.
    #[inline]
    pub fn to_value(self) -> Value {
        match self {
            Self::Bool(value) => Value::Bool(value),
            Self::Number(value) => Value::Number(value),
            Self::Vec2(value) => Value::Vec2(value),
            Self::Vec3(value) => Value::Vec3(value),
            Self::Text(value) => Value::Text(value.to_owned()),
        }
    }

    /// As JSON, where a number that is not finite is `null`.
    pub fn to_json(self) -> serde_json::Value {
        json!(self)
    }
}

fn axes<const N: usize>(json: &serde_json::Value) -> Option<[f64; N]> {
    let mut axes = [0.0; N];
    for (index, axis) in axes.iter_mut().enumerate() {
        *axis = match json {
            serde_json::Value::Array(items) if items.len() == N => items[index].as_f64()?,
            serde_json::Value::Object(keys) if keys.len() == N => keys.get(["x", "y", "z"][index])?.as_f64()?,
            _ => return None,
        };
    }
    Some(axes)
}

impl Serialize for ValueRef<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Bool(value) => value.serialize(serializer),
            Self::Number(value) => value.serialize(serializer),
            Self::Vec2(value) => value.to_array().serialize(serializer),
            Self::Vec3(value) => value.to_array().serialize(serializer),
            Self::Text(value) => value.serialize(serializer),
        }
    }
}

/// Binary formats cannot tell a type from its bytes, so there a value is tagged. Snapshots store it so.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Value")]
enum Tagged {
    Bool(bool),
    Number(f64),
    Vec2(DVec2),
    Vec3(DVec3),
    Text(String),
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            self.as_ref().serialize(serializer)
        } else {
            Tagged::serialize(self, serializer)
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            return Tagged::deserialize(deserializer);
        }
        Self::infer(&serde_json::Value::deserialize(deserializer)?)
            .ok_or_else(|| serde::de::Error::custom("expected true, false, a number, a vector or text"))
    }
}

/// For people: numbers are rounded to four decimals, or to four digits if they are small.
impl fmt::Display for ValueRef<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let number = crate::wording::number;
        match *self {
            Self::Bool(value) => write!(out, "{value}"),
            Self::Number(value) => out.write_str(&number(value)),
            Self::Vec2(value) => write!(out, "[{}, {}]", number(value.x), number(value.y)),
            Self::Vec3(value) => write!(out, "[{}, {}, {}]", number(value.x), number(value.y), number(value.z)),
            Self::Text(value) => write!(out, "'{}'", value.escape_debug()),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.as_ref().fmt(out)
    }
}

/// A Rust type that stands for one [`Type`]: `bool`, `f64`, `DVec2`, `DVec3` or `String`.
pub trait Scalar: sealed::Sealed + Into<Value> + 'static {
    /// How it is passed: `&str` for `String`, and the type itself for the others.
    type Ref<'a>: Into<ValueRef<'a>> + Copy;
    /// The type that it stands for.
    const TYPE: Type;
    /// The value as this type, or zero if it has another.
    fn read(value: ValueRef<'_>) -> Self::Ref<'_>;
}

mod sealed {
    pub trait Sealed {}
}

macro_rules! scalars {
    ($($variant:ident: $owned:ty, $borrowed:ty, $read:ident;)*) => {$(
        impl sealed::Sealed for $owned {}

        impl Scalar for $owned {
            type Ref<'a> = $borrowed;
            const TYPE: Type = Type::$variant;
            #[inline]
            fn read(value: ValueRef<'_>) -> Self::Ref<'_> {
                value.$read()
            }
        }

        impl From<$owned> for Value {
            fn from(value: $owned) -> Self {
                Self::$variant(value)
            }
        }

        impl<'a> From<$borrowed> for ValueRef<'a> {
            #[inline]
            fn from(value: $borrowed) -> Self {
                Self::$variant(value)
            }
        }
    )*};
}

scalars! {
    Bool: bool, bool, bool;
    Number: f64, f64, number;
    Vec2: DVec2, DVec2, vec2;
    Vec3: DVec3, DVec3, vec3;
    Text: String, &'a str, text;
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}
