//! The engine's values as plain structs.

use std::ffi::{CStr, c_char};
use std::ptr;

use arbitree::ValueRef;

use crate::boundary::array;
use crate::pool::{Lists, Pool};

/// Which members of a value count.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum Type {
    /// None: a motor that no node voted for.
    ArbitreeUnset,
    /// `flag`.
    ArbitreeBool,
    /// `number`.
    ArbitreeNumber,
    /// The first two of `vector`.
    ArbitreeVec2,
    /// `vector`.
    ArbitreeVec3,
    /// `text`, which is also how a value of an enum comes.
    ArbitreeText,
    /// `id`.
    ArbitreeId,
    /// `parts`: its fields.
    ArbitreeRecord,
    /// `parts`: its items, whose names are "".
    ArbitreeList,
}

/// A motor, an argument, a memory, or a part of one. Members that do not count are false, zero or empty.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Value {
    /// Its name in the brain.
    pub name: *const c_char,
    /// Its type.
    pub kind: Type,
    /// A `bool`.
    pub flag: bool,
    /// A `number`.
    pub number: f64,
    /// A `vec2` or a `vec3`.
    pub vector: [f64; 3],
    /// A `text`.
    pub text: *const c_char,
    /// An `id`. Zero is `none`.
    pub id: u64,
    /// The fields of a record, or the items of a list.
    pub parts: Values,
}

const UNSET: Value = Value {
    name: c"".as_ptr(),
    kind: Type::ArbitreeUnset,
    flag: false,
    number: 0.0,
    vector: [0.0; 3],
    text: c"".as_ptr(),
    id: 0,
    parts: Values { items: ptr::null(), count: 0 },
};

/// Values, which `arbitree_find` finds by name.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Values {
    /// A pointer to each.
    pub items: *const *const Value,
    /// How many there are.
    pub count: usize,
}

/// The value of that name, or one of type ARBITREE_UNSET. It is never NULL, and lasts as long as the command.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arbitree_find(values: Values, name: *const c_char) -> *const Value {
    let items = unsafe { array(values.items, values.count, "values") }.unwrap_or_default();
    let fits =
        |value: &*const Value| !name.is_null() && unsafe { CStr::from_ptr((**value).name) == CStr::from_ptr(name) };
    items.iter().copied().find(fits).unwrap_or(const { &UNSET })
}

/// The memory that values and their texts lie in.
#[derive(Default)]
pub(crate) struct ValueBuffer {
    texts: Pool<u8>,
    values: Lists<Value>,
}

impl ValueBuffer {
    pub fn clear(&mut self) {
        self.texts.clear();
        self.values.clear();
    }

    pub fn text(&mut self, text: &str) -> *const c_char {
        let mut bytes = self.texts.take();
        bytes.extend(text.bytes().chain([0]));
        self.texts.hold(bytes).0.cast()
    }

    pub fn hold<'a>(&mut self, values: impl Iterator<Item = (&'a str, ValueRef<'a>)>) -> Values {
        let mut array = self.values.items.take();
        array.extend(values.map(|(name, value)| self.convert(name, value)));
        let (items, count) = self.values.hold(array);
        Values { items, count }
    }

    /// Holds one value in place of all others.
    pub fn only(&mut self, name: &str, value: ValueRef) -> *const Value {
        self.clear();
        let mut array = self.values.items.take();
        array.push(self.convert(name, value));
        self.values.items.hold(array).0
    }

    fn convert(&mut self, name: &str, value: ValueRef) -> Value {
        let named = if name.is_empty() { UNSET } else { Value { name: self.text(name), ..UNSET } };
        match value {
            ValueRef::Bool(flag) => Value { kind: Type::ArbitreeBool, flag, ..named },
            ValueRef::Number(number) => Value { kind: Type::ArbitreeNumber, number, ..named },
            ValueRef::Vec2(axes) => Value { kind: Type::ArbitreeVec2, vector: axes.extend(0.0).into(), ..named },
            ValueRef::Vec3(axes) => Value { kind: Type::ArbitreeVec3, vector: axes.into(), ..named },
            ValueRef::Text(text) => Value { kind: Type::ArbitreeText, text: self.text(text), ..named },
            ValueRef::Id(id) => Value { kind: Type::ArbitreeId, id: id.0, ..named },
            ValueRef::Record(record) => {
                Value { kind: Type::ArbitreeRecord, parts: self.hold(record.fields()), ..named }
            }
            ValueRef::List(list) => Value {
                kind: Type::ArbitreeList,
                parts: self.hold(list.iter().map(|item| ("", item.as_ref()))),
                ..named
            },
            other => unreachable!("the C library lacks the type {}", other.kind()),
        }
    }
}
