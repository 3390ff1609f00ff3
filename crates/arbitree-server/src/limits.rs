//! The largest requests that are accepted.

/// The bytes of a request's body.
pub const BODY_BYTES: usize = 8 << 20;

/// The bytes of a snapshot's body: the engine's largest in hexadecimal, and room for the percept and the last reply.
pub const SNAPSHOT_BODY_BYTES: usize = 2 * arbitree::limits::SNAPSHOT_BYTES + 8 * BODY_BYTES;

/// How many of the latest deletions can be sent again.
pub(crate) const DELETED_AGENTS: usize = 10_000;

/// The bytes of an agent's or a board's id.
pub const ID_BYTES: usize = 128;
