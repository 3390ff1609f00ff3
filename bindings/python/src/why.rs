//! A trace's explanations as text.

use arbitree::{Brain, Trace};
use pyo3::prelude::*;

use crate::errors::exception;

pub(crate) fn why(trace: &Trace, brain: &Brain, motor: Option<&str>) -> String {
    motor.map_or_else(|| trace.why(brain), |motor| trace.why_motor(brain, motor)).join("\n")
}

pub(crate) fn why_not(py: Python, trace: &Trace, brain: &Brain, node: &str) -> PyResult<String> {
    let nodes = brain.find(node);
    if nodes.is_empty() {
        return Err(exception(py, "InputError", (format!("no node is called `{node}`"), node)));
    }
    Ok(nodes.into_iter().flat_map(|node| trace.why_not(brain, node)).collect::<Vec<_>>().join("\n"))
}
