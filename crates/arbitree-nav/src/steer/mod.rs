//! Steering: how a [`Body`] should move to seek, flee, follow a path or keep with a flock.
//!
//! Every behaviour gives the **velocity that the body would like to have**, so behaviours mix by plain averaging. Use
//! that velocity as it is for kinematic movement ([`Body::glide`]), or turn it into an acceleration for dynamic
//! movement ([`Body::acceleration_for`], then [`Body::accelerate`]).
//!
//! ```
//! use arbitree_nav::{DVec2, steer::Body};
//!
//! let target = DVec2::new(30.0, 40.0);
//! let mut body = Body::new(DVec2::ZERO, 10.0, 40.0);
//! for _ in 0..600 {
//!     let wish = body.arrive(target, 10.0);
//!     body.accelerate(body.acceleration_for(wish, 0.1), 1.0 / 60.0);
//! }
//! assert!(body.position.distance(target) < 0.1);
//! ```

mod flock;
mod obstacles;
mod route;
mod spatial;
mod wander;

use std::f64::consts::TAU;

use glam::DVec2;
use serde::{Deserialize, Serialize};

pub use flock::Flockmates;
pub use route::Route;
pub use spatial::SpatialIndex;
pub use wander::Wander;

/// Something that moves. Distances are in world units, times in seconds and angles in radians.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Body {
    /// Where its middle is.
    pub position: DVec2,
    /// How it is moving.
    pub velocity: DVec2,
    /// Where it faces, as an angle from +x toward +y.
    pub heading: f64,
    /// How much room it needs to each side.
    pub radius: f64,
    /// Its top speed.
    pub max_speed: f64,
    /// How fast dynamic movement can change its velocity.
    pub max_acceleration: f64,
}

impl Body {
    /// A body of no size, at rest and facing +x.
    pub fn new(position: DVec2, max_speed: f64, max_acceleration: f64) -> Self {
        Self { position, max_speed, max_acceleration, ..Self::default() }
    }

    /// Full speed toward `target`.
    pub fn seek(&self, target: DVec2) -> DVec2 {
        (target - self.position).normalize_or_zero() * self.max_speed
    }

    /// Full speed away from `threat`, or straight ahead if it is on top of the body.
    pub fn flee(&self, threat: DVec2) -> DVec2 {
        (self.position - threat).try_normalize().unwrap_or_else(|| self.forward()) * self.max_speed
    }

    /// Toward `target`, slowing evenly over the last `slow_within` to stop on it.
    pub fn arrive(&self, target: DVec2, slow_within: f64) -> DVec2 {
        self.seek(target) * (self.position.distance(target) / slow_within.max(0.0)).min(1.0)
    }

    /// Seeks the place where a moving quarry will be, looking at most `look_ahead` seconds ahead.
    pub fn pursue(&self, position: DVec2, velocity: DVec2, look_ahead: f64) -> DVec2 {
        self.seek(self.predict(position, velocity, look_ahead))
    }

    /// Flees the place where a moving threat will be, looking at most `look_ahead` seconds ahead.
    pub fn evade(&self, position: DVec2, velocity: DVec2, look_ahead: f64) -> DVec2 {
        self.flee(self.predict(position, velocity, look_ahead))
    }

    fn predict(&self, position: DVec2, velocity: DVec2, look_ahead: f64) -> DVec2 {
        // Counting the other's approach keeps the prediction from passing the body, which would turn it round.
        let apart = self.position - position;
        let closing_speed = self.max_speed + velocity.dot(apart.normalize_or_zero()).max(0.0);
        position + velocity * (apart.length() / closing_speed).min(look_ahead).max(0.0)
    }

    /// The turning rate that faces `target` soonest without overshooting in a step of `dt`.
    pub fn face(&self, target: DVec2, max_turn_rate: f64, dt: f64) -> f64 {
        let apart = target - self.position;
        let angle = if apart == DVec2::ZERO { 0.0 } else { wrap_angle(apart.to_angle() - self.heading) };
        if angle == 0.0 { 0.0 } else { (angle / dt).abs().min(max_turn_rate).copysign(angle) }
    }

    /// The unit vector of its heading.
    pub fn forward(&self) -> DVec2 {
        DVec2::from_angle(self.heading)
    }

    /// The acceleration that would reach `velocity` in `seconds`, as far as the body is able.
    pub fn acceleration_for(&self, velocity: DVec2, seconds: f64) -> DVec2 {
        let change = velocity - self.velocity;
        change.normalize_or_zero() * (change.length() / seconds.max(0.0)).min(self.max_acceleration)
    }

    /// Kinematic movement: takes `velocity` at once, up to top speed, and moves for `dt`.
    pub fn glide(&mut self, velocity: DVec2, dt: f64) {
        self.velocity = limited(velocity, self.max_speed);
        self.position += self.velocity * dt;
    }

    /// Dynamic movement: changes velocity by `acceleration`, up to the body's limits, and moves for `dt`.
    pub fn accelerate(&mut self, acceleration: DVec2, dt: f64) {
        self.glide(self.velocity + limited(acceleration, self.max_acceleration) * dt, dt);
    }

    /// Turns at `rate` for `dt`.
    pub fn turn(&mut self, rate: f64, dt: f64) {
        self.heading = wrap_angle(self.heading + rate * dt);
    }
}

fn wrap_angle(angle: f64) -> f64 {
    libm::remainder(angle, TAU)
}

/// A vector that is not finite counts as zero, so that one bad wish cannot lose a body for good.
fn limited(vector: DVec2, length: f64) -> DVec2 {
    if vector.is_finite() { vector.clamp_length_max(length.max(0.0)) } else { DVec2::ZERO }
}
