//! The entries of `want`, `needs`, `holds` and `effects`, whose numbers may be expressions.

use crate::search::{Change, Condition, Effect};

/// The value of each expression among a plan's numbers, those of its goals first. One that is not finite is `None`.
pub(super) type Numbers = Vec<Option<i64>>;

/// A condition or an effect.
#[derive(Clone, Copy)]
pub(super) struct Clause<T> {
    /// With zero in place of an expression.
    pub written: T,
    /// Where its number is among the [`Numbers`], if that is an expression.
    pub number: Option<usize>,
}

impl Clause<Condition> {
    #[inline]
    pub fn with(&self, numbers: &[Option<i64>]) -> Option<Condition> {
        let value = self.number.map_or(Some(self.written.value), |index| numbers[index])?;
        Some(Condition { value, ..self.written })
    }
}

impl Clause<Effect> {
    /// Only an `add` can have an expression.
    pub fn with(&self, numbers: &[Option<i64>]) -> Option<Effect> {
        let change = self.number.map_or(Some(self.written.change), |index| numbers[index].map(Change::Add))?;
        Some(Effect { change, ..self.written })
    }
}

#[inline]
pub(super) fn all_hold(conditions: &[Clause<Condition>], numbers: &[Option<i64>], facts: &[i64]) -> bool {
    conditions.iter().all(|clause| clause.with(numbers).is_some_and(|condition| condition.holds(facts)))
}

/// Rounded down. It spares the call that `floor` is on processors without that instruction.
#[inline(always)]
pub(super) fn whole(number: f64) -> i64 {
    let toward_zero = number as i64;
    toward_zero.saturating_sub(i64::from(toward_zero as f64 > number))
}

#[inline(always)]
pub(super) fn whole_if_finite(number: f64) -> Option<i64> {
    number.is_finite().then(|| whole(number))
}
