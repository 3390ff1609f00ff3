//! Tests of the `arbitree` command, as a user runs it.

mod contests;

mod brains;

mod graph;
mod path;
mod plan;
mod play;
mod serve;

mod manual;

mod support;
