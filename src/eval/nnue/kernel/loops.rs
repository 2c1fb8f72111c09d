//! The inner loops, for vectors of any length.
//!
//! Everything here is inlined by force: only inside a function that enables an instruction set do
//! that set's operations become single instructions.

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};

use super::block::{Block, Rows, Sides};
use crate::eval::nnue::quantisation::{HIDDEN_SCALE, OUTPUT_LIMIT, SQUARE_OFFSET};

/// So many vectors of a sum stay in registers while all its rows are added.
const TILE: usize = 8;
const LARGEST_TERM: usize = SQUARE_OFFSET.unsigned_abs() as usize * OUTPUT_LIMIT as usize;
const _: () = assert!(
    2 * 2 * TILE * LARGEST_TERM <= i32::MAX as usize,
    "a lane must hold two terms from each vector of both sides' tiles"
);

/// An instruction set's operations on 16-bit lanes. Holding a value proves that they can be run.
pub trait Simd: Copy {
    /// Some 16-bit lanes, a whole number of which make a [`Block`].
    type Vector: Pod;
    /// At least half as many 32-bit lanes.
    type Sums: Pod;

    /// Adds, and wraps at the ends of the range, as `sub` and `mul` do.
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Adds, and stops at the ends of the range.
    fn add_saturating(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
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
        let (len, mut sum) = (vectors::<S>(self.sides[0]).len(), 0);
        for index in 0..len / TILE {
            sum += self.tile::<S, TILE>(simd, index);
        }
        for index in len - len % TILE..len {
            sum += self.tile::<S, 1>(simd, index);
        }
        sum
    }
}

impl<'a, E: Rows<Sides<'a>>> WeightedSquares<'a, E> {
    #[inline(always)]
    fn tile<S: Simd, const N: usize>(&self, simd: S, index: usize) -> i64 {
        let [mut ours, mut theirs] =
            [*tile::<S, N>(self.sides[0], index), *tile::<S, N>(self.sides[1], index)];
        for [our_row, their_row] in self.extra.clone() {
            add_saturating(simd, &mut ours, tile::<S, N>(our_row, index));
            add_saturating(simd, &mut theirs, tile::<S, N>(their_row, index));
        }
        let mut sums = S::Sums::zeroed();
        add_weighted_squares(simd, &mut sums, &ours, tile::<S, N>(self.weights[0], index));
        add_weighted_squares(simd, &mut sums, &theirs, tile::<S, N>(self.weights[1], index));
        cast_slice::<_, i32>(&[sums]).iter().map(|&sum| i64::from(sum)).sum()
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
    let offset = vectors::<S>(&[Block([SQUARE_OFFSET; _])])[0];
    for (&units, &weights) in units.iter().zip(weights) {
        let clipped = simd.clip(units, HIDDEN_SCALE);
        *sums = simd.add_products(*sums, simd.add(simd.mul(clipped, clipped), offset), weights);
    }
}
