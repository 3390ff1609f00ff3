//! A decision engine for game and robot agents.

#[allow(dead_code)]
mod search;
