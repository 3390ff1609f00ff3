//! Works expressions out. There is one function for each type, so no value carries a tag.

use std::any::Any;

use glam::{DVec2, DVec3};
use rand::RngExt;

use super::functions::modulo;
use super::{ExprId, Op, Typed};
use crate::runtime::clock::to_microsecond;
use crate::runtime::state::{Block, Generator, Head, List, Side};
use crate::{Type, Value, ValueRef, limits};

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

    #[inline]
    pub fn value(&mut self, value: Typed) -> ValueRef<'a> {
        match value.kind {
            Type::Bool => ValueRef::Bool(self.bool(value.id)),
            Type::Number => ValueRef::Number(self.number(value.id)),
            Type::Vec2 => ValueRef::Vec2(self.vector::<false>(value.id).truncate()),
            Type::Vec3 => ValueRef::Vec3(self.vector::<true>(value.id)),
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
            Op::Constant(value) => value.x != 0.0,
            Op::Not(a) => !self.bool(a),
            Op::And(a, b) => self.bool(a) && self.bool(b),
            Op::Or(a, b) => self.bool(a) || self.bool(b),
            Op::Less(a, b) => self.number(a) < self.number(b),
            Op::AtMost(a, b) => self.number(a) <= self.number(b),
            Op::Equal(kind, a, b) => self.value(Typed { id: a, kind }) == self.value(Typed { id: b, kind }),
            Op::Choose(test, yes, no) => {
                let chosen = self.choose(test, yes, no);
                self.bool(chosen)
            }
            _ => self.widened(id, Type::Bool).x != 0.0,
        }
    }

    fn worked_number(&mut self, id: ExprId) -> f64 {
        match self.ops[id as usize] {
            Op::Time => to_microsecond(self.now),
            Op::Dt => self.dt,
            Op::Random => self.generator.random(),
            Op::Since(at) => to_microsecond(self.now - self.block.read::<f64>(at)),
            Op::Count(list) => self.side.lists[list as usize].len as f64,
            Op::Axis(vector, axis) => self.vector_of_either_size(vector, axis == 2)[usize::from(axis)],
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

    /// The first two axes of a vec3 can be read as if it were a vec2.
    fn vector_of_either_size(&mut self, id: ExprId, needs_z: bool) -> DVec3 {
        if needs_z { self.vector::<true>(id) } else { self.vector::<false>(id) }
    }

    /// The `z` of a vec2 is not defined here; [`Self::value`] drops it.
    fn vector<const HAS_Z: bool>(&mut self, id: ExprId) -> DVec3 {
        match self.ops[id as usize] {
            Op::Read(at) if HAS_Z => self.block.read(at),
            Op::Read(at) => self.block.read::<DVec2>(at).extend(0.0),
            Op::Negate(a) => -self.vector::<HAS_Z>(a),
            Op::Add(a, b) => self.vector::<HAS_Z>(a) + self.vector::<HAS_Z>(b),
            Op::Subtract(a, b) => self.vector::<HAS_Z>(a) - self.vector::<HAS_Z>(b),
            Op::Multiply(a, b) => self.vector::<HAS_Z>(a) * self.number(b),
            Op::Divide(a, b) => self.vector::<HAS_Z>(a) / self.number(b),
            Op::Choose(test, yes, no) => {
                let chosen = self.choose(test, yes, no);
                self.vector::<HAS_Z>(chosen)
            }
            _ => self.widened(id, if HAS_Z { Type::Vec3 } else { Type::Vec2 }),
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
            Op::Constant(value) => value,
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
                    .map_or(DVec3::ZERO, |value| value.as_ref().numbers())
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
        list.get(item, crate::runtime::state::Slot { kind, at: column })
    }
}
