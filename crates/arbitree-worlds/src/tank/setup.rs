//! A tank scene's own keys, and how tanks get their colours and their places.

use std::f64::consts::PI;
use std::sync::Arc;

use glam::DVec2;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde::Deserialize;

use super::arena::{Arena, ArenaFault, DEFAULT_SIZE};
use super::geometry::Wall;
use super::label::Label;
use super::percept::Message;
use super::rules::{Rules, TANK_RADIUS};
use super::state::{Tank, TankWorld};
use crate::{Fault, Part};

const MAX_TANKS: usize = 1_000;
/// In characters. Every frame names the team of each tank.
const LONGEST_TEAM: usize = 100;
const COLORS: [&str; 12] =
    ["red", "blue", "green", "orange", "purple", "teal", "gold", "magenta", "brown", "olive", "cyan", "gray"];
/// Teammates start within this distance of the first of them, if there is room.
const TEAM_SPREAD: f64 = 8.0;

/// The keys that a tank scene has besides those of every scene.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Setup {
    size: DVec2,
    walls: Vec<Wall>,
    rules: Rules,
    #[serde(skip)]
    arena: Arc<Arena>,
}

impl Default for Setup {
    fn default() -> Self {
        Self { size: DEFAULT_SIZE, walls: Vec::new(), rules: Rules::default(), arena: Arc::default() }
    }
}

impl Setup {
    pub(super) fn prepare(&mut self) -> Result<(), Fault> {
        self.rules.check()?;
        self.arena = Arc::new(Arena::new(self.size, &self.walls).map_err(|fault| match fault {
            ArenaFault::Size => Fault::new("size", fault),
            ArenaFault::TooManyWalls => Fault::new("walls", fault),
            ArenaFault::WallOutside(index) => Fault::new(format!("walls[{index}]"), fault),
        })?);
        Ok(())
    }

    pub(super) fn start(&self, parts: &[Part], seed: u64) -> Result<TankWorld, Fault> {
        let mut world = TankWorld {
            arena: self.arena.clone(),
            rules: self.rules,
            view_cosine: libm::cos((self.rules.field_of_view / 2.0).min(PI)),
            tanks: Vec::new(),
            bullets: Vec::new(),
            sent: Vec::new(),
            delivered: Vec::new(),
            bodies: Default::default(),
            by_x: Vec::new(),
            rng: Pcg32::seed_from_u64(seed),
        };
        world.add_tanks(parts)?;
        Ok(world)
    }
}

impl TankWorld {
    /// Adds all the tanks, or none.
    pub(super) fn add_tanks(&mut self, parts: &[Part]) -> Result<(), Fault> {
        if self.tanks.len() + parts.len() > MAX_TANKS {
            return Err(Fault::new("seats", format!("a match holds at most {MAX_TANKS} tanks")));
        }
        let (mut tanks, mut rng) = (self.tanks.clone(), self.rng.clone());
        let first = tanks.len();
        for part in parts {
            tanks.push(self.new_tank(part, parts, &tanks).map_err(|fault| fault.of_agent(tanks.len()))?);
        }
        // A shuffled order gives every seat the same chances. Fixed places are taken first.
        let mut order: Vec<usize> = (first..tanks.len()).collect();
        order.shuffle(&mut rng);
        order.sort_by_key(|index| parts[index - first].position.is_none());
        for index in order {
            let part = &parts[index - first];
            let position = self
                .place(part.position, tanks[index].side, &tanks, &mut rng)
                .map_err(|fault| fault.of_agent(index))?;
            let heading = part.heading.unwrap_or_else(|| rng.random_range(-PI..PI)).into();
            let tank = &mut tanks[index];
            (tank.position, tank.next, tank.hull, tank.turret, tank.alive) =
                (position, position, heading, heading, true);
        }
        (self.tanks, self.rng) = (tanks, rng);
        self.count_the_living();
        self.locate_bodies();
        Ok(())
    }

    fn new_tank(&self, part: &Part, all_parts: &[Part], others: &[Tank]) -> Result<Tank, Fault> {
        if part.role.is_some() {
            return Err(Fault::new("role", "tanks have no roles"));
        }
        let team: Arc<str> = part.team.as_deref().unwrap_or_default().into();
        if team.chars().count() > LONGEST_TEAM {
            return Err(Fault::new("team", format!("a team's name is at most {LONGEST_TEAM} characters long")));
        }
        let teammate = others.iter().find(|other| !team.is_empty() && other.team == team);
        let is_taken = |color: &Label| others.iter().any(|other| other.color == *color);
        let is_reserved = |color: &Label| all_parts.iter().any(|part| part.color.as_deref() == Some(color));
        let color = match &part.color {
            Some(color) => Label::new(color)
                .ok_or_else(|| Fault::new("color", format!("a colour is at most {} bytes long", Label::MOST_BYTES)))?,
            None => (others.len()..)
                .map(nth_color)
                .find(|color| !is_taken(color) && !is_reserved(color))
                .unwrap_or_default(),
        };
        if !color.trim_start_matches('#').chars().all(|c| c.is_ascii_alphanumeric())
            || ["", Message::ALL].contains(&&*color)
        {
            return Err(Fault::new("color", "a colour is a CSS name such as `red`, or a code such as `#ff8800`"));
        }
        if is_taken(&color) {
            return Err(Fault::new("color", format!("two tanks are {color}, and a colour identifies a tank")));
        }
        let side = teammate.map_or(others.len(), |teammate| teammate.side);
        Ok(Tank { hp: self.rules.hp, side, color, team, ..Tank::default() })
    }

    /// A place with room: the one asked for, or else one far from enemies and near teammates.
    fn place(&self, asked: Option<DVec2>, side: usize, tanks: &[Tank], rng: &mut Pcg32) -> Result<DVec2, Fault> {
        let placed = || tanks.iter().filter(|tank| tank.alive);
        let is_free = |spot: DVec2| placed().all(|tank| tank.position.distance(spot) >= 2.0 * TANK_RADIUS);
        if let Some(spot) = asked {
            let fits = self.arena.has_room(spot, TANK_RADIUS) && is_free(spot);
            return fits
                .then_some(spot)
                .ok_or_else(|| Fault::new("position", "a tank there overlaps a wall or a tank, or is outside"));
        }
        let spots = self.arena.floor().spots();
        let leader = placed().find(|tank| tank.side == side).map(|tank| tank.position);
        let (mut gap, mut spread) = (0.8 * (spots.len() as f64 / tanks.len() as f64).sqrt(), TEAM_SPREAD);
        // Each miss lowers the demands a little.
        for _ in 0..2_000 {
            let Some(&spot) = spots.choose(rng) else { break };
            let spot = spot + DVec2::new(rng.random_range(-0.1..0.1), rng.random_range(-0.1..0.1));
            if leader.is_none_or(|leader| leader.distance(spot) <= spread)
                && placed().all(|tank| tank.side == side || tank.position.distance(spot) >= gap)
                && is_free(spot)
            {
                return Ok(spot);
            }
            (gap, spread) = (gap * 0.99, spread * 1.005);
        }
        Err(Fault::new("position", format!("the arena has no room for {} tanks", tanks.len())))
    }
}

fn nth_color(number: usize) -> Label {
    // An odd factor spreads the codes over all colours without repeating one.
    let code = || format!("#{:06x}", number.wrapping_mul(0x9e_3779) & 0xff_ffff);
    Label::new(&COLORS.get(number).map_or_else(code, |name| (*name).to_owned())).unwrap_or_default()
}
