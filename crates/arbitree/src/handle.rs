//! Typed handles, which stand for names so that a tick looks nothing up.
//!
//! A handle holds an index and a signature: a hash of its role, name and type. A brain that has another signature at
//! that index, as after a hot reload, looks the signature up instead.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::{Scalar, Type};

/// A node's index in [`Brain::nodes`](crate::Brain::nodes). The root is 0.
pub type NodeId = u32;

#[derive(Clone, Copy)]
pub(crate) enum Role {
    Input,
    Motor,
    Event,
    Memory,
    Field,
}

pub(crate) fn signature(role: Role, name: &str, kind: Type) -> u64 {
    xxh3_64_with_seed(name.as_bytes(), (role as u64) << 8 | kind as u64)
}

/// What every handle holds. It is public only in name, for [`Handle`].
#[derive(Clone, Copy, Debug)]
pub struct Address {
    /// Where the brain or the registry that made the handle has the name.
    pub(crate) index: u32,
    pub(crate) signature: u64,
}

impl Address {
    pub(crate) fn new(role: Role, name: &str, kind: Type, index: usize) -> Self {
        Self { index: index as u32, signature: signature(role, name, kind) }
    }
}

pub(crate) mod sealed {
    pub trait Addressed {
        fn address(&self) -> super::Address;
    }
}

/// An [`Input`], a [`ListInput`], a [`Motor`], a [`Memory`] or an [`EventId`].
///
/// A handle means the same name in every brain that declares it with the same type, so it outlives a hot reload.
/// In a brain that does not, a write does nothing and a read gives nothing; [`Brain::has`](crate::Brain::has) tells.
pub trait Handle: sealed::Addressed + Copy {}

macro_rules! typed_handles {
    ($($(#[$doc:meta])* $name:ident($inner:ty),)*) => {$(
        $(#[$doc])*
        pub struct $name<T>(pub(crate) $inner, PhantomData<fn() -> T>);

        impl<T> $name<T> {
            pub(crate) fn new(inner: $inner) -> Self {
                Self(inner, PhantomData)
            }
        }

        impl<T> Clone for $name<T> {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<T> Copy for $name<T> {}

        impl<T> fmt::Debug for $name<T> {
            fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
                out.debug_tuple(stringify!($name)).field(&self.0).finish()
            }
        }
    )*};
}

typed_handles! {
    /// The [`Handle`] of an input.
    Input(Address),
    /// The [`Handle`] of a motor.
    Motor(Address),
    /// The [`Handle`] of a memory.
    Memory(Address),
    /// A field of the records in a list input, wherever the file has it among the others.
    Field(Address),
    /// An argument of the leaf whose [`Spec`](crate::Spec) made it.
    Arg(u32),
}

impl<T: Scalar> Memory<T> {
    /// The memory of this name in any brain. It is for leaves, which are registered before there is a brain to ask.
    pub fn named(name: &str) -> Self {
        Self::new(Address::new(Role::Memory, name, T::TYPE, 0))
    }
}

impl<T: Scalar> Field<T> {
    /// The field of this name in any list. [`Brain::field`](crate::Brain::field) also checks that there is one.
    pub fn named(name: &str) -> Self {
        Self::new(Address::new(Role::Field, name, T::TYPE, 0))
    }
}

/// The [`Handle`] of an input that is a list.
#[derive(Clone, Copy, Debug)]
pub struct ListInput {
    pub(crate) address: Address,
    /// A hash of its fields in their order, for those who give them by position.
    pub(crate) layout: u64,
}

/// The [`Handle`] of an event.
#[derive(Clone, Copy, Debug)]
pub struct EventId(pub(crate) Address);

macro_rules! handles {
    ($($name:ident $(<$kind:ident>)? . $field:tt,)*) => {$(
        impl$(<$kind>)? Handle for $name$(<$kind>)? {}

        impl$(<$kind>)? sealed::Addressed for $name$(<$kind>)? {
            fn address(&self) -> Address {
                self.$field
            }
        }
    )*};
}

handles!(Input<T>.0, Motor<T>.0, Memory<T>.0, EventId.0, ListInput.address,);

/// Where a brain keeps each of its inputs, motors, events or memories, in the order of their declaration.
pub(crate) struct Table<T> {
    entries: Vec<(u64, T)>,
    indices: BTreeMap<u64, usize>,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), indices: BTreeMap::new() }
    }
}

impl<T> Table<T> {
    pub fn push(&mut self, signature: u64, entry: T) -> usize {
        self.indices.entry(signature).or_insert(self.entries.len());
        self.entries.push((signature, entry));
        self.entries.len() - 1
    }

    #[inline(always)]
    pub fn find(&self, address: Address) -> Option<(usize, &T)> {
        match self.entries.get(address.index as usize) {
            Some((signature, entry)) if *signature == address.signature => Some((address.index as usize, entry)),
            _ => self.search(address.signature),
        }
    }

    #[cold]
    #[inline(never)]
    fn search(&self, signature: u64) -> Option<(usize, &T)> {
        self.indices.get(&signature).map(|index| (*index, &self[*index]))
    }

    pub fn get(&self, index: usize) -> Option<&T> {
        self.entries.get(index).map(|(_, entry)| entry)
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    #[inline(always)]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &T> + Clone {
        self.entries.iter().map(|(_, entry)| entry)
    }
}

impl<T> std::ops::Index<usize> for Table<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: usize) -> &T {
        &self.entries[index].1
    }
}

/// A name that a brain does not have, or a value that does not fit it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{name}`: {message}")]
#[non_exhaustive]
pub struct AccessError {
    /// The field at fault, such as `enemies[2].position`.
    pub name: String,
    /// What is wrong with it.
    pub message: String,
}

impl AccessError {
    pub(crate) fn new(name: &str, message: impl Into<String>) -> Self {
        Self { name: crate::wording::brief(name), message: message.into() }
    }

    /// The same error, about a part of `whole`.
    pub(crate) fn within(self, whole: &str) -> Self {
        let dot = if whole.is_empty() || self.name.is_empty() || self.name.starts_with('[') { "" } else { "." };
        Self::new(&format!("{whole}{dot}{}", self.name), self.message)
    }

    pub(crate) fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        match crate::wording::suggestion(name, known) {
            Some(help) => Self::new(name, format!("no such {what}; {help}")),
            None => Self::new(name, format!("no such {what}")),
        }
    }
}
