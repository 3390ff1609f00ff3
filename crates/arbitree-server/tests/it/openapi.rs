use serde_json::{Value, json};

use crate::rig::Rig;

/// Whether `value` has the fields that `schema` requires, and none that it does not know.
fn assert_fields(value: &Value, schema: &Value, description: &Value) {
    if let Some(pointer) = schema["$ref"].as_str() {
        return assert_fields(value, description.pointer(&pointer[1..]).unwrap(), description);
    }
    for key in schema["required"].as_array().into_iter().flatten() {
        assert!(value.get(key.as_str().unwrap()).is_some(), "{value} lacks {key}");
    }
    if let Some(properties) = schema["properties"].as_object() {
        for (key, field) in value.as_object().unwrap() {
            assert_fields(
                field,
                properties.get(key).unwrap_or_else(|| panic!("`{key}` is not described")),
                description,
            );
        }
    }
    for item in value.as_array().into_iter().flatten() {
        assert_fields(item, &schema["items"], description);
    }
}

#[test]
fn every_described_operation_answers_as_described() {
    let rig = Rig::porters(&[]);
    let description = rig.get("/v1/openapi.json");
    for (path, item) in description["paths"].as_object().unwrap().iter().filter(|(path, _)| *path != "/") {
        for (method, operation) in item.as_object().unwrap().iter().filter(|(key, _)| *key != "parameters") {
            rig.call("PUT", "/v1/agents/a", json!({})).ok();
            let step = json!({"id": "a", "dt": 1, "inputs": {"busy": true}});
            let body = match operation["operationId"].as_str().unwrap() {
                "stepAgent" => step,
                "stepAgents" => json!({"steps": [step]}),
                "restoreAgent" => rig.snapshot("a"),
                _ => json!({}),
            };
            let schema = |part: &Value| part["content"]["application/json"]["schema"].clone();
            assert_fields(&body, &schema(&operation["requestBody"]), &description);
            let reply = rig.call(&method.to_uppercase(), &path.replace("{id}", "a"), body);
            let described = schema(&operation["responses"][reply.status.to_string()]);
            assert!(described.is_object(), "{method} {path}: {reply:?}");
            assert_fields(&reply.ok(), &described, &description);
        }
    }
}
