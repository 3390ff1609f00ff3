//! Memory that C reads through pointers, and that the next command uses again.

use std::ptr;

/// Arrays that stay where they are while more are added.
pub(crate) struct Pool<T> {
    held: Vec<Vec<T>>,
    spare: Vec<Vec<T>>,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self { held: Vec::new(), spare: Vec::new() }
    }
}

impl<T> Pool<T> {
    pub fn clear(&mut self) {
        self.spare.extend(self.held.drain(..).rev());
    }

    /// An empty array, to be filled and then held.
    pub fn take(&mut self) -> Vec<T> {
        let mut array = self.spare.pop().unwrap_or_default();
        array.clear();
        array
    }

    pub fn hold(&mut self, array: Vec<T>) -> (*const T, usize) {
        let array = self.held.push_mut(array);
        (if array.is_empty() { ptr::null() } else { array.as_ptr() }, array.len())
    }
}

/// Arrays of pointers, and the structs that they lead to. No caller steps from struct to struct, so these can grow.
pub(crate) struct Lists<T> {
    pub items: Pool<T>,
    pointers: Pool<*const T>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { items: Pool::default(), pointers: Pool::default() }
    }
}

impl<T> Lists<T> {
    pub fn clear(&mut self) {
        self.items.clear();
        self.pointers.clear();
    }

    pub fn hold(&mut self, items: Vec<T>) -> (*const *const T, usize) {
        let (first, count) = self.items.hold(items);
        let mut pointers = self.pointers.take();
        pointers.extend((0..count).map(|index| first.wrapping_add(index)));
        self.pointers.hold(pointers)
    }
}
