//! The state of a tank battle.

use std::sync::Arc;

use glam::DVec2;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use super::arena::Arena;
use super::bodies::Bodies;
use super::geometry::Heading;
use super::label::Label;
use super::percept::{Keys, Message};
use super::rules::Rules;

/// The tank world: tanks with turrets fight among walls, alone or in teams.
///
/// Its fields, and those of the types in it, are the format of a saved match. Skip what `restored` can work out.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct TankWorld {
    pub(super) arena: Arc<Arena>,
    pub(super) rules: Rules,
    /// The cosine of half the field of view.
    pub(super) view_cosine: f64,
    pub(super) tanks: Vec<Tank>,
    pub(super) bullets: Vec<Bullet>,
    /// Messages sent in this tick, with the index of the sender.
    pub(super) sent: Vec<(usize, Message)>,
    /// Messages sent in the tick before, which are read in this one.
    pub(super) delivered: Vec<(usize, Message)>,
    /// In a crowd, each tank and then each bullet. Else empty.
    #[serde(skip)]
    pub(super) bodies: Bodies,
    /// The living tanks by the `x` of where they are moving to, so that neighbours are found without trying all.
    pub(super) by_x: Vec<(f64, usize)>,
    pub(super) rng: Pcg32,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Tank {
    pub position: DVec2,
    /// Where the tank is about to move, while collisions are settled.
    pub next: DVec2,
    pub velocity: DVec2,
    pub speed: f64,
    pub hull: Heading,
    pub turret: Heading,
    pub hp: f64,
    /// Turns false at the end of the tick that takes the last health, so that all blows of a tick land together.
    pub alive: bool,
    pub reload_ticks: u32,
    /// Tanks are friends if this is equal.
    pub side: usize,
    pub enemies_left: usize,
    pub color: Label,
    pub team: Arc<str>,
    pub on_wall: bool,
    pub blocked: bool,
    pub hit: bool,
    pub hit_from: f64,
    pub last_hurt_by: Option<usize>,
    pub order: Order,
    pub controls: Controls,
    pub stats: Stats,
}

/// The four motors, within their ranges.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Order {
    pub(super) drive: f64,
    pub(super) turn: f64,
    pub(super) turret: f64,
    pub(super) fire: bool,
}

/// What a player gives a tank from outside.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Controls {
    pub keys: Keys,
    pub pointer: Option<DVec2>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Stats {
    pub damage_dealt: f64,
    pub team_damage: f64,
    pub damage_taken: f64,
    pub shots: u32,
    pub hits: u32,
    pub kills: u32,
    pub wall_hits: u32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Bullet {
    pub position: DVec2,
    pub direction: DVec2,
    /// How far it can fly before a wall stops it. Worked out once, when it is fired.
    pub range: f64,
    pub owner: usize,
}
