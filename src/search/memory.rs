//! Mapped memory and prefetching for the transposition table.
#![allow(unsafe_code)]

use std::io;
use std::ops::Deref;
use std::sync::atomic::AtomicU64;

use memmap2::{MmapOptions, MmapRaw};

/// Half a cache line.
pub type Block = [AtomicU64; 4];

/// Zeroed blocks that threads share, on huge pages where Linux offers them.
///
/// The system backs a page with memory only when it is first written.
pub struct Blocks(MmapRaw);

impl Blocks {
    /// Maps `bytes` of address space.
    pub fn map(bytes: usize) -> io::Result<Self> {
        let map = MmapOptions::new().len(bytes).map_anon()?;
        // Huge pages are only faster, so a refusal is no error.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self(map.into()))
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

/// The bytes that Linux could still hand out. It grants larger mappings, then kills the process
/// that fills them.
pub fn available_bytes() -> Option<usize> {
    let info = std::fs::read_to_string("/proc/meminfo").ok()?;
    let line = info.lines().find_map(|line| line.strip_prefix("MemAvailable:"))?;
    let kibibytes: usize = line.split_whitespace().next()?.parse().ok()?;
    kibibytes.checked_mul(1024)
}

/// Starts to load a block into the cache.
#[inline]
pub fn prefetch(block: &Block) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch only hints, and SSE is part of every x86-64 processor.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(block.as_ptr().cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = block;
}
