//! Where the hunter stands and faces, and what its actions do to that.
//!
//! Cells count from the top left, and y grows downward.

use glam::IVec2;
use serde::{Deserialize, Serialize};

/// What the hunter can do in one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Action {
    MoveForward,
    RotateRight,
    RotateLeft,
    Shoot,
}

impl Action {
    /// The actions that change the pose.
    pub const MOVES: [Self; 3] = [Self::MoveForward, Self::RotateRight, Self::RotateLeft];
    pub const ALL: [Self; 4] = [Self::MoveForward, Self::RotateRight, Self::RotateLeft, Self::Shoot];

    /// The value of the `action` motor.
    pub fn id(self) -> &'static str {
        match self {
            Self::MoveForward => "move_forward",
            Self::RotateRight => "rotate_right",
            Self::RotateLeft => "rotate_left",
            Self::Shoot => "shoot",
        }
    }

    pub fn from_id(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|action| action.id() == id)
    }
}

/// Quarter turns to the right, from facing up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Heading(u8);

impl Heading {
    const UP: Self = Self(0);
    const RIGHT: Self = Self(1);
    const DOWN: Self = Self(2);
    const LEFT: Self = Self(3);
    pub const ALL: [Self; 4] = [Self::UP, Self::RIGHT, Self::DOWN, Self::LEFT];

    /// `None` unless `degrees` is a multiple of 90.
    pub fn from_degrees(degrees: f64) -> Option<Self> {
        let quarters = degrees.rem_euclid(360.0) / 90.0;
        (quarters.fract() == 0.0).then_some(Self(quarters as u8 % 4))
    }

    pub fn degrees(self) -> u16 {
        u16::from(self.0) * 90
    }

    pub fn forward(self) -> IVec2 {
        [IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X][usize::from(self.0 % 4)]
    }

    /// All four, by how few turns they take.
    pub fn nearest_first(self) -> [Self; 4] {
        [0, 1, 3, 2].map(|quarters| self.turned(quarters))
    }

    /// The first turn toward another heading. `None` if it is this one.
    pub fn turn_toward(self, other: Self) -> Option<Action> {
        (self != other).then(|| if self.turned(1) == other { Action::RotateRight } else { Action::RotateLeft })
    }

    fn turned(self, quarters: u8) -> Self {
        Self((self.0 + quarters) % 4)
    }

    fn turns_to(self, other: Self) -> u32 {
        [0, 1, 2, 1][usize::from(self.0.abs_diff(other.0) % 4)]
    }
}

/// Whether `cell` lies on a map of that size.
pub(crate) fn on_map(cell: IVec2, size: IVec2) -> bool {
    cell.cmpge(IVec2::ZERO).all() && cell.cmplt(size).all()
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Pose {
    pub cell: IVec2,
    pub heading: Heading,
}

impl Pose {
    /// The pose that `action` leads to when nothing is in the way.
    pub fn after(self, action: Action) -> Self {
        match action {
            Action::MoveForward => Self { cell: self.cell + self.heading.forward(), ..self },
            Action::RotateRight => Self { heading: self.heading.turned(1), ..self },
            Action::RotateLeft => Self { heading: self.heading.turned(3), ..self },
            Action::Shoot => self,
        }
    }

    /// The cone of vision, on the map or not: `i` cells ahead it is `i` cells wide to each side.
    pub fn cone(self, depth: i32) -> impl Iterator<Item = IVec2> {
        let forward = self.heading.forward();
        (0..=depth).flat_map(move |i| (-i..=i).map(move |side| self.cell + forward * i + forward.perp() * side))
    }

    /// The cells that a shot passes, nearest first.
    pub fn line_of_fire(self, range: i32) -> impl Iterator<Item = IVec2> {
        (1..=range).map(move |i| self.cell + self.heading.forward() * i)
    }

    /// The fewest actions after which `target` is straight ahead, at most `reach` cells away.
    ///
    /// This is what a breadth-first search over poses finds; on an open floor it has a closed form.
    pub fn steps_to_face(self, target: IVec2, reach: i32, size: IVec2) -> Option<u32> {
        let steps_with = |heading: Heading| {
            let near = target - heading.forward();
            let far = (target - heading.forward() * reach).clamp(IVec2::ZERO, size - 1);
            let cell = self.cell.clamp(near.min(far), near.max(far));
            (reach > 0 && on_map(near, size)).then(|| self.steps_to(Self { cell, heading }))
        };
        Heading::ALL.into_iter().filter_map(steps_with).min()
    }

    fn steps_to(self, goal: Self) -> u32 {
        let offset = goal.cell - self.cell;
        let across = (offset.x != 0).then_some(if offset.x > 0 { Heading::RIGHT } else { Heading::LEFT });
        let along = (offset.y != 0).then_some(if offset.y > 0 { Heading::DOWN } else { Heading::UP });
        let turns = |first: Option<Heading>, second: Option<Heading>| {
            let first = first.unwrap_or(self.heading);
            let second = second.unwrap_or(first);
            self.heading.turns_to(first) + first.turns_to(second) + second.turns_to(goal.heading)
        };
        self.cell.manhattan_distance(goal.cell) + turns(across, along).min(turns(along, across))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn breadth_first(start: Pose, target: IVec2, reach: i32, size: IVec2) -> Option<u32> {
        let mut reached = vec![(start, 0)];
        let mut next = 0;
        while let Some(&(pose, steps)) = reached.get(next) {
            if pose.line_of_fire(reach).any(|cell| cell == target) {
                return Some(steps);
            }
            for pose in Action::MOVES.map(|action| pose.after(action)) {
                if on_map(pose.cell, size) && reached.iter().all(|&(known, _)| known != pose) {
                    reached.push((pose, steps + 1));
                }
            }
            next += 1;
        }
        None
    }

    #[test]
    fn the_closed_form_agrees_with_a_search() {
        for size in [IVec2::new(5, 4), IVec2::new(1, 6), IVec2::new(6, 1), IVec2::ONE] {
            let cells = || (0..size.x).flat_map(move |x| (0..size.y).map(move |y| IVec2::new(x, y)));
            for pose in cells().flat_map(|cell| Heading::ALL.map(|heading| Pose { cell, heading })) {
                for (target, reach) in cells().flat_map(|cell| [0, 1, 3].map(|reach| (cell, reach))) {
                    let expected = breadth_first(pose, target, reach, size);
                    assert_eq!(pose.steps_to_face(target, reach, size), expected, "{pose:?} {target} {reach}");
                }
            }
        }
    }
}
