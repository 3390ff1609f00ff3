//! Nodes, and the parts of machines and plans.

use serde_json::{Value as Json, json};

use super::{Goal, Node, State, Step, Transition, entries, push, put};
use crate::Status;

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

    /// Sets the `where` of a node over a list.
    pub fn filter(self, condition: &str) -> Self {
        self.with("where", condition)
    }

    /// Sets the `best` of a `pick` or a `choose`.
    pub fn best(self, score: &str) -> Self {
        self.with("best", score)
    }

    /// Sets the `least` of a `pick` or a `choose`.
    pub fn least(self, score: &str) -> Self {
        self.with("least", score)
    }

    /// Sets the `key` of a `choose` or a `claim`.
    pub fn key(self, key: &str) -> Self {
        self.with("key", key)
    }

    /// Adds to its `into`: a memory that takes what an action returns, or what a called tree has in its own memory.
    pub fn store(self, memory: &str, result: &str) -> Self {
        Self(put(self.0, "into", memory, result))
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

/// An `emit`, with the event's data.
pub fn emit<'a>(event: &str, data: impl IntoIterator<Item = (&'a str, Json)>) -> Node {
    data.into_iter()
        .fold(Node::new("emit").with("event", event), |node, (name, value)| Node(put(node.0, "with", name, value)))
}

/// An `uninterruptible`.
pub fn uninterruptible(child: Node) -> Node {
    Node::new("uninterruptible").child(child)
}

/// A `restart`.
pub fn restart(key: &str, child: Node) -> Node {
    Node::new("restart").key(key).child(child)
}

/// A `claim`, such as `squad.attack`. One with keys also needs a [`key`](Node::key).
pub fn claim(what: &str, child: Node) -> Node {
    Node::new("claim").with("what", what).child(child)
}

/// A `choose`, to be given a [`best`](Node::best) or a [`least`](Node::least).
pub fn choose(from: &str, child: Node) -> Node {
    Node::new("choose").with("from", from).child(child)
}

/// A `for_each`.
pub fn for_each(from: &str, child: Node) -> Node {
    Node::new("for_each").with("from", from).child(child)
}

/// A `pick`, to be given a [`best`](Node::best) or a [`least`](Node::least).
pub fn pick<'a>(from: &str, memory: impl IntoIterator<Item = (&'a str, impl Into<Json>)>) -> Node {
    Node::new("pick").with("from", from).with("memory", entries(memory))
}

/// An `add`.
pub fn add(to: &str, value: impl Into<Json>) -> Node {
    Node::new("add").with("to", to).with("value", value)
}

/// A `remove`, of all items unless it is given a [`filter`](Node::filter).
pub fn remove(from: &str) -> Node {
    Node::new("remove").with("from", from)
}
