//! Every test here talks to a real server over a socket.

mod access;
mod agents;
mod boards;
mod hunterai;
mod openapi;
mod reload;
mod rig;
mod stalls;
mod steps;
mod values;
mod worlds;
