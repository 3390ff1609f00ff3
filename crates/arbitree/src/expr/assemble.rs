//! Turns a term into flat code. Operands are evaluated from left to right, so that draws of chance keep their order.

use super::code::{Code, Linear, Op, REGISTERS};
use super::{Form, Term};
use crate::Type;

/// A part with more operations than this is assembled once, and called from each of its uses.
const LARGEST_INLINED: usize = 48;
/// Past this many operations in one brain, nothing is inlined, so that code grows no faster than text.
const INLINING_ENDS: usize = 1 << 20;

/// Counts the operations that a brain's code has.
#[derive(Clone, Default)]
pub(crate) struct Assembler {
    emitted: usize,
}

/// The numbers for which `x SIGN bound` holds, or `bound SIGN x` if it is on the left.
pub(super) fn range(form: &Form, bound: f64, bound_is_left: bool) -> Option<(f64, f64)> {
    Some(match (form, bound_is_left) {
        _ if !bound.is_finite() => return None,
        (Form::Less, false) => (f64::NEG_INFINITY, bound.next_down()),
        (Form::Less, true) => (bound.next_up(), f64::INFINITY),
        (Form::AtMost, false) => (f64::NEG_INFINITY, bound),
        (Form::AtMost, true) => (bound, f64::INFINITY),
        (Form::Equal, _) => (bound, bound),
        _ => return None,
    })
}

fn is_scalar(term: &Term) -> bool {
    matches!(term.kind(), Type::Bool | Type::Number)
}

fn constant(term: &Term) -> Option<f64> {
    term.as_constant().filter(|_| is_scalar(term)).map(|value| value.as_ref().numbers().x)
}

impl Term {
    /// The code of a term that is not interpreted.
    #[inline]
    pub(super) fn code(&self) -> &Code {
        self.code.get_or_init(|| Assembler::default().fresh(self))
    }
}

impl Assembler {
    /// The code of a numeric term.
    pub fn code(&mut self, term: &Term) -> Code {
        if term.is_interpreted {
            // It is not kept in the term, which it holds.
            return self.fresh(term);
        }
        if term.code.get().is_none() {
            let code = self.fresh(term);
            term.code.get_or_init(|| code);
        }
        term.code().clone()
    }

    /// Assembles all that interpreting a term will run, so that no tick has to.
    pub fn prepare(&mut self, term: &Term) {
        if term.is_interpreted {
            // An empty code marks it as done.
            if term.code.set(Code::default()).is_ok() {
                term.operands.iter().for_each(|operand| self.prepare(operand));
            }
        } else {
            self.code(term);
        }
    }

    fn fresh(&mut self, term: &Term) -> Code {
        let mut ops = Vec::new();
        self.inline(term, 0, &mut ops);
        self.emitted += ops.len();
        ops.into()
    }

    /// Appends the code of an operand, which may use the registers from `free` on.
    fn operand(&mut self, term: &Term, free: u8, ops: &mut Vec<Op>) {
        let largest = if self.emitted < INLINING_ENDS { LARGEST_INLINED } else { 1 };
        let kept = term.operands.split_last().map_or(&[][..], |(_, kept)| kept);
        let needs: usize = kept.iter().map(|kept| usize::from(width(term, kept))).sum();
        if !term.is_interpreted && (term.operations > largest || usize::from(free) + needs > REGISTERS.into()) {
            ops.push(Op::Call(self.code(term)));
        } else {
            self.inline(term, free, ops);
        }
    }

