//! Expressions as nodes hold them. The simplest need no code, and are read where they are used.

use super::assemble::Assembler;
use super::code::{Code, Within};
use super::{Form, Term};
use crate::Type;

#[derive(Clone)]
pub(crate) enum Number {
    Constant(f64),
    Stored(u32),
    Code(Code),
}

#[derive(Clone)]
pub(crate) enum Condition {
    Within(Within),
    Stored(u32),
    Code(Code),
}

/// An expression of any type.
#[derive(Clone)]
pub(crate) enum Operand {
    Number(Number),
    Bool(Condition),
    Other(Term),
}

impl Number {
    pub fn as_constant(&self) -> Option<f64> {
        if let Self::Constant(value) = self { Some(*value) } else { None }
    }
}

impl Assembler {
    /// A bool counts as 1 or 0.
    pub fn number(&mut self, term: &Term) -> Number {
        match (term.as_constant(), term.stored_at(Type::Number)) {
            (Some(value), _) => Number::Constant(value.as_ref().numbers().x),
            (_, Some(at)) => Number::Stored(at),
            _ => Number::Code(self.code(term)),
        }
    }

    pub fn condition(&mut self, term: &Term) -> Condition {
        match term.form {
            Form::Within(within) => Condition::Within(within),
            Form::Stored(slot) => Condition::Stored(slot.at),
            _ => Condition::Code(self.code(term)),
        }
    }

    pub fn any(&mut self, term: &Term) -> Operand {
        match term.kind() {
            Type::Number => Operand::Number(self.number(term)),
            Type::Bool => Operand::Bool(self.condition(term)),
            _ => {
                self.prepare(term);
                Operand::Other(term.clone())
            }
        }
    }
}
