//! The numbers of the game, which a scene may change.

use serde::{Deserialize, Serialize};

use crate::Fault;
use crate::fault::check_range;

/// Seconds of game time in a tick.
pub(super) const DT: f64 = 0.02;

/// The radius of a tank, which is the unit of length.
pub(super) const TANK_RADIUS: f64 = 1.0;

/// The `rules` of a tank scene. Lengths are in tank radii, angles in radians and times in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Rules {
    /// Health at the start.
    pub hp: f64,
    /// Top speed, forward and backward.
    pub speed: f64,
    /// Change of speed in a second.
    pub acceleration: f64,
    /// How fast the hull turns at full power.
    pub turn_rate: f64,
    /// How fast the turret turns at full power. It does not turn with the hull.
    pub turret_rate: f64,
    /// The full width of the cone that the turret sees.
    pub field_of_view: f64,
    /// How far a tank sees.
    pub sight: f64,
    /// Time between shots.
    pub reload: f64,
    /// Speed of a bullet, whatever the speed of its tank.
    pub bullet_speed: f64,
    /// Health that a bullet takes.
    pub bullet_damage: f64,
    /// Health that a tank loses when rammed at top speed. The rammer loses half of it.
    pub ram_damage: f64,
    /// Whether bullets and ramming hurt teammates.
    pub friendly_fire: bool,
    /// Whether the side with the most health wins at the time limit. If not, the match is a draw.
    pub healthiest_wins: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            hp: 100.0,
            speed: 8.0,
            acceleration: 16.0,
            turn_rate: 2.5,
            turret_rate: 3.0,
            field_of_view: 1.2,
            sight: 100.0,
            reload: 0.7,
            bullet_speed: 30.0,
            bullet_damage: 10.0,
            ram_damage: 16.0,
            friendly_fire: true,
            healthiest_wins: true,
        }
    }
}

impl Rules {
    /// Refuses the first rule that is outside its range.
    pub(super) fn check(&self) -> Result<(), Fault> {
        [
            ("hp", self.hp, 1.0, 1e6),
            // At most half a radius in a tick, so that no tank can cross a wall.
            ("speed", self.speed, 0.1, 0.5 * TANK_RADIUS / DT),
            ("acceleration", self.acceleration, 0.1, 1e4),
            ("turn_rate", self.turn_rate, 0.01, 20.0),
            ("turret_rate", self.turret_rate, 0.01, 20.0),
            ("field_of_view", self.field_of_view, 0.01, 6.3),
            ("sight", self.sight, 0.0, 1e4),
            ("reload", self.reload, DT, 3600.0),
            ("bullet_speed", self.bullet_speed, 1.0, 1e5),
            ("bullet_damage", self.bullet_damage, 0.0, 1e6),
            ("ram_damage", self.ram_damage, 0.0, 1e6),
        ]
        .into_iter()
        .try_for_each(|(name, value, min, max)| check_range(name, value, min..=max))
        .map_err(|fault| fault.within("rules"))
    }
}
