//! Deterministic worlds in which arbitree brains play.
