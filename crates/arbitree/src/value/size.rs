//! How large values are, counted alike on every machine.

use super::{Value, ValueRef};

/// What each value counts for, beside its text, fields or items.
pub(crate) const BYTES_OF_A_VALUE: u64 = 32;

impl ValueRef<'_> {
    /// What a copy of it takes.
    pub(crate) fn bytes(self) -> u64 {
        let of_parts = |parts: &[Value]| parts.iter().map(|part| part.as_ref().bytes()).sum();
        BYTES_OF_A_VALUE
            + match self {
                Self::Text(text) => text.len() as u64,
                Self::Record(record) => of_parts(&record.values),
                Self::List(list) => of_parts(list),
                _ => 0,
            }
    }
}

impl Value {
    /// What it takes, with the room that it keeps from larger values that it has had.
    pub(crate) fn held_bytes(&self) -> u64 {
        BYTES_OF_A_VALUE
            + match self {
                Self::Text(text) => text.capacity() as u64,
                Self::Record(record) => record.values.iter().map(Self::held_bytes).sum(),
                Self::List(list) => list.held_bytes(),
                _ => 0,
            }
    }
}
