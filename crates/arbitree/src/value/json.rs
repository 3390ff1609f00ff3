//! Values as JSON.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Value as Json, json};

use super::{DataType, Id, RecordType, Type, Value, ValueRef, binary};
use crate::{AccessError, limits, wording};

impl Value {
    /// As JSON, where a number that is not finite is `null`.
    pub fn to_json(&self) -> Json {
        self.as_ref().to_json()
    }

    /// Reads JSON as the given type, or says what was expected. A vector is an array or has keys `x`, `y` and `z`.
    ///
    /// The parts of a record or a list get the types that they look like.
    pub fn from_json(json: &Json, kind: Type) -> Result<Self, String> {
        let value = match (kind, json) {
            (Type::Record, Json::Object(_)) | (Type::List, Json::Array(_)) => composite(json),
            _ => plain(json, kind).map(ValueRef::to_value),
        };
        value.ok_or_else(|| format!("expected {}, found {}", kind.spelling(), wording::brief(&json.to_string())))
    }

    /// Reads JSON as whichever plain type it looks like.
    pub fn infer(json: &Json) -> Option<Self> {
        Type::PLAIN.into_iter().find_map(|kind| plain(json, kind)).map(ValueRef::to_value)
    }
}

impl ValueRef<'_> {
    /// As JSON, where a number that is not finite is `null`.
    pub fn to_json(self) -> Json {
        json!(self)
    }
}

fn plain(json: &Json, kind: Type) -> Option<ValueRef<'_>> {
    match kind {
        Type::Bool => json.as_bool().map(ValueRef::Bool),
        Type::Number => json.as_f64().map(ValueRef::Number),
        Type::Vec2 => axes(json).map(|axes| ValueRef::Vec2(DVec2::from_array(axes))),
        Type::Vec3 => axes(json).map(|axes| ValueRef::Vec3(DVec3::from_array(axes))),
        Type::Text => json.as_str().map(ValueRef::Text),
        Type::Id => Id::from_json(json).map(ValueRef::Id),
        Type::Record | Type::List => None,
    }
}

fn composite(json: &Json) -> Option<Value> {
    let part = |json| Value::infer(json).or_else(|| composite(json));
    match json {
        Json::Array(items) => items.iter().map(part).collect::<Option<_>>().map(Value::List),
        Json::Object(fields) => {
            fields.iter().map(|(name, field)| Some((name, part(field)?))).collect::<Option<_>>().map(Value::Record)
        }
        _ => None,
    }
}

fn axes<const N: usize>(json: &Json) -> Option<[f64; N]> {
    let mut axes = [0.0; N];
    for (index, axis) in axes.iter_mut().enumerate() {
        *axis = match json {
            Json::Array(items) if items.len() == N => items[index].as_f64()?,
            Json::Object(keys) if keys.len() == N => keys.get(["x", "y", "z"][index])?.as_f64()?,
            _ => return None,
        };
    }
    Some(axes)
}

impl DataType {
    /// Reads JSON as this type. An error names the part at fault, beginning with `name`.
    pub fn read(&self, name: &str, json: &Json) -> Result<Value, AccessError> {
        let refuse = |message: String| AccessError::new(name, message);
        match self {
            Self::Plain(kind) => Value::from_json(json, *kind).map_err(refuse),
            Self::Enum(declared) => {
                let text = Value::from_json(json, Type::Text).map_err(refuse)?;
                if self.admits(text.as_ref()) {
                    return Ok(text);
                }
                let help = wording::suggestion(text.as_ref().text(), declared.values.iter().map(String::as_str));
                let found = wording::brief(&text.to_string());
                Err(refuse(format!("{found} is no value of {self}; {}", help.unwrap_or_default())))
            }
            Self::Record(record) => record.read(json, "field").map_err(|error| error.within(name)),
            Self::List(item) => {
                let of_records = if item.kind() == Type::Record { " of records" } else { "" };
                let items = json.as_array().ok_or_else(|| refuse(format!("expected a list{of_records}")))?;
                if items.len() as u64 * item.blank().bytes() > limits::SNAPSHOT_BYTES as u64 {
                    return Err(refuse(format!(
                        "it would take more than the limit of {} bytes",
                        limits::SNAPSHOT_BYTES
                    )));
                }
                let read =
                    |(index, json)| item.read("", json).map_err(|error| error.within(&format!("{name}[{index}]")));
                items.iter().enumerate().map(read).collect::<Result<_, _>>().map(Value::List)
            }
        }
    }

