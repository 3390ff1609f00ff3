//! What a test expects of one tick, and how the tick differs.

use std::any::Any;
use std::collections::BTreeSet;

use indexmap::IndexMap;
use serde::{Deserialize, Deserializer};
use serde_json::{Value as Json, json};

use crate::node::Phase;
use crate::node::brain::position;
use crate::step::Post;
use crate::{AccessError, Action, Agent, Event, NodeId, Status, Trace, Type, Value, ValueRef};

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
    update: Option<Vec<Post>>,
    start: Option<Vec<Post>>,
    running: Option<BTreeSet<String>>,
    that: Option<String>,
    log: Option<Vec<String>>,
    /// A part of the message of the error that the tick must give.
    error: Option<String>,
}

fn even_null<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Json>, D::Error> {
    Json::deserialize(deserializer).map(Some)
}

/// Of a record, only the fields that are named are compared.
fn matches(expected: &Json, actual: Option<ValueRef>) -> bool {
    match (expected, actual) {
        (_, None) => expected.is_null(),
        (Json::Object(fields), Some(ValueRef::Record(record))) => {
            fields.iter().all(|(name, field)| record.get(name).is_some() && matches(field, record.get(name)))
        }
        (Json::Array(items), Some(ValueRef::List(list))) => {
            items.len() == list.len()
                && items.iter().zip(list.iter()).all(|(item, own)| matches(item, Some(own.as_ref())))
        }
        (_, Some(ValueRef::Record(_) | ValueRef::List(_))) => false,
        (_, Some(actual)) => Value::from_json(expected, actual.kind()).is_ok_and(|expected| {
            let expected = expected.as_ref();
            expected.text() == actual.text() && expected.numbers().abs_diff_eq(actual.numbers(), TOLERANCE)
        }),
    }
}

/// How a list of actions differs from entries that are each a name, or `{name: {argument: value}}`.
fn actions<'a>(key: &str, expected: &[Post], actual: impl Iterator<Item = Action<'a>>) -> Option<String> {
    let actual: Vec<Action> = actual.collect();
    let fits = |(expected, actual): (&Post, &Action)| {
        let argument = |(name, value): (&String, &Json)| actual.arg(name).is_some() && matches(value, actual.arg(name));
        expected.name == actual.name() && expected.data.as_object().into_iter().flatten().all(argument)
    };
    let with_arguments = expected.iter().any(|entry| !entry.data.is_null());
    let show = |action: &Action| match with_arguments {
        true => json!({ action.name(): json!(action)["args"] }),
        false => json!(action.name()),
    };
    (expected.len() != actual.len() || !expected.iter().zip(&actual).all(fits)).then(|| {
        format!("`{key}` is {}, but {} was expected", actual.iter().map(show).collect::<Json>(), json!(expected))
    })
}

/// The names of the active nodes, and of the states that such machines are in.
fn running(agent: &Agent) -> BTreeSet<String> {
    let (view, mut names) = (agent.view(), BTreeSet::new());
    for (entry, info) in view.program.nodes.iter().zip(agent.brain().nodes()) {
        if view.program.phase(entry.id, view.block) != Phase::Idle {
            names.extend(info.name.clone());
            names.extend(entry.body.current_state(view.block).map(|state| info.states[state].name.clone()));
        }
    }
    names
}

fn falsehood(agent: &Agent, context: &dyn Any, text: &str) -> Option<String> {
    match agent.brain().expression(text) {
        Err(errors) => Some(format!("`that` cannot be read: {}", errors.first().map_or("", |error| &error.message))),
        Ok(expression) if expression.kind() != Type::Bool => {
            Some(format!("`that` is a {}, not a bool", expression.kind()))
        }
        Ok(expression) => {
            (!agent.evaluate_in(&expression, context).as_ref().bool()).then(|| format!("`{text}` is false"))
        }
    }
}

