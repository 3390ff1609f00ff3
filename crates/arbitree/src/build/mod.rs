//! Builds a brain in code. The result is the same as that of a file, so it is checked alike and can be saved as one.
//!
//! As in a file, a string given as a value is an expression.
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

use serde_json::{Value as Json, json};

use crate::{Brain, Diagnostics, Document, Registry, Status, Type, Value};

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

fn types(names: &[(&str, Type)]) -> Json {
    entries(names.iter().map(|(name, kind)| (*name, kind.name())))
}

impl Blueprint {
    /// A brain with this root.
    pub fn new(root: Node) -> Self {
        Self(json!({ "format": 1, "root": root.0 }))
    }

    /// Declares an input.
    pub fn input(self, name: &str, kind: Type) -> Self {
        Self(put(self.0, "inputs", name, kind.name()))
    }

    /// Declares an input that is a list of records.
    pub fn list_input(self, name: &str, fields: &[(&str, Type)]) -> Self {
        Self(put(self.0, "inputs", name, json!({ "list": types(fields) })))
    }

    /// Declares a motor.
    pub fn motor(self, name: &str, kind: Type) -> Self {
        Self(put(self.0, "motors", name, kind.name()))
    }

    /// Declares an event.
    pub fn event(self, name: &str) -> Self {
        Self(push(self.0, "events", name))
    }

    /// Declares a host action.
    pub fn action(self, name: &str, args: &[(&str, Type)], returns: &[(&str, Type)]) -> Self {
        Self(put(self.0, "actions", name, json!({ "args": types(args), "returns": types(returns) })))
    }

    /// Declares a memory with its first value.
    pub fn memory(self, name: &str, first: impl Into<Value>) -> Self {
        Self(put(self.0, "memory", name, first.into().to_json()))
    }

    /// Names an expression.
    pub fn define(self, name: &str, expression: &str) -> Self {
        Self(put(self.0, "define", name, expression))
    }

    /// Declares a number that can be tuned within a range. An infinite end sets no bound.
    pub fn param(self, name: &str, value: f64, range: std::ops::RangeInclusive<f64>) -> Self {
        let bounds = [("min", *range.start()), ("max", *range.end())].into_iter().filter(|(_, end)| !end.is_infinite());
        Self(put(self.0, "params", name, entries([("value", value)].into_iter().chain(bounds))))
    }

    /// Declares a tree for [`call`].
    pub fn tree(self, name: &str, args: &[(&str, Type)], root: Node) -> Self {
        Self(put(self.0, "trees", name, json!({ "args": types(args), "root": root.0 })))
    }

    /// The brain as a document, whose text can be saved as a file.
    pub fn document(&self) -> Result<Document, Diagnostics> {
        Document::from_value("brain", &self.0)
    }

    /// Checks and compiles it.
    pub fn compile(&self, registry: &Registry) -> Result<Brain, Diagnostics> {
        Brain::compile(&self.document()?, registry)
    }
}

impl Node {
    /// A node of this type: a built-in one, a registered leaf or a declared action.
    pub fn new(kind: &str) -> Self {
        Self(json!({ "type": kind }))
    }

    /// Sets its `name`.
    pub fn named(self, name: &str) -> Self {
        self.with("name", name)
    }

    /// Sets its `if`.
    pub fn only_if(self, condition: &str) -> Self {
        self.with("if", condition)
    }

    /// Sets its `while`.
    pub fn only_while(self, condition: &str) -> Self {
        self.with("while", condition)
    }

    /// Sets its `until`.
    pub fn until(self, condition: &str) -> Self {
        self.with("until", condition)
    }

    /// Sets its one `child`.
    pub fn child(self, child: Node) -> Self {
        self.with("child", child)
    }

    /// Sets its `children`.
    pub fn children(self, children: impl IntoIterator<Item = Node>) -> Self {
        self.with("children", children.into_iter().collect::<Json>())
    }

    /// Adds a state to a machine.
    pub fn state(self, name: &str, state: State) -> Self {
        Self(put(self.0, "states", name, state))
    }

    /// Adds a machine-wide transition to a machine.
    pub fn transition(self, transition: Transition) -> Self {
        Self(push(self.0, "transitions", transition))
    }

    /// Adds a fact to a plan.
    pub fn fact(self, name: &str, value: impl Into<Json>) -> Self {
        Self(put(self.0, "facts", name, value))
    }

    /// Adds a goal to a plan.
    pub fn goal(self, goal: Goal) -> Self {
        Self(push(self.0, "goals", goal))
    }

    /// Lets a plan take the first plan that it finds, and not a cheapest one.
    pub fn fast(self) -> Self {
        self.with("search", "fast")
    }

