//! The flat code of an expression, and the loop that runs it.
//!
//! Each operation changes an accumulator of three numbers, which holds any numeric value as `ValueRef::numbers` does.
//! A second operand is a constant, an offset in the agent's block, or a register, and is part of the operation.
//! The same loop can run one code for several items of a list at once, each in a *lane* of its own.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::functions::{OfNumbers, OfVectors};
use super::{Binder, Term};
use crate::state::Block;
use crate::{Type, Value};

pub(super) const REGISTERS: u8 = 8;

pub(crate) type Code = Arc<[Op]>;

/// Any comparison of a stored number with a constant, as one step without a branch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Comparison {
    pub at: u32,
    pub low: f64,
    pub high: f64,
}

impl Comparison {
    #[inline(always)]
    pub fn holds(&self, block: &[u8]) -> bool {
        let value: f64 = block.read(self.at);
        (self.low <= value) & (value <= self.high)
    }
}

/// A number times a constant, plus a constant. Many operations end with one, which spares another operation.
#[derive(Clone, Copy)]
pub(crate) struct Linear {
    scale: f64,
    offset: f64,
}

impl Linear {
    /// Adding -0 changes no number, not even the sign of a zero.
    pub(super) const SAME: Self = Self::new(1.0, -0.0);

    pub(super) const fn new(scale: f64, offset: f64) -> Self {
        Self { scale, offset }
    }

    /// Both as one, if that rounds exactly as they do.
    pub(super) fn then(self, next: Self) -> Option<Self> {
        let is_exact = self.offset.to_bits() == Self::SAME.offset.to_bits() && (self.scale == 1.0 || next.scale == 1.0);
        is_exact.then(|| Self::new(self.scale * next.scale, next.offset))
    }

    #[inline(always)]
    pub fn of(&self, number: f64) -> f64 {
        number * self.scale + self.offset
    }
}

/// A `u32` is an offset in the block, and a `u8` the first register of the left operand.
#[derive(Clone)]
#[repr(u8)]
pub(crate) enum Op {
    Constant(DVec3),
    LoadBool(u32),
    LoadNumber(u32, Linear),
    LoadVec2(u32),
    LoadVec3(u32),
    /// A field of an item, and its type.
    LoadItemField(Binder, u32, Type),
    Keep(u8),
    KeepVector(u8),

    Linear(Linear),
    DivideByConstant(f64, Linear),
    DivideConstant(f64),
    AddStored(u32, Linear),
    SubtractStored(u32, Linear),
    MultiplyByStored(u32, Linear),
    DivideByStored(u32, Linear),
    Add(u8),
    Subtract(u8),
    Multiply(u8),
    Divide(u8),

    Comparison(Comparison),
    AndComparison(Comparison),
    Between(f64, f64),
    Less(u8),
    AtMost(u8),
    Equal(u8),
    Not,
    /// Each passes over this many operations.
    SkipIfFalse(u32),
    SkipIfTrue(u32),
    Skip(u32),

    AddVector(u8),
    SubtractVector(u8),
    MultiplyVector(u8),
    DivideVector(u8),
    NegateVector,
    EqualVector(u8),
    /// Clears the third number, which arithmetic on a `vec2` can leave as something other than zero.
    Flatten,
    Axis(u8),
    /// From a stored `vec2`.
    LoadDistanceToConstant(u32, DVec2),
    LoadDistanceVec2(u32, u32),
    LoadDistanceVec3(u32, u32),
    DistanceToConstant(DVec3),
    DistanceToVec2(u32),
    DistanceToVec3(u32),
    Distance(u8),

    /// A function of the accumulator and two constants.
    ApplyToConstants(OfNumbers, f64, f64),
    /// A function of one or two registers, and the accumulator.
    ApplyToTwo(OfNumbers, u8),
    ApplyToThree(OfNumbers, u8),
    /// A function of this many vectors in registers, and the accumulator.
    ApplyToVectors(OfVectors, u8, u8),
    /// The code of a part that is large and may be shared, or that needs registers of its own.
    Call(Code),
    /// A part that is no arithmetic.
    Interpret(Term),
}

