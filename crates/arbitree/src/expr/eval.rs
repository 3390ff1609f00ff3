//! Works expressions out. There is one function for each type, so no value carries a tag.

use std::any::Any;
use std::ops::{Add, Div, Mul, Neg, Sub};

use glam::{DVec2, DVec3};
use rand::RngExt;

use super::functions::modulo;
use super::{ExprId, Op, Typed};
use crate::runtime::clock::to_microsecond;
use crate::runtime::state::{Block, Generator, Head, List, Plain, Side, Slot};
use crate::{Scalar, Type, Value, ValueRef, limits};

trait Vector:
    Plain
    + Scalar
    + Neg<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<f64, Output = Self>
    + Div<f64, Output = Self>
{
    fn of(numbers: DVec3) -> Self;
}

impl Vector for DVec2 {
    fn of(numbers: DVec3) -> Self {
        numbers.truncate()
    }
}

impl Vector for DVec3 {
    fn of(numbers: DVec3) -> Self {
        numbers
    }
}

/// All that an expression can read.
pub(crate) struct Eval<'a> {
    pub ops: &'a [Op],
    pub block: &'a [u8],
    pub side: &'a Side,
    pub generator: &'a mut Generator,
    pub context: &'a dyn Any,
    pub now: f64,
    pub dt: f64,
    /// The item that `it` stands for.
    pub item: usize,
}

impl<'a> Eval<'a> {
    #[inline(always)]
    pub fn new(ops: &'a [Op], head: &'a mut Head, block: &'a [u8], context: &'a dyn Any, dt: f64) -> Self {
        let (now, side) = (head.clock.now(), Side::or_empty(&head.side));
        Self { ops, block, side, generator: &mut head.generator, context, now, dt, item: 0 }
    }

    /// The value of an expression that reads nothing.
    pub fn constant(ops: &[Op], value: Typed) -> Value {
        Eval::new(ops, &mut Head::new(0), &[], &(), 0.0).value(value).to_value()
    }

