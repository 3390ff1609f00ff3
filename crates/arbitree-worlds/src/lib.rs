//! Deterministic worlds in which arbitree brains play.

mod catalogue;

pub use self::catalogue::Worlds;
