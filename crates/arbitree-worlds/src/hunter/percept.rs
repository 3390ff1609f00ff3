//! What the hunter knows in one step, and how HunterAI's clients write it.

use glam::{DVec2, IVec2};
use serde::{Deserialize, Serialize};

use super::pose::{Heading, Pose, on_map};
use super::{MAP_SIDE, MONSTERS};

/// What the hunter knows in one step. In JSON it has the names that HunterAI's clients use, which are also the inputs'.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Wire", into = "Wire")]
#[non_exhaustive]
pub struct HunterPercept {
    /// Whether a monster is in view. A client may send this alone.
    pub monster_visible: bool,
    /// The cells in view that are on the map.
    pub vision: Vec<Glimpse>,
    /// How many monsters are alive, seen or not.
    pub monster_count: u32,
    /// Columns and rows; zero if the client sent no map.
    pub map_size: IVec2,
    /// The hunter's cell.
    pub position: IVec2,
    /// 0, 90, 180 or 270; turning right adds 90, and 90 faces +x.
    pub rotation: u16,
    /// How many cells a shot travels.
    pub projectile_distance: i32,
    /// How to read the cells above.
    pub coordinates: Coordinates,
}

/// A cell in view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glimpse {
    /// Which.
    pub position: IVec2,
    /// What is there.
    pub content: Content,
}

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Content {
    /// Nothing.
    Empty = 0,
    /// A monster.
    Monster = 1,
    /// The hunter.
    Hunter = 2,
}

/// The two ways in which clients number cells. How they write a position tells them apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Coordinates {
    /// `[x, y]`: (0, 0) is the top left, and rotation 0 faces -y. The simulator and the terminal client use these.
    #[default]
    TopLeft,
    /// `{"x": x, "y": y}`: (0, 0) is the middle, and rotation 0 faces +y. The Unity client uses these.
    Centered,
}

/// A percept in [`Coordinates::TopLeft`], whoever sent it.
pub(crate) struct View {
    pub size: IVec2,
    pub pose: Pose,
    pub range: i32,
    pub alive: u32,
    /// Each with whether it holds a monster.
    pub cells: Vec<(IVec2, bool)>,
}

impl HunterPercept {
    /// `None` if the hunter is on no map.
    pub(crate) fn view(&self) -> Option<View> {
        let cell = |glimpse: &Glimpse| Some((self.cell(glimpse.position)?, glimpse.content == Content::Monster));
        Some(View {
            size: self.map_size,
            pose: Pose { cell: self.cell(self.position)?, heading: Heading::from_degrees(self.rotation.into())? },
            range: self.projectile_distance.clamp(0, MAP_SIDE),
            alive: self.monster_count,
            cells: self.vision.iter().filter_map(cell).collect(),
        })
    }

    /// A position counted from the top left, if it is on the map.
    fn cell(&self, position: IVec2) -> Option<IVec2> {
        let size = self.map_size;
        let cell = match self.coordinates {
            Coordinates::TopLeft => position,
            Coordinates::Centered => middle(size).saturating_add(position.saturating_mul(IVec2::new(1, -1))),
        };
        on_map(cell, size).then_some(cell)
    }
}

/// The cell that [`Coordinates::Centered`] calls (0, 0), counted from the top left.
pub(crate) fn middle(size: IVec2) -> IVec2 {
    IVec2::new(size.x / 2, size.y - 1 - size.y / 2)
}

// Numbers are floats here because an agent's inputs, from which test files make a percept, write 3 as 3.0.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Wire {
    #[serde(rename = "monster_visible")]
    monster_visible: Option<bool>,
    vision: Option<Vec<WireGlimpse>>,
    monster_count: Option<f64>,
    map_size: Option<Point>,
    hunter_position: Option<Point>,
    hunter_rotation: Option<f64>,
    hunter_projectile_distance: Option<f64>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "PascalCase")]
