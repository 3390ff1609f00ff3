//! Reads JSON as a Rust type, and says in JSON's own words why it does not fit.
//!
//! `serde_json` keeps only the text of such an error. So what it refuses is read once more, by a deserializer whose
//! error keeps the kind.

use std::fmt::{self, Display};

use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, Expected, IntoDeserializer, Unexpected, Visitor};
use serde_json::Value;
use serde_path_to_error::Path;

use crate::wording;

/// Why JSON does not fit a type.
#[derive(Debug)]
pub struct Mismatch {
    pub(super) path: Path,
    pub(super) kind: Kind,
}

/// Reads JSON as a `T`.
pub fn from_json<T: DeserializeOwned>(json: &Value) -> Result<T, Mismatch> {
    serde_path_to_error::deserialize(json).map_err(|error| {
        let path = error.path().clone();
        // The second reading lacks a few of `serde_json`'s skills, such as numbers as keys, and may stop earlier.
        let again = serde_path_to_error::deserialize::<_, T>(Reader(json)).err();
        let again = again.filter(|again| again.path().to_string() == path.to_string());
        Mismatch {
            path,
            kind: again.map_or_else(|| Kind::Other(error.inner().to_string()), |again| again.into_inner()),
        }
    })
}

impl Mismatch {
    /// The value at fault, such as `walls[3].to`. Empty if it is the whole.
    pub fn field(&self) -> String {
        self.path.to_string().trim_start_matches('.').to_owned()
    }

    /// Whether an object stands where a list of two should.
    pub fn is_object_for_pair(&self) -> bool {
        matches!(self.kind, Kind::ObjectForPair(_))
    }
}

impl Display for Mismatch {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.kind.fmt(out)
    }
}

impl std::error::Error for Mismatch {}

#[derive(Debug, thiserror::Error)]
pub(super) enum Kind {
    #[error("the key `{0}` is missing")]
    MissingKey(&'static str),
    #[error("unknown key `{0}`, {choices}", choices = choices(.1))]
    UnknownKey(String, &'static [&'static str]),
    #[error("unknown choice `{0}`, {choices}", choices = choices(.1))]
    UnknownChoice(String, &'static [&'static str]),
    #[error("expected {expected}, found {found}")]
    Unexpected { expected: String, found: String },
    #[error("{0}")]
    ObjectForPair(Box<Kind>),
    #[error("{0}")]
    Other(String),
}

fn choices(names: &[&str]) -> String {
    match names {
        [] => "there are none".to_owned(),
        [only] => format!("expected `{only}`"),
        [one, other] => format!("expected `{one}` or `{other}`"),
        _ => format!("expected one of `{}`", names.join("`, `")),
    }
}

impl Kind {
    fn unexpected(expected: &dyn Expected, found: String) -> Self {
        let expected = expected.to_string();
        Self::Unexpected { expected: wording::json_type(&expected).map_or(expected.clone(), str::to_owned), found }
    }
}

impl de::Error for Kind {
    fn custom<T: Display>(message: T) -> Self {
        Self::Other(message.to_string())
    }

    fn invalid_type(found: Unexpected, expected: &dyn Expected) -> Self {
        let found = match found {
            Unexpected::Unit => "null".to_owned(),
            Unexpected::Bool(value) => value.to_string(),
            Unexpected::Unsigned(number) => number.to_string(),
            Unexpected::Signed(number) => number.to_string(),
            Unexpected::Float(number) => format!("{number:?}"),
            Unexpected::Str(text) => format!("the text {text:?}"),
            Unexpected::Seq => "a list".to_owned(),
            Unexpected::Map => "an object".to_owned(),
            other => other.to_string(),
        };
        Self::unexpected(expected, found)
    }

    fn invalid_value(found: Unexpected, expected: &dyn Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    fn invalid_length(length: usize, expected: &dyn Expected) -> Self {
        Self::unexpected(expected, format!("a list of {length}"))
    }

    fn unknown_variant(name: &str, known: &'static [&'static str]) -> Self {
        Self::UnknownChoice(name.to_owned(), known)
    }

