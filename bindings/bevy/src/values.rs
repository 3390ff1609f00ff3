//! Values between Bevy and the engine.

use arbitree::{DVec2, DVec3, Id, Value, ValueRef};
use bevy_ecs::entity::Entity;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Value as Json, json};

/// An entity as a brain's `id`, for a field of a record, event data, or JSON. It is never `none`.
pub fn id_of(entity: Entity) -> Id {
    Id(entity.to_bits())
}

/// The entity that [`id_of`] made this id from. `none` gives none.
pub fn entity_of(id: Id) -> Option<Entity> {
    Entity::try_from_bits(id.0)
}

pub(crate) fn entity(value: Option<ValueRef>) -> Option<Entity> {
    entity_of(value?.id())
}

// By way of arrays, since Bevy's vectors may come from another version of `glam` than the engine's.
pub(crate) fn vec2<V: From<[f32; 2]>>(value: Option<ValueRef>) -> V {
    value.map_or(DVec2::ZERO, ValueRef::vec2).to_array().map(|axis| axis as f32).into()
}

pub(crate) fn vec3<V: From<[f32; 3]>>(value: Option<ValueRef>) -> V {
    value.map_or(DVec3::ZERO, ValueRef::vec3).to_array().map(|axis| axis as f32).into()
}

/// The object in which the engine takes an event's data, or what an action returns.
pub(crate) fn object<N: Into<String>>(fields: impl IntoIterator<Item = (N, Value)>) -> Json {
    fields.into_iter().map(|(name, value)| (name, value.to_json())).collect()
}

/// A value that keeps its type in a saved game. In plain JSON, an id would come back as a number, and a list of two
/// numbers as a vector.
#[derive(Clone, Debug)]
pub(crate) struct Stored(pub Value);

fn tagged(value: ValueRef) -> Json {
    match value {
        ValueRef::Id(id) => json!({ "id": id }),
        ValueRef::Record(record) => {
            json!({ "record": record.fields().map(|(name, field)| (name, tagged(field))).collect::<Vec<_>>() })
        }
        ValueRef::List(list) => json!({ "list": list.iter().map(|item| tagged(item.as_ref())).collect::<Json>() }),
        plain => plain.to_json(),
    }
}

fn untagged(json: &Json) -> Option<Value> {
    let field = |pair: &Json| Some((pair[0].as_str()?.to_owned(), untagged(&pair[1])?));
    match json.as_object().and_then(|keys| keys.iter().next()).map(|(tag, inner)| (tag.as_str(), inner)) {
        Some(("id", id)) => Value::from_json(id, arbitree::Type::Id).ok(),
        Some(("record", Json::Array(fields))) => fields.iter().map(field).collect::<Option<_>>().map(Value::Record),
        Some(("list", Json::Array(items))) => items.iter().map(untagged).collect::<Option<_>>().map(Value::List),
        _ => Value::infer(json),
    }
}

impl Serialize for Stored {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.0 {
            Value::Id(_) | Value::Record(_) | Value::List(_) if serializer.is_human_readable() => {
                tagged(self.0.as_ref()).serialize(serializer)
            }
            value => value.serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Stored {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            return Value::deserialize(deserializer).map(Self);
        }
        untagged(&Json::deserialize(deserializer)?).map(Self).ok_or_else(|| Error::custom("expected a brain's value"))
    }
}
