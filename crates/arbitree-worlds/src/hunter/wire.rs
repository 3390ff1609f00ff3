//! The percept as HunterAI's clients write it.

use glam::{DVec2, IVec2};
use serde::{Deserialize, Serialize};

use super::pose::{Heading, on_map};
use super::{Content, Coordinates, Glimpse, HunterPercept, MAP_SIDE, MONSTERS};

// Numbers are floats here because an agent's inputs, from which test files make a percept, write 3 as 3.0.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "PascalCase")]
pub(super) struct Wire {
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
