//! A decision engine for game and robot agents.
