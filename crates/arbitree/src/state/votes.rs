//! The votes of a tick, as one log. A node's vote is whatever was appended while it ran, later casts on top, so the
//! nodes of a behavior tree pass votes up by doing nothing.

use glam::DVec3;

use crate::{NodeId, Type, ValueRef};

/// The priority of a vote that states none.
pub(crate) const DEFAULT_PRIORITY: f64 = 0.5;

/// A value without its type. Text is a range of a buffer that is kept beside it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Packed(pub DVec3);

impl Packed {
    #[inline(always)]
    pub fn new(value: ValueRef, buffer: &mut String) -> Self {
        let ValueRef::Text(text) = value else { return Self(value.numbers()) };
        let start = buffer.len();
        buffer.push_str(text);
        Self(DVec3::new(start as f64, buffer.len() as f64, 0.0))
    }

    #[inline(always)]
    pub fn get(self, kind: Type, buffer: &str) -> ValueRef<'_> {
        match kind {
            Type::Text => ValueRef::Text(&buffer[self.0.x as usize..self.0.y as usize]),
            _ => ValueRef::from_numbers(self.0, kind),
        }
    }
}

/// One motor's value in a vote.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cast {
    pub value: Packed,
    pub priority: f64,
    pub source: NodeId,
    pub motor: u16,
    pub kind: Type,
    /// Whether clean-up cast it, and it has yet to be moved beneath the other votes of the node that did the halting.
    is_clean_up: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Votes {
    pub casts: Vec<Cast>,
    pub text: String,
    /// At least as many as the casts that are marked as clean-up's. In most ticks it stays zero.
    unsettled: usize,
}

/// A priority or a weight that is not finite counts as zero.
#[inline]
pub(crate) fn finite(number: f64) -> f64 {
    if number.is_finite() { number } else { 0.0 }
}

/// The first is never NaN, so `f64::max` would only add its care for that.
#[inline(always)]
pub(crate) fn higher(priority: f64, other: f64) -> f64 {
    if other > priority { other } else { priority }
}

impl Votes {
    #[inline]
    pub fn clear(&mut self) {
        self.casts.clear();
        self.text.clear();
        self.unsettled = 0;
    }

    /// Where the next cast will go.
    #[inline]
    pub fn mark(&self) -> usize {
        self.casts.len()
    }

    /// Drops a value that is not finite, so that another vote can fill the motor.
    #[inline(always)]
    pub fn cast(&mut self, motor: u16, value: ValueRef, priority: f64, source: NodeId) {
        if value.is_finite() {
            let (kind, value) = (value.kind(), Packed::new(value, &mut self.text));
            self.casts.push(Cast { value, priority, source, motor, kind, is_clean_up: false });
        }
    }

    #[inline(always)]
    pub fn value(&self, cast: &Cast) -> ValueRef<'_> {
        cast.value.get(cast.kind, &self.text)
    }

    /// The priority of the vote since `mark`, unless it abstains.
    #[inline(always)]
    pub fn priority(&self, mark: usize) -> Option<f64> {
        let (first, rest) = self.casts[mark..].split_first()?;
        Some(rest.iter().fold(first.priority, |priority, cast| higher(priority, cast.priority)))
    }

    #[inline]
    pub fn set_priority(&mut self, mark: usize, priority: f64) {
        self.casts[mark..].iter_mut().for_each(|cast| cast.priority = priority);
    }

    /// The casts in a range that no later one in it covers.
    pub fn on_top(&self, range: std::ops::Range<usize>) -> impl Iterator<Item = &Cast> {
        let casts = &self.casts[range];
        let is_covered = move |index: usize| casts[index + 1..].iter().any(|later| later.motor == casts[index].motor);
        (0..casts.len()).filter(move |index| !is_covered(*index)).map(move |index| &casts[index])
    }

    /// Appends another log's votes since `mark`.
    pub fn copy(&mut self, other: &Self, mark: usize) {
        for cast in &other.casts[mark..] {
            self.cast(cast.motor, other.value(cast), cast.priority, cast.source);
        }
    }

    /// Marks the casts since `mark` as those of clean-up.
    #[inline(always)]
    pub fn mark_as_clean_up(&mut self, mark: usize) {
        for cast in &mut self.casts[mark..] {
            self.unsettled += usize::from(!std::mem::replace(&mut cast.is_clean_up, true));
        }
    }

    /// Moves clean-up's casts beneath the others since `mark`, whose priority they take if there are any.
    #[inline(always)]
    pub fn settle(&mut self, mark: usize) {
        if self.unsettled > 0 {
            self.move_clean_up_down(mark);
        }
    }

    #[cold]
    fn move_clean_up_down(&mut self, mark: usize) {
        let casts = &mut self.casts[mark..];
        let others = casts.iter().filter(|cast| !cast.is_clean_up).map(|cast| cast.priority).reduce(f64::max);
        casts.sort_by_key(|cast| !cast.is_clean_up);
        let moved = casts.partition_point(|cast| cast.is_clean_up);
        for cast in &mut casts[..moved] {
            (cast.is_clean_up, cast.priority) = (false, others.unwrap_or(cast.priority));
        }
        self.unsettled = self.unsettled.saturating_sub(moved);
    }
}
