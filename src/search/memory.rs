//! Mapped memory and prefetching for the search's tables.
#![allow(unsafe_code)]

use std::io;
use std::marker::PhantomData;
use std::ops::Deref;
use std::sync::atomic::AtomicU64;

use bytemuck::Pod;
use memmap2::{MmapMut, MmapRaw};

const HUGE_PAGE_BYTES: usize = 2 << 20;

/// Half a cache line.
pub type Block = [AtomicU64; 4];

/// Zeroed blocks that threads share, on huge pages where Linux offers them.
///
/// The system backs a page with memory only when it is first written.
pub struct Blocks(MmapRaw);

impl Blocks {
    /// Maps `bytes` of address space.
    pub fn map(bytes: usize) -> io::Result<Self> {
        Ok(Self(map_huge(bytes)?.into()))
    }
}

impl Deref for Blocks {
    type Target = [Block];

    #[inline]
    fn deref(&self) -> &[Block] {
        let count = self.0.len() / size_of::<Block>();
        // SAFETY: the mapping is page-aligned, writable, private and lives as long as `self`. Any
        // bytes are valid atomics, and nothing reaches them except through this slice.
        unsafe { std::slice::from_raw_parts(self.0.as_mut_ptr().cast(), count) }
    }
}

/// A zeroed value on a huge page of its own, which spares the scattered reads of a big table their
/// address translations.
pub struct HugeBox<T> {
    map: MmapMut,
    value: PhantomData<T>,
}

impl<T: Pod> HugeBox<T> {
    /// Maps the value.
    pub fn new() -> io::Result<Self> {
        let map = map_huge(size_of::<T>().next_multiple_of(HUGE_PAGE_BYTES))?;
        Ok(Self { map, value: PhantomData })
    }

    /// The value.
    pub fn get_mut(&mut self) -> &mut T {
        bytemuck::from_bytes_mut(&mut self.map[..size_of::<T>()])
    }
}

fn map_huge(bytes: usize) -> io::Result<MmapMut> {
    let map = MmapMut::map_anon(bytes)?;
    // Huge pages are only faster, so a refusal is no error.
    #[cfg(target_os = "linux")]
    let _ = map.advise(memmap2::Advice::HugePage);
    Ok(map)
}

/// The bytes that Linux could still hand out. It grants larger mappings, then kills the process
/// that fills them.
pub fn available_bytes() -> Option<usize> {
    let info = std::fs::read_to_string("/proc/meminfo").ok()?;
    let line = info.lines().find_map(|line| line.strip_prefix("MemAvailable:"))?;
    let kibibytes: usize = line.split_whitespace().next()?.parse().ok()?;
    kibibytes.checked_mul(1024)
}

/// Starts to load a value's first cache line.
#[inline]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch only hints, and SSE is part of every x86-64 processor.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}