impl Op {
    pub(super) fn linear_mut(&mut self) -> Option<&mut Linear> {
        use Op::*;
        match self {
            Linear(linear) | LoadNumber(_, linear) | DivideByConstant(_, linear) | AddStored(_, linear) => Some(linear),
            SubtractStored(_, linear) | MultiplyByStored(_, linear) | DivideByStored(_, linear) => Some(linear),
            _ => None,
        }
    }

    /// Whether it works on one number, needs nothing but the block, and calls nothing.
    pub(super) fn is_arithmetic(&self) -> bool {
        use Op::*;
        matches!(self, Constant(_) | LoadBool(_) | LoadNumber(..) | Keep(_) | Linear(_) | DivideByConstant(..))
            || matches!(self, DivideConstant(_) | AddStored(..) | SubtractStored(..) | MultiplyByStored(..))
            || matches!(self, DivideByStored(..) | Add(_) | Subtract(_) | Multiply(_) | Divide(_) | Comparison(_))
            || matches!(self, AndComparison(_) | Between(..) | Less(_) | AtMost(_) | Equal(_) | Not | Skip(_))
            || matches!(self, SkipIfFalse(_) | SkipIfTrue(_))
            || matches!(self, LoadDistanceToConstant(..) | LoadDistanceVec2(..) | LoadDistanceVec3(..))
    }
}

/// What code can reach beside the block.
pub(crate) trait Frame {
    /// Whether all its code is [arithmetic](Op::is_arithmetic). A loop with no calls in it is much quicker to enter.
    const IS_ARITHMETIC: bool = false;
    fn call(&mut self, lane: usize, code: &[Op]) -> DVec3;
    fn interpret(&mut self, lane: usize, term: &Term) -> DVec3;
    /// The item of a list that a binder stands for.
    fn item(&self, lane: usize, binder: Binder) -> Option<&Value>;
}

/// The frame of code that needs none.
struct Arithmetic;

impl Frame for Arithmetic {
    const IS_ARITHMETIC: bool = true;

    fn call(&mut self, _: usize, _: &[Op]) -> DVec3 {
        DVec3::NAN
    }

    fn interpret(&mut self, _: usize, _: &Term) -> DVec3 {
        DVec3::NAN
    }

    fn item(&self, _: usize, _: Binder) -> Option<&Value> {
        None
    }
}

#[derive(Clone, Copy, Default)]
struct Registers([f64; REGISTERS as usize]);

impl Registers {
    // The remainder changes no index, and spares a check of its range.
    #[inline(always)]
    fn at(&mut self, register: u8) -> &mut f64 {
        &mut self.0[usize::from(register % REGISTERS)]
    }

    #[inline(always)]
    fn set_vector(&mut self, first: u8, vector: DVec3) {
        (*self.at(first), *self.at(first.wrapping_add(1))) = (vector.x, vector.y);
        *self.at(first.wrapping_add(2)) = vector.z;
    }

    #[inline(always)]
    fn vector(&mut self, first: u8) -> DVec3 {
        DVec3::new(*self.at(first), *self.at(first.wrapping_add(1)), *self.at(first.wrapping_add(2)))
    }
}

#[inline(always)]
fn truth(holds: bool) -> f64 {
    if holds { 1.0 } else { 0.0 }
}

/// Runs code. If its value is a bool or a number, only `x` counts.
#[inline(always)]
pub(crate) fn execute(code: &[Op], block: &[u8], frame: &mut impl Frame) -> DVec3 {
    execute_lanes(code, block, frame).map_or(DVec3::NAN, |[value]| value)
}

/// Runs code that is all [arithmetic](Op::is_arithmetic).
#[inline(always)]
pub(crate) fn calculate(code: &[Op], block: &[u8]) -> f64 {
    execute(code, block, &mut Arithmetic).x
}

