//! The flat code of an expression, and the loop that runs it.
//!
//! Each operation changes an accumulator of three numbers, which holds any numeric value as `ValueRef::numbers` does.
//! A second operand is a constant, an offset in the agent's block, or a register, and is part of the operation.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::functions::{OfNumbers, OfVectors};
use super::{Binder, Term};
use crate::Value;
use crate::state::Block;

pub(super) const REGISTERS: u8 = 8;

pub(crate) type Code = Arc<[Op]>;

/// Any comparison of a stored number with a constant, as one step without a branch.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Within {
    pub at: u32,
    pub low: f64,
    pub high: f64,
}

impl Within {
    #[inline(always)]
    pub fn holds(&self, block: &[u8]) -> bool {
        let value: f64 = block.read(self.at);
        (self.low <= value) & (value <= self.high)
    }
}

/// A `u32` is an offset in the block, and a `u8` the first register of the left operand.
#[derive(Clone)]
#[repr(u8)]
pub(crate) enum Op {
    Constant(DVec3),
    LoadBool(u32),
    LoadNumber(u32),
    LoadVec2(u32),
    LoadVec3(u32),
    LoadItemField(Binder, u32),
    Keep(u8),
    KeepVector(u8),

    AddConstant(f64),
    SubtractFromConstant(f64),
    MultiplyByConstant(f64),
    DivideByConstant(f64),
    DivideConstant(f64),
    AddStored(u32),
    SubtractStored(u32),
    MultiplyByStored(u32),
    DivideByStored(u32),
    Add(u8),
    Subtract(u8),
    Multiply(u8),
    Divide(u8),
    Negate,

    Within(Within),
    AndWithin(Within),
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

/// What code can reach beside the block.
pub(crate) trait Frame {
    fn call(&mut self, code: &[Op]) -> DVec3;
    fn interpret(&mut self, term: &Term) -> DVec3;
    /// The item of a list that a binder stands for.
    fn item(&self, binder: Binder) -> Option<&Value>;
}

#[derive(Default)]
struct Registers([f64; REGISTERS as usize]);

impl Registers {
    // The remainder changes no index, and spares a check of its range.
    #[inline(always)]
    fn at(&mut self, register: u8) -> &mut f64 {
        &mut self.0[usize::from(register % REGISTERS)]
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
    let (mut value, mut registers, mut ops) = (DVec3::ZERO, Registers::default(), code.iter());
    let number = |at: u32| block.read::<f64>(at);
    while let Some(op) = ops.next() {
        match *op {
            Op::Constant(constant) => value = constant,
            Op::LoadBool(at) => value.x = truth(block.read(at)),
            Op::LoadNumber(at) => value.x = number(at),
            Op::LoadVec2(at) => value = block.read::<DVec2>(at).extend(0.0),
            Op::LoadVec3(at) => value = block.read(at),
            Op::LoadItemField(binder, field) => {
                let field = frame.item(binder).and_then(|item| item.parts().get(field as usize));
                value = field.map_or(DVec3::ZERO, |field| field.as_ref().numbers());
            }
            Op::Keep(register) => *registers.at(register) = value.x,
            Op::KeepVector(first) => {
                (0..3).for_each(|axis| *registers.at(first.wrapping_add(axis)) = value[usize::from(axis)]);
            }

            Op::AddConstant(constant) => value.x += constant,
            Op::SubtractFromConstant(constant) => value.x = constant - value.x,
            Op::MultiplyByConstant(constant) => value.x *= constant,
            Op::DivideByConstant(constant) => value.x /= constant,
            Op::DivideConstant(constant) => value.x = constant / value.x,
            Op::AddStored(at) => value.x += number(at),
            Op::SubtractStored(at) => value.x -= number(at),
            Op::MultiplyByStored(at) => value.x *= number(at),
            Op::DivideByStored(at) => value.x /= number(at),
            Op::Add(left) => value.x += *registers.at(left),
            Op::Subtract(left) => value.x = *registers.at(left) - value.x,
            Op::Multiply(left) => value.x *= *registers.at(left),
            Op::Divide(left) => value.x = *registers.at(left) / value.x,
            Op::Negate => value.x = -value.x,

            Op::Within(ref within) => value.x = truth(within.holds(block)),
            Op::AndWithin(ref within) => value.x *= truth(within.holds(block)),
            Op::Between(low, high) => value.x = truth((low <= value.x) & (value.x <= high)),
            Op::Less(left) => value.x = truth(*registers.at(left) < value.x),
            Op::AtMost(left) => value.x = truth(*registers.at(left) <= value.x),
            Op::Equal(left) => value.x = truth(*registers.at(left) == value.x),
            Op::Not => value.x = 1.0 - value.x,
            Op::SkipIfFalse(_) if value.x != 0.0 => {}
            Op::SkipIfTrue(_) if value.x == 0.0 => {}
            Op::SkipIfFalse(count) | Op::SkipIfTrue(count) | Op::Skip(count) => {
                ops = ops.as_slice()[count as usize..].iter();
            }

            Op::AddVector(left) => value = registers.vector(left) + value,
            Op::SubtractVector(left) => value = registers.vector(left) - value,
            Op::MultiplyVector(left) => value = registers.vector(left) * value.x,
            Op::DivideVector(left) => value = registers.vector(left) / value.x,
            Op::NegateVector => value = -value,
            Op::EqualVector(left) => value.x = truth(registers.vector(left) == value),
            Op::Flatten => value.z = 0.0,
            Op::Axis(axis) => value.x = if axis == 1 { value.y } else { value.z },
            Op::DistanceToConstant(point) => value.x = value.distance_squared(point).sqrt(),
            Op::DistanceToVec2(at) => value.x = value.truncate().distance_squared(block.read(at)).sqrt(),
            Op::DistanceToVec3(at) => value.x = value.distance_squared(block.read(at)).sqrt(),
            Op::Distance(left) => value.x = value.distance_squared(registers.vector(left)).sqrt(),

            Op::ApplyToConstants(function, second, third) => value = DVec3::X.with_x(function(value.x, second, third)),
            Op::ApplyToTwo(function, left) => value = DVec3::X.with_x(function(*registers.at(left), value.x, 0.0)),
            Op::ApplyToThree(function, left) => {
                let DVec3 { x: first, y: second, .. } = registers.vector(left);
                value = DVec3::X.with_x(function(first, second, value.x));
            }
            Op::ApplyToVectors(function, left, count) => {
                let operand = |index: u8| if index < count { registers.vector(left + 3 * index) } else { value };
                value = function(&[0, 1, 2].map(operand));
            }
            Op::Call(ref code) => value = frame.call(code),
            Op::Interpret(ref term) => value = frame.interpret(term),
        }
    }
    value
}
