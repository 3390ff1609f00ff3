//! Tests of the worlds, through the public API.

mod chase;
mod duelist;
mod hunter;
