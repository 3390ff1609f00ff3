//! What one agent is made of: a fixed head, a block of bytes that its brain lays out, and a side table for what grows.

use std::any::Any;

use glam::{DVec2, DVec3};
use rand::SeedableRng;

use super::actions::Actions;
use super::clock::Clock;
use super::votes::{Packed, Votes};
use crate::nodes::plan::Planning;
use crate::registry::native::Boxed;
use crate::snapshot::Removed;
use crate::{Type, ValueRef};

/// Its whole state is one word, which keeps agents small.
pub(crate) type Generator = rand_xoshiro::SplitMix64;

/// A byte that stays zero. It is the running flag of every node that cannot be running.
pub(crate) const NEVER_RUNNING: u32 = 0;
/// The byte that holds the status of the last tick.
pub(crate) const STATUS: u32 = 1;
/// The bytes that every block starts with.
pub(crate) const PREAMBLE: usize = 2;

/// A value that lies in a block as bytes, and whose default is all zeros.
pub(crate) trait Plain: Copy {
    const SIZE: usize;
    fn load(bytes: &[u8]) -> Self;
    fn store(self, bytes: &mut [u8]);
    fn size(&self) -> usize {
        Self::SIZE
    }
}

macro_rules! plain_numbers {
    ($($number:ty),*) => {$(
        impl Plain for $number {
            const SIZE: usize = size_of::<Self>();
            #[inline(always)]
            fn load(bytes: &[u8]) -> Self {
                Self::from_le_bytes(bytes.try_into().expect("the slice has the number's size"))
            }
            #[inline(always)]
            fn store(self, bytes: &mut [u8]) {
                bytes.copy_from_slice(&self.to_le_bytes());
            }
        }
    )*};
}

plain_numbers!(u8, u16, u32, u64, usize, i8, i16, i32, i64, f32, f64);

macro_rules! plain_vectors {
    ($($vector:ty),*) => {$(
        impl Plain for $vector {
            const SIZE: usize = size_of::<Self>();
            #[inline(always)]
            fn load(bytes: &[u8]) -> Self {
                Self::from_array(std::array::from_fn(|axis| bytes.read(8 * axis as u32)))
            }
            #[inline(always)]
            fn store(self, bytes: &mut [u8]) {
                for (axis, value) in self.to_array().into_iter().enumerate() {
                    bytes.write(8 * axis as u32, value);
                }
            }
        }
    )*};
}

plain_vectors!(DVec2, DVec3);

impl Plain for bool {
    const SIZE: usize = 1;
    #[inline(always)]
    fn load(bytes: &[u8]) -> Self {
        bytes[0] != 0
    }
    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        bytes[0] = self.into();
    }
}

impl Plain for () {
    const SIZE: usize = 0;
    fn load(_: &[u8]) {}
    fn store(self, _: &mut [u8]) {}
}

/// Typed access to a block.
pub(crate) trait Block {
    fn read<T: Plain>(&self, at: u32) -> T;
    fn write<T: Plain>(&mut self, at: u32, value: T);
}

impl Block for [u8] {
    #[inline(always)]
    fn read<T: Plain>(&self, at: u32) -> T {
        T::load(&self[at as usize..at as usize + T::SIZE])
    }

    #[inline(always)]
    fn write<T: Plain>(&mut self, at: u32, value: T) {
        value.store(&mut self[at as usize..at as usize + T::SIZE]);
    }
}

/// Where a value lies: at an offset in the block or, if it is text, at an index of [`Side::texts`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    pub kind: Type,
    pub at: u32,
}

impl Slot {
    /// How many numbers hold a value of this type.
    pub fn width(kind: Type) -> usize {
        match kind {
            Type::Text => 0,
            Type::Bool | Type::Number => 1,
            Type::Vec2 => 2,
            Type::Vec3 => 3,
        }
    }

    #[inline(always)]
    pub fn get<'a>(self, head: &'a Head, block: &[u8]) -> ValueRef<'a> {
        match self.kind {
            Type::Bool => ValueRef::Bool(block.read(self.at)),
            Type::Number => ValueRef::Number(block.read(self.at)),
            Type::Vec2 => ValueRef::Vec2(block.read(self.at)),
            Type::Vec3 => ValueRef::Vec3(block.read(self.at)),
            Type::Text => ValueRef::Text(&head.side().texts[self.at as usize]),
        }
    }

    /// The value must have the slot's type.
    #[inline(always)]
    pub fn set(self, head: &mut Head, block: &mut [u8], value: ValueRef) {
        match value {
            ValueRef::Bool(value) => block.write(self.at, value),
            ValueRef::Number(value) => block.write(self.at, value),
            ValueRef::Vec2(value) => block.write(self.at, value),
            ValueRef::Vec3(value) => block.write(self.at, value),
            ValueRef::Text(text) => text.clone_into(&mut head.side_mut().texts[self.at as usize]),
        }
    }

    /// Like [`Self::set`], for a value whose text is in `buffer`.
    #[inline(always)]
    pub fn store(self, head: &mut Head, block: &mut [u8], value: &Packed, buffer: &str) {
        // Tests, commonest first, are predicted better than one jump by type.
        if self.kind == Type::Number {
            block.write(self.at, value.0.x);
        } else if self.kind == Type::Bool {
            block.write(self.at, value.0.x != 0.0);
        } else {
            self.store_wide(head, block, value, buffer);
        }
    }

    #[inline(never)]
    fn store_wide(self, head: &mut Head, block: &mut [u8], value: &Packed, buffer: &str) {
        self.set(head, block, value.get(self.kind, buffer));
    }
}

