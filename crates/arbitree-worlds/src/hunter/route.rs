//! Chooses the hunter's next move: toward a firing position, or toward what it has not seen.
//!
//! Both try every sequence of the next few moves and take the one that uncovers the most, soonest. On the way to a
//! firing position only the shortest routes compete.

use glam::IVec2;

use super::map::Map;
use super::pose::{Action, Heading, Pose};

/// How many moves are tried ahead. More than five makes hunts no shorter.
const LOOKAHEAD: i32 = 5;
/// What a cell is worth if it is seen one move later.
const DISCOUNT: f64 = 0.7;

/// The first move of a shortest route to where a known monster can be shot. `None` if one can be already, or never.
pub(crate) fn approach(map: &Map) -> Option<Action> {
    Lookahead::new(map).toward(map.monsters.iter().copied(), map.range)
}

/// A move that leads to unseen cells. `None` if there are none, or a monster bars the way.
pub(crate) fn explore(map: &Map) -> Option<Action> {
    let mut lookahead = Lookahead::new(map);
    match lookahead.best(map.pose, 0, &|_, _| true) {
        Some((action, worth)) if worth > 0.0 => Some(action),
        _ => lookahead.toward(map.unseen(), if map.sight == 0 { map.range } else { map.sight }),
    }
}

struct Lookahead<'a> {
    map: &'a Map,
    /// What it is worth to see each cell of a square around the hunter, which holds all that the moves can uncover.
    worth: Vec<u8>,
    radius: i32,
    /// The cells uncovered by the sequence being tried, with the worth to give back to them.
    uncovered: Vec<(usize, u8)>,
}

impl<'a> Lookahead<'a> {
    fn new(map: &'a Map) -> Self {
        let radius = LOOKAHEAD + map.sight;
        let square = (-radius..=radius).flat_map(|y| (-radius..=radius).map(move |x| IVec2::new(x, y)));
        let worth = square.map(|offset| worth_of(map, map.pose.cell + offset)).collect();
        Self { map, worth, radius, uncovered: Vec::new() }
    }

    /// The first move of a shortest route after which one of `targets` is straight ahead, within `reach`.
    fn toward(&mut self, targets: impl Iterator<Item = IVec2>, reach: i32) -> Option<Action> {
        let Map { pose, size, .. } = *self.map;
        let mut fewest = u32::MAX;
        let mut nearest = Vec::new();
        for target in targets {
            let too_far = pose.cell.manhattan_distance(target).saturating_sub(reach.unsigned_abs()) > fewest;
            let steps = if too_far { None } else { pose.steps_to_face(target, reach, size) };
            if let Some(steps) = steps.filter(|&steps| steps <= fewest) {
                if steps < fewest {
                    nearest.clear();
                }
                fewest = steps;
                nearest.push(target);
            }
        }
        let on_a_shortest_route = |pose: Pose, moves: i32| {
            let left = fewest.checked_sub(moves.unsigned_abs());
            left.is_some() && nearest.iter().any(|&target| pose.steps_to_face(target, reach, size) == left)
        };
        self.best(pose, 0, &on_a_shortest_route).map(|(action, _)| action)
    }

    /// The best move from `pose`, which is `moves` ahead, and what it and those after it uncover.
    fn best(&mut self, pose: Pose, moves: i32, allowed: &impl Fn(Pose, i32) -> bool) -> Option<(Action, f64)> {
        if moves == LOOKAHEAD {
            return None;
        }
        let mut best = None;
        for action in Action::MOVES {
            let next = pose.after(action);
            if !self.map.is_free(next.cell) || !allowed(next, moves + 1) {
                continue;
            }
            let before = self.uncovered.len();
            let now = self.uncover(next);
            let later = self.best(next, moves + 1, allowed).map_or(0.0, |(_, worth)| worth);
            for (index, worth) in self.uncovered.drain(before..) {
                self.worth[index] = worth;
            }
            let worth = now + DISCOUNT * later;
            if best.is_none_or(|(_, highest)| worth > highest) {
                best = Some((action, worth));
            }
        }
        best
    }

    fn uncover(&mut self, pose: Pose) -> f64 {
        let side = 2 * self.radius + 1;
        let corner = self.map.pose.cell - self.radius;
        let stride = |offset: IVec2| offset.y * side + offset.x;
        let forward = pose.heading.forward();
        let (start, ahead, aside) = (stride(pose.cell - corner), stride(forward), stride(forward.perp()));
        let mut total = 0;
        // `Pose::cone`, in indices: this loop is nearly all the cost of a step.
        for i in 1..=self.map.sight {
            for j in -i..=i {
                let index = (start + ahead * i + aside * j) as usize;
                let worth = self.worth[index];
                if worth > 0 {
                    self.worth[index] = 0;
                    self.uncovered.push((index, worth));
                    total += u32::from(worth);
                }
            }
        }
        f64::from(total)
    }
}

/// An unseen cell is worth more the more it is hemmed in by seen cells and edges: left behind, it costs a trip of its own.
fn worth_of(map: &Map, cell: IVec2) -> u8 {
    if !map.is_unseen(cell) {
        return 0;
    }
    2 + Heading::ALL.iter().map(|heading| u8::from(!map.is_unseen(cell + heading.forward()))).sum::<u8>()
}
