//! The block: the bytes that hold all of an agent's state whose size is known when its brain is compiled.

use std::marker::PhantomData;

use glam::{DVec2, DVec3};

use crate::Status;

/// A byte that stays zero. It is the phase of every node that always finishes at once.
pub(crate) const ALWAYS_IDLE: Place<u8> = Place::new(0);
/// The status of the last tick.
pub(crate) const STATUS: Place<Status> = Place::new(1);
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

impl Plain for Status {
    const SIZE: usize = 1;
    #[inline(always)]
    fn load(bytes: &[u8]) -> Self {
        Self::ALL[usize::from(bytes[0])]
    }
    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        bytes[0] = self as u8;
    }
}

/// The index of a child or a state, if there is one.
impl Plain for Option<u16> {
    const SIZE: usize = 2;
    #[inline(always)]
    fn load(bytes: &[u8]) -> Self {
        u16::load(bytes).checked_sub(1)
    }
    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        self.map_or(0, |index| index + 1).store(bytes);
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

/// The offset of a `T` in the block.
pub(crate) struct Place<T> {
    pub at: u32,
    holds: PhantomData<fn() -> T>,
}

impl<T> Clone for Place<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Place<T> {}

impl<T: Plain> Place<T> {
    pub const fn new(at: u32) -> Self {
        Self { at, holds: PhantomData }
    }

    /// An element of the array that begins here.
    #[inline(always)]
    pub fn nth(self, index: usize) -> Self {
        Self::new(self.at + (index * T::SIZE) as u32)
    }

    #[inline(always)]
    pub fn get(self, block: &[u8]) -> T {
        block.read(self.at)
    }

    #[inline(always)]
    pub fn set(self, block: &mut [u8], value: T) {
        block.write(self.at, value);
    }
}
