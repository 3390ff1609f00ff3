//! Typed handles, which stand for names so that a tick looks nothing up.

use std::fmt;
use std::marker::PhantomData;

/// A node's index in [`Brain::nodes`](crate::Brain::nodes). The root is 0.
pub type NodeId = u32;

macro_rules! typed_handles {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        pub struct $name<T> {
            pub(crate) index: u32,
            kind: PhantomData<fn() -> T>,
        }

        impl<T> $name<T> {
            pub(crate) fn new(index: usize) -> Self {
                Self { index: index as u32, kind: PhantomData }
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
                write!(out, "{}({})", stringify!($name), self.index)
            }
        }
    )*};
}

typed_handles! {
    /// An input. One from a registry fits every brain compiled against it; one from a brain fits only that brain.
    Input,
    /// A motor. One from a registry fits every brain compiled against it; one from a brain fits only that brain.
    Motor,
    /// An argument of the leaf whose [`Spec`](crate::Spec) made it.
    Arg,
}

/// An input that is a list of records.
#[derive(Clone, Copy, Debug)]
pub struct ListInput(pub(crate) u32);

/// An event.
#[derive(Clone, Copy, Debug)]
pub struct EventId(pub(crate) u32);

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

    pub(crate) fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        match crate::wording::suggestion(name, known) {
            Some(help) => Self::new(name, format!("no such {what}; {help}")),
            None => Self::new(name, format!("no such {what}")),
        }
    }
}
