//! Roaming without a target.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::{Body, wrap_angle};

/// Aimless but smooth movement: the body follows a course whose bend drifts at random.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Wander {
    course: f64,
    phase: f64,
}

impl Wander {
    /// The sharpest bend, in radians a second.
    const TURN_RATE: f64 = 1.5;
    /// A body that faces farther than this from the course has been turned by something else, and goes on from there.
    const SLACK: f64 = 0.5;

    /// The next velocity. The higher `jitter` is, the sooner the bend changes; `random` is a fresh draw from 0 to 1.
    pub fn steer(&mut self, body: &Body, jitter: f64, random: f64, dt: f64) -> DVec2 {
        // A random walk spreads with the root of time, and an even draw has a variance of one twelfth.
        self.phase = wrap_angle(self.phase + (random - 0.5) * jitter * (12.0 * dt).sqrt());
        let on_course = wrap_angle(self.course - body.heading).abs() <= Self::SLACK;
        let from = if on_course { self.course } else { body.heading };
        self.course = wrap_angle(from + libm::sin(self.phase) * Self::TURN_RATE * dt);
        DVec2::from_angle(self.course) * body.max_speed
    }
}
