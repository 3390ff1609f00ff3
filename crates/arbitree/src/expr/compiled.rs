//! Expressions as nodes hold them. The simplest need no code, and are read where they are used.

use super::assemble::Assembler;
use super::code::{Code, Op, Within};
use super::{Form, Term};
use crate::Type;
use crate::state::Slot;

#[derive(Clone)]
pub(crate) enum Number {
    Constant(f64),
    Stored(u32),
    /// Code that is all [arithmetic](Op::is_arithmetic).
    Arithmetic(Code),
    Code(Code),
}

#[derive(Clone)]
pub(crate) enum Condition {
    /// Both must hold. A lone comparison is there twice, which costs less than asking how many there are.
    Comparisons([Within; 2]),
    /// A stored bool, and the value that it must have.
    Flag(u32, bool),
    Arithmetic(Code),
    Code(Code),
}

/// An expression of any type.
#[derive(Clone)]
pub(crate) enum Operand {
    Number(Number),
    Bool(Condition),
    /// A stored vector or id.
    Stored(Slot),
    /// A vector or an id.
    Code(Type, Code),
    Other(Term),
}

impl Number {
    pub fn as_constant(&self) -> Option<f64> {
        if let Self::Constant(value) = self { Some(*value) } else { None }
    }
}

impl Condition {
    /// Whether it takes no code, so that testing it twice does no harm.
    pub fn is_plain(&self) -> bool {
        matches!(self, Self::Comparisons(_) | Self::Flag(..))
    }

    /// This and another, if one plain condition can say that.
    pub fn and(&self, other: &Self) -> Option<Self> {
        let lone = |condition: &Self| match condition {
            Self::Comparisons([first, second]) if first == second => Some(*first),
            _ => None,
        };
        Some(Self::Comparisons([lone(self)?, lone(other)?]))
    }
}

impl Assembler {
    /// A bool counts as 1 or 0.
    pub fn number(&mut self, term: &Term) -> Number {
        match (term.as_constant(), term.stored_at(Type::Number)) {
            (Some(value), _) => Number::Constant(value.as_ref().numbers().x),
            (_, Some(at)) => Number::Stored(at),
            _ => self.code_as(term, Number::Arithmetic, Number::Code),
        }
    }

    pub fn condition(&mut self, term: &Term) -> Condition {
        let forms: Vec<&Form> = term.operands.iter().map(|operand| &operand.form).collect();
        match (&term.form, &forms[..]) {
            (Form::Within(within), _) => Condition::Comparisons([*within; 2]),
            (Form::And, [Form::Within(first), Form::Within(second)]) => Condition::Comparisons([*first, *second]),
            (Form::Stored(slot), _) => Condition::Flag(slot.at, true),
            (Form::Not, [Form::Stored(slot)]) => Condition::Flag(slot.at, false),
            _ => self.code_as(term, Condition::Arithmetic, Condition::Code),
        }
    }

    pub fn any(&mut self, term: &Term) -> Operand {
        match (term.kind(), &term.form) {
            (Type::Number, _) => Operand::Number(self.number(term)),
            (Type::Bool, _) => Operand::Bool(self.condition(term)),
            (kind, Form::Stored(slot)) if kind.is_numeric() => Operand::Stored(*slot),
            (kind, _) if kind.is_numeric() => Operand::Code(kind, self.code(term)),
            _ => {
                self.prepare(term);
                Operand::Other(term.clone())
            }
        }
    }

    fn code_as<T>(&mut self, term: &Term, arithmetic: fn(Code) -> T, other: fn(Code) -> T) -> T {
        let code = self.code(term);
        if code.iter().all(Op::is_arithmetic) { arithmetic(code) } else { other(code) }
    }
}
