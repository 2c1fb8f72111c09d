//! Memory mapped from the operating system.

use std::alloc::{Layout, handle_alloc_error};
use std::io;
use std::marker::PhantomData;
use std::ops::Deref;

use bytemuck::Pod;
use memmap2::{MmapMut, MmapRaw};

use super::Block;

const HUGE_PAGE_BYTES: usize = 2 << 20;

/// Zeroed blocks that threads share, on huge pages where Linux offers them.
///
/// The system backs a page with memory only when it is first written.
pub struct Blocks(MmapRaw);

impl Blocks {
    /// Maps `bytes` of address space.
    pub fn new(bytes: usize) -> io::Result<Self> {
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

/// Values that never change, on huge pages for the same reason.
#[derive(Debug)]
pub struct HugeSlice<T> {
    map: MmapMut,
    len: usize,
    values: PhantomData<T>,
}

impl<T: Pod> HugeSlice<T> {
    /// Copies `bytes`, which need not be aligned. Like a `Vec`, it gives up if memory has run out.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let mut map = map_huge(bytes.len().next_multiple_of(HUGE_PAGE_BYTES))
            .unwrap_or_else(|_| handle_alloc_error(Layout::for_value(bytes)));
        map[..bytes.len()].copy_from_slice(bytes);
        let len = bytemuck::cast_slice::<_, T>(&map[..bytes.len()]).len();
        Self { map, len, values: PhantomData }
    }
}

impl<T: Pod> Deref for HugeSlice<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        // SAFETY: `from_bytes` checked that the mapping starts with so many aligned values, and
        // nothing writes to it afterwards.
        unsafe { std::slice::from_raw_parts(self.map.as_ptr().cast(), self.len) }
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
