//! Values between Python and the engine.

use arbitree::{Agent, DVec2, DVec3, Id, Shape, Status, Storage, Type, Value, ValueRef};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt, PyList, PyMapping, PyTuple};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use crate::column::Column;
use crate::errors::{conversion_error, input_error};
use crate::shapes::{item_shape, open_action, record_of};

/// An object of the package's Python half, looked up once.
macro_rules! python {
    ($py:expr, $module:literal, $name:literal) => {{
        static OBJECT: pyo3::sync::PyOnceLock<Py<PyAny>> = pyo3::sync::PyOnceLock::new();
        OBJECT.import($py, concat!("arbitree.", $module), $name)?
    }};
}
pub(crate) use python;

pub(crate) const STATUSES: [Status; 3] = [Status::Success, Status::Failure, Status::Running];

pub(crate) fn status_to_py(py: Python<'_>, status: Status) -> PyResult<&Bound<'_, PyAny>> {
    Ok(match status {
        Status::Success => python!(py, "_types", "SUCCESS"),
        Status::Failure => python!(py, "_types", "FAILURE"),
        Status::Running => python!(py, "_types", "RUNNING"),
    })
}

pub(crate) fn value_to_py<'py>(py: Python<'py>, value: ValueRef) -> PyResult<Bound<'py, PyAny>> {
    match value {
        ValueRef::Bool(value) => value.into_bound_py_any(py),
        ValueRef::Number(value) => value.into_bound_py_any(py),
        ValueRef::Vec2(value) => python!(py, "_types", "Vec2").call1((value.x, value.y)),
        ValueRef::Vec3(value) => python!(py, "_types", "Vec3").call1((value.x, value.y, value.z)),
        ValueRef::Text(value) => value.into_bound_py_any(py),
        ValueRef::Id(id) => id.0.into_bound_py_any(py),
        ValueRef::Record(record) => dict_of(py, record.fields()).map(Bound::into_any),
        ValueRef::List(list) => {
            let items = list.iter().map(|item| value_to_py(py, item.as_ref()));
            items.collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
        }
        other => other.to_string().into_bound_py_any(py),
    }
}

pub(crate) fn dict_of<'py, 'a>(
    py: Python<'py>,
    values: impl IntoIterator<Item = (&'a str, ValueRef<'a>)>,
) -> PyResult<Bound<'py, PyDict>> {
    let dict = PyDict::new(py);
    for (name, value) in values {
        dict.set_item(name, value_to_py(py, value)?)?;
    }
    Ok(dict)
}

/// The usual ways to write a value, without the detour through JSON.
pub(crate) fn plain_value(object: &Bound<PyAny>, kind: Type) -> Option<Value> {
    Some(match kind {
        Type::Bool => Value::Bool(object.extract().ok()?),
        Type::Number => Value::Number(object.extract().ok()?),
        Type::Vec2 => DVec2::from_array(object.extract().ok()?).into(),
        Type::Vec3 => DVec3::from_array(object.extract().ok()?).into(),
        Type::Text => Value::Text(object.extract().ok()?),
        Type::Id => Value::Id(Id(object.extract().ok()?)),
        _ => return None,
    })
}

/// An object as the JSON that the engine reads as this shape. Unlike [`from_py`] it keeps all 64 bits of an id, and
/// takes columns for a list. What does not fit is passed on as it is, for the engine to refuse.
///
/// An error has this `name`; if that is empty, the object is a dict, and the error has the key.
pub(crate) fn json_for(name: &str, object: &Bound<PyAny>, shape: &Shape) -> PyResult<Json> {
    let (py, kind) = (object.py(), shape.kind());
    if let Some(value) = plain_value(object, kind) {
        let plain = value.as_ref();
        let is_finite = plain.number().is_finite() && plain.vec2().is_finite() && plain.vec3().is_finite();
        return if is_finite {
            Ok(value.to_json())
        } else {
            Err(input_error(py, name, format!("{value} is not finite")))
        };
    }
    let is_sequence = object.is_instance_of::<PyList>() || object.is_instance_of::<PyTuple>();
    match (shape, item_shape(shape)) {
        (Shape::Value(Type::Id), _) if object.is_instance_of::<PyInt>() => {
            Err(input_error(py, name, "an id is from 0 to 2**64 - 1"))
        }
        (Shape::Record(fields), _) if let Ok(given) = object.cast() => fields_json(name, "", given, fields),
        (_, Some(item)) if is_sequence => object.try_iter()?.map(|given| json_for(name, &given?, &item)).collect(),
        _ => match Column::items(name, object, shape)? {
            Some(items) => Ok(items.to_list().to_json()),
            None => json_for_named(name, object, None),
        },
    }
}

