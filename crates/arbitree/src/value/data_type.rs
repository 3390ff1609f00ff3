//! The full type of a value, as the checker and the agent use it.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use super::{Declaration, List, Record, Shape, Type, Value, ValueRef};
use crate::handle::{Role, signature};

/// A type with all its parts. Two are the same if their parts are, whatever their names.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum DataType {
    Plain(Type),
    Enum(Arc<EnumType>),
    Record(Arc<RecordType>),
    List(Arc<DataType>),
}

#[derive(Debug)]
pub(crate) struct EnumType {
    pub name: String,
    /// The first is its zero.
    pub values: Vec<String>,
}

#[derive(Debug)]
pub(crate) struct RecordType {
    name: Option<String>,
    pub names: Arc<Vec<String>>,
    pub types: Vec<DataType>,
    /// What the handle of each field holds.
    pub signatures: Vec<u64>,
    pub zero: Value,
}

impl PartialEq for EnumType {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.values == other.values
    }
}

impl PartialEq for RecordType {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || (self.names == other.names && self.types == other.types)
    }
}

impl RecordType {
    pub fn new(name: Option<&str>, fields: impl IntoIterator<Item = (String, DataType)>) -> Arc<Self> {
        let (names, types): (Vec<_>, Vec<_>) = fields.into_iter().unzip();
        let signatures = names.iter().zip(&types).map(|(name, of)| signature(Role::Field, name, of.kind())).collect();
        let names = Arc::new(names);
        let zero = Value::Record(Record { names: names.clone(), values: types.iter().map(DataType::zero).collect() });
        Arc::new(Self { name: name.map(str::to_owned), names, types, signatures, zero })
    }

    pub fn fields(&self) -> impl ExactSizeIterator<Item = (&str, &DataType)> + Clone {
        self.names.iter().map(String::as_str).zip(&self.types)
    }

    pub fn position(&self, field: &str) -> Option<usize> {
        self.names.iter().position(|name| name == field)
    }

    /// Each field's name and kind.
    pub fn kinds(&self) -> Vec<(String, Type)> {
        self.fields().map(|(name, field)| (name.to_owned(), field.kind())).collect()
    }

    pub fn declarations(&self) -> Vec<Declaration> {
        self.fields().map(|(name, field)| Declaration::new(name, "", field.shape())).collect()
    }

    fn shapes(&self) -> Vec<(String, Shape)> {
        self.fields().map(|(name, field)| (name.to_owned(), field.shape())).collect()
    }

    /// A record of this type with those of the fields that fit it. The others are zero.
    pub fn convert(&self, record: &Record) -> Value {
        let field =
            |(name, of): (&str, &DataType)| record.get(name).and_then(|old| of.convert(old)).unwrap_or(of.zero());
        Value::Record(Record { names: self.names.clone(), values: self.fields().map(field).collect() })
    }
}

impl From<Type> for DataType {
    fn from(kind: Type) -> Self {
        match kind {
            // All that a game can mean by these without giving their parts.
            Type::Record => Self::Record(RecordType::new(None, [])),
            Type::List => Self::List(Arc::new(Type::Record.into())),
            _ => Self::Plain(kind),
        }
    }
}

impl From<&Shape> for DataType {
    fn from(shape: &Shape) -> Self {
        match shape {
            Shape::Value(kind) => (*kind).into(),
            Shape::List(fields) => {
                let fields = fields.iter().map(|(name, kind)| (name.clone(), (*kind).into()));
                Self::List(Self::Record(RecordType::new(None, fields)).into())
            }
            Shape::Enum(values) => Self::Enum(EnumType { name: "enum".to_owned(), values: values.clone() }.into()),
            Shape::Record(fields) => {
                Self::Record(RecordType::new(None, fields.iter().map(|(name, shape)| (name.clone(), shape.into()))))
            }
            Shape::ListOf(item) => Self::List(Arc::new((&**item).into())),
        }
    }
}

impl DataType {
    pub const BOOL: Self = Self::Plain(Type::Bool);
    pub const NUMBER: Self = Self::Plain(Type::Number);

    #[inline]
    pub fn kind(&self) -> Type {
        match self {
            Self::Plain(kind) => *kind,
            Self::Enum(_) => Type::Text,
            Self::Record(_) => Type::Record,
            Self::List(_) => Type::List,
        }
    }

    /// The type of its items, if it is a list.
    pub fn item(&self) -> Option<&Self> {
        if let Self::List(item) = self { Some(item) } else { None }
    }

    pub fn zero(&self) -> Value {
        match self {
            Self::Plain(kind) => Value::zero(*kind),
            Self::Enum(declared) => Value::Text(declared.values.first().cloned().unwrap_or_default()),
            Self::Record(record) => record.zero.clone(),
            Self::List(_) => Value::List(List::EMPTY),
        }
    }

    /// A value with the parts of this type, to be written over.
    pub fn blank(&self) -> ValueRef<'_> {
        if let Self::Record(record) = self { record.zero.as_ref() } else { ValueRef::zero(self.kind()) }
    }

    pub fn shape(&self) -> Shape {
        match self {
            Self::Plain(kind) => Shape::Value(*kind),
            Self::Enum(declared) => Shape::Enum(declared.values.clone()),
            Self::Record(record) => Shape::Record(record.shapes()),
            Self::List(item) => match &**item {
                Self::Record(record) if record.types.iter().all(|field| matches!(field, Self::Plain(_))) => {
                    Shape::List(record.kinds())
                }
                item => Shape::ListOf(item.shape().into()),
            },
        }
    }

    /// Whether a plain value, or one of an enum, is of this type.
    #[inline]
    pub fn admits(&self, value: ValueRef) -> bool {
        match (self, value) {
            (Self::Plain(kind), _) => *kind == value.kind(),
            (Self::Enum(declared), ValueRef::Text(text)) => declared.values.iter().any(|known| known == text),
            _ => false,
        }
    }

    /// Like [`Self::convert`], without a copy of a plain value.
    pub fn fit<'v>(&self, value: &'v Value) -> Option<Cow<'v, Value>> {
        if self.admits(value.as_ref()) {
            Some(Cow::Borrowed(value))
        } else {
            self.convert(value.as_ref()).map(Cow::Owned)
        }
    }

    /// What is left under this type of a value from before an edit: fields are kept by name and type.
    pub fn convert(&self, value: ValueRef) -> Option<Value> {
        match (self, value) {
            (Self::Record(record), ValueRef::Record(old)) => Some(record.convert(old)),
            (Self::List(item), ValueRef::List(old)) => {
                Some(Value::List(old.iter().filter_map(|old| item.convert(old.as_ref())).collect()))
            }
            _ => self.admits(value).then(|| value.to_value()),
        }
    }
}

impl fmt::Display for DataType {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Plain(kind) => kind.fmt(out),
            Self::Enum(declared) => out.write_str(&declared.name),
            Self::Record(record) => match &record.name {
                Some(name) => out.write_str(name),
                None => out.write_str(&crate::wording::brief(&self.shape().to_string())),
            },
            Self::List(item) => write!(out, "list of {item}"),
        }
    }
}