/// The part of an agent that has the same shape under every brain.
#[derive(Clone)]
pub(crate) struct Head {
    pub clock: Clock,
    pub generator: Generator,
    pub side: Option<Box<Side>>,
}

impl Head {
    pub fn new(seed: u64) -> Self {
        Self { clock: Clock::default(), generator: Generator::seed_from_u64(seed), side: None }
    }

    #[inline]
    pub fn side(&self) -> &Side {
        Side::or_empty(&self.side)
    }

    #[inline]
    pub fn side_mut(&mut self) -> &mut Side {
        self.side.get_or_insert_with(|| Box::new(Side::EMPTY))
    }
}

/// The state that does not fit a block. An agent whose brain needs none has no side table.
#[derive(Clone)]
pub(crate) struct Side {
    pub texts: Vec<String>,
    pub lists: Vec<List>,
    /// The states of leaves. One is `None` while its leaf is being ticked.
    pub boxes: Vec<Option<Box<dyn Boxed>>>,
    /// The votes that `every` nodes repeat.
    pub held: Vec<Votes>,
    /// Boxed, since each is taken out while its node is ticked.
    pub plans: Vec<Option<Box<Planning>>>,
    pub actions: Actions,
    pub removed: Vec<Removed>,
}

impl Side {
    const EMPTY: Self = Self {
        texts: Vec::new(),
        lists: Vec::new(),
        boxes: Vec::new(),
        held: Vec::new(),
        plans: Vec::new(),
        actions: Actions::NONE,
        removed: Vec::new(),
    };

    #[inline]
    pub fn or_empty(side: &Option<Box<Self>>) -> &Self {
        static EMPTY: Side = Side::EMPTY;
        side.as_deref().unwrap_or(&EMPTY)
    }

    pub fn boxed<S: 'static>(&self, index: u32) -> Option<&S> {
        (self.boxes[index as usize].as_deref()? as &dyn Any).downcast_ref()
    }
}

/// The records of a list input, row by row. Its buffers only grow.
#[derive(Clone, Default)]
pub(crate) struct List {
    pub len: usize,
    numbers_in_row: usize,
    texts_in_row: usize,
    numbers: Vec<f64>,
    texts: Vec<String>,
}

impl List {
    /// Adds a field to a list that has no records yet.
    pub fn add_column(&mut self, kind: Type) -> Slot {
        let (used, width) = match kind {
            Type::Text => (&mut self.texts_in_row, 1),
            _ => (&mut self.numbers_in_row, Slot::width(kind)),
        };
        *used += width;
        Slot { kind, at: (*used - width) as u32 }
    }

    #[inline]
    pub fn get(&self, item: usize, column: Slot) -> ValueRef<'_> {
        if item >= self.len {
            return ValueRef::zero(column.kind);
        }
        if column.kind == Type::Text {
            return ValueRef::Text(&self.texts[item * self.texts_in_row + column.at as usize]);
        }
        let numbers = &self.numbers[item * self.numbers_in_row + column.at as usize..];
        let axis = |axis: usize| numbers.get(axis).copied().unwrap_or_default();
        ValueRef::from_numbers(DVec3::new(axis(0), axis(1), axis(2)), column.kind)
    }

    /// Adds a record. A field that is missing or has another type is false, zero or empty.
    pub fn push(&mut self, columns: &[(String, Slot)], values: &[ValueRef]) {
        let (numbers_at, texts_at) = (self.len * self.numbers_in_row, self.len * self.texts_in_row);
        self.len += 1;
        self.numbers.resize(self.numbers.len().max(numbers_at + self.numbers_in_row), 0.0);
        self.texts.resize(self.texts.len().max(texts_at + self.texts_in_row), String::new());
        for (index, (_, column)) in columns.iter().enumerate() {
            let value = values.get(index).filter(|value| value.kind() == column.kind);
            match value.copied().unwrap_or(ValueRef::zero(column.kind)) {
                ValueRef::Text(text) => text.clone_into(&mut self.texts[texts_at + column.at as usize]),
                value => {
                    let row = &mut self.numbers[numbers_at + column.at as usize..][..Slot::width(column.kind)];
                    row.iter_mut().zip(value.numbers().to_array()).for_each(|(cell, number)| *cell = number);
                }
            }
        }
    }
}
