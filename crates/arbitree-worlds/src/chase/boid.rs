//! One body of the chase world, and how it carries out an order.

use arbitree::DVec2;
use arbitree_nav::Grid;
use arbitree_nav::steer::{Body, Flockmates};
use serde::{Deserialize, Serialize};

use super::percept::Sketch;
use super::setup::Build;

/// Slower than this, a boid counts as standing still.
const STILL_SPEED: f64 = 5.0;

/// A boid's motors in one tick.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Order {
    pub(super) velocity: Option<DVec2>,
    pub(super) acceleration: Option<DVec2>,
    pub(super) face: DVec2,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Role {
    Prey,
    Predator,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Boid {
    pub role: Role,
    pub color: String,
    pub body: Body,
    pub turn_rate: f64,
    pub home: DVec2,
    /// The nearest boid of the other role.
    #[serde(skip)]
    pub enemy: Option<usize>,
    #[serde(skip)]
    pub flockmates: Flockmates,
    pub still_ticks: u32,
    pub ticks_since_catch: u32,
    /// How many catches it has had a part in, on its role's side.
    pub catches: u32,
    pub distance: f64,
    pub sketch: Sketch,
    #[serde(skip)]
    pub order: Order,
}

impl Boid {
    pub fn new(role: Role, build: Build, color: String, home: DVec2, heading: f64) -> Self {
        let mut body = Body::new(home, build.max_speed, build.max_acceleration);
        body.radius = build.radius;
        body.heading = heading;
        Self {
            role,
            color,
            body,
            turn_rate: build.turn_rate,
            home,
            enemy: None,
            flockmates: Flockmates::default(),
            still_ticks: 0,
            ticks_since_catch: 0,
            catches: 0,
            distance: 0.0,
            sketch: Sketch::default(),
            order: Order::default(),
        }
    }

    pub fn advance(&mut self, grid: &Grid, dt: f64) {
        let (order, body) = (std::mem::take(&mut self.order), &mut self.body);
        let from = body.position;
        match (order.velocity, order.acceleration) {
            (Some(velocity), _) => body.glide(velocity, dt),
            (None, Some(acceleration)) => body.accelerate(acceleration, dt),
            (None, None) => body.accelerate(body.acceleration_for(DVec2::ZERO, dt), dt),
        }
        body.collide(grid, from);

        let speed = body.velocity.length();
        let moving = speed >= STILL_SPEED;
        let toward = if order.face == DVec2::ZERO && moving { body.velocity } else { order.face };
        body.turn(body.face(body.position + toward.normalize_or_zero(), self.turn_rate, dt), dt);
        self.still_ticks = if moving { 0 } else { self.still_ticks + 1 };
        self.ticks_since_catch += 1;
        self.distance += speed * dt;
    }

    pub fn put_at(&mut self, place: DVec2) {
        self.body.position = place;
        self.body.velocity = DVec2::ZERO;
    }

    pub fn touches(&self, other: &Self) -> bool {
        self.body.position.distance(other.body.position) <= self.body.radius + other.body.radius
    }
}