fn difference(what: &str, expected: &Json, actual: Option<ValueRef>) -> Option<String> {
    let show = |json: &Json| if json.is_null() { "unset".to_owned() } else { json.to_string() };
    (!matches(expected, actual))
        .then(|| format!("{what} is {}, but {} was expected", show(&json!(actual)), show(expected)))
}

fn named<'a>(
    what: &str,
    expected: &IndexMap<String, Json>,
    find: impl Fn(&str) -> Result<usize, AccessError>,
    actual: impl Fn(&str) -> Option<ValueRef<'a>>,
) -> Vec<String> {
    let differs = |(name, expected): (&String, &Json)| match find(name) {
        Ok(_) => difference(&format!("the {what} `{name}`"), expected, actual(name)),
        Err(unknown) => Some(unknown.to_string()),
    };
    expected.iter().filter_map(differs).collect()
}

/// What came of one agent's tick, beside the agent itself.
pub(super) struct Outcome {
    pub error: Option<String>,
    pub calls: Vec<String>,
    pub trace: Option<Trace>,
    pub context: Box<dyn Any>,
}

impl Expect {
    pub fn needs_trace(&self) -> bool {
        self.log.is_some()
    }

    /// Whether the tick gave an error that none of these expects, or gave none where one does.
    pub fn error_difference<'e>(all: impl Iterator<Item = &'e Self>, outcome: &Outcome) -> Option<String> {
        let expected: Vec<&String> = all.filter_map(|expect| expect.error.as_ref()).collect();
        match &outcome.error {
            Some(error) if expected.is_empty() || !expected.iter().all(|part| error.contains(*part)) => {
                Some(format!("the tick gave an error: {error}"))
            }
            None if !expected.is_empty() => Some("the tick gave no error, but one was expected".to_owned()),
            _ => None,
        }
    }

    pub fn differences(&self, agent: &Agent, Outcome { calls, trace, context, .. }: &Outcome) -> Vec<String> {
        let (brain, command, mut differences) = (agent.brain(), agent.command(), Vec::new());
        if let Some(expected) = self.status.filter(|expected| *expected != command.status()) {
            differences.push(format!("the status is {}, but {expected} was expected", command.status()));
        }
        let priority = command.priority().map(ValueRef::Number);
        differences.extend(self.priority.as_ref().and_then(|expected| difference("the priority", expected, priority)));
        differences.extend(named(
            "motor",
            &self.motors,
            |name| position(brain.motors(), "motor", name),
            |name| command.named(name),
        ));
        differences.extend(named("memory", &self.memory, |name| brain.0.variable_named(name), |name| agent.get(name)));
        let name = |action: Action| action.name().to_owned();
        // The engine notes things of its own on these nodes.
        let is_own = |node: NodeId| !brain.0.nodes[node as usize].body.own_traits().logs_itself;
        let log = trace.iter().flat_map(Trace::events).filter_map(|event| match event {
            Event::Logged { node, message } if is_own(node) => Some(message),
            _ => None,
        });
        let lists = [
            ("calls", &self.calls, calls.clone()),
            ("halt", &self.halt, command.halts().map(name).collect()),
            ("log", &self.log, log.collect()),
        ];
        for (key, expected, actual) in lists {
            if let Some(expected) = expected.as_ref().filter(|expected| **expected != actual) {
                differences.push(format!("`{key}` is {}, but {} was expected", json!(actual), json!(expected)));
            }
        }
        differences.extend(self.update.as_ref().and_then(|expected| actions("update", expected, command.updates())));
        differences.extend(self.start.as_ref().and_then(|expected| actions("start", expected, command.starts())));
        if let Some(expected) = self.running.as_ref().filter(|expected| **expected != running(agent)) {
            differences.push(format!("`running` is {}, but {} was expected", json!(running(agent)), json!(expected)));
        }
        differences.extend(self.that.as_ref().and_then(|text| falsehood(agent, context.as_ref(), text)));
        differences
    }
}