    fn inline(&mut self, term: &Term, free: u8, ops: &mut Vec<Op>) {
        if term.is_interpreted {
            self.prepare(term);
            return ops.push(Op::Interpret(term.clone()));
        }
        if let Some(op) = stored_distance(term) {
            return ops.push(op);
        } else if let Some((operand, op)) = fused(term) {
            self.operand(operand, free, ops);
            return append(ops, op);
        }
        match (&term.form, &term.operands[..]) {
            (Form::Field(field), [item]) => {
                let Form::Item(binder) = item.form else { unreachable!("other fields are interpreted") };
                ops.push(Op::LoadItemField(binder, *field as u32, term.kind()));
            }
            (Form::Choose, [test, yes, no]) => {
                self.operand(test, free, ops);
                let (yes, no) = (self.apart(yes, free), self.apart(no, free));
                ops.push(Op::SkipIfFalse(yes.len() as u32 + 1));
                ops.extend(yes.into_iter().chain([Op::Skip(no.len() as u32)]).chain(no));
            }
            (Form::And | Form::Or, [left, right]) => {
                self.operand(left, free, ops);
                let right = self.apart(right, free);
                let skip = if matches!(term.form, Form::And) { Op::SkipIfFalse } else { Op::SkipIfTrue };
                ops.extend([skip(right.len() as u32)].into_iter().chain(right));
            }
            (_, operands) => {
                let mut next = free;
                for (index, operand) in operands.iter().enumerate() {
                    self.operand(operand, next, ops);
                    if index + 1 < operands.len() {
                        ops.push(if width(term, operand) == 1 { Op::Keep(next) } else { Op::KeepVector(next) });
                        next += width(term, operand);
                    }
                }
                ops.extend(on_registers(term, free));
                let may_spoil_z = matches!(term.form, Form::Negate | Form::Multiply | Form::Divide | Form::Vectors(_));
                ops.extend((may_spoil_z && term.kind() == Type::Vec2).then_some(Op::Flatten));
            }
        }
    }

    fn apart(&mut self, term: &Term, free: u8) -> Vec<Op> {
        let mut ops = Vec::new();
        self.operand(term, free, &mut ops);
        ops
    }
}

/// Adds an operation, as part of the one before it if that gives the same bits and no jump can land between them.
fn append(ops: &mut Vec<Op>, op: Op) {
    let has_jumps = ops.iter().any(|op| matches!(op, Op::Skip(_) | Op::SkipIfFalse(_) | Op::SkipIfTrue(_)));
    if let (Op::Linear(next), Some(last), false) = (&op, ops.last_mut().and_then(Op::linear_mut), has_jumps)
        && let Some(both) = last.then(*next)
    {
        *last = both;
    } else {
        ops.push(op);
    }
}

/// The registers in which a term keeps one of its operands.
fn width(term: &Term, operand: &Term) -> u8 {
    if is_scalar(operand) && !matches!(term.form, Form::Vectors(_)) { 1 } else { 3 }
}

/// A distance between points that need no code.
fn stored_distance(term: &Term) -> Option<Op> {
    let (Form::Distance, [left, right]) = (&term.form, &term.operands[..]) else { return None };
    let both = |kind| left.stored_at(kind).zip(right.stored_at(kind));
    let to_constant = |from: &Term, to: &Term| {
        Some(Op::LoadDistanceToConstant(from.stored_at(Type::Vec2)?, to.as_constant()?.as_ref().vec2()))
    };
    (both(Type::Vec2).map(|(from, to)| Op::LoadDistanceVec2(from, to)))
        .or_else(|| both(Type::Vec3).map(|(from, to)| Op::LoadDistanceVec3(from, to)))
        .or_else(|| to_constant(left, right).or_else(|| to_constant(right, left)))
}

