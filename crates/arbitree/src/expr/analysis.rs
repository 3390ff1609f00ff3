//! What can be told of an expression without running it.

use std::ptr::fn_addr_eq;

use super::functions::{BUILT_IN, Math};
use super::{Form, Name, Names, Term};
use crate::Type;

/// The sides of zero that a number may be on.
#[derive(Clone, Copy)]
struct Signs {
    negative: bool,
    positive: bool,
}

impl Signs {
    const ANY: Self = Self { negative: true, positive: true };
    const NOT_NEGATIVE: Self = Self { negative: false, positive: true };

    fn negated(self) -> Self {
        Self { negative: self.positive, positive: self.negative }
    }

    fn or(self, other: Self) -> Self {
        Self { negative: self.negative || other.negative, positive: self.positive || other.positive }
    }

    fn times(self, other: Self) -> Self {
        Self {
            negative: (self.negative && other.positive) || (self.positive && other.negative),
            positive: (self.positive && other.positive) || (self.negative && other.negative),
        }
    }
}

impl Term {
    /// Whether a number can be above zero. Where that is not known, it can.
    pub fn may_be_positive(&self) -> bool {
        self.signs().positive
    }

    fn signs(&self) -> Signs {
        match (&self.form, &self.operands[..]) {
            _ if self.kind() == Type::Bool => Signs::NOT_NEGATIVE,
            (Form::Constant(value), _) => {
                let number = value.as_ref().numbers().x;
                Signs { negative: number < 0.0, positive: number > 0.0 }
            }
            (Form::Distance | Form::Count | Form::ItemIndex(_) | Form::Since(_), _) => Signs::NOT_NEGATIVE,
            (Form::Time | Form::Dt | Form::Random, _) => Signs::NOT_NEGATIVE,
            (Form::Negate, [operand]) => operand.signs().negated(),
            (Form::Add, [left, right]) | (Form::Choose, [_, left, right]) => left.signs().or(right.signs()),
            (Form::Subtract, [left, right]) => left.signs().or(right.signs().negated()),
            (Form::Multiply | Form::Divide, [left, right]) => left.signs().times(right.signs()),
            (Form::Fold(..), [_, body]) => body.signs(),
            _ => match self.function() {
                Some("abs" | "sqrt" | "exp" | "length" | "angle_between" | "remap" | "smoothstep" | "logistic") => {
                    Signs::NOT_NEGATIVE
                }
                _ => Signs::ANY,
            },
        }
    }

    /// The name of the built-in function that it calls.
    fn function(&self) -> Option<&'static str> {
        let is_called = |math| match (math, &self.form) {
            (Math::Numbers(listed), Form::Numbers(own)) => fn_addr_eq(listed, *own),
            (Math::Vectors(listed), Form::Vectors(own)) => fn_addr_eq(listed, *own),
            _ => false,
        };
        BUILT_IN.iter().find(|function| is_called(function.math)).map(|function| function.name)
    }
}

impl Names {
    /// An event, if a condition can be true, or a score above zero, only in a tick that has one.
    pub fn event_needed_by(&self, term: &Term) -> Option<&str> {
        let needed = |term| self.event_needed_by(term);
        match (&term.form, &term.operands[..]) {
            (Form::Stored(_), _) => {
                let at = term.stored_at(Type::Bool)?;
                let is_read =
                    |name: &Name| matches!(name, Name::Event { now, .. } if now.stored_at(Type::Bool) == Some(at));
                self.keys().find(|name| self.get(name).is_some_and(is_read))
            }
            (Form::And, [left, right]) => needed(left).or_else(|| needed(right)),
            (Form::Or, [left, right]) => needed(left).filter(|_| needed(right).is_some()),
            (Form::Choose, [test, _, otherwise]) if !otherwise.may_be_positive() => needed(test),
            _ => None,
        }
    }
}
