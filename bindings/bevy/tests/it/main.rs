//! The plugin in a headless app.

mod game;
mod minds;
mod parity;
mod reloading;