/// Where all operands but one are constant or stored: that one, and the operation that holds the others.
fn fused(term: &Term) -> Option<(&Term, Op)> {
    let stored = |term: &Term, op: fn(u32, Linear) -> Op| Some(op(term.stored_at(Type::Number)?, Linear::SAME));
    let linear = |scale, offset| Some(Op::Linear(Linear::new(scale, offset)));
    match (&term.form, &term.operands[..]) {
        (Form::Negate, [number]) if is_scalar(number) => Some((number, linear(-1.0, -0.0)?)),
        (Form::Numbers(function), [first, rest @ ..]) => {
            let constant = |index: usize| rest.get(index).map_or(Some(0.0), constant);
            Some((first, Op::ApplyToConstants(*function, constant(0)?, constant(1)?)))
        }
        (Form::And, [left, right]) if let Form::Comparison(comparison) = right.form => {
            Some((left, Op::AndComparison(comparison)))
        }
        (Form::Distance, [left, right]) => {
            let to = |point: &Term| {
                let constant = point.as_constant().map(|point| Op::DistanceToConstant(point.as_ref().numbers()));
                let stored = || point.stored_at(Type::Vec2).map(Op::DistanceToVec2);
                constant.or_else(stored).or_else(|| point.stored_at(Type::Vec3).map(Op::DistanceToVec3))
            };
            to(right).map(|op| (left, op)).or_else(|| to(left).map(|op| (right, op)))
        }
        (form, [left, right]) if is_scalar(left) && is_scalar(right) => {
            let with = |other: &Term, is_left: bool| match (form, constant(other), is_left) {
                (Form::Add, Some(value), _) => linear(1.0, value),
                (Form::Subtract, Some(value), false) => linear(1.0, -value),
                (Form::Subtract, Some(value), true) => linear(-1.0, value),
                (Form::Multiply, Some(value), _) => linear(value, -0.0),
                (Form::Divide, Some(value), false) if has_exact_inverse(value) => linear(1.0 / value, -0.0),
                (Form::Divide, Some(value), false) => Some(Op::DivideByConstant(value, Linear::SAME)),
                (Form::Divide, Some(value), true) => Some(Op::DivideConstant(value)),
                (Form::Add, None, _) => stored(other, Op::AddStored),
                (Form::Subtract, None, false) => stored(other, Op::SubtractStored),
                (Form::Multiply, None, _) => stored(other, Op::MultiplyByStored),
                (Form::Divide, None, false) => stored(other, Op::DivideByStored),
                (_, bound, _) => range(form, bound?, is_left).map(|(low, high)| Op::Between(low, high)),
            };
            let (with_right, with_left) =
                (with(right, false).map(|op| (left, op)), with(left, true).map(|op| (right, op)));
            // A constant may become part of the load of the other operand.
            if constant(left).is_some() { with_left.or(with_right) } else { with_right.or(with_left) }
        }
        _ => None,
    }
}

/// Whether it is a power of two, so that multiplying by its inverse is the same as dividing by it.
fn has_exact_inverse(number: f64) -> bool {
    const FRACTION: u64 = (1 << 52) - 1;
    number.to_bits() & FRACTION == 0 && number.is_normal() && (1.0 / number).is_normal()
}

/// A term's own operation, once its last operand is in the accumulator and the others in registers from `left` on.
fn on_registers(term: &Term, left: u8) -> Option<Op> {
    let of_numbers = term.operands.first().is_some_and(is_scalar);
    let either = |numbers: fn(u8) -> Op, vectors: fn(u8) -> Op| if of_numbers { numbers(left) } else { vectors(left) };
    Some(match term.form {
        Form::Constant(ref value) => Op::Constant(value.as_ref().numbers()),
        Form::Stored(slot) => match slot.kind {
            Type::Bool => Op::LoadBool(slot.at),
            Type::Number => Op::LoadNumber(slot.at, Linear::SAME),
            Type::Vec3 => Op::LoadVec3(slot.at),
            _ => Op::LoadVec2(slot.at),
        },
        Form::Comparison(comparison) => Op::Comparison(comparison),
        Form::Not => Op::Not,
        Form::Less => Op::Less(left),
        Form::AtMost => Op::AtMost(left),
        Form::Equal => either(Op::Equal, Op::EqualVector),
        Form::Negate => Op::NegateVector,
        Form::Add => either(Op::Add, Op::AddVector),
        Form::Subtract => either(Op::Subtract, Op::SubtractVector),
        Form::Multiply => either(Op::Multiply, Op::MultiplyVector),
        Form::Divide => either(Op::Divide, Op::DivideVector),
        Form::Axis(0) => return None,
        Form::Axis(axis) => Op::Axis(axis),
        Form::Distance => Op::Distance(left),
        Form::Numbers(function) if term.operands.len() == 2 => Op::ApplyToTwo(function, left),
        Form::Numbers(function) => Op::ApplyToThree(function, left),
        Form::Vectors(function) => Op::ApplyToVectors(function, left, term.operands.len() as u8 - 1),
        _ => unreachable!("the other forms are interpreted, or are jumps"),
    })
}