    /// Adds a step to a plan.
    pub fn step(self, step: Step) -> Self {
        Self(push(self.0, "steps", step))
    }
}

impl Default for State {
    fn default() -> Self {
        Self::new()
    }
}

impl State {
    /// A state that only waits.
    pub fn new() -> Self {
        Self(json!({}))
    }

    /// A state that ends its machine.
    pub fn end(status: Status) -> Self {
        Self::new().with("end", status.name())
    }

    /// Sets its `do`.
    pub fn body(self, node: Node) -> Self {
        self.with("do", node)
    }

    /// Adds a way out.
    pub fn transition(self, transition: Transition) -> Self {
        Self(push(self.0, "transitions", transition))
    }
}

impl Transition {
    /// A transition with no conditions yet.
    pub fn to(state: &str) -> Self {
        Self(json!({ "to": state }))
    }

    /// Sets its `if`.
    pub fn when(self, condition: &str) -> Self {
        self.with("if", condition)
    }

    /// Sets its `after`.
    pub fn after(self, seconds: impl Into<Json>) -> Self {
        self.with("after", seconds)
    }

    /// Sets its `on`.
    pub fn on(self, status: Status) -> Self {
        self.with("on", status.name())
    }
}

impl Goal {
    /// A goal that wants nothing yet.
    pub fn new(name: &str) -> Self {
        Self(json!({ "name": name, "want": {} }))
    }

    /// Adds a condition: a value, or `json!([">=", 2])`. In that form the number may be an expression.
    pub fn want(self, fact: &str, condition: impl Into<Json>) -> Self {
        Self(put(self.0, "want", fact, condition))
    }
}

impl Step {
    /// A step with a cost.
    pub fn new(name: &str, cost: impl Into<Json>) -> Self {
        Self(json!({ "name": name, "cost": cost.into() }))
    }

    /// Adds a condition: a value, or `json!([">=", 2])`.
    pub fn needs(self, fact: &str, condition: impl Into<Json>) -> Self {
        Self(put(self.0, "needs", fact, condition))
    }

    /// Adds a condition that must also stay true while the step runs.
    pub fn holds(self, fact: &str, condition: impl Into<Json>) -> Self {
        Self(put(self.0, "holds", fact, condition))
    }

    /// Adds an effect: a value, or `json!(["add", 1])`.
    pub fn effect(self, fact: &str, effect: impl Into<Json>) -> Self {
        Self(put(self.0, "effects", fact, effect))
    }

    /// Sets its `do`.
    pub fn body(self, node: Node) -> Self {
        self.with("do", node)
    }
}

/// A `sequence`.
pub fn sequence(children: impl IntoIterator<Item = Node>) -> Node {
    Node::new("sequence").children(children)
}

/// A `selector`.
pub fn selector(children: impl IntoIterator<Item = Node>) -> Node {
    Node::new("selector").children(children)
}

/// A `parallel`.
pub fn parallel(children: impl IntoIterator<Item = Node>) -> Node {
    Node::new("parallel").children(children)
}

/// An `arbitrate`.
pub fn arbitrate(by: &str, children: impl IntoIterator<Item = Node>) -> Node {
    Node::new("arbitrate").with("by", by).children(children)
}

/// A `utility`, from each child with its score.
pub fn utility(options: impl IntoIterator<Item = (impl Into<Json>, Node)>) -> Node {
    Node::new("utility").children(options.into_iter().map(|(score, child)| child.with("score", score)))
}

/// A `decide`.
pub fn decide(test: &str, then: Node, otherwise: Node) -> Node {
    Node::new("decide").with("test", test).with("then", then).with("else", otherwise)
}

/// A `machine`, to be given [states](Node::state).
pub fn machine(start: &str) -> Node {
    Node::new("machine").with("start", start)
}

/// A `plan`, to be given [facts](Node::fact), [goals](Node::goal) and [steps](Node::step).
pub fn plan() -> Node {
    Node::new("plan")
}

/// A `call`.
pub fn call<'a>(tree: &str, with: impl IntoIterator<Item = (&'a str, Json)>) -> Node {
    Node::new("call").with("tree", tree).with("with", entries(with))
}

/// A `check`.
pub fn check(that: &str) -> Node {
    Node::new("check").with("that", that)
}

/// A `set`.
pub fn set<'a>(memory: impl IntoIterator<Item = (&'a str, impl Into<Json>)>) -> Node {
    Node::new("set").with("memory", entries(memory))
}

/// A `vote`.
pub fn vote<'a>(motors: impl IntoIterator<Item = (&'a str, impl Into<Json>)>) -> Node {
    Node::new("vote").with("motors", entries(motors))
}

/// A `wait`.
pub fn wait(seconds: impl Into<Json>) -> Node {
    Node::new("wait").with("seconds", seconds)
}
