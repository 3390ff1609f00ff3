//! Tests of the worlds, through the public API.

mod autotank;
mod catalogue;
mod chase;
mod duelist;
mod hunter;
mod ladder;
mod matches;
mod replays;
mod tank_leaves;
mod tank_rules;
mod tanks;
mod test_files;
