//! Counts allocations, but only when asked. The crates that do this tax every allocation, which would slow the peers
//! that allocate in each tick, and so flatter arbitree.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

#[derive(Clone, Copy, Default)]
struct Usage {
    allocations: u64,
    bytes: i64,
    peak_bytes: i64,
}

thread_local! {
    static USAGE: Cell<Option<Usage>> = const { Cell::new(None) };
}

fn note(allocations: u64, bytes: i64) {
    if let Some(usage) = USAGE.get() {
        let (allocations, bytes) = (usage.allocations + allocations, usage.bytes + bytes);
        USAGE.set(Some(Usage { allocations, bytes, peak_bytes: usage.peak_bytes.max(bytes) }));
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

struct Counting;

// SAFETY: each call is passed on unchanged to the system's allocator, and `note` does not allocate.
#[expect(unsafe_code, reason = "an allocator cannot be written without it")]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        note(1, layout.size() as i64);
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        note(1, layout.size() as i64);
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        note(1, size as i64 - layout.size() as i64);
        unsafe { System.realloc(pointer, layout, size) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        note(0, -(layout.size() as i64));
        unsafe { System.dealloc(pointer, layout) }
    }
}

fn usage(work: impl FnOnce()) -> Usage {
    USAGE.set(Some(Usage::default()));
    work();
    USAGE.take().expect("counts do not nest")
}

/// How often this thread allocates during `work`.
pub fn allocations(work: impl FnOnce()) -> u64 {
    usage(work).allocations
}

/// The most heap bytes that this thread holds during `work`, beyond what it held before.
pub fn peak_heap_bytes(work: impl FnOnce()) -> i64 {
    usage(work).peak_bytes
}

/// The heap bytes held by what `make` makes on this thread.
pub fn heap_bytes<T>(make: impl FnOnce() -> T) -> i64 {
    let mut made = None;
    usage(|| made = Some(std::hint::black_box(make()))).bytes
}