    /// What [`Self::read`] would take for records and lists. Fields that are left out make that far more than the JSON.
    pub fn bytes_for(&self, json: &Json) -> u64 {
        match self {
            Self::Plain(_) | Self::Enum(_) => 0,
            Self::List(item) => json.as_array().map_or(0, Vec::len) as u64 * item.blank().bytes(),
            Self::Record(record) => {
                let mut bytes = self.blank().bytes();
                // What is wrong with it is for `read` to say.
                let _ = flatten("", json, "", &Vec::new, &mut |name, json| {
                    bytes += record.types[record.position(name)?].bytes_for(json);
                    Some(Ok(()))
                });
                bytes
            }
        }
    }

    /// A game's value as this type, checked as its JSON would be.
    pub fn check(&self, name: &str, value: ValueRef) -> Result<Value, AccessError> {
        match self {
            _ if self.admits(value) => Ok(value.to_value()),
            Self::Plain(_) => Err(AccessError::new(name, format!("it has the type {self}, not {}", value.kind()))),
            _ => self.read(name, &value.to_json()),
        }
    }
}

impl RecordType {
    /// Reads an object whose keys are each a `what`. One that is left out is zero.
    pub fn read(&self, json: &Json, what: &str) -> Result<Value, AccessError> {
        let mut record = self.zero.clone();
        flatten("", json, what, &|| self.names.iter().map(String::as_str).collect(), &mut |name, json| {
            let index = self.position(name)?;
            Some(self.types[index].read(name, json).map(|field| record.fields_mut()[index] = field))
        })?;
        Ok(record)
    }
}

/// Walks nested objects, joining their keys with dots, down to the names that `take` knows.
///
/// `take` answers `None` for a name that it does not know, and `known` lists those that it does.
pub(crate) fn flatten<'a>(
    prefix: &str,
    json: &Json,
    what: &str,
    known: &dyn Fn() -> Vec<&'a str>,
    take: &mut impl FnMut(&str, &Json) -> Option<Result<(), AccessError>>,
) -> Result<(), AccessError> {
    let Json::Object(members) = json else { return Err(AccessError::new(prefix, "expected an object")) };
    for (key, value) in members {
        let joined;
        let name = if prefix.is_empty() {
            key
        } else {
            joined = format!("{prefix}.{key}");
            &joined
        };
        let is_group =
            || known().iter().any(|known| known.strip_prefix(name).is_some_and(|rest| rest.starts_with('.')));
        match take(name, value) {
            Some(Ok(())) => {}
            Some(Err(error)) if !(value.is_object() && is_group()) => return Err(error),
            None if !is_group() => return Err(AccessError::unknown(what, name, known())),
            _ => flatten(name, value, what, known, take)?,
        }
    }
    Ok(())
}

impl Serialize for ValueRef<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Bool(value) => value.serialize(serializer),
            Self::Number(value) => value.serialize(serializer),
            Self::Vec2(value) => value.to_array().serialize(serializer),
            Self::Vec3(value) => value.to_array().serialize(serializer),
            Self::Text(value) => value.serialize(serializer),
            Self::Id(value) => value.serialize(serializer),
            Self::Record(record) => serializer.collect_map(record.fields()),
            Self::List(list) => serializer.collect_seq(list.iter().map(Value::as_ref)),
        }
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            self.as_ref().serialize(serializer)
        } else {
            binary::Tagged::from(self).serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = if deserializer.is_human_readable() {
            let json = Json::deserialize(deserializer)?;
            Self::infer(&json).or_else(|| composite(&json))
        } else {
            binary::Tagged::deserialize(deserializer)?.into_value()
        };
        value.ok_or_else(|| serde::de::Error::custom("expected true, false, a number, a vector or text"))
    }
}
