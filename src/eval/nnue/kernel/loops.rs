//! The inner loops, for vectors of any length.
//!
//! Everything here is inlined by force: only inside a function that enables an instruction set do
//! that set's operations become single instructions.

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};

use super::block::{Block, Rows, Sides};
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

    /// Adds, and wraps at the ends of the range, as `sub` does.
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

/// So many vectors of a sum stay in registers while all its rows are added.
const TILE: usize = 8;

/// See [`super::Kernel::accumulate`].
pub struct Accumulate<'a, A, R> {
    pub target: &'a mut [Block],
    pub base: &'a [Block],
    pub added: A,
    pub removed: R,
}

impl<'a, A: Rows<&'a [Block]>, R: Rows<&'a [Block]>> Loop for Accumulate<'a, A, R> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(mut self, simd: S) {
        let len = vectors::<S>(self.target).len();
        for index in 0..len / TILE {
            self.tile::<S, TILE>(simd, index);
        }
        for index in len - len % TILE..len {
            self.tile::<S, 1>(simd, index);
        }
    }
}

impl<'a, A: Rows<&'a [Block]>, R: Rows<&'a [Block]>> Accumulate<'a, A, R> {
    #[inline(always)]
    fn tile<S: Simd, const N: usize>(&mut self, simd: S, index: usize) {
        let mut sums = *tile::<S, N>(self.base, index);
        for row in self.added.clone() {
            for (sum, &weights) in sums.iter_mut().zip(tile::<S, N>(row, index)) {
                *sum = simd.add(*sum, weights);
            }
        }
        for row in self.removed.clone() {
            for (sum, &weights) in sums.iter_mut().zip(tile::<S, N>(row, index)) {
                *sum = simd.sub(*sum, weights);
            }
        }
        cast_slice_mut(self.target).as_chunks_mut().0[index] = sums;
    }
}

/// See [`super::Kernel::weighted_squares`].
pub struct WeightedSquares<'a, E> {
    pub sides: Sides<'a>,
    pub extra: E,
    pub weights: Sides<'a>,
}

impl<'a, E: Rows<Sides<'a>>> Loop for WeightedSquares<'a, E> {
    type Output = i64;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> i64 {
        let (len, mut sums) = (vectors::<S>(self.sides[0]).len(), [S::Sums::zeroed(); 2]);
        for index in 0..len / TILE {
            self.tile::<S, TILE>(simd, index, &mut sums);
        }
        for index in len - len % TILE..len {
            self.tile::<S, 1>(simd, index, &mut sums);
        }
        cast_slice::<_, i32>(&sums).iter().map(|&sum| i64::from(sum)).sum()
    }
}

impl<'a, E: Rows<Sides<'a>>> WeightedSquares<'a, E> {
    #[inline(always)]
    fn tile<S: Simd, const N: usize>(&self, simd: S, index: usize, sums: &mut [S::Sums; 2]) {
        let [mut ours, mut theirs] =
            [*tile::<S, N>(self.sides[0], index), *tile::<S, N>(self.sides[1], index)];
        for [our_row, their_row] in self.extra.clone() {
            add_saturating(simd, &mut ours, tile::<S, N>(our_row, index));
            add_saturating(simd, &mut theirs, tile::<S, N>(their_row, index));
        }
        add_weighted_squares(simd, &mut sums[0], &ours, tile::<S, N>(self.weights[0], index));
        add_weighted_squares(simd, &mut sums[1], &theirs, tile::<S, N>(self.weights[1], index));
    }
}

#[inline(always)]
fn vectors<S: Simd>(row: &[Block]) -> &[S::Vector] {
    cast_slice(row)
}

/// One of the runs of `N` vectors that make up `row`.
#[inline(always)]
fn tile<S: Simd, const N: usize>(row: &[Block], index: usize) -> &[S::Vector; N] {
    &vectors::<S>(row).as_chunks().0[index]
}

#[inline(always)]
fn add_saturating<S: Simd>(simd: S, units: &mut [S::Vector], row: &[S::Vector]) {
    for (units, &weights) in units.iter_mut().zip(row) {
        *units = simd.add_saturating(*units, weights);
    }
}

#[inline(always)]
fn add_weighted_squares<S: Simd>(
    simd: S,
    sums: &mut S::Sums,
    units: &[S::Vector],
    weights: &[S::Vector],
) {
    for (&units, &weights) in units.iter().zip(weights) {
        let clipped = simd.clip(units, HIDDEN_SCALE);
        // A square would not fit 16 bits, but a unit times its weight does.
        *sums = simd.add_products(*sums, simd.mul(clipped, weights), clipped);
    }
}
