//! Headings and walls. `x` grows to the right and `y` downward, so a growing angle turns right.

use std::f64::consts::{PI, TAU};

use glam::DVec2;
use serde::{Deserialize, Serialize};

/// An angle in radians from -π to π, stored as that number, with its unit vector worked out once.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "f64", into = "f64")]
pub struct Heading {
    angle: f64,
    direction: DVec2,
}

impl Heading {
    /// The angle from the `x` axis; positive is to the right.
    pub fn angle(self) -> f64 {
        self.angle
    }

    /// The unit vector that points this way.
    pub fn direction(self) -> DVec2 {
        self.direction
    }

    pub(super) fn turn(&mut self, by: f64) {
        if by != 0.0 {
            *self = Self::from(self.angle + by);
        }
    }

    /// The motor value, from -1 to 1, that turns soonest to `toward`, when full power turns `step` radians a tick.
    #[inline]
    pub(super) fn motor_toward(self, toward: DVec2, step: f64) -> f64 {
        let (ahead, right) = (self.direction.dot(toward), self.direction.perp_dot(toward));
        if ahead == 0.0 && right == 0.0 {
            return 0.0;
        }
        // Most turns need full power, which this shows without an arctangent: tan(step) < 1.2 step.
        if step < 0.5 && right.abs() >= 1.2 * step * ahead {
            return 1.0_f64.copysign(right);
        }
        let angle = if right.abs() < 0.1 * ahead { small_atan(right / ahead) } else { libm::atan2(right, ahead) };
        (angle / step).clamp(-1.0, 1.0)
    }
}

/// The arctangent by its series, within 1e-12 below 0.1. Tracking a target takes several in every tick.
fn small_atan(slope: f64) -> f64 {
    let square = slope * slope;
    slope * (1.0 - square * (1.0 / 3.0 - square * (1.0 / 5.0 - square * (1.0 / 7.0 - square * (1.0 / 9.0)))))
}

impl From<f64> for Heading {
    fn from(angle: f64) -> Self {
        let angle = if angle.abs() <= PI { angle } else { (angle + PI).rem_euclid(TAU) - PI };
        let (sin, cos) = libm::sincos(angle);
        Self { angle, direction: DVec2::new(cos, sin) }
    }
}

impl From<Heading> for f64 {
    fn from(heading: Heading) -> Self {
        heading.angle
    }
}

impl Default for Heading {
    fn default() -> Self {
        Self { angle: 0.0, direction: DVec2::X }
    }
}

/// A straight wall with no thickness. It stops tanks, bullets and sight.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Wall {
    /// One end.
    pub from: DVec2,
    /// The other end.
    pub to: DVec2,
}

impl Wall {
    /// The wall between two points.
    pub fn new(from: DVec2, to: DVec2) -> Self {
        Self { from, to }
    }

    /// The point of this wall that is nearest to `point`.
    pub fn nearest(&self, point: DVec2) -> DVec2 {
        let along = self.to - self.from;
        let progress = (point - self.from).dot(along);
        if progress <= 0.0 {
            self.from
        } else if progress >= along.length_squared() {
            self.to
        } else {
            self.from + along * (progress / along.length_squared())
        }
    }

    pub(super) fn distance(&self, other: &Self) -> f64 {
        if self.crossing(other.from, other.to - other.from).is_some() {
            return 0.0;
        }
        let ends = [(self, other.from), (self, other.to), (other, self.from), (other, self.to)];
        ends.into_iter().map(|(wall, end)| wall.nearest(end).distance(end)).fold(f64::INFINITY, f64::min)
    }

    /// The share of the way from `start` to `start + way` at which this wall is met.
    pub(super) fn crossing(&self, start: DVec2, way: DVec2) -> Option<f64> {
        // Walls reach a hair past their ends, so that nothing slips through the joint of two.
        const OVERLAP: f64 = 1e-9;
        let (along, offset) = (self.to - self.from, self.from - start);
        let area = way.perp_dot(along);
        let (on_way, on_wall) = (offset.perp_dot(along) * area.signum(), offset.perp_dot(way) * area.signum());
        let area = area.abs();
        // `&` for `&&`: one well predicted branch in place of five poor ones.
        let met =
            (area > 0.0) & (on_way >= 0.0) & (on_way <= area) & (on_wall >= -OVERLAP) & (on_wall <= area + OVERLAP);
        met.then(|| on_way / area)
    }
}

/// The share of the way from `start` to `start + way` at which a circle is first touched.
pub(super) fn circle_crossing(start: DVec2, way: DVec2, centre: DVec2, radius: f64) -> Option<f64> {
    let offset = centre - start;
    let outside = offset.length_squared() - radius * radius;
    if outside <= 0.0 {
        return Some(0.0);
    }
    let approach = offset.dot(way);
    let discriminant = approach * approach - way.length_squared() * outside;
    if approach <= 0.0 || discriminant < 0.0 {
        return None;
    }
    let share = (approach - discriminant.sqrt()) / way.length_squared();
    (share <= 1.0).then_some(share)
}
