//! The largest requests that are accepted.

/// The bytes of a request's body.
pub const BODY_BYTES: usize = 8 << 20;

/// The bytes of an agent's id.
pub const ID_BYTES: usize = 128;
