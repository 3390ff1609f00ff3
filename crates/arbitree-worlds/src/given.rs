//! The inputs that a test file gave, in the shape of a percept.

use serde_json::{Value, json};

use crate::{Fault, Wiring, World};

/// Lets test files run a world's leaves, on the percept that `make` builds from the inputs declared so far.
///
/// It gets them nested, as `enemy.hp` within `enemy`. Those that are zero are left out: the test may never have given
/// them, and a percept has better defaults, such as for a top speed.
pub(crate) fn percept_in_tests<W: World>(wiring: &mut Wiring<W>, make: fn(Value) -> Result<W::Percept, Fault>) {
    let names: Vec<String> = wiring.sensor_names().map(str::to_owned).collect();
    wiring.test_context(move |inputs| {
        let mut given = json!({});
        for name in names.iter().filter(|name| !is_zero(&inputs[name])) {
            *name.split('.').fold(&mut given, |group, key| &mut group[key]) = whole_if_it_is(&inputs[name]);
        }
        make(given)
    });
}

/// Takes a key out of an object; null if there is none.
pub(crate) fn take(object: &mut Value, key: &str) -> Value {
    object.as_object_mut().and_then(|object| object.remove(key)).unwrap_or_default()
}

fn is_zero(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().all(|item| item == 0.0),
        _ => value.is_null() || value == 0.0 || value == false || value == "",
    }
}

/// Inputs hold 3 as 3.0, which a count would refuse.
fn whole_if_it_is(value: &Value) -> Value {
    match value.as_f64() {
        Some(number) if number == (number as i64) as f64 => (number as i64).into(),
        _ => value.clone(),
    }
}
