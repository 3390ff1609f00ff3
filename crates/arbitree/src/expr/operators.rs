//! The types of operators and calls, and the operations that they become.

use std::ops::Range;

use super::functions::{self, BUILT_IN, Math, SPECIAL};
use super::parse::Syntax;
use super::{Checker, Eval, Op, Problem, Typed, Within};
use crate::Type::{self, Bool, Number};
use crate::{limits, wording};

impl Checker<'_> {
    /// Adds an operation that depends on its operands alone, worked out now if they are constant.
    pub(super) fn apply(&mut self, op: Op, kind: Type, operands: &[Typed]) -> Typed {
        let value = self.pool.push(op, kind, operands);
        if operands.iter().any(|operand| self.pool.as_constant(*operand).is_none()) {
            return value;
        }
        let folded = Eval::constant(&self.pool.ops, value);
        self.pool.constant(folded.as_ref())
    }

    pub(super) fn unary(&mut self, sign: &str, operand: &Syntax, span: &Range<usize>) -> Option<Typed> {
        if sign == "!" {
            let operand = self.expect(operand, Bool)?;
            return Some(self.apply(Op::Not(operand.id), Bool, &[operand]));
        }
        let operand = self.value(operand)?;
        if operand.kind != Number && !operand.kind.is_vector() {
            let problem = Problem::new(span.clone(), format!("`{sign}` cannot take {}", operand.kind));
            return self.refuse(problem.help("it takes a number or a vector; `!` means not"));
        }
        Some(if sign == "+" { operand } else { self.apply(Op::Negate(operand.id), operand.kind, &[operand]) })
    }

    pub(super) fn binary(&mut self, sign: &str, [left, right]: &[Syntax; 2], span: &Range<usize>) -> Option<Typed> {
        let (left, right) = match sign {
            "&&" | "||" => (self.expect(left, Bool), self.expect(right, Bool)),
            _ => (self.value(left), self.value(right)),
        };
        self.combine(sign, left?, right?, span)
    }

    fn combine(&mut self, sign: &str, left: Typed, right: Typed, span: &Range<usize>) -> Option<Typed> {
        if let Some(within) = self.as_range(sign, left, right) {
            return Some(self.pool.push(Op::Within(within), Bool, &[]));
        }
        let (a, b, kind) = (left.id, right.id, left.kind);
        let (alike, scalable) = (kind == right.kind, kind == Number || kind.is_vector());
        let (op, kind) = match sign {
            "&&" => (Op::And(a, b), Bool),
            "||" => (Op::Or(a, b), Bool),
            "+" if alike && scalable => (Op::Add(a, b), kind),
            "-" if alike && scalable => (Op::Subtract(a, b), kind),
            "*" if scalable && right.kind == Number => (Op::Multiply(a, b), kind),
            "*" if kind == Number && right.kind.is_vector() => (Op::Multiply(b, a), right.kind),
            "/" if scalable && right.kind == Number => (Op::Divide(a, b), kind),
            "%" if alike && kind == Number => (Op::Modulo(a, b), Number),
            "<" if alike && kind == Number => (Op::Less(a, b), Bool),
            ">" if alike && kind == Number => (Op::Less(b, a), Bool),
            "<=" if alike && kind == Number => (Op::AtMost(a, b), Bool),
            ">=" if alike && kind == Number => (Op::AtMost(b, a), Bool),
            "==" if alike => (Op::Equal(kind, a, b), Bool),
            "!=" if alike => {
                let equal = self.combine("==", left, right, span)?;
                return Some(self.apply(Op::Not(equal.id), Bool, &[equal]));
            }
            _ => {
                let help = match sign {
                    "<" | "<=" | ">" | ">=" if kind == Bool => "for a range, write `a < x && x < b`",
                    "<" | "<=" | ">" | ">=" | "%" => "it takes two numbers; `length(…)` measures a vector",
                    "==" | "!=" => "it takes two values of one type; text goes in single quotes",
                    "+" | "-" => "it takes two numbers, or two vectors of one size",
                    _ => "it takes two numbers, or a vector and a number",
                };
                let message = format!("`{sign}` cannot take {kind} and {}", right.kind);
                return self.refuse(Problem::new(span.clone(), message).help(help));
            }
        };
        Some(self.apply(op, kind, &[left, right]))
    }

    fn as_range(&self, sign: &str, left: Typed, right: Typed) -> Option<Within> {
        let (Op::Read(at), Op::Constant(bound), Number, Number) =
            (&self.pool.ops[left.id as usize], &self.pool.ops[right.id as usize], left.kind, right.kind)
        else {
            return None;
        };
        let bound = Some(bound.x).filter(|bound| bound.is_finite())?;
        let (low, high) = match sign {
            "<" => (f64::NEG_INFINITY, bound.next_down()),
            "<=" => (f64::NEG_INFINITY, bound),
            ">" => (bound.next_up(), f64::INFINITY),
            ">=" => (bound, f64::INFINITY),
            "==" => (bound, bound),
            _ => return None,
        };
        Some(Within { at: *at, low, high })
    }

    pub(super) fn choice(&mut self, [test, yes, no]: &[Syntax; 3], span: &Range<usize>) -> Option<Typed> {
        let (test, yes, no) = (self.expect(test, Bool), self.value(yes), self.value(no));
        let (test, yes, no) = (test?, yes?, no?);
        if yes.kind != no.kind {
            let problem =
                Problem::new(span.clone(), format!("one side of `:` is {} and the other {}", yes.kind, no.kind));
            return self.refuse(problem.help("give both sides one type"));
        }
        Some(self.apply(Op::Choose(test.id, yes.id, no.id), yes.kind, &[test, yes, no]))
    }

    pub(super) fn call(&mut self, name: &str, arguments: &[Syntax], span: &Range<usize>) -> Option<Typed> {
        match (name, arguments) {
            _ if self.registry.functions.contains_key(name) => {}
            ("count", [list]) => {
                let (list, _) = self.list(list)?;
                return Some(self.pool.push(Op::Count(list), Number, &[]));
            }
            ("since", [event]) => {
                let last = self.event(event)?;
                return Some(self.pool.push(Op::Since(last), Number, &[]));
            }
            _ => {}
        }
        let values: Vec<Option<Typed>> = arguments.iter().map(|argument| self.value(argument)).collect();
        let values: Vec<Typed> = values.into_iter().collect::<Option<_>>()?;
        match self.function(name, &values, span) {
            Ok(value) => Some(value),
            Err(problem) => self.refuse(problem),
        }
    }

    fn function(&mut self, name: &str, values: &[Typed], span: &Range<usize>) -> Result<Typed, Problem> {
        let kinds: Vec<Type> = values.iter().map(|value| value.kind).collect();
        let misfit = |signature: String| {
            let given: Vec<&str> = kinds.iter().map(|kind| kind.name()).collect();
            Problem::new(span.clone(), format!("`{name}` cannot take ({})", wording::brief(&given.join(", "))))
                .help(format!("it is {signature}"))
        };
        if let Some(function) = self.registry.functions.get(name) {
            if function.returns == Type::Text || function.takes.len() > limits::FUNCTION_ARGUMENTS {
                let limit = limits::FUNCTION_ARGUMENTS;
                let message =
                    format!("`{name}` was registered wrongly: it cannot give text or take over {limit} values");
                return Err(Problem::new(span.clone(), message));
            }
            if function.takes != kinds {
                return Err(misfit(functions::signature(name, &function.takes, function.returns)));
            }
            return Ok(self.pool.push(Op::Registered(function.clone(), values.into()), function.returns, values));
        }
        match (name, &kinds[..]) {
            ("random", []) => return Ok(self.pool.push(Op::Random, Number, &[])),
            ("random", [Number, Number]) => {
                let draw = self.pool.push(Op::Random, Number, &[]);
                let operands = [values[0], values[1], draw];
                let op =
                    Op::Numbers(|low, high, draw| low + (high - low) * draw, operands.map(|value| value.id).into());
                return Ok(self.pool.push(op, Number, &operands));
            }
            ("min" | "max", [_, _, _, ..]) => {
                return values[1..].iter().try_fold(values[0], |best, next| self.function(name, &[best, *next], span));
            }
            _ => {}
        }
        if let Some([_, signature, _]) = SPECIAL.iter().find(|[special, ..]| *special == name) {
            return Err(misfit((*signature).to_owned()));
        }
        let Some(built_in) = BUILT_IN.iter().find(|built_in| built_in.name == name) else {
            let registered = self.registry.functions.keys().map(String::as_str);
            let built_in = BUILT_IN.iter().map(|function| function.name).chain(SPECIAL.iter().map(|[name, ..]| *name));
            let help = wording::suggestion(name, registered.chain(built_in));
            return Err(Problem { help, ..Problem::new(span.clone(), format!("unknown function `{name}`")) });
        };
        let (_, returns) =
            built_in.forms.iter().find(|(takes, _)| *takes == kinds).ok_or_else(|| misfit(built_in.signature()))?;
        let op = match built_in.math {
            Math::Numbers(math) => Op::Numbers(math, values.iter().map(|value| value.id).collect()),
            Math::Vectors(math) => Op::Vectors(math, values.into()),
        };
        Ok(self.apply(op, *returns, values))
    }
}
