//! Columns on their way to Python.

use arbitree::{Value, ValueRef};
use numpy::{PyArray1, PyArrayMethods};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::value_to_py;

/// Gathers values without the GIL. Numbers and ids become an array, text and lists a list, and records a dict of
/// columns.
pub(crate) enum ColumnBuilder {
    Flags(Vec<bool>),
    Numbers(Vec<f64>),
    Pairs(Vec<f64>),
    Triples(Vec<f64>),
    Ids(Vec<u64>),
    Texts(Vec<String>),
    Records(Vec<(String, ColumnBuilder)>),
    Others(Vec<Value>),
}

impl ColumnBuilder {
    /// An empty column for values of the type of this one.
    pub fn like(value: ValueRef) -> Self {
        match value {
            ValueRef::Bool(_) => Self::Flags(Vec::new()),
            ValueRef::Number(_) => Self::Numbers(Vec::new()),
            ValueRef::Vec2(_) => Self::Pairs(Vec::new()),
            ValueRef::Vec3(_) => Self::Triples(Vec::new()),
            ValueRef::Id(_) => Self::Ids(Vec::new()),
            ValueRef::Text(_) => Self::Texts(Vec::new()),
            ValueRef::Record(record) => Self::of_fields(record.fields()),
            _ => Self::Others(Vec::new()),
        }
    }

    /// An empty column for records with fields like these.
    pub fn of_fields<'a>(fields: impl Iterator<Item = (&'a str, ValueRef<'a>)>) -> Self {
        Self::Records(fields.map(|(name, value)| (name.to_owned(), Self::like(value))).collect())
    }

    /// A plain value that is not set is false, zero or empty.
    #[inline]
    pub fn push(&mut self, value: Option<ValueRef>) {
        let value = value.unwrap_or(ValueRef::Bool(false));
        match self {
            Self::Flags(flags) => flags.push(value.bool()),
            Self::Numbers(numbers) => numbers.push(value.number()),
            Self::Pairs(numbers) => numbers.extend(value.vec2().to_array()),
            Self::Triples(numbers) => numbers.extend(value.vec3().to_array()),
            Self::Ids(ids) => ids.push(value.id().0),
            Self::Texts(texts) => texts.push(value.text().to_owned()),
            Self::Records(_) => self.push_fields(&mut value.record().fields()),
            Self::Others(values) => values.push(value.to_value()),
        }
    }

    pub fn push_fields(&mut self, fields: &mut dyn Iterator<Item = (&str, ValueRef)>) {
        if let Self::Records(columns) = self {
            columns.iter_mut().zip(fields).for_each(|((_, column), (_, value))| column.push(Some(value)));
        }
    }

    pub fn into_py(self, py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
        let vectors = |numbers: Vec<f64>, width: usize| {
            let rows = numbers.len() / width;
            PyArray1::from_vec(py, numbers).reshape([rows, width]).map(Bound::into_any)
        };
        match self {
            Self::Flags(flags) => Ok(PyArray1::from_vec(py, flags).into_any()),
            Self::Numbers(numbers) => Ok(PyArray1::from_vec(py, numbers).into_any()),
            Self::Pairs(numbers) => vectors(numbers, 2),
            Self::Triples(numbers) => vectors(numbers, 3),
            Self::Ids(ids) => Ok(PyArray1::from_vec(py, ids).into_any()),
            Self::Texts(texts) => texts.into_bound_py_any(py),
            Self::Records(columns) => {
                let dict = PyDict::new(py);
                columns.into_iter().try_for_each(|(name, column)| dict.set_item(name, column.into_py(py)?))?;
                Ok(dict.into_any())
            }
            Self::Others(values) => {
                let objects = values.iter().map(|value| value_to_py(py, value.as_ref()));
                objects.collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
            }
        }
    }
}
