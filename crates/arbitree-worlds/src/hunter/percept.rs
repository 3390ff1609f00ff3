//! What the hunter knows in one step.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::MAP_SIDE;
use super::pose::{Heading, Pose, on_map};
use super::wire::Wire;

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
#[non_exhaustive]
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
#[non_exhaustive]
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
    pub(super) fn cell(&self, position: IVec2) -> Option<IVec2> {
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