/// Like [`json_for`], where the name may be unknown. The engine then refuses it.
pub(crate) fn json_for_named(name: &str, object: &Bound<PyAny>, shape: Option<&Shape>) -> PyResult<Json> {
    match shape {
        Some(shape) => json_for(name, object, shape),
        None if name.is_empty() => from_py(object),
        None => from_py(object).map_err(|cause| conversion_error(object.py(), name, cause)),
    }
}

/// A field with a dot in its name may be given nested: `group` is the part before the dict's own keys.
fn fields_json(name: &str, group: &str, given: &Bound<PyMapping>, fields: &[(String, Shape)]) -> PyResult<Json> {
    let entry = |item: Bound<PyAny>| {
        let (key, object): (Bound<PyAny>, Bound<PyAny>) = item.extract()?;
        let (key, path) = (key.to_string(), format!("{group}{key}"));
        let name = if name.is_empty() { &path } else { name };
        let shape = fields.iter().find(|(field, _)| *field == path).map(|(_, shape)| shape);
        let has_fields = |group: &String| fields.iter().any(|(field, _)| field.starts_with(group));
        let json = match shape.is_none().then(|| format!("{path}.")).filter(has_fields) {
            Some(group) if let Ok(nested) = object.cast() => fields_json(name, &group, nested, fields),
            _ => json_for_named(name, &object, shape),
        };
        Ok((key, json?))
    };
    given.items()?.into_iter().map(entry).collect()
}

/// A value of this shape. Without one any will do, since the engine then refuses the name.
pub(crate) fn value_for(name: &str, object: &Bound<PyAny>, shape: Option<&Shape>) -> PyResult<Value> {
    let Some(shape) = shape else { return Ok(Value::Bool(false)) };
    match plain_value(object, shape.kind()) {
        Some(value) => Ok(value),
        None => Value::from_json(&json_for(name, object, shape)?, shape.kind())
            .map_err(|cause| input_error(object.py(), name, cause)),
    }
}

/// What the game says that one of an agent's actions returns.
pub(crate) fn report_json(agent: &Agent<impl Storage>, id: u64, returns: Option<&Bound<PyAny>>) -> PyResult<Json> {
    let Some(returns) = returns else { return Ok(Json::Null) };
    let declared = open_action(agent, id).map(|index| agent.brain().actions()[index].return_shapes());
    json_for("", returns, &record_of(&declared.unwrap_or_default()))
}

pub(crate) fn json_text(object: &Bound<PyAny>) -> PyResult<String> {
    python!(object.py(), "_json", "dumps").call1((object,))?.extract()
}

pub(crate) fn from_py<T: DeserializeOwned>(object: &Bound<PyAny>) -> PyResult<T> {
    // By way of a tree, so that a message holds no line of a text that the user never saw.
    let tree = serde_json::from_str::<Json>(&json_text(object)?);
    tree.and_then(serde_json::from_value).map_err(|error| PyValueError::new_err(error.to_string()))
}

pub(crate) fn to_py<'py>(py: Python<'py>, value: &impl Serialize) -> PyResult<Bound<'py, PyAny>> {
    let text = serde_json::to_string(value).map_err(|error| PyValueError::new_err(error.to_string()))?;
    python!(py, "_json", "loads").call1((text,))
}
