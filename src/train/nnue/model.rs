//! The network in floating point, and its conversion to and from the engine's integers.

use std::array::from_fn;

use super::row::{LANES, Row};
use crate::eval::nnue::{
    HIDDEN_LIMIT, HIDDEN_SCALE, INPUTS, OUTPUT_LIMIT, OUTPUT_SCALE, Shape, Weights,
};

// A slab's rows: one for each input, the hidden biases, two for each bucket, the output biases.
pub const HIDDEN_BIASES: usize = INPUTS;
pub const FIRST_OUTPUT: usize = HIDDEN_BIASES + 1;
/// Its lanes are buckets rather than units, and only the first slab's counts.
pub const OUTPUT_BIASES: usize = FIRST_OUTPUT + 2 * Shape::MAX_BUCKETS;
pub const ROWS: usize = OUTPUT_BIASES + 1;

const HIDDEN_ONE: f32 = HIDDEN_SCALE as f32;
const OUTPUT_ONE: f32 = OUTPUT_SCALE as f32;

/// Every weight of some hidden units. Loops over a slab have fixed lengths at any width. It is too
/// large for the stack.
pub type Slab = [Row; ROWS];

/// The row of `bucket`'s weights for the side to move (0) or the other side (1).
pub const fn output_row(bucket: usize, side: usize) -> usize {
    FIRST_OUTPUT + 2 * bucket + side
}

/// The largest weight in `row` that survives quantisation.
pub fn limit(row: usize) -> f32 {
    match row {
        ..FIRST_OUTPUT => f32::from(HIDDEN_LIMIT) / HIDDEN_ONE,
        _ => f32::from(OUTPUT_LIMIT) / OUTPUT_ONE,
    }
}

/// A number for each of a network's weights: the weight itself, or its gradient.
#[derive(Clone)]
pub struct Model {
    pub shape: Shape,
    pub slabs: Vec<Slab>,
}

impl Model {
    pub fn zeroed(shape: Shape) -> Self {
        Self { shape, slabs: bytemuck::zeroed_vec(shape.width() / LANES) }
    }

    /// The model whose slabs are `bytes`, if those have the size for `shape`.
    pub fn from_bytes(shape: Shape, bytes: &[u8]) -> Option<Self> {
        let mut model = Self::zeroed(shape);
        let target: &mut [u8] = bytemuck::cast_slice_mut(&mut model.slabs);
        (target.len() == bytes.len()).then(|| target.copy_from_slice(bytes))?;
        Some(model)
    }

    /// Makes this evaluate as `old` does, which must be no wider. Extra units keep their inputs,
    /// and start with no say in the output.
    pub fn inherit(&mut self, old: &Weights) {
        let (width, buckets) = (old.shape.width(), self.shape.buckets());
        let old_bucket = |bucket| (2 * bucket + 1) * old.shape.buckets() / (2 * buckets);
        for (index, slab) in self.slabs.iter_mut().enumerate() {
            slab[FIRST_OUTPUT..].fill(Row::ZERO);
            if index * LANES >= width {
                continue;
            }
            let read = |layer: &[i16], row: usize, one: f32| {
                Row(from_fn(|lane| f32::from(layer[row * width + index * LANES + lane]) / one))
            };
            for (row, weights) in slab[..FIRST_OUTPUT].iter_mut().enumerate() {
                *weights = read(&old.hidden, row, HIDDEN_ONE);
            }
            for (bucket, side) in (0..buckets).flat_map(|bucket| [(bucket, 0), (bucket, 1)]) {
                let row = 2 * old_bucket(bucket) + side;
                slab[output_row(bucket, side)] = read(&old.output, row, OUTPUT_ONE);
            }
        }
        for (bucket, bias) in self.slabs[0][OUTPUT_BIASES].0[..buckets].iter_mut().enumerate() {
            *bias = old.output_biases[old_bucket(bucket)] as f32 / (HIDDEN_ONE * OUTPUT_ONE);
        }
    }

    /// Moves each weight by `share` of the way to that of `other`.
    pub fn approach(&mut self, other: &Self, share: f32) {
        let others: &[f32] = bytemuck::cast_slice(&other.slabs);
        for (weight, other) in
            bytemuck::cast_slice_mut::<_, f32>(&mut self.slabs).iter_mut().zip(others)
        {
            *weight += share * (other - *weight);
        }
    }

    /// The nearest integer weights.
    pub fn quantise(&self) -> Weights {
        let buckets = self.shape.buckets();
        let layer = |rows: std::ops::Range<usize>, one: f32| {
            let weights = rows.flat_map(|row| self.slabs.iter().flat_map(move |slab| slab[row].0));
            weights.map(|weight| (weight * one).round() as i16).collect()
        };
        let biases = self.slabs[0][OUTPUT_BIASES].0[..buckets].iter();
        Weights {
            shape: self.shape,
            hidden: layer(0..FIRST_OUTPUT, HIDDEN_ONE),
            output: layer(FIRST_OUTPUT..output_row(buckets, 0), OUTPUT_ONE),
            output_biases: biases
                .map(|bias| (bias * HIDDEN_ONE * OUTPUT_ONE).round() as i32)
                .collect(),
        }
    }
}
