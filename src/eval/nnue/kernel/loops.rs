//! The inner loops, for vectors of any length.
//!
//! Everything here is inlined by force: only inside a function that enables an instruction set do
//! that set's operations become single instructions.

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};

use super::block::{Block, Sides};
use crate::eval::nnue::quantisation::{HIDDEN_SCALE, OUTPUT_LIMIT};
use crate::eval::nnue::shape::Shape;

/// The fewest 32-bit lanes in any [`Simd::Sums`].
const MIN_SUM_LANES: usize = 4;
const LARGEST_TERM: usize = (HIDDEN_SCALE as usize).pow(2) * OUTPUT_LIMIT as usize;
const _: () = assert!(
    Shape::MAX_WIDTH / MIN_SUM_LANES * LARGEST_TERM <= i32::MAX as usize,
    "one side's terms must not overflow a lane"
);

/// An instruction set's operations on 16-bit lanes. Holding a value proves that they can be run.
pub trait Simd: Copy {
    /// Some 16-bit lanes, a whole number of which make a [`Block`].
    type Vector: Pod;
    /// At least [`MIN_SUM_LANES`] 32-bit lanes.
    type Sums: Pod;

    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Adds, and stops at the ends of the range.
    fn add_saturating(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Multiplies lanes whose products fit 16 bits.
    fn mul(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Brings each lane into `0..=top`.
    fn clip(self, a: Self::Vector, top: i16) -> Self::Vector;
    /// Adds the lanes' 32-bit products to `sums`, as many to one lane as to another.
    fn add_products(self, sums: Self::Sums, a: Self::Vector, b: Self::Vector) -> Self::Sums;
}

/// Work that any instruction set can do.
pub trait Loop {
    type Output;

    fn run<S: Simd>(self, simd: S) -> Self::Output;
}

/// See [`super::Kernel::accumulate`].
pub struct Accumulate<'a, A, R> {
    pub target: &'a mut [Block],
    pub base: &'a [Block],
    pub added: A,
    pub removed: R,
}

impl<'a, A: AsRef<[&'a [Block]]>, R: AsRef<[&'a [Block]]>> Loop for Accumulate<'a, A, R> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        for (index, (target, base)) in self.target.iter_mut().zip(self.base).enumerate() {
            let mut sum = *base;
            let sums: &mut [S::Vector] = cast_slice_mut(&mut sum.0);
            for row in self.added.as_ref() {
                for (sum, &weights) in sums.iter_mut().zip(cast_slice(&row[index].0)) {
                    *sum = simd.add(*sum, weights);
                }
            }
            for row in self.removed.as_ref() {
                for (sum, &weights) in sums.iter_mut().zip(cast_slice(&row[index].0)) {
                    *sum = simd.sub(*sum, weights);
                }
            }
            *target = sum;
        }
    }
}

/// See [`super::Kernel::weighted_squares`].
pub struct WeightedSquares<'a> {
    pub sides: Sides<'a>,
    pub extra: &'a [Sides<'a>],
    pub weights: &'a [Block],
}

impl Loop for WeightedSquares<'_> {
    type Output = i64;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> i64 {
        let [mover, other] = self.sides;
        let (mover_weights, other_weights) = self.weights.split_at(mover.len());
        let mut sums = [S::Sums::zeroed(); 2];
        for index in 0..mover.len() {
            let (mut ours, mut theirs) = (mover[index], other[index]);
            for [our_row, their_row] in self.extra {
                add_saturating(simd, &mut ours, &our_row[index]);
                add_saturating(simd, &mut theirs, &their_row[index]);
            }
            add_weighted_squares(simd, &mut sums[0], &ours, &mover_weights[index]);
            add_weighted_squares(simd, &mut sums[1], &theirs, &other_weights[index]);
        }
        cast_slice::<_, i32>(&sums).iter().map(|&sum| i64::from(sum)).sum()
    }
}

#[inline(always)]
fn add_saturating<S: Simd>(simd: S, units: &mut Block, row: &Block) {
    for (units, &weights) in cast_slice_mut(&mut units.0).iter_mut().zip(cast_slice(&row.0)) {
        *units = simd.add_saturating(*units, weights);
    }
}

#[inline(always)]
fn add_weighted_squares<S: Simd>(simd: S, sums: &mut S::Sums, units: &Block, weights: &Block) {
    for (&units, &weights) in cast_slice(&units.0).iter().zip(cast_slice(&weights.0)) {
        let clipped = simd.clip(units, HIDDEN_SCALE);
        // A square would not fit 16 bits, but a unit times its weight does.
        *sums = simd.add_products(*sums, simd.mul(clipped, weights), clipped);
    }
}
