//! Packs the display frames of any world.
//!
//! A frame is split into its shape (the JSON with every number zero), which seldom changes, and its numbers,
//! which mostly go on as they were going. Only new shapes and the surprise in each number are stored.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::stored;

/// Frames in a reel, the unit that is unpacked to show any one of them.
pub(super) const REEL_FRAMES: usize = 100;

/// Numbers are kept to a thousandth.
const SCALE: i64 = 1000;

/// Up to [`REEL_FRAMES`] frames in a row.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Reel {
    shapes: ArrayVec<String, REEL_FRAMES>,
    /// The index of each frame's shape, and its numbers.
    frames: ArrayVec<(usize, Vec<i64>), REEL_FRAMES>,
}

impl Reel {
    pub fn len(&self) -> usize {
        self.frames.len()
    }

    pub fn push(&mut self, mut frame: Value) {
        let mut numbers = Vec::new();
        for_each_number(&mut frame, &mut |number| {
            numbers.push((number.as_f64().unwrap_or(0.0) * SCALE as f64).round() as i64);
            *number = 0.into();
        });
        let shape = frame.to_string();
        let index = self.shapes.iter().rposition(|known| *known == shape).unwrap_or_else(|| {
            self.shapes.push(shape);
            self.shapes.len() - 1
        });
        self.frames.push((index, numbers));
    }

    /// `None` if the reel has no such frame, or is damaged.
    pub fn frame(&self, index: usize) -> Option<Value> {
        let (shape, numbers) = self.frames.get(index)?;
        let mut frame = stored::parse_json(self.shapes.get(*shape)?.as_bytes()).ok()?;
        let mut numbers = numbers.iter();
        for_each_number(&mut frame, &mut |number| {
            let scaled = numbers.next().copied().unwrap_or(0);
            *number = if scaled % SCALE == 0 { (scaled / SCALE).into() } else { (scaled as f64 / SCALE as f64).into() };
        });
        Some(frame)
    }

    /// Replaces each number by the change in its change, which is near zero for anything that moves smoothly.
    pub fn differenced(mut self) -> Self {
        for _ in 0..2 {
            for later in (1..self.len()).rev() {
                self.combine_with_previous(later, i64::wrapping_sub);
            }
        }
        self
    }

    /// Undoes [`Reel::differenced`].
    pub fn summed(mut self) -> Self {
        for _ in 0..2 {
            for later in 1..self.len() {
                self.combine_with_previous(later, i64::wrapping_add);
            }
        }
        self
    }

    fn combine_with_previous(&mut self, later: usize, combine: fn(i64, i64) -> i64) {
        let (before, after) = self.frames.split_at_mut(later);
        for (number, previous) in after[0].1.iter_mut().zip(&before[later - 1].1) {
            *number = combine(*number, *previous);
        }
    }
}

fn for_each_number(value: &mut Value, visit: &mut impl FnMut(&mut Value)) {
    match value {
        Value::Number(_) => visit(value),
        Value::Array(items) => items.iter_mut().for_each(|item| for_each_number(item, visit)),
        Value::Object(fields) => fields.values_mut().for_each(|field| for_each_number(field, visit)),
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn frames_come_back_to_a_thousandth_as_their_shape_changes() {
        let mut reel = Reel::default();
        reel.push(json!({ "at": [1.23449, -2], "ready": true, "shots": [] }));
        reel.push(json!({ "at": [1.5, -2.0006], "ready": false, "shots": [[7, 8.25]] }));
        reel.push(json!({ "at": [9, 0], "ready": true, "shots": [] }));
        let reel = reel.differenced().summed();
        assert_eq!(reel.frame(0), Some(json!({ "at": [1.234, -2], "ready": true, "shots": [] })));
        assert_eq!(reel.frame(1), Some(json!({ "at": [1.5, -2.001], "ready": false, "shots": [[7, 8.25]] })));
        assert_eq!(reel.frame(2), Some(json!({ "at": [9, 0], "ready": true, "shots": [] })));
        assert_eq!(reel.frame(3), None);
    }
}
