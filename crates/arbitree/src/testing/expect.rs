//! What a test expects of one tick, and how the tick differs.

use indexmap::IndexMap;
use serde::{Deserialize, Deserializer};
use serde_json::{Value as Json, json};

use crate::brain::position;
use crate::nodes::Kind;
use crate::{Action, Agent, Declaration, Event, NodeId, Status, TickError, Trace, ValueRef};

const TOLERANCE: f64 = 1e-9;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Expect {
    status: Option<Status>,
    #[serde(deserialize_with = "even_null")]
    priority: Option<Json>,
    motors: IndexMap<String, Json>,
    memory: IndexMap<String, Json>,
    calls: Option<Vec<String>>,
    halt: Option<Vec<String>>,
    start: Option<Vec<String>>,
    log: Option<Vec<String>>,
    /// A part of the message of the error that the tick must give.
    error: Option<String>,
}

fn even_null<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Json>, D::Error> {
    Json::deserialize(deserializer).map(Some)
}

fn matches(expected: &Json, actual: Option<ValueRef>) -> bool {
    let Some(actual) = actual else { return expected.is_null() };
    ValueRef::from_json(expected, actual.kind()).is_ok_and(|expected| {
        expected.text() == actual.text() && expected.numbers().abs_diff_eq(actual.numbers(), TOLERANCE)
    })
}

fn difference(what: &str, expected: &Json, actual: Option<ValueRef>) -> Option<String> {
    let show = |json: &Json| if json.is_null() { "unset".to_owned() } else { json.to_string() };
    (!matches(expected, actual))
        .then(|| format!("{what} is {}, but {} was expected", show(&json!(actual)), show(expected)))
}

fn named<'a>(
    what: &str,
    expected: &IndexMap<String, Json>,
    declared: &[Declaration],
    actual: impl Fn(&str) -> Option<ValueRef<'a>>,
) -> Vec<String> {
    let differs = |(name, expected): (&String, &Json)| match position(declared, what, name) {
        Ok(_) => difference(&format!("the {what} `{name}`"), expected, actual(name)),
        Err(unknown) => Some(unknown.to_string()),
    };
    expected.iter().filter_map(differs).collect()
}

impl Expect {
    pub fn differences(
        &self,
        agent: &Agent,
        error: Option<TickError>,
        calls: Vec<String>,
        trace: &Trace,
    ) -> Vec<String> {
        let (brain, command) = (agent.brain(), agent.command());
        let mut differences = match (error.map(|error| error.to_string()), &self.error) {
            (Some(error), Some(part)) if error.contains(part) => Vec::new(),
            (Some(error), _) => return vec![format!("the tick gave an error: {error}")],
            (None, Some(_)) => vec!["the tick gave no error, but one was expected".to_owned()],
            (None, None) => Vec::new(),
        };
        if let Some(expected) = self.status.filter(|expected| *expected != command.status()) {
            differences.push(format!("the status is {}, but {expected} was expected", command.status()));
        }
        let priority = command.priority().map(ValueRef::Number);
        differences.extend(self.priority.as_ref().and_then(|expected| difference("the priority", expected, priority)));
        differences.extend(named("motor", &self.motors, brain.motors(), |name| command.named(name)));
        differences.extend(named("memory", &self.memory, brain.memory(), |name| agent.get(name)));
        let name = |action: Action| action.name().to_owned();
        // The engine notes things of its own on these nodes.
        let is_own = |node: NodeId| {
            !matches!(brain.0.nodes[node as usize].kind, Kind::Emit(_) | Kind::Action(_) | Kind::Set(_) | Kind::Pick(_))
        };
        let log = trace.events().filter_map(|event| match event {
            Event::Logged { node, message } if is_own(node) => Some(message),
            _ => None,
        });
        let lists = [
            ("calls", &self.calls, calls),
            ("halt", &self.halt, command.halts().map(name).collect()),
            ("start", &self.start, command.starts().map(name).collect()),
            ("log", &self.log, log.collect()),
        ];
        for (key, expected, actual) in lists {
            if let Some(expected) = expected.as_ref().filter(|expected| **expected != actual) {
                differences.push(format!("`{key}` is {}, but {} was expected", json!(actual), json!(expected)));
            }
        }
        differences
    }
}
