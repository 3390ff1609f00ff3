//! The plugin in a headless app.

mod game;
mod leaves;
mod minds;
mod parity;
mod reloading;
mod values;
