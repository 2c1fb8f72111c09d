//! Memory for large tables: mapped where there is an operating system, and else on the heap.
#![allow(unsafe_code)]

#[cfg(not(feature = "os"))]
mod heap;
#[cfg(feature = "os")]
mod mapped;

use std::sync::atomic::AtomicU64;

#[cfg(not(feature = "os"))]
pub use heap::{Blocks, HugeBox, HugeSlice, available_bytes};
#[cfg(feature = "os")]
pub use mapped::{Blocks, HugeBox, HugeSlice, available_bytes};

/// Half a cache line.
#[derive(Default)]
#[repr(C, align(32))]
pub struct Block(pub [AtomicU64; 4]);

/// Starts to load a value's first cache line.
#[inline]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch is only a hint, and SSE is part of every x86-64 processor.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}
