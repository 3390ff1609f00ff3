//! Tests of the `arbitree` command, as a user runs it.

mod brains;

mod path;
mod graph;
mod play;
mod serve;

mod support;
