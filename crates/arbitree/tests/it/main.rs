//! Tests of the engine, through its public API.

mod api;
mod cases;
mod diagnostics;
mod expressions;
mod floors;
mod gates;
mod limits;
mod migration;
mod pitfalls;
mod plans;
mod random;
mod rules;
mod snapshots;
mod support;
mod why;
