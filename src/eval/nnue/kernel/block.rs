//! Rows of weights, as the kernels read them.

use bytemuck::{Pod, Zeroable};

/// As many weights as the widest vector holds, aligned as it needs.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Block(pub [i16; Block::LANES]);

impl Block {
    pub const LANES: usize = 32;
    pub const ZERO: Self = Self([0; Self::LANES]);
}

/// A row for the side to move, and one for the other side.
pub type Sides<'a> = [&'a [Block]; 2];

/// Rows that a kernel can go through more than once.
pub trait Rows<T>: IntoIterator<Item = T> + Clone {}

impl<T, I: IntoIterator<Item = T> + Clone> Rows<T> for I {}
