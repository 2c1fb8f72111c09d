//! The vector that the trainer's loops work on.

use bytemuck::{Pod, Zeroable};

use super::simd::mul_add;
use crate::eval::nnue::Shape;

/// The hidden units in a slab.
pub const LANES: usize = Shape::WIDTH_STEP;

/// One number for each unit of a slab.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Row(pub [f32; LANES]);

impl Row {
    pub const ZERO: Self = Self([0.0; LANES]);

    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        self.add_scaled::<false>(other, 1.0);
    }

    /// Adds `factor` times `other`.
    #[inline(always)]
    pub fn add_scaled<const FMA: bool>(&mut self, other: &Self, factor: f32) {
        self.add_product::<FMA>(other, &Self([factor; LANES]));
    }

    /// Adds `a` times `b`, lane by lane.
    #[inline(always)]
    pub fn add_product<const FMA: bool>(&mut self, a: &Self, b: &Self) {
        for lane in 0..LANES {
            self.0[lane] = mul_add::<FMA>(a.0[lane], b.0[lane], self.0[lane]);
        }
    }

    #[inline(always)]
    pub fn times(mut self, other: &Self) -> Self {
        for lane in 0..LANES {
            self.0[lane] *= other.0[lane];
        }
        self
    }

    /// Each lane, brought into `0..=1`.
    #[inline(always)]
    pub fn clipped(mut self) -> Self {
        for lane in 0..LANES {
            self.0[lane] = self.0[lane].clamp(0.0, 1.0);
        }
        self
    }

    /// Adds up the lanes, eight at a time.
    #[inline(always)]
    pub fn sum(self) -> f32 {
        let mut eight = [0.0; 8];
        for chunk in self.0.as_chunks::<8>().0 {
            for lane in 0..8 {
                eight[lane] += chunk[lane];
            }
        }
        eight.iter().sum()
    }
}
