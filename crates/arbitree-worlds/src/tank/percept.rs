//! What one tank knows in one tick.

use std::sync::Arc;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::arena::Arena;
use super::geometry::Heading;
use super::label::Label;
use super::rules::{DT, Rules};

/// What one tank knows in one tick. Tank leaves read it, and the inputs of a brain are filled from it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct TankPercept {
    /// The centre of the tank.
    pub position: DVec2,
    /// How it moved in the last tick, for each second.
    pub velocity: DVec2,
    /// Speed of the tracks; negative in reverse.
    pub speed: f64,
    /// Where the hull points.
    pub heading: Heading,
    /// Where the turret points.
    pub turret_heading: Heading,
    /// Remaining health.
    pub hp: f64,
    /// Seconds until the gun can fire; zero when it is ready.
    pub reload_left: f64,
    /// The colour, which no other tank has.
    pub color: Label,
    /// The team; empty when it fights alone.
    pub team: Arc<str>,
    /// Whether it ran into a wall or a tank in the last tick.
    pub bumped: bool,
    /// Whether it was damaged in the last tick.
    pub hit: bool,
    /// The angle toward whatever damaged it last.
    pub hit_from: f64,
    /// Living enemies, seen or not.
    pub enemies_left: usize,
    /// Enemies in view, nearest first.
    pub enemies: Vec<Sighting>,
    /// Teammates in view, nearest first.
    pub teammates: Vec<Sighting>,
    /// Other tanks' bullets in view.
    pub bullets: Vec<BulletSighting>,
    /// What teammates sent to this tank in the last tick.
    pub messages: Vec<Message>,
    /// The arena, all of whose walls are always known.
    #[serde(flatten)]
    pub arena: Arc<Arena>,
    /// The rules of this match.
    pub rules: Rules,
    /// A player's keys.
    pub keys: Keys,
    /// Whether a player points at the arena.
    pub pointing: bool,
    /// Where the player points.
    pub pointer: DVec2,
    /// Messages to send, which leaves add and the world takes.
    #[serde(skip)]
    pub(super) outbox: Vec<Message>,
}

impl TankPercept {
    /// The nearest enemy in view.
    pub fn enemy(&self) -> Option<&Sighting> {
        self.enemies.first()
    }

    /// Sends a message to the teammate of the colour `to`, or to [`Message::ALL`], to be read in the next tick.
    ///
    /// It gives the message, whose `position` is this tank's, so that more can be written in it. It gives `None`, and
    /// sends nothing, if the tank has no team or `to` is too long for a colour.
    pub fn send(&mut self, to: &str, text: &str) -> Option<&mut Message> {
        let receiver = Label::new(to).filter(|_| !self.team.is_empty())?;
        let (sender, position) = (self.color, self.position);
        self.outbox.push(Message { sender, receiver, text: text.to_owned(), position, ..Message::default() });
        self.outbox.last_mut()
    }

    /// The value of the `turret` motor that points the turret at `target` soonest.
    pub fn turret_toward(&self, target: DVec2) -> f64 {
        self.turret_heading.motor_toward(target - self.position, self.rules.turret_rate * DT)
    }

    /// The value of the `turn` motor that points the hull at `target` soonest.
    pub fn turn_toward(&self, target: DVec2) -> f64 {
        self.heading.motor_toward(target - self.position, self.rules.turn_rate * DT)
    }

    /// Where a bullet fired now meets something at `position` that keeps its `velocity`.
    /// If it cannot be caught, `position`.
    pub fn intercept(&self, position: DVec2, velocity: DVec2) -> DVec2 {
        let offset = position - self.position;
        let advantage = self.rules.bullet_speed * self.rules.bullet_speed - velocity.length_squared();
        if advantage <= 0.0 {
            return position;
        }
        let retreat = offset.dot(velocity);
        let flight = (retreat + (retreat * retreat + advantage * offset.length_squared()).sqrt()) / advantage;
        position + velocity * flight
    }
}

/// Another tank in view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Sighting {
    /// Its colour, which identifies it.
    pub color: Label,
    /// Its centre.
    pub position: DVec2,
    /// How it moved in the last tick, for each second.
    pub velocity: DVec2,
    /// The angle of its hull.
    pub heading: f64,
    /// The angle of its turret.
    pub turret_heading: f64,
    /// Its remaining health.
    pub hp: f64,
    /// From centre to centre.
    pub distance: f64,
}

/// A bullet in view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct BulletSighting {
    /// Where it is.
    pub position: DVec2,
    /// How it moves in a second.
    pub velocity: DVec2,
}

/// A message between teammates.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Message {
    /// The colour of the tank that sent it.
    pub sender: Label,
    /// The colour that it was addressed to, or `all`.
    pub receiver: Label,
    /// What it says.
    pub text: String,
    /// The place that it is about.
    pub position: DVec2,
    /// A vector that goes with it, such as how the thing at that place moves.
    pub velocity: DVec2,
    /// A number that goes with it, such as the sender's health.
    pub value: f64,
}

impl Message {
    /// The receiver that stands for every teammate.
    pub const ALL: &str = "all";
}

/// The keys that a player holds down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Keys {
    /// W.
    pub forward: bool,
    /// S.
    pub back: bool,
    /// A.
    pub left: bool,
    /// D.
    pub right: bool,
    /// Space or the mouse button.
    pub fire: bool,
}
