//! Expressions: parsed, type-checked into a pool of operations, and worked out.

mod check;
mod eval;
pub(crate) mod functions;
mod names;
mod operators;
mod parse;

use std::ops::Range;
use std::sync::Arc;

use glam::DVec3;

pub(crate) use self::check::Checker;
pub(crate) use self::eval::Eval;
pub(crate) use self::names::{Definition, Local, Name, Names, Scope};
pub(crate) use self::parse::is_name;
use crate::registry::Function;
use crate::runtime::state::{Block, Slot};
use crate::{Type, ValueRef, limits};

/// An index into a [`Pool`].
pub(crate) type ExprId = u32;

/// An expression and its type.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Typed {
    pub id: ExprId,
    pub kind: Type,
}

/// One operation. Its type is known from where it is used, so only the ambiguous ones carry any.
#[derive(Clone)]
#[repr(u8)]
pub(crate) enum Op {
    Constant(DVec3),
    Text(Box<str>),
    /// The [`Slot::at`] of an input, an event or a memory.
    Read(u32),
    Time,
    Dt,
    Random,
    /// The time since the moment stored at this offset.
    Since(u32),
    Count(u32),
    /// A field of an item of a list; without an index, of the item that `pick` is at.
    Field {
        list: u32,
        index: Option<ExprId>,
        column: u32,
    },
    Axis(ExprId, u8),
    Negate(ExprId),
    Add(ExprId, ExprId),
    Subtract(ExprId, ExprId),
    /// The second operand is a number, as it is in `Divide`.
    Multiply(ExprId, ExprId),
    Divide(ExprId, ExprId),
    Modulo(ExprId, ExprId),
    Not(ExprId),
    And(ExprId, ExprId),
    Or(ExprId, ExprId),
    Less(ExprId, ExprId),
    AtMost(ExprId, ExprId),
    Equal(Type, ExprId, ExprId),
    Within(Within),
    Choose(ExprId, ExprId, ExprId),
    Numbers(functions::OfNumbers, Box<[ExprId]>),
    Vectors(functions::OfVectors, Box<[Typed]>),
    Registered(Arc<Function>, Box<[Typed]>),
}

impl Op {
    /// The value of a number that is a constant or is stored. Most are, and need no call to [`Eval`].
    #[inline(always)]
    pub fn plain_number(&self, block: &[u8]) -> Option<f64> {
        match *self {
            Self::Constant(value) => Some(value.x),
            Self::Read(at) => Some(block.read(at)),
            _ => None,
        }
    }

    /// Like [`Self::plain_number`], for a bool.
    #[inline(always)]
    pub fn plain_bool(&self, block: &[u8]) -> Option<bool> {
        match *self {
            Self::Within(ref within) => Some(within.holds(block)),
            Self::Read(at) => Some(block.read(at)),
            Self::Constant(value) => Some(value.x != 0.0),
            _ => None,
        }
    }
}

/// Any comparison of a stored number with a constant, as one step without a branch: most guards are of this form.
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

/// What is known of an operation together with everything beneath it.
#[derive(Clone, Copy, Default)]
struct Measure {
    depth: usize,
    operations: usize,
    random: bool,
}

/// A part of an expression whose value a trace shows.
#[derive(Clone, Debug)]
pub(crate) struct Probe {
    pub text: String,
    pub value: Typed,
}

/// The operations of all of a brain's expressions. Definitions and arguments are shared, not copied.
#[derive(Clone, Default)]
pub(crate) struct Pool {
    pub ops: Vec<Op>,
    measures: Vec<Measure>,
    pub probes: Vec<Probe>,
}

impl Pool {
    fn push(&mut self, op: Op, kind: Type, operands: &[Typed]) -> Typed {
        let mut measure = Measure { depth: 1, operations: 1, random: matches!(op, Op::Random) };
        for operand in operands.iter().map(|operand| self.measures[operand.id as usize]) {
            measure.depth = measure.depth.max(operand.depth + 1);
            measure.operations += operand.operations;
            measure.random |= operand.random;
        }
        self.ops.push(op);
        self.measures.push(measure);
        Typed { id: self.ops.len() as ExprId - 1, kind }
    }

    pub fn constant(&mut self, value: ValueRef) -> Typed {
        let op = if let ValueRef::Text(text) = value { Op::Text(text.into()) } else { Op::Constant(value.numbers()) };
        self.push(op, value.kind(), &[])
    }

    pub fn read(&mut self, slot: Slot) -> Typed {
        self.push(Op::Read(slot.at), slot.kind, &[])
    }

    /// The value of an expression that never changes.
    pub fn as_constant(&self, value: Typed) -> Option<ValueRef<'_>> {
        match &self.ops[value.id as usize] {
            Op::Constant(numbers) => Some(ValueRef::from_numbers(*numbers, value.kind)),
            Op::Text(text) => Some(ValueRef::Text(text)),
            _ => None,
        }
    }

    pub fn is_random(&self, value: Typed) -> bool {
        self.measures[value.id as usize].random
    }
}

/// A checked expression, and the parts of it that a trace shows.
#[derive(Clone, Debug)]
pub(crate) struct Checked {
    pub value: Typed,
    pub probes: Vec<u32>,
}

/// A fault in an expression, placed within its text.
#[derive(Clone, Debug)]
pub(crate) struct Problem {
    pub span: Range<usize>,
    pub message: String,
    pub help: Option<String>,
}

impl Problem {
    fn new(span: Range<usize>, message: impl Into<String>) -> Self {
        Self { span, message: message.into(), help: None }
    }

    fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    fn too_deep(span: Range<usize>) -> Self {
        let limit = limits::EXPRESSION_DEPTH;
        Self::new(
            span,
            format!("the expression, with any definitions that it uses, nests deeper than the limit of {limit}"),
        )
        .help("keep a part of it in memory with `set`")
    }
}
