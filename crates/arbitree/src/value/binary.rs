//! Values in binary formats, which cannot tell a type from its bytes. Snapshots store values so, and name a variant
//! by its position: add new ones at the end.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::{Id, Value};
use crate::limits;

#[derive(Serialize, Deserialize)]
pub(super) enum Tagged<Parts = Vec<Part>> {
    Bool(bool),
    Number(f64),
    Vec2(DVec2),
    Vec3(DVec3),
    Text(String),
    Id(u64),
    /// A record or a list, as its head followed by its parts. It is flat so that reading it cannot overflow the stack.
    Composite(Parts),
}

#[derive(Serialize, Deserialize)]
pub(super) struct Part(Tagged<Head>);

#[derive(Serialize, Deserialize)]
enum Head {
    Record(Vec<String>),
    List(usize),
}

impl<Parts> Tagged<Parts> {
    fn of(value: &Value, composite: impl FnOnce() -> Parts) -> Self {
        match value {
            Value::Bool(value) => Self::Bool(*value),
            Value::Number(value) => Self::Number(*value),
            Value::Vec2(value) => Self::Vec2(*value),
            Value::Vec3(value) => Self::Vec3(*value),
            Value::Text(value) => Self::Text(value.clone()),
            Value::Id(id) => Self::Id(id.0),
            Value::Record(_) | Value::List(_) => Self::Composite(composite()),
        }
    }

    fn or_else(self, composite: impl FnOnce(Parts) -> Option<Value>) -> Option<Value> {
        Some(match self {
            Self::Bool(value) => Value::Bool(value),
            Self::Number(value) => Value::Number(value),
            Self::Vec2(value) => Value::Vec2(value),
            Self::Vec3(value) => Value::Vec3(value),
            Self::Text(value) => Value::Text(value),
            Self::Id(id) => Value::Id(Id(id)),
            Self::Composite(parts) => composite(parts)?,
        })
    }
}

fn flatten(value: &Value, parts: &mut Vec<Part>) {
    parts.push(Part(Tagged::of(value, || match value {
        Value::Record(record) => Head::Record(record.names.to_vec()),
        _ => Head::List(value.parts().len()),
    })));
    value.parts().iter().for_each(|part| flatten(part, parts));
}

fn rebuild(parts: &mut std::vec::IntoIter<Part>, depth: usize) -> Option<Value> {
    let depth = depth.checked_sub(1)?;
    parts.next()?.0.or_else(|head| match head {
        Head::Record(names) => {
            let fields = names.into_iter().map(|name| Some((name, rebuild(parts, depth)?)));
            fields.collect::<Option<_>>().map(Value::Record)
        }
        Head::List(len) => (0..len).map(|_| rebuild(parts, depth)).collect::<Option<_>>().map(Value::List),
    })
}

impl From<&Value> for Tagged {
    fn from(value: &Value) -> Self {
        Self::of(value, || {
            let mut parts = Vec::new();
            flatten(value, &mut parts);
            parts
        })
    }
}

impl Tagged {
    pub fn into_value(self) -> Option<Value> {
        self.or_else(|parts| rebuild(&mut parts.into_iter(), limits::JSON_DEPTH))
    }
}
