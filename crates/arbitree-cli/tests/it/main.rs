//! Tests of the `arbitree` command, as a user runs it.

mod brains;

mod graph;
mod play;
mod serve;
mod path;

mod manual;

mod support;
