//! What a hunter remembers of its map, made from its percepts alone.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::MONSTERS;
use super::percept::View;
use super::pose::{Action, Pose, on_map};

/// The deepest vision that exploring takes into account, which bounds the cost of a step.
const DEEPEST_SIGHT: i32 = 16;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Map {
    pub size: IVec2,
    pub pose: Pose,
    /// How far a shot goes.
    pub range: i32,
    /// How far the hunter has been able to see: no percept states it. Zero if it sees only its own cell.
    pub sight: i32,
    /// Those seen and not yet shot.
    pub monsters: Vec<IVec2>,
    /// How many monsters the last percept counted, seen or not.
    pub alive: u32,
    /// A bit for each cell, row by row, set while the cell has yet to be looked at.
    unseen: Vec<u64>,
}

impl Map {
    pub fn remember(&mut self, view: &View) {
        if view.size != self.size {
            *self = Self { size: view.size, sight: 1, ..Self::default() };
            self.forget_empty_cells();
        }
        if view.alive > self.alive {
            self.forget_empty_cells();
        }
        if self.sight == 0 && view.alive < self.alive {
            // The shot stopped somewhere, and may have left a monster behind its victim.
            self.pose.line_of_fire(self.range).for_each(|cell| self.set_unseen(cell, true));
        }
        (self.pose, self.range, self.alive) = (view.pose, view.range, view.alive);
        self.take_in(view);
        if view.alive == 0 {
            self.monsters.clear();
        } else if self.monsters.is_empty() && self.unseen().next().is_none() {
            // A monster is counted but was found nowhere: it moved, or a shot missed it.
            self.forget_empty_cells();
            self.take_in(view);
        }
    }

    /// The monster that a shot would hit now.
    pub fn target(&self) -> Option<IVec2> {
        self.pose.line_of_fire(self.range).find(|cell| self.monsters.contains(cell))
    }

    /// A move that `route` chooses to find monsters. A hunter that sees nothing finds them by shooting at unseen cells.
    pub fn search(&mut self, route: impl Fn(&Self) -> Option<Action>) -> Option<Action> {
        if self.sight > 0 {
            return route(self);
        }
        if self.pose.line_of_fire(self.range).any(|cell| self.is_unseen(cell)) {
            self.pose.line_of_fire(self.range).for_each(|cell| self.set_unseen(cell, false));
            return Some(Action::Shoot);
        }
        let action = route(self)?;
        // If a monster has come there and the move fails, the cell stays unseen and is shot at next.
        self.set_unseen(self.pose.after(action).cell, action == Action::MoveForward);
        Some(action)
    }

    /// Takes a monster for dead. A shot can outreach vision, so no percept may ever say so.
    pub fn strike_off(&mut self, monster: IVec2) {
        self.monsters.retain(|&other| other != monster);
    }

    pub fn is_free(&self, cell: IVec2) -> bool {
        on_map(cell, self.size) && !self.monsters.contains(&cell)
    }

    /// False outside the map.
    pub fn is_unseen(&self, cell: IVec2) -> bool {
        on_map(cell, self.size) && {
            let (word, bit) = self.bit_of(cell);
            self.unseen[word] & bit != 0
        }
    }

    pub fn unseen(&self) -> impl Iterator<Item = IVec2> {
        let words = self.unseen.iter().zip((0..).step_by(64)).filter(|&(&word, _)| word != 0);
        words
            .flat_map(|(&word, first)| (0..64).filter(move |bit| word >> bit & 1 == 1).map(move |bit| first + bit))
            .map(|index: i32| IVec2::new(index % self.size.x, index / self.size.x))
    }

    fn take_in(&mut self, view: &View) {
        let sees_only_itself = matches!(view.cells[..], [(only, _)] if only == view.pose.cell);
        if sees_only_itself && on_map(view.pose.after(Action::MoveForward).cell, self.size) {
            self.sight = 0;
        }
        self.look_at(view.pose.cell, false);
        for &(cell, monster) in &view.cells {
            self.look_at(cell, monster);
            let ahead = (cell - view.pose.cell).dot(view.pose.heading.forward());
            self.sight = self.sight.max(ahead.min(DEEPEST_SIGHT));
        }
        self.monsters.drain(..self.monsters.len().saturating_sub(MONSTERS));
    }

    fn look_at(&mut self, cell: IVec2, monster: bool) {
        self.set_unseen(cell, false);
        if !monster {
            self.strike_off(cell);
        } else if !self.monsters.contains(&cell) {
            self.monsters.push(cell);
        }
    }

    fn set_unseen(&mut self, cell: IVec2, is_unseen: bool) {
        if on_map(cell, self.size) {
            let (word, bit) = self.bit_of(cell);
            self.unseen[word] = if is_unseen { self.unseen[word] | bit } else { self.unseen[word] & !bit };
        }
    }

    fn forget_empty_cells(&mut self) {
        let cells = self.size.element_product() as usize;
        self.unseen = vec![u64::MAX; cells / 64];
        self.unseen.push((1 << (cells % 64)) - 1);
    }

    fn bit_of(&self, cell: IVec2) -> (usize, u64) {
        let index = (cell.y * self.size.x + cell.x) as usize;
        (index / 64, 1 << (index % 64))
    }
}
