//! Jump point search (Harabor and Grastien), for grids with eight neighbours and one cost.
//!
//! Of all equally short paths it follows only the one that takes its diagonal steps first. Such a path needs a
//! decision only where it passes the end of a wall, so those tiles alone, the jump points, enter the open list.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::visits::Visits;
use crate::grid::direction::{STEPS, anticlockwise, clockwise, diagonal_after};
use crate::{Grid, Tile};

/// Whole-number step lengths make sums exact and an open entry one word. Their ratio is √2 to nine digits.
const STRAIGHT: u64 = 33_461;
const DIAGONAL: u64 = 47_321;
const INDEX_BITS: u32 = Grid::MAX_TILES.ilog2();

/// An estimate above a tile's index.
pub(super) type OpenList = BinaryHeap<Reverse<u64>>;

#[derive(Clone, Copy)]
struct Place {
    tile: Tile,
    index: usize,
    cost: u64,
}

pub(super) struct JumpSearch<'a> {
    pub(super) grid: &'a Grid,
    pub(super) visits: &'a mut Visits,
    pub(super) open: &'a mut OpenList,
    pub(super) goal: Tile,
}

impl JumpSearch<'_> {
    /// Whether there is a path. Its jump points are left in the visits.
    pub(super) fn run(&mut self, start: usize) -> bool {
        self.visits.record(start, 0, start);
        let start = Place { tile: self.grid.tile(start), index: start, cost: 0 };
        if start.tile == self.goal {
            return true;
        }
        for straight in 0..4 {
            self.scan_straight(start, straight, start.index);
            self.scan_diagonal(start, straight);
        }
        while let Some(Reverse(entry)) = self.open.pop() {
            let Some(place) = live(self.grid, self.visits, self.goal, entry) else { continue };
            if place.tile == self.goal {
                return true;
            }
            // The last leg from the parent is straight, and runs along the longer axis.
            let travelled = place.tile - self.grid.tile(self.visits.parent(place.index));
            match (travelled.x.abs() > travelled.y.abs(), travelled.x > 0, travelled.y > 0) {
                (true, true, _) => self.expand::<0>(place),
                (false, _, true) => self.expand::<1>(place),
                (true, false, _) => self.expand::<2>(place),
                (false, _, false) => self.expand::<3>(place),
            }
        }
        false
    }

    /// The heading is a constant so that each scan compiles to fixed offsets and masks.
    fn expand<const HEADING: usize>(&mut self, place: Place) {
        let moves = self.grid.moves()[place.index];
        self.scan_straight(place, HEADING, place.index);
        if moves.opens_clockwise(HEADING) {
            self.scan_straight(place, clockwise(HEADING), place.index);
            self.scan_diagonal(place, HEADING);
        }
        if moves.opens_anticlockwise(HEADING) {
            self.scan_straight(place, anticlockwise(HEADING), place.index);
            self.scan_diagonal(place, anticlockwise(HEADING));
        }
    }

    /// Walks the diagonal after `straight`, scanning both ways that it leans from each tile.
    #[inline(always)]
    fn scan_diagonal(&mut self, from: Place, straight: usize) {
        let diagonal = diagonal_after(straight);
        let mut place = from;
        while self.grid.moves()[place.index].has(diagonal) {
            place = self.advance(place, diagonal, 1);
            self.scan_straight(place, straight, from.index);
            self.scan_straight(place, clockwise(straight), from.index);
        }
    }

    #[inline(always)]
    fn scan_straight(&mut self, from: Place, direction: usize, parent: usize) {
        let jump = i32::from(self.grid.jumps()[from.index][direction]);
        let to_goal = self.goal - from.tile;
        let goal_steps = to_goal.dot(STEPS[direction]);
        if to_goal.perp_dot(STEPS[direction]) == 0 && (0..=jump.abs()).contains(&goal_steps) {
            self.offer(self.advance(from, direction, goal_steps), parent);
        } else if jump > 0 {
            self.offer(self.advance(from, direction, jump), parent);
        }
    }

    #[inline(always)]
    fn advance(&self, from: Place, direction: usize, steps: i32) -> Place {
        Place {
            tile: from.tile + STEPS[direction] * steps,
            index: from.index.wrapping_add_signed(self.grid.offset(direction) * steps as isize),
            cost: from.cost + steps as u64 * if direction < 4 { STRAIGHT } else { DIAGONAL },
        }
    }

    #[inline(always)]
    fn offer(&mut self, place: Place, parent: usize) {
        if self.visits.cost(place.index).is_none_or(|known| place.cost < known) {
            self.keep(place, parent);
        }
    }

    fn keep(&mut self, place: Place, parent: usize) {
        self.visits.record(place.index, place.cost, parent);
        if self.open.len() == self.open.capacity() {
            // Each tile has at most one live entry, so dropping the rest makes room without allocating.
            self.open.retain(|&Reverse(entry)| live(self.grid, self.visits, self.goal, entry).is_some());
        }
        self.open.push(Reverse(entry_for(place, self.goal)));
    }
}

fn entry_for(place: Place, goal: Tile) -> u64 {
    let apart = (goal - place.tile).abs();
    let remaining = apart.max_element() as u64 * STRAIGHT + apart.min_element() as u64 * (DIAGONAL - STRAIGHT);
    (place.cost + remaining) << INDEX_BITS | place.index as u64
}

/// The place that an entry stands for, unless a shorter way there has been found since.
fn live(grid: &Grid, visits: &Visits, goal: Tile, entry: u64) -> Option<Place> {
    let index = (entry % (1 << INDEX_BITS)) as usize;
    let place = Place { tile: grid.tile(index), index, cost: visits.cost(index)? };
    (entry_for(place, goal) == entry).then_some(place)
}

/// Appends every tile from the goal back to the start, and gives the path's length.
pub(super) fn unfold(grid: &Grid, visits: &Visits, goal: usize, tiles: &mut Vec<Tile>) -> f64 {
    let mut tile = grid.tile(goal);
    let (mut straights, mut diagonals) = (0, 0);
    tiles.push(tile);
    for parent in visits.trail(goal).skip(1).map(|index| grid.tile(index)) {
        let back = parent - tile;
        let diagonal_steps = back.abs().min_element();
        let straight_leg = back - back.signum() * diagonal_steps;
        let straight_steps = straight_leg.abs().max_element();
        tiles.extend((1..=straight_steps).map(|steps| tile + straight_leg.signum() * steps));
        tiles.extend((1..=diagonal_steps).map(|steps| tile + straight_leg + back.signum() * steps));
        straights += straight_steps;
        diagonals += diagonal_steps;
        tile = parent;
    }
    f64::from(straights) + f64::from(diagonals) * std::f64::consts::SQRT_2
}
