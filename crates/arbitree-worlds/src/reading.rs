//! Reads scenes, edits and percepts as brains are read: a vector has two forms, and errors speak of JSON, not of Rust.

use arbitree::files::from_json;
use arbitree::{Diagnostics, Json, JsonKind, Source};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::Fault;

/// Reads a part of a scene, with any error placed in its text.
pub(crate) fn from_text<T: DeserializeOwned>(source: &Source, part: &Json) -> Result<T, Diagnostics> {
    // As written first, since a world may have a type of its own with the keys `x` and `y`.
    source.deserialize_part(part).or_else(|_| {
        let mut part = part.clone();
        make_pairs(&mut part);
        source.deserialize_part(&part)
    })
}

pub(crate) fn from_value<T: DeserializeOwned>(json: &Value) -> Result<T, Fault> {
    let read = match from_json(json) {
        // Only for this cause: to the hunter the two forms mean different things.
        Err(error) if error.is_object_for_pair() => from_json(&with_pairs(json)),
        first => first,
    };
    read.map_err(|error| Fault::new(error.field(), error))
}

fn make_pairs(json: &mut Json) {
    if let (Some([_, _]), Some(x), Some(y)) = (json.as_object(), json.get("x"), json.get("y")) {
        json.kind = JsonKind::Array(vec![x.clone(), y.clone()]);
        return;
    }
    match &mut json.kind {
        JsonKind::Array(items) => items.iter_mut().for_each(make_pairs),
        JsonKind::Object(members) => members.iter_mut().for_each(|member| make_pairs(&mut member.value)),
        _ => {}
    }
}

fn with_pairs(json: &Value) -> Value {
    match (json, json.get("x"), json.get("y")) {
        (Value::Object(keys), Some(x), Some(y)) if keys.len() == 2 => vec![x.clone(), y.clone()].into(),
        (Value::Object(keys), ..) => keys.iter().map(|(key, inner)| (key, with_pairs(inner))).collect(),
        (Value::Array(items), ..) => items.iter().map(with_pairs).collect(),
        _ => json.clone(),
    }
}
