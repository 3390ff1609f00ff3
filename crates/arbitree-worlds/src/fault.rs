//! What is wrong with a value that a world was given.

use std::fmt;
use std::ops::RangeInclusive;

use arbitree::{Diagnostic, Source};
use serde::de::DeserializeOwned;
use serde_json::Value;

/// A value that a world refuses: a key of a scene, an edit or a percept.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// The field at fault, such as `walls[3].to`. Empty if it is the whole value.
    pub field: String,
    /// What is wrong with it.
    pub message: String,
    /// The agent in whose [`Part`](crate::Part) the field lies.
    pub(crate) agent: Option<usize>,
}

impl Fault {
    /// A fault in `field`, which may be empty.
    pub fn new(field: impl Into<String>, message: impl fmt::Display) -> Self {
        Self { field: field.into(), message: message.to_string(), agent: None }
    }

    /// Says that the field lies in the [`Part`](crate::Part) of this agent, so that a fault from
    /// [`World::new`](crate::World::new) is shown at that seat or extra of the scene.
    pub fn of_agent(self, agent: usize) -> Self {
        Self { agent: Some(agent), ..self }
    }

    /// Reads JSON as a `T`, naming the field that does not fit. A vector may be `[x, y]` or `{"x": x, "y": y}`.
    pub fn parse<T: DeserializeOwned>(json: &Value) -> Result<T, Self> {
        crate::reading::from_value(json)
    }

    /// The same fault, seen from the value that holds this one under `outer`.
    pub(crate) fn within(self, outer: &str) -> Self {
        let field = if self.field.is_empty() { outer.to_owned() } else { format!("{outer}.{}", self.field) };
        Self { field, ..self }
    }

    /// Places it in a scene's text, as near to its field as the text goes.
    pub(crate) fn locate(&self, source: &Source) -> Diagnostic {
        let Ok(root) = source.json() else { return Diagnostic::about(source.name(), self.to_string()) };
        let mut json = &root;
        for step in self.field.split(['.', '[', ']']).filter(|step| !step.is_empty()) {
            match json.get(step).or_else(|| json.as_array()?.get(step.parse::<usize>().ok()?)) {
                Some(inner) => json = inner,
                None => break,
            }
        }
        let first_line = source.text()[json.span.clone()].lines().next().unwrap_or_default();
        Diagnostic::error(source, json.span.start..json.span.start + first_line.len(), &self.message)
    }
}

/// Refuses a number that is outside its range.
pub(crate) fn check_range<T: PartialOrd + fmt::Display>(
    field: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<(), Fault> {
    if range.contains(&value) {
        return Ok(());
    }
    Err(Fault::new(field, format!("must be from {} to {}, not {value}", range.start(), range.end())))
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.field.is_empty() {
            out.write_str(&self.message)
        } else {
            write!(out, "`{}`: {}", self.field, self.message)
        }
    }
}

impl std::error::Error for Fault {}
