//! A decision engine for game and robot agents.
//!
//! An agent's brain is one tree that mixes behavior trees, state machines, decision trees, utility, planning and
//! voting arbiters. It reads inputs, keeps memory and drives motors.
//!
//! ```
//! use arbitree::{Brain, Registry};
//!
//! let brain = Brain::parse(
//!     r#"{
//!       "format": 1,
//!       "inputs": { "hp": "number" },
//!       "motors": { "speed": "number" },
//!       "root": { "type": "selector", "reactive": true, "children": [
//!         { "type": "vote", "name": "flee", "motors": { "speed": -1 }, "while": "hp < 30" },
//!         { "type": "vote", "name": "advance", "motors": { "speed": 0.5 } },
//!       ] }
//!     }"#,
//!     &Registry::new(),
//! )?;
//! let (hp, speed) = (brain.input::<f64>("hp")?, brain.motor::<f64>("speed")?);
//!
//! let mut agent = brain.spawn(7);
//! agent.set(hp, 12.0);
//! assert_eq!(agent.tick(&mut (), 0.02)?.get(speed), Some(-1.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! - A [`Registry`] adds a game's own leaves, arbiters and functions, and [`build`] makes a brain in code.
//! - A [`Crowd`] holds many agents of one brain; the feature `parallel` ticks them on all cores.
//! - A [`Trace`] says why an agent did what it did.
//! - A [`Snapshot`] saves an agent, and [`Agent::migrate`] moves one to an edited brain.

mod brain;
mod compile;
mod document;
mod expr;
pub mod files;
mod handle;
mod import;
pub mod limits;
mod nodes;
mod outline;
mod program;
mod registry;
mod runtime;
mod search;
mod snapshot;
pub mod step;
pub mod testing;
mod trace;
mod value;
mod wording;

pub use glam::{DVec2, DVec3};

pub use self::brain::{Brain, Expression};
pub use self::document::{
    Diagnostic, DiagnosticKind, Diagnostics, Document, Json, JsonKind, JsonMember, Severity, Source, build,
};
pub use self::handle::{AccessError, Arg, EventId, Input, ListInput, Motor, NodeId};
pub use self::import::Importer;
pub use self::nodes::plan::{PlanOutcome, SearchEnd};
pub use self::outline::{ActionDeclaration, NodeInfo, Param, StateInfo, TransitionInfo};
pub use self::registry::{
    Declaration, FunctionReference, Key, KeyKind, Leaf, LeafError, LeafResult, LeafState, Reference, Registry, Shape,
    Spec,
};
pub use self::runtime::agent::{Agent, Member};
pub use self::runtime::clock::{DtError, check_dt};
pub use self::runtime::command::{Action, Command};
pub use self::runtime::crowd::{Crowd, CrowdError};
pub use self::runtime::election::{Ballot, Election};
pub use self::runtime::error::TickError;
pub use self::runtime::inputs::ListWriter;
pub use self::runtime::tick::Tick;
pub use self::snapshot::{Snapshot, SnapshotError};
pub use self::trace::{
    BallotReport, Blocked, Event, NodeReport, Observer, PlanReport, Reading, Report, TestReport, Trace,
    TransitionReport, VoteReport,
};
pub use self::value::{Scalar, Status, Type, Value, ValueRef};
pub use self::wording::nearest;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/embedding.md")]
struct Manual;