    fn unknown_field(key: &str, known: &'static [&'static str]) -> Self {
        Self::UnknownKey(key.to_owned(), known)
    }

    fn missing_field(key: &'static str) -> Self {
        Self::MissingKey(key)
    }
}

struct Reader<'a>(&'a Value);

fn members(
    keys: &serde_json::Map<String, Value>,
) -> MapDeserializer<'_, impl Iterator<Item = (&str, Reader<'_>)>, Kind> {
    MapDeserializer::new(keys.iter().map(|(key, value)| (key.as_str(), Reader(value))))
}

impl<'de> IntoDeserializer<'de, Kind> for Reader<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> de::Deserializer<'de> for Reader<'de> {
    type Error = Kind;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Kind> {
        match self.0 {
            Value::Null => visitor.visit_unit(),
            Value::Bool(value) => visitor.visit_bool(*value),
            Value::Number(number) => match (number.as_u64(), number.as_i64()) {
                (Some(number), _) => visitor.visit_u64(number),
                (_, Some(number)) => visitor.visit_i64(number),
                _ => visitor.visit_f64(number.as_f64().unwrap_or_default()),
            },
            Value::String(text) => visitor.visit_str(text),
            Value::Array(items) => {
                let mut list = SeqDeserializer::<_, Kind>::new(items.iter().map(Reader));
                let read = visitor.visit_seq(&mut list)?;
                list.end().map(|()| read).map_err(|_| de::Error::invalid_length(items.len(), &"a shorter list"))
            }
            Value::Object(keys) => visitor.visit_map(members(keys)),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Kind> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Kind> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(self, _: &str, length: usize, visitor: V) -> Result<V::Value, Kind> {
        let is_object_for_pair = length == 2 && self.0.is_object();
        self.deserialize_any(visitor)
            .map_err(|kind| if is_object_for_pair { Kind::ObjectForPair(kind.into()) } else { kind })
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, names: &[&str], visitor: V) -> Result<V::Value, Kind> {
        match self.0 {
            Value::String(name) => visitor.visit_enum(name.as_str().into_deserializer()),
            Value::Object(keys) if keys.len() == 1 => visitor.visit_enum(MapAccessDeserializer::new(members(keys))),
            _ => Err(Kind::Other(choices(names))),
        }
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf unit unit_struct seq tuple
        map struct identifier ignored_any
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use serde::Deserialize;
    use serde_json::json;

    use super::*;

    #[derive(Debug, Default, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    struct Yard {
        gate: Option<Gate>,
        size: glam::DVec2,
        posts: BTreeMap<u32, bool>,
    }

    #[derive(Debug, Deserialize)]
    #[serde(rename_all = "lowercase")]
    #[expect(dead_code, reason = "it is only ever refused")]
    enum Gate {
        Shut,
        Open { width: u32 },
    }

    #[test]
    fn each_kind_is_worded_for_json() {
        for (json, field, message) in [
            (json!([null, [1, 2, 3]]), "[1]", "expected a shorter list, found a list of 3"),
            (json!({"size": {"x": 1}}), "size", "expected [x, y], found an object"),
            (json!({"size": [1, "2"]}), "size[1]", "expected a number, found the text \"2\""),
            (json!({"gate": "ajar"}), "gate", "unknown choice `ajar`, expected `shut` or `open`"),
            (json!({"gate": {"open": {}}}), "gate.open", "the key `width` is missing"),
            (
                json!({"gate": {"open": {"width": -1}}}),
                "gate.open.width",
                "expected a whole number, 0 or more, found -1",
            ),
            (json!({"a`b": 1}), "a`b", "unknown key `a`b`, expected one of `gate`, `size`, `posts`"),
            (
                json!({"posts": {"1": true}, "gate": "ajar"}),
                "gate",
                "unknown variant `ajar`, expected `shut` or `open`",
            ),
        ] {
            let mismatch = from_json::<Yard>(&json).unwrap_err();
            assert_eq!((mismatch.field(), mismatch.to_string()), (field.to_owned(), message.to_owned()));
            assert_eq!(mismatch.is_object_for_pair(), json["size"].is_object());
        }
    }
}