    #[inline(always)]
    pub fn value(&mut self, value: Typed) -> ValueRef<'a> {
        match value.kind {
            Type::Bool => ValueRef::Bool(self.bool(value.id)),
            Type::Number => ValueRef::Number(self.number(value.id)),
            Type::Vec2 => ValueRef::Vec2(self.vector(value.id)),
            Type::Vec3 => ValueRef::Vec3(self.vector(value.id)),
            Type::Text => ValueRef::Text(self.text(value.id)),
        }
    }

    #[inline(always)]
    pub fn bool(&mut self, id: ExprId) -> bool {
        self.ops[id as usize].plain_bool(self.block).unwrap_or_else(|| self.worked_bool(id))
    }

    #[inline(always)]
    pub fn number(&mut self, id: ExprId) -> f64 {
        self.ops[id as usize].plain_number(self.block).unwrap_or_else(|| self.worked_number(id))
    }

    fn worked_bool(&mut self, id: ExprId) -> bool {
        match self.ops[id as usize] {
            Op::Not(a) => !self.bool(a),
            Op::And(a, b) => self.bool(a) && self.bool(b),
            Op::Or(a, b) => self.bool(a) || self.bool(b),
            Op::Less(a, b) => self.number(a) < self.number(b),
            Op::AtMost(a, b) => self.number(a) <= self.number(b),
            Op::Equal(kind, a, b) => self.are_equal(kind, a, b),
            Op::Choose(test, yes, no) => {
                let chosen = self.choose(test, yes, no);
                self.bool(chosen)
            }
            _ => self.widened(id, Type::Bool).x != 0.0,
        }
    }

    #[inline(never)]
    fn are_equal(&mut self, kind: Type, a: ExprId, b: ExprId) -> bool {
        self.value(Typed { id: a, kind }) == self.value(Typed { id: b, kind })
    }

    fn worked_number(&mut self, id: ExprId) -> f64 {
        match self.ops[id as usize] {
            Op::Time => to_microsecond(self.now),
            Op::Dt => self.dt,
            Op::Random => self.generator.random(),
            Op::Since(at) => to_microsecond(self.now - self.block.read::<f64>(at)),
            Op::Count(list) => self.side.lists[list as usize].len as f64,
            Op::Axis(vector, 2) => self.vector::<DVec3>(vector).z,
            // The first two axes of a vec3 can be read as if it were a vec2.
            Op::Axis(vector, axis) => self.vector::<DVec2>(vector)[usize::from(axis)],
            Op::Negate(a) => -self.number(a),
            Op::Add(a, b) => self.number(a) + self.number(b),
            Op::Subtract(a, b) => self.number(a) - self.number(b),
            Op::Multiply(a, b) => self.number(a) * self.number(b),
            Op::Divide(a, b) => self.number(a) / self.number(b),
            Op::Modulo(a, b) => modulo(self.number(a), self.number(b)),
            Op::Choose(test, yes, no) => {
                let chosen = self.choose(test, yes, no);
                self.number(chosen)
            }
            Op::Numbers(math, ref operands) => {
                let mut values = [0.0; 3];
                for (value, operand) in values.iter_mut().zip(operands) {
                    *value = self.number(*operand);
                }
                math(values[0], values[1], values[2])
            }
            _ => self.widened(id, Type::Number).x,
        }
    }

    #[inline(always)]
    fn vector<V: Vector>(&mut self, id: ExprId) -> V {
        if let Op::Read(at) = self.ops[id as usize] { self.block.read(at) } else { self.worked_vector(id) }
    }

    fn worked_vector<V: Vector>(&mut self, id: ExprId) -> V {
        match self.ops[id as usize] {
            Op::Constant(value) => V::of(value),
            Op::Negate(a) => -self.vector::<V>(a),
            Op::Add(a, b) => self.vector::<V>(a) + self.vector(b),
            Op::Subtract(a, b) => self.vector::<V>(a) - self.vector(b),
            Op::Multiply(a, b) => self.vector::<V>(a) * self.number(b),
            Op::Divide(a, b) => self.vector::<V>(a) / self.number(b),
            Op::Choose(test, yes, no) => {
                let chosen = self.choose(test, yes, no);
                self.vector(chosen)
            }
            _ => V::of(self.widened(id, V::TYPE)),
        }
    }

    fn text(&mut self, id: ExprId) -> &'a str {
        match self.ops[id as usize] {
            Op::Text(ref text) => text,
            Op::Read(at) => &self.side.texts[at as usize],
            Op::Field { list, index, column } => self.field(list, index, column, Type::Text).text(),
            Op::Choose(test, yes, no) => {
                let chosen = self.choose(test, yes, no);
                self.text(chosen)
            }
            _ => unreachable!("no other operation gives text"),
        }
    }

    fn choose(&mut self, test: ExprId, yes: ExprId, no: ExprId) -> ExprId {
        if self.bool(test) { yes } else { no }
    }

    /// The operations that can give any type but text.
    #[inline(never)]
    fn widened(&mut self, id: ExprId, kind: Type) -> DVec3 {
        match self.ops[id as usize] {
            Op::Field { list, index, column } => self.field(list, index, column, kind).numbers(),
            Op::Vectors(math, ref operands) => {
                let mut values = [DVec3::ZERO; 3];
                for (value, operand) in values.iter_mut().zip(operands) {
                    *value = self.value(*operand).numbers();
                }
                math(&values)
            }
            Op::Registered(ref function, ref operands) => {
                let mut values = [ValueRef::Bool(false); limits::FUNCTION_ARGUMENTS];
                for (value, operand) in values.iter_mut().zip(operands) {
                    *value = self.value(*operand);
                }
                (function.code)(self.context, &values[..operands.len()])
            }
            _ => unreachable!("the operation was checked to have another type"),
        }
    }

    fn field(&mut self, list: u32, index: Option<ExprId>, column: u32, kind: Type) -> ValueRef<'a> {
        let list: &'a List = &self.side.lists[list as usize];
        let item = match index.map(|index| self.number(index)) {
            None => self.item,
            Some(index) if index >= 0.0 => index as usize,
            Some(_) => usize::MAX,
        };
        list.get(item, Slot { kind, at: column })
    }
}
