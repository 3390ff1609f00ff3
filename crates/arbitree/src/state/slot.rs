//! Where an input, a motor or a memory lies in an agent.

use glam::DVec2;

use super::votes::Packed;
use super::{Block, Head, Side};
use crate::{Id, Type, Value, ValueRef};

/// An offset in the block for a numeric value, and an index of [`Side::values`] for any other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Slot {
    pub kind: Type,
    pub at: u32,
}

impl Slot {
    /// The bytes that a value of this type takes in the block.
    pub fn size(kind: Type) -> usize {
        match kind {
            Type::Bool => 1,
            Type::Number => 8,
            Type::Vec2 | Type::Id => 16,
            Type::Vec3 => 24,
            Type::Text | Type::Record | Type::List => 0,
        }
    }

    #[inline(always)]
    pub fn get<'a>(self, side: &'a Side, block: &[u8]) -> ValueRef<'a> {
        if self.kind.is_numeric() { self.get_numeric(block) } else { side.values[self.at as usize].as_ref() }
    }

    /// The value of a slot that lies in the block.
    #[inline(always)]
    pub fn get_numeric(self, block: &[u8]) -> ValueRef<'static> {
        match self.kind {
            Type::Bool => ValueRef::Bool(block.read(self.at)),
            Type::Number => ValueRef::Number(block.read(self.at)),
            Type::Vec2 => ValueRef::Vec2(block.read(self.at)),
            Type::Vec3 => ValueRef::Vec3(block.read(self.at)),
            _ => ValueRef::Id(Id::from_halves(block.read::<DVec2>(self.at))),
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
            ValueRef::Id(id) => block.write(self.at, id.halves()),
            ValueRef::Text(_) | ValueRef::Record(_) | ValueRef::List(_) => self.value_mut(head).assign(value),
        }
    }

    /// The value of a slot that is not numeric.
    #[inline(always)]
    pub fn value_mut(self, head: &mut Head) -> &mut Value {
        &mut head.side_mut().values[self.at as usize]
    }

    /// Copies the value of another slot of the same type.
    pub fn copy_from(self, other: Self, head: &mut Head, block: &mut [u8]) {
        if self.kind.is_numeric() {
            block.copy_within(other.at as usize..other.at as usize + Self::size(self.kind), self.at as usize);
        } else {
            let (own, other) = head.side_mut().two_values(self, other);
            own.assign(other.as_ref());
        }
    }

    /// Copies an item of the list in another slot.
    pub fn copy_item(self, list: Self, index: usize, head: &mut Head, block: &mut [u8]) {
        if self.kind.is_numeric() {
            let numbers = head.side().values[list.at as usize].parts()[index].as_ref().numbers();
            self.set(head, block, ValueRef::from_numbers(numbers, self.kind));
        } else {
            let (own, list) = head.side_mut().two_values(self, list);
            own.assign(list.parts()[index].as_ref());
        }
    }

    /// Like [`Self::set`], for a value whose text is in `buffer`.
    #[inline(always)]
    pub fn set_packed(self, head: &mut Head, block: &mut [u8], value: &Packed, buffer: &str) {
        // Tests, commonest first, are predicted better than one jump by type.
        if self.kind == Type::Number {
            block.write(self.at, value.0.x);
        } else if self.kind == Type::Bool {
            block.write(self.at, value.0.x != 0.0);
        } else {
            self.set_wide(head, block, value, buffer);
        }
    }

    #[inline(never)]
    fn set_wide(self, head: &mut Head, block: &mut [u8], value: &Packed, buffer: &str) {
        self.set(head, block, value.get(self.kind, buffer));
    }
}
