//! The simple way to choose a move: a breadth-first search over cells, to which turns cost nothing.

use std::collections::{HashSet, VecDeque};

use glam::IVec2;

use super::map::Map;
use super::pose::{Action, Heading, Pose};

/// A move toward the nearest cell from which a known monster can be shot, and there a turn toward the monster.
pub(crate) fn to_firing_position(map: &Map) -> Option<Action> {
    let aim_from = |cell: IVec2| {
        let hits = |heading: &Heading| {
            Pose { cell, heading: *heading }.line_of_fire(map.range).any(|cell| map.monsters.contains(&cell))
        };
        map.pose.heading.nearest_first().into_iter().find(hits)
    };
    match aim_from(map.pose.cell) {
        Some(heading) => map.pose.heading.turn_toward(heading),
        None if map.monsters.is_empty() => None,
        None => first_move(map, |cell| aim_from(cell).is_some()),
    }
}

/// A move toward the nearest cell that has not been seen.
pub(crate) fn to_unseen(map: &Map) -> Option<Action> {
    first_move(map, |cell| map.is_unseen(cell))
}

fn first_move(map: &Map, is_goal: impl Fn(IVec2) -> bool) -> Option<Action> {
    let Pose { cell: start, heading } = map.pose;
    let mut reached = HashSet::from([start]);
    // Each cell waits with the heading of the first step on the way to it.
    let mut queue = VecDeque::from([(start, None)]);
    while let Some((cell, first_step)) = queue.pop_front() {
        if let Some(first_step) = first_step.filter(|_| is_goal(cell)) {
            return heading.turn_toward(first_step).or(Some(Action::MoveForward));
        }
        for step in heading.nearest_first() {
            let next = cell + step.forward();
            if map.is_free(next) && reached.insert(next) {
                queue.push_back((next, first_step.or(Some(step))));
            }
        }
    }
    None
}
