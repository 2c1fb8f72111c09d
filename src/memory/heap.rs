//! Aligned memory on the heap.

use std::io::{self, ErrorKind};
use std::ops::Deref;

use bytemuck::Pod;

use super::Block;

/// Zeroed blocks.
pub struct Blocks(Vec<Block>);

impl Blocks {
    /// Allocates `bytes`.
    pub fn new(bytes: usize) -> io::Result<Self> {
        let (mut blocks, count) = (Vec::new(), bytes / size_of::<Block>());
        blocks.try_reserve_exact(count)?;
        blocks.resize_with(count, Block::default);
        Ok(Self(blocks))
    }
}

impl Deref for Blocks {
    type Target = [Block];

    #[inline]
    fn deref(&self) -> &[Block] {
        &self.0
    }
}

/// A zeroed value that is too big for the stack.
pub struct HugeBox<T>(Box<T>);

impl<T: Pod> HugeBox<T> {
    /// Allocates the value.
    pub fn new() -> io::Result<Self> {
        Ok(Self(bytemuck::try_zeroed_box().map_err(|()| ErrorKind::OutOfMemory)?))
    }

    /// The value.
    pub fn get_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

/// Values that never change.
#[derive(Debug)]
pub struct HugeSlice<T>(Vec<T>);

impl<T: Pod> HugeSlice<T> {
    /// Copies `bytes`, which need not be aligned.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        Self(bytemuck::pod_collect_to_vec(bytes))
    }
}

impl<T> Deref for HugeSlice<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.0
    }
}

/// Not known: here an allocation that is too large simply fails.
pub fn available_bytes() -> Option<usize> {
    None
}