/// [`calculate`], as one copy for all callers.
#[inline(never)]
pub(crate) fn run_arithmetic(code: &[Op], block: &[u8]) -> f64 {
    calculate(code, block)
}

/// Runs code in each lane. It gives nothing if they go different ways at a jump.
#[inline(always)]
pub(super) fn execute_lanes<const N: usize, F: Frame>(code: &[Op], block: &[u8], frame: &mut F) -> Option<[DVec3; N]> {
    let (mut values, mut registers, mut ops) = ([DVec3::ZERO; N], [Registers::default(); N], code.iter());
    // The body is done for each lane, with its accumulator and, if it names them, its registers and its index.
    macro_rules! each {
        (|$value:ident $(, $kept:pat_param $(, $lane:ident)?)?| $body:expr) => {
            for lane in 0..N {
                let $value = &mut values[lane];
                $(let $kept = &mut registers[lane]; $(let $lane = lane;)?)?
                $body;
            }
        };
    }
    let number = |at: u32| block.read::<f64>(at);
    while let Some(op) = ops.next() {
        match *op {
            Op::Constant(constant) => values = [constant; N],
            Op::LoadBool(at) => each!(|value| value.x = truth(block.read(at))),
            Op::LoadNumber(at, ref then) => each!(|value| value.x = then.of(number(at))),
            Op::Keep(register) => each!(|value, kept| *kept.at(register) = value.x),

            Op::Linear(ref linear) => each!(|value| value.x = linear.of(value.x)),
            Op::DivideByConstant(constant, ref then) => each!(|value| value.x = then.of(value.x / constant)),
            Op::DivideConstant(constant) => each!(|value| value.x = constant / value.x),
            Op::AddStored(at, ref then) => each!(|value| value.x = then.of(value.x + number(at))),
            Op::SubtractStored(at, ref then) => each!(|value| value.x = then.of(value.x - number(at))),
            Op::MultiplyByStored(at, ref then) => each!(|value| value.x = then.of(value.x * number(at))),
            Op::DivideByStored(at, ref then) => each!(|value| value.x = then.of(value.x / number(at))),
            Op::Add(left) => each!(|value, kept| value.x += *kept.at(left)),
            Op::Subtract(left) => each!(|value, kept| value.x = *kept.at(left) - value.x),
            Op::Multiply(left) => each!(|value, kept| value.x *= *kept.at(left)),
            Op::Divide(left) => each!(|value, kept| value.x = *kept.at(left) / value.x),

            Op::Comparison(ref comparison) => each!(|value| value.x = truth(comparison.holds(block))),
            Op::AndComparison(ref comparison) => each!(|value| value.x *= truth(comparison.holds(block))),
            Op::Between(low, high) => each!(|value| value.x = truth((low <= value.x) & (value.x <= high))),
            Op::Less(left) => each!(|value, kept| value.x = truth(*kept.at(left) < value.x)),
            Op::AtMost(left) => each!(|value, kept| value.x = truth(*kept.at(left) <= value.x)),
            Op::Equal(left) => each!(|value, kept| value.x = truth(*kept.at(left) == value.x)),
            Op::Not => each!(|value| value.x = 1.0 - value.x),
            Op::SkipIfFalse(_) if agreed(&values)? => {}
            Op::SkipIfTrue(_) if !agreed(&values)? => {}
            Op::SkipIfFalse(count) | Op::SkipIfTrue(count) | Op::Skip(count) => {
                ops = ops.as_slice()[count as usize..].iter();
            }

            Op::LoadDistanceToConstant(at, point) => each!(|value| value.x = distance(block.read(at), point)),
            Op::LoadDistanceVec2(from, to) => each!(|value| value.x = distance(block.read(from), block.read(to))),
            Op::LoadDistanceVec3(from, to) => {
                each!(|value| value.x = block.read::<DVec3>(from).distance_squared(block.read(to)).sqrt());
            }

            _ if F::IS_ARITHMETIC => {}
            Op::LoadVec2(at) => values = [block.read::<DVec2>(at).extend(0.0); N],
            Op::LoadVec3(at) => values = [block.read(at); N],
            Op::KeepVector(first) => each!(|value, kept| kept.set_vector(first, *value)),
            Op::AddVector(left) => each!(|value, kept| *value = kept.vector(left) + *value),
            Op::SubtractVector(left) => each!(|value, kept| *value = kept.vector(left) - *value),
            Op::MultiplyVector(left) => each!(|value, kept| *value = kept.vector(left) * value.x),
            Op::DivideVector(left) => each!(|value, kept| *value = kept.vector(left) / value.x),
            Op::NegateVector => each!(|value| *value = -*value),
            Op::EqualVector(left) => each!(|value, kept| value.x = truth(kept.vector(left) == *value)),
            Op::Flatten => each!(|value| value.z = 0.0),
            Op::Axis(axis) => each!(|value| value.x = if axis == 1 { value.y } else { value.z }),
            Op::DistanceToConstant(point) => each!(|value| value.x = value.distance_squared(point).sqrt()),
            Op::DistanceToVec2(at) => each!(|value| value.x = distance(value.truncate(), block.read(at))),
            Op::DistanceToVec3(at) => each!(|value| value.x = value.distance_squared(block.read(at)).sqrt()),
            Op::Distance(left) => each!(|value, kept| value.x = value.distance_squared(kept.vector(left)).sqrt()),

            Op::LoadItemField(binder, field, Type::Number) => each!(|value, _, lane| {
                value.x =
                    if let Some(Value::Number(number)) = field_of(frame, lane, binder, field) { *number } else { 0.0 };
            }),
            Op::LoadItemField(binder, field, Type::Vec2) => each!(|value, _, lane| {
                let field = field_of(frame, lane, binder, field);
                *value = if let Some(Value::Vec2(vector)) = field { vector.extend(0.0) } else { DVec3::ZERO };
            }),
            Op::LoadItemField(binder, field, _) => each!(|value, _, lane| {
                *value = field_of(frame, lane, binder, field).map_or(DVec3::ZERO, |field| field.as_ref().numbers());
            }),
            Op::ApplyToConstants(function, second, third) => {
                each!(|value| *value = DVec3::ZERO.with_x(function(value.x, second, third)));
            }
            Op::ApplyToTwo(function, left) => {
                each!(|value, kept| *value = DVec3::ZERO.with_x(function(*kept.at(left), value.x, 0.0)));
            }
            Op::ApplyToThree(function, left) => each!(|value, kept| {
                let DVec3 { x: first, y: second, .. } = kept.vector(left);
                *value = DVec3::ZERO.with_x(function(first, second, value.x));
            }),
            Op::ApplyToVectors(function, left, count) => each!(|value, kept| {
                let mut operand = |index: u8| if index < count { kept.vector(left + 3 * index) } else { *value };
                *value = function(&[operand(0), operand(1), operand(2)]);
            }),
            Op::Call(ref code) => each!(|value, _, lane| *value = frame.call(lane, code)),
            Op::Interpret(ref term) => each!(|value, _, lane| *value = frame.interpret(lane, term)),
        }
    }
    Some(values)
}

#[inline(always)]
fn field_of(frame: &impl Frame, lane: usize, binder: Binder, field: u32) -> Option<&Value> {
    frame.item(lane, binder)?.field(field as usize)
}

/// The processor's root is exact, and quicker than `libm`'s, which `glam` would use.
#[inline(always)]
fn distance(from: DVec2, to: DVec2) -> f64 {
    from.distance_squared(to).sqrt()
}

/// The bool that all lanes have, unless they differ.
#[inline(always)]
fn agreed<const N: usize>(values: &[DVec3; N]) -> Option<bool> {
    let first = values[0].x != 0.0;
    values[1..].iter().all(|value| (value.x != 0.0) == first).then_some(first)
}
