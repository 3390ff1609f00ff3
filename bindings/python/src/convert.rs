//! Values between Python and the engine.

use arbitree::{DVec2, DVec3, Declaration, Id, Shape, Status, Type, Value, ValueRef};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use crate::errors::input_error;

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

/// The type of the declaration of that name, if it is a plain one.
pub(crate) fn declared_type(declarations: &[Declaration], name: &str) -> Option<Type> {
    match declarations.iter().find(|declaration| declaration.name == name)?.shape {
        Shape::Value(kind) => Some(kind),
        _ => None,
    }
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

/// A value for the declaration of that name. For an unknown name any will do, since the engine then refuses the name.
pub(crate) fn value_for(declarations: &[Declaration], name: &str, object: &Bound<PyAny>) -> PyResult<Value> {
    let Some(declared) = declarations.iter().find(|known| known.name == name) else { return Ok(Value::Bool(false)) };
    let kind = declared.shape.kind();
    match plain_value(object, kind) {
        Some(value) => Ok(value),
        None => Value::from_json(&from_py(object)?, kind).map_err(|cause| input_error(object.py(), name, cause)),
    }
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
