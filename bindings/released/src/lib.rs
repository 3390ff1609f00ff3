//! A program against each release, which uses every item that it offered. It is compiled, and never run.
//!
//! An error here means that a user's program would break too: mend the API, and never these files.
//! `record/record.py` writes one for a new release.

#![allow(warnings, clippy::all)]

#[rustfmt::skip]
mod v0_1;

/// A user's type, which implements a trait with `T` as its associated types. `ALL` tells two such types apart.
#[derive(serde::Serialize, serde::Deserialize)]
#[serde(bound = "")]
struct Own<T, const ALL: bool>(std::marker::PhantomData<fn() -> T>);

impl<T, const ALL: bool> Clone for Own<T, ALL> {
    fn clone(&self) -> Self {
        Self(self.0)
    }
}
