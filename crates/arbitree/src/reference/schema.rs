//! A JSON Schema of brain files, so that text editors complete and check keys.

use serde_json::{Map, Value, json};

use crate::{Key, KeyKind, Registry, Spec, Type};

fn reference(name: &str) -> Value {
    json!({ "$ref": format!("#/definitions/{name}") })
}

fn list_of(items: Value) -> Value {
    json!({ "type": "array", "items": items })
}

fn map_of(values: Value) -> Value {
    json!({ "type": "object", "additionalProperties": values })
}

fn record(properties: Value) -> Value {
    let mut schema = json!({ "type": "object", "properties": properties, "additionalProperties": false });
    schema["properties"]["note"] = json!({ "type": "string", "description": "For people." });
    schema
}

/// Suggests these words, and allows others.
fn suggest<'a>(specs: impl Iterator<Item = &'a Spec>) -> Value {
    let known = specs.map(|spec| json!({ "const": spec.name, "description": spec.summary }));
    json!({ "anyOf": known.chain([json!({ "type": "string" })]).collect::<Value>() })
}

fn key_schema(key: &Key) -> Value {
    let mut schema = match &key.kind {
        KeyKind::Value(Type::Bool) => json!({ "type": ["boolean", "string"] }),
        KeyKind::Value(Type::Number) => json!({ "type": ["number", "string"] }),
        KeyKind::Value(Type::Vec2 | Type::Vec3) => json!({ "type": ["array", "object", "string"] }),
        KeyKind::Value(_) | KeyKind::AnyValue => json!({}),
        KeyKind::Flag if !key.words.is_empty() => json!({ "anyOf": [{ "type": "boolean" }, { "enum": key.words }] }),
        KeyKind::Flag => json!({ "type": "boolean" }),
        KeyKind::Name => json!({ "type": "string" }),
        KeyKind::Choice(words) => json!({ "enum": words }),
        KeyKind::Child => json!({ "allOf": [reference("node")] }),
        KeyKind::Children => list_of(reference("node")),
        KeyKind::Assignments | KeyKind::Facts => json!({ "type": "object" }),
        KeyKind::States => map_of(reference("state")),
        KeyKind::Transitions => list_of(reference("transition")),
        KeyKind::Goals => list_of(reference("goal")),
        KeyKind::Steps => list_of(reference("step")),
    };
    // JSON has no infinity, and a default that is text would need quotes as an expression.
    let default =
        key.default.as_ref().filter(|default| default.as_ref().is_finite() && key.kind != KeyKind::Value(Type::Text));
    let facts = [
        ("description", Some(json!(key.summary))),
        ("default", default.map(crate::Value::to_json)),
        ("minimum", key.min.map(Value::from)),
        ("maximum", key.max.map(Value::from)),
    ];
    for (name, fact) in facts {
        if let Some(fact) = fact {
            schema[name] = fact;
        }
    }
    schema
}

fn properties<'a>(keys: impl IntoIterator<Item = &'a Key>) -> Map<String, Value> {
    keys.into_iter().map(|key| (key.name.clone(), key_schema(key))).collect()
}

fn closed(spec: &Spec, properties: Map<String, Value>) -> Value {
    let mut schema = record(properties.into());
    schema["description"] = json!(spec.summary);
    schema["required"] = spec.keys.iter().filter(|key| key.required).map(|key| key.name.clone()).collect();
    schema
}

impl Registry {
    /// A JSON Schema (draft 7) of the brain files that it accepts. It cannot check expressions, and it lets unknown
    /// node types pass, since a file can declare actions.
    pub fn schema(&self) -> Value {
        let described = self.reference();
        let by_type = described.nodes.iter().map(|spec| {
            let mut keys = properties(&spec.keys);
            keys.extend(described.common.iter().map(|key| (key.name.clone(), json!(true))));
            if spec.name == "arbitrate" {
                keys.extend(properties(self.arbiters.values().flat_map(|arbiter| &arbiter.spec.keys)));
                keys.insert("by".to_owned(), suggest(described.arbiters.iter()));
            }
            json!({ "if": { "properties": { "type": { "const": spec.name } }, "required": ["type"] }, "then": closed(spec, keys) })
        });
        let mut common = properties(&described.common);
        common.insert("type".to_owned(), suggest(described.nodes.iter()));
        let mut definitions: Map<_, _> =
            described.parts.iter().map(|part| (part.name.clone(), closed(part, properties(&part.keys)))).collect();
        definitions.insert(
            "type".to_owned(),
            json!({ "anyOf": [
            { "enum": Type::PLAIN },
            { "type": "string", "description": "A name under `types`." },
            record(json!({ "list": { "anyOf": [{ "type": "string" }, map_of(reference("type"))] } })),
        ] }),
        );
        definitions.insert("node".to_owned(), json!({ "type": "object", "required": ["type"], "properties": common, "allOf": by_type.collect::<Value>() }));

        let (text, typed_names) = (json!({ "type": "string" }), map_of(reference("type")));
        let argument =
            json!({ "anyOf": [reference("type"), record(json!({ "type": reference("type"), "default": true }))] });
        let param = record(
            json!({ "type": reference("type"), "value": true, "min": { "type": "number" }, "max": { "type": "number" } }),
        );
        let (flag, live) = (json!({ "type": "boolean" }), list_of(text.clone()));
        let action = record(
            json!({ "args": map_of(argument.clone()), "live": live, "returns": typed_names, "returns_on_failure": flag }),
        );
        let event = record(json!({ "data": typed_names, "queue": flag }));
        let claim = record(json!({ "limit": { "type": "integer", "minimum": 1 }, "key": reference("type") }));
        let board = record(json!({ "inputs": typed_names, "memory": { "type": "object" }, "claims": map_of(claim) }));
        let vector = json!({ "type": "object", "required": ["x", "y"] });
        let worlds = self.worlds().chain([self]).filter_map(Registry::name);
        let mut schema = record(json!({
            "$schema": text,
            "format": { "const": 1 },
            "name": text,
            "world": { "type": "string", "examples": worlds.collect::<Vec<_>>() },
            "extends": text,
            "boards": map_of(board),
            "include": list_of(text.clone()),
            "inputs": typed_names,
            "types": map_of(record(json!({ "enum": list_of(text.clone()), "record": typed_names }))),
            "motors": typed_names,
            "actions": map_of(action),
            "events": { "anyOf": [list_of(text.clone()), map_of(event)] },
            "memory": { "type": "object" },
            "define": { "type": "object" },
            "params": map_of(json!({ "anyOf": [param, vector, { "type": ["boolean", "number", "string", "array"] }] })),
            "trees": map_of(record(json!({ "args": map_of(argument), "memory": { "type": "object" }, "root": reference("node") }))),
            "root": reference("node"),
        }));
        schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
        schema["title"] = json!("arbitree brain");
        schema["required"] = json!(["format"]);
        schema["definitions"] = definitions.into();
        // VS Code reads these two.
        (schema["allowComments"], schema["allowTrailingCommas"]) = (json!(true), json!(true));
        schema
    }
}
