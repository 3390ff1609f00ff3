//! Builds a brain in code. The result is the same as that of a file, so it is checked alike and can be saved as one.
//!
//! As in a file, a string given as a value is an expression. Where a [`Type`](crate::Type) is not enough, a type is
//! given as in a file too: by its name, such as `"vec3"` or `"Role"`, or by [`list_of`].
//!
//! ```
//! use arbitree::build::{Blueprint, State, Transition, machine, vote};
//! use arbitree::{Registry, Type};
//!
//! let guard = machine("patrol")
//!     .state("patrol", State::new().body(vote([("speed", 0.5)])).transition(Transition::to("flee").when("hp < 30")))
//!     .state("flee", State::new().body(vote([("speed", "-1 + hp / 100")])));
//! let brain = Blueprint::new(guard).input("hp", Type::Number).motor("speed", Type::Number).compile(&Registry::new())?;
//! assert_eq!(brain.spawn(0).tick(&mut (), 0.1)?.named("speed"), Some((-1.0).into()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod declarations;
mod nodes;

use serde_json::{Value as Json, json};

pub use self::declarations::list_of;
pub use self::nodes::*;

macro_rules! builders {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        #[must_use]
        pub struct $name(Json);

        impl $name {
            /// Sets any key that a file could have here.
            pub fn with(mut self, key: &str, value: impl Into<Json>) -> Self {
                self.0[key] = value.into();
                self
            }
        }

        impl From<$name> for Json {
            fn from(built: $name) -> Json {
                built.0
            }
        }
    )*};
}

builders! {
    /// A whole brain.
    Blueprint,
    /// A node of any type.
    Node,
    /// A state of a machine.
    State,
    /// A transition of a machine.
    Transition,
    /// A goal of a plan.
    Goal,
    /// A step of a plan.
    Step,
    /// The declaration of a host action.
    HostAction,
    /// The declaration of a board.
    SharedBoard,
    /// A tree for [`call`], with its arguments and its own memory.
    Subtree,
}

fn put(mut object: Json, section: &str, name: &str, value: impl Into<Json>) -> Json {
    if !object[section].is_object() {
        object[section] = json!({});
    }
    object[section][name] = value.into();
    object
}

fn push(mut object: Json, list: &str, item: impl Into<Json>) -> Json {
    match &mut object[list] {
        Json::Array(items) => items.push(item.into()),
        other => *other = json!([item.into()]),
    }
    object
}

fn entries<'a>(entries: impl IntoIterator<Item = (&'a str, impl Into<Json>)>) -> Json {
    entries.into_iter().collect()
}
