//! Expressions as nodes hold them. The simplest need no code, and are read where they are used.

use super::assemble::{Assembler, range};
use super::code::{Code, Comparison, Linear, Op};
use super::{Form, Term};
use crate::Type;
use crate::state::Slot;

#[derive(Clone)]
pub(crate) enum Number {
    Constant(f64),
    /// A stored number, scaled and shifted.
    Stored(u32, Linear),
    /// A stored bool, as 1 or 0.
    Flag(u32),
    /// Code that is all [arithmetic](Op::is_arithmetic).
    Arithmetic(Code),
    Code(Code),
}

#[derive(Clone)]
pub(crate) enum Condition {
    /// Both must hold. A lone comparison is there twice, which costs less than asking how many there are.
    Comparisons([Comparison; 2]),
    /// A stored bool, and the value that it must have.
    Flag(u32, bool),
    /// All must hold. They are tested in order, until one does not.
    Clauses(Box<[Clause]>),
}

/// A number and the range that it must lie in. A bool counts as 1 or 0.
#[derive(Clone)]
pub(crate) struct Clause {
    pub number: Number,
    pub low: f64,
    pub high: f64,
}

impl Clause {
    #[inline(always)]
    pub fn accepts(&self, number: f64) -> bool {
        (self.low <= number) & (number <= self.high)
    }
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
        if let Some(value) = term.as_constant() {
            return Number::Constant(value.as_ref().numbers().x);
        }
        let code = self.code(term);
        match code[..] {
            [Op::LoadNumber(at, linear)] => Number::Stored(at, linear),
            [Op::LoadBool(at)] => Number::Flag(at),
            _ if code.iter().all(Op::is_arithmetic) => Number::Arithmetic(code),
            _ => Number::Code(code),
        }
    }

    pub fn condition(&mut self, term: &Term) -> Condition {
        let forms: Vec<&Form> = term.operands.iter().map(|operand| &operand.form).collect();
        match (&term.form, &forms[..]) {
            (Form::Comparison(comparison), _) => Condition::Comparisons([*comparison; 2]),
            (Form::And, [Form::Comparison(first), Form::Comparison(second)]) => {
                Condition::Comparisons([*first, *second])
            }
            (Form::Stored(slot), _) => Condition::Flag(slot.at, true),
            (Form::Not, [Form::Stored(slot)]) => Condition::Flag(slot.at, false),
            _ => {
                let mut clauses = Vec::new();
                self.clauses(term, &mut clauses);
                Condition::Clauses(clauses.into())
            }
        }
    }

    /// Appends the parts of a condition that `&&` joins.
    fn clauses(&mut self, term: &Term, clauses: &mut Vec<Clause>) {
        /// A larger condition may be a definition with many uses, which then share its code.
        const LARGEST_SPLIT: usize = 48;
        let bound = |term: &Term| Some(term.as_constant().filter(|_| term.kind() == Type::Number)?.as_ref().number());
        let compared = match (&term.form, &term.operands[..]) {
            (Form::And, [left, right]) if term.operations <= LARGEST_SPLIT => {
                self.clauses(left, clauses);
                return self.clauses(right, clauses);
            }
            (Form::Comparison(Comparison { at, low, high }), _) => {
                return clauses.push(Clause { number: Number::Stored(*at, Linear::SAME), low: *low, high: *high });
            }
            (Form::Not, [operand]) => Some((operand, (0.0, 0.0))),
            (form, [left, right]) => (bound(right).and_then(|bound| Some((left, range(form, bound, false)?))))
                .or_else(|| Some((right, range(form, bound(left)?, true)?))),
            _ => None,
        };
        let (operand, (low, high)) = compared.unwrap_or((term, (1.0, 1.0)));
        clauses.push(Clause { number: self.number(operand), low, high });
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
}
