use std::f64::consts::PI;

use arbitree::{Agent, DVec2, DVec3, Value};
use serde_json::json;

use crate::support::brain;

fn agent() -> Agent {
    let list = json!({ "list": { "at": "vec3", "name": "text", "seen.now": "bool", "size": "number" } });
    let inputs = json!({ "n": "number", "nan": "number", "v": "vec2", "w": "vec3", "e": "vec2", "e.hp": "number", "t": "text", "größe": "number", "गति": "number", "l": list });
    let brain = brain(
        json!({ "inputs": inputs, "params": { "pi": 3 }, "define": { "twice": "n * 2" }, "root": { "type": "wait" } }),
    );
    let mut agent = brain.spawn(0);
    let item = json!({ "at": [1, 2, 3], "name": "ann", "seen": { "now": true }, "size": 4 });
    agent.set_inputs(&json!({ "n": 7, "v": { "x": 3, "y": 4 }, "w": [1, 2, 2], "e": { "hp": 9 }, "t": "it's", "größe": 2, "गति": 3, "l": [item, {}] })).unwrap();
    agent.set(brain.input::<f64>("nan").unwrap(), f64::NAN);
    agent
}

fn assert_values<T: Into<Value> + Clone>(cases: &[(&str, T)]) {
    let agent = agent();
    for (text, expected) in cases {
        assert_eq!(agent.evaluate(&agent.brain().expression(text).unwrap(), &()), expected.clone().into(), "{text}");
    }
}

#[test]
fn numbers() {
    assert_values(&[
        ("1 + n * 2 - -1", 16.0),
        ("(1 + n) / 4 / 2", 1.0),
        ("-n % 3", 2.0),
        ("n % -3", -2.0),
        ("-1e-20 % 1", 0.0),
        ("-v.x * 2", -6.0),
        ("1.5e1 + .5", 15.5),
        ("n > 9 ? 1 : n > 5 ? 2 : 3", 2.0),
        ("min(n, 3, 5) + max(1, n)", 10.0),
        ("clamp(n, 0, 1)", 1.0),
        ("clamp(n, 9, 1)", 9.0),
        ("lerp(1, 3, 0.25)", 1.5),
        ("floor(-n / 2) + abs(-1)", -3.0),
        ("length(v) + length(w)", 8.0),
        ("dot(v, v / 0.5)", 50.0),
        ("distance(v, vec2(0, 0))", 5.0),
        ("length(v / 2)", 2.5),
        ("(w * 2).z + (-w).x", 3.0),
        ("angle(vec2(0, n))", PI / 2.0),
        ("atan2(0, -n)", PI),
        ("wrap_angle(n)", 7.0 - 2.0 * PI),
        ("twice + pi", 17.0),
        ("e.hp + e.x", 9.0),
        ("größe * गति", 6.0),
        ("count(l)", 2.0),
        ("l[0].at.z + l[n - 7].size + l[0].at.y", 9.0),
        ("l[1].size + l[2].size + l[-1].size + l[nan].size", 0.0),
    ]);
}

#[test]
fn bools() {
    assert_values(&[
        ("n < 7 || n > 7 || n != 7", false),
        ("n <= 7 && n >= 7 && n == 7", true),
        ("true || false && false", true),
        ("!(1 < 2) == false", true),
        ("nan < 1 || nan >= 1 || nan == 1 || nan == nan", false),
        ("nan != 1", true),
        ("min(1, nan) == 1 || max(nan, 1) == 1", false),
        ("t == 'it\\'s'", true),
        ("v == vec2(3, 4)", true),
        ("l[0].seen.now && !l[5].seen.now", true),
        ("n < 1 / 0", true),
    ]);
}

#[test]
fn vectors_and_text() {
    assert_values(&[
        ("normalize(v)", DVec2::new(0.6, 0.8)),
        ("normalize(v - v)", DVec2::ZERO),
        ("2 * v + lerp(v, -v, 0.5)", DVec2::new(6.0, 8.0)),
    ]);
    assert_values(&[("w - vec3(1, 1, n)", DVec3::new(0.0, 1.0, -5.0))]);
    assert_values(&[("n > 1 ? l[0].name : 'nobody'", "ann"), ("l[9].name", "")]);
}
