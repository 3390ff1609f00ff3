//! The types of operators, and the terms that they become.

use std::ops::Range;

use super::{Checker, Syntax};
use crate::Type::{self, Bool, Number};
use crate::expr::assemble::range;
use crate::expr::code::Comparison;
use crate::expr::functions::modulo;
use crate::expr::{Form, Problem, Term};
use crate::value::DataType;

/// A comparison, which is one step if it is of a stored number with a constant.
fn compare(form: Form, left: Term, right: Term) -> Term {
    let within = |stored: &Term, bound: &Term, bound_is_left| {
        let (at, bound) = (stored.stored_at(Number)?, bound.as_constant()?.as_ref().number());
        range(&form, bound, bound_is_left).map(|(low, high)| Comparison { at, low, high })
    };
    match within(&left, &right, false).or_else(|| within(&right, &left, true)) {
        Some(comparison) => Term::new(Form::Comparison(comparison), Bool, []),
        None => Term::folded(form, Bool, [left, right]),
    }
}

fn is_enum(term: &Term) -> bool {
    matches!(term.data_type, DataType::Enum(_))
}

impl Checker<'_> {
    pub(super) fn unary(&mut self, sign: &str, operand: &Syntax, span: &Range<usize>) -> Option<Term> {
        if sign == "!" {
            return Some(Term::folded(Form::Not, Bool, [self.expect(operand, &DataType::BOOL)?]));
        }
        let operand = self.value(operand)?;
        if operand.kind() != Number && !operand.kind().is_vector() {
            let problem = Problem::new(span.clone(), format!("`{sign}` cannot take {}", operand.data_type));
            return self.refuse(problem.help("it takes a number or a vector; `!` means not"));
        }
        Some(if sign == "+" { operand } else { Term::folded(Form::Negate, operand.kind(), [operand]) })
    }

    pub(super) fn binary(&mut self, sign: &str, [left, right]: &[Syntax; 2], span: &Range<usize>) -> Option<Term> {
        let (left, right) = match sign {
            "&&" | "||" => (self.expect(left, &DataType::BOOL), self.expect(right, &DataType::BOOL)),
            _ => (self.value(left), self.value(right)),
        };
        combine(sign, left?, right?, span).map_or_else(|problem| self.refuse(problem), Some)
    }

    pub(super) fn choice(&mut self, [test, yes, no]: &[Syntax; 3], span: &Range<usize>) -> Option<Term> {
        let (test, yes, no) = (self.expect(test, &DataType::BOOL), self.value(yes), self.value(no));
        let (test, yes, no) = (test?, yes?, no?);
        let fits_both = |kind: &DataType| {
            let [yes, no] = [&yes, &no].map(|side| Self::coerce(side, kind, span.clone()).ok());
            Some(Term::folded(Form::Choose, kind.clone(), [test.clone(), yes?, no?]))
        };
        let (first, second) = if is_enum(&no) { (&no, &yes) } else { (&yes, &no) };
        [&first.data_type, &second.data_type, &Type::Text.into()].into_iter().find_map(fits_both).or_else(|| {
            let message = format!("one side of `:` is {} and the other {}", yes.data_type, no.data_type);
            self.refuse(Problem::new(span.clone(), message).help("give both sides one type"))
        })
    }
}

fn combine(sign: &str, left: Term, right: Term, span: &Range<usize>) -> Result<Term, Problem> {
    let kind = left.kind();
    let (alike, scalable) = (left.data_type == right.data_type, kind == Number || kind.is_vector());
    let is_text = kind == Type::Text && right.kind() == Type::Text && !(is_enum(&left) && is_enum(&right));
    Ok(match sign {
        "&&" => Term::folded(Form::And, Bool, [left, right]),
        "||" => Term::folded(Form::Or, Bool, [left, right]),
        "+" if alike && scalable => Term::folded(Form::Add, kind, [left, right]),
        "-" if alike && scalable => Term::folded(Form::Subtract, kind, [left, right]),
        "*" if scalable && right.kind() == Number => Term::folded(Form::Multiply, kind, [left, right]),
        "*" if kind == Number && right.kind().is_vector() => Term::folded(Form::Multiply, right.kind(), [right, left]),
        "/" if scalable && right.kind() == Number => Term::folded(Form::Divide, kind, [left, right]),
        "%" if alike && kind == Number => Term::folded(Form::Numbers(|a, b, _| modulo(a, b)), Number, [left, right]),
        "<" if alike && kind == Number => compare(Form::Less, left, right),
        ">" if alike && kind == Number => compare(Form::Less, right, left),
        "<=" if alike && kind == Number => compare(Form::AtMost, left, right),
        ">=" if alike && kind == Number => compare(Form::AtMost, right, left),
        "==" if alike || is_text => {
            // Text that is written out beside an enum must be one of its values.
            for (declared, text) in [(&left, &right), (&right, &left)] {
                if is_enum(declared) && text.as_constant().is_some() {
                    Checker::coerce(text, &declared.data_type, span.clone())?;
                }
            }
            compare(Form::Equal, left, right)
        }
        "!=" if alike || is_text => Term::folded(Form::Not, Bool, [combine("==", left, right, span)?]),
        _ => {
            let help = match sign {
                _ if kind == Type::List || right.kind() == Type::List => {
                    "use `count(list)`, `any(list, x => …)`, `list[0]` or a `pick` node"
                }
                _ if kind == Type::Id || right.kind() == Type::Id => {
                    "an id can only be compared with another, or with `none`, by `==` and `!=`"
                }
                "<" | "<=" | ">" | ">=" if kind == Bool => "for a range, write `a < x && x < b`",
                "<" | "<=" | ">" | ">=" | "%" => "it takes two numbers; `length(…)` measures a vector",
                "==" | "!=" => "it takes two values of one type; text goes in single quotes",
                "+" | "-" => "it takes two numbers, or two vectors of one size",
                _ => "it takes two numbers, or a vector and a number",
            };
            let message = format!("`{sign}` cannot take {} and {}", left.data_type, right.data_type);
            return Err(Problem::new(span.clone(), message).help(help));
        }
    })
}
