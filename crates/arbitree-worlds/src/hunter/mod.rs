//! The hunter world: one hunter on a grid looks for monsters, and shoots them.
//!
//! Its percept is the state that HunterAI's clients send, and its one motor is the text `action`, so a brain that
//! hunts here can be served to those clients unchanged.

mod inputs;
mod leaves;
mod map;
mod percept;
mod pose;
mod route;
mod rules;
mod setup;

pub use percept::{Content, Coordinates, Glimpse, HunterPercept};
pub use rules::HunterWorld;

/// The longest side of a map, in cells.
pub const MAP_SIDE: i32 = 512;

/// The deepest vision that a scene may give, in cells.
pub const VISION: i32 = 32;

/// How many monsters there may be at once.
pub const MONSTERS: usize = 1000;