struct WireGlimpse {
    position: Point,
    content: f64,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(untagged, expecting = r#"expected [x, y] or {"x": x, "y": y}"#)]
enum Point {
    Pair(DVec2),
    Named { x: f64, y: f64 },
}

impl Point {
    fn new(cell: IVec2, coordinates: Coordinates) -> Self {
        match coordinates {
            Coordinates::TopLeft => Self::Pair(cell.as_dvec2()),
            Coordinates::Centered => Self::Named { x: cell.x.into(), y: cell.y.into() },
        }
    }

    fn rounded(self) -> IVec2 {
        match self {
            Self::Pair(point) => point.round().as_ivec2(),
            Self::Named { x, y } => DVec2::new(x, y).round().as_ivec2(),
        }
    }
}

impl TryFrom<Wire> for HunterPercept {
    type Error = String;

    fn try_from(wire: Wire) -> Result<Self, String> {
        let Some(size) = wire.map_size.map(Point::rounded) else {
            return match wire.vision.is_some() || wire.hunter_position.is_some() {
                true => Err(missing("MapSize")),
                false => Ok(Self { monster_visible: wire.monster_visible == Some(true), ..Self::default() }),
            };
        };
        if !on_map(size.saturating_sub(IVec2::ONE), IVec2::splat(MAP_SIDE)) {
            return Err(format!("each side of `MapSize` must be from 1 to {MAP_SIDE}"));
        }
        let position = wire.hunter_position.ok_or_else(|| missing("HunterPosition"))?;
        let rotation = wire.hunter_rotation.ok_or_else(|| missing("HunterRotation"))?;
        let mut percept = Self {
            monster_count: count(wire.monster_count, "MonsterCount", MONSTERS as u32)?,
            map_size: size,
            position: position.rounded(),
            rotation: Heading::from_degrees(rotation).ok_or("`HunterRotation` must be 0, 90, 180 or 270")?.degrees(),
            projectile_distance: count(wire.hunter_projectile_distance, "HunterProjectileDistance", 1 << 30)? as i32,
            coordinates: if matches!(position, Point::Pair(_)) { Coordinates::TopLeft } else { Coordinates::Centered },
            ..Self::default()
        };
        percept.cell(percept.position).ok_or("`HunterPosition` is outside `MapSize`")?;

        for (index, glimpse) in wire.vision.ok_or_else(|| missing("Vision"))?.into_iter().enumerate() {
            let contents = [Content::Empty, Content::Monster, Content::Hunter];
            let content = contents.into_iter().find(|&content| f64::from(content as u8) == glimpse.content);
            let content = content.ok_or_else(|| format!("`Vision[{index}].Content` must be 0, 1 or 2"))?;
            let position = glimpse.position.rounded();
            // The terminal client reports cells beyond the edge, with the content of the far side.
            if percept.cell(position).is_some() {
                percept.vision.push(Glimpse { position, content });
            }
        }
        let monsters = percept.vision.iter().filter(|glimpse| glimpse.content == Content::Monster).count();
        if monsters > MONSTERS {
            return Err(format!("`Vision` may hold {MONSTERS} monsters at most"));
        }
        percept.monster_visible = wire.monster_visible.unwrap_or(monsters > 0);
        Ok(percept)
    }
}

fn missing(field: &str) -> String {
    format!("`{field}` is missing")
}

fn count(number: Option<f64>, field: &str, most: u32) -> Result<u32, String> {
    let number = number.ok_or_else(|| missing(field))?;
    let fits = (0.0..=most.into()).contains(&number) && number.fract() == 0.0;
    fits.then_some(number as u32).ok_or_else(|| format!("`{field}` must be a whole number from 0 to {most}"))
}

impl From<HunterPercept> for Wire {
    fn from(percept: HunterPercept) -> Self {
        let point = |cell| Point::new(cell, percept.coordinates);
        let glimpse =
            |seen: &Glimpse| WireGlimpse { position: point(seen.position), content: (seen.content as u8).into() };
        let has_map = percept.map_size != IVec2::ZERO;
        Self {
            monster_visible: Some(percept.monster_visible),
            vision: has_map.then(|| percept.vision.iter().map(glimpse).collect()),
            monster_count: has_map.then_some(percept.monster_count.into()),
            map_size: has_map.then_some(Point::new(percept.map_size, Coordinates::Centered)),
            hunter_position: has_map.then(|| point(percept.position)),
            hunter_rotation: has_map.then_some(percept.rotation.into()),
            hunter_projectile_distance: has_map.then_some(percept.projectile_distance.into()),
        }
    }
}
