//! A network's weights, and its output.

use once_cell::sync::OnceCell;

use super::feature::INPUTS;
use super::file::Identity;
use super::kernel::{Block, Kernel, Rows, Sides};
use super::quantisation::{
    HIDDEN_LIMIT, HIDDEN_SCALE, OUTPUT_LIMIT, OUTPUT_SCALE, SQUARE_OFFSET, UNITS_PER_LOGIT,
};
use super::shape::Shape;
use crate::eval::Score;
use crate::memory::HugeSlice;

const _: () = assert!(Shape::WIDTH_STEP.is_multiple_of(Block::LANES), "a row is whole blocks");

/// A weight past its layer's limit.
#[derive(Debug, thiserror::Error)]
#[error("the {layer} layer has a weight of {weight}, beyond the limit of {limit}")]
pub struct WeightError {
    layer: &'static str,
    weight: i16,
    limit: i16,
}

impl WeightError {
    /// Refuses the first of a layer's `weights` that is past `limit`.
    pub(super) fn check(weights: &[i16], layer: &'static str, limit: i16) -> Result<(), Self> {
        let found = weights.iter().find(|weight| !(-limit..=limit).contains(weight));
        found.map_or(Ok(()), |&weight| Err(Self { layer, weight, limit }))
    }
}

/// A network's numbers, unchecked and in the order of its file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    pub shape: Shape,
    /// A row of `width` weights for each input, then a row of biases.
    pub hidden: Vec<i16>,
    /// For each bucket, a row for the side to move and a row for the other side.
    pub output: Vec<i16>,
    /// One for each bucket, in units of 1 / (`HIDDEN_SCALE` * `OUTPUT_SCALE`).
    pub output_biases: Vec<i32>,
}

impl Weights {
    /// All zero.
    pub fn zeroed(shape: Shape) -> Self {
        Self {
            shape,
            hidden: vec![0; (INPUTS + 1) * shape.width()],
            output: vec![0; 2 * shape.buckets() * shape.width()],
            output_biases: vec![0; shape.buckets()],
        }
    }
}

/// Weights that have been checked, and aligned for the kernels.
#[derive(Debug)]
pub struct Network {
    shape: Shape,
    hidden: HugeSlice<Block>,
    output: Vec<Block>,
    output_biases: Vec<i32>,
    /// For each bucket, what turns the kernel's sum into the output.
    addends: Vec<i64>,
    /// That of the file that it was read from, or else of the one that it would be written to.
    pub(super) identity: OnceCell<Identity>,
}

impl Network {
    /// Takes weights that are within the limits, and refuses others.
    pub fn new(weights: &Weights) -> Result<Self, WeightError> {
        WeightError::check(&weights.hidden, "hidden", HIDDEN_LIMIT)?;
        WeightError::check(&weights.output, "output", OUTPUT_LIMIT)?;
        let addend = |(rows, &bias): (&[i16], &i32)| {
            let total: i64 = rows.iter().copied().map(i64::from).sum();
            i64::from(bias) * i64::from(HIDDEN_SCALE) - total * i64::from(SQUARE_OFFSET)
        };
        let buckets = weights.output.chunks(2 * weights.shape.width()).zip(&weights.output_biases);
        Ok(Self {
            shape: weights.shape,
            hidden: HugeSlice::from_bytes(bytemuck::cast_slice(&weights.hidden)),
            output: bytemuck::pod_collect_to_vec(&weights.output),
            output_biases: weights.output_biases.clone(),
            addends: buckets.map(addend).collect(),
            identity: OnceCell::new(),
        })
    }

    /// A copy of the numbers.
    pub fn weights(&self) -> Weights {
        Weights {
            shape: self.shape,
            hidden: bytemuck::cast_slice(&self.hidden).to_vec(),
            output: bytemuck::cast_slice(&self.output).to_vec(),
            output_biases: self.output_biases.clone(),
        }
    }

    pub(super) fn shape(&self) -> Shape {
        self.shape
    }

    /// The number of blocks in a row of weights, and so in one side's accumulator.
    pub(super) fn row_len(&self) -> usize {
        self.shape.width() / Block::LANES
    }

    #[inline(always)]
    pub(super) fn hidden_row(&self, input: usize) -> &[Block] {
        &self.hidden[input * self.row_len()..][..self.row_len()]
    }

    pub(super) fn hidden_biases(&self) -> &[Block] {
        self.hidden_row(INPUTS)
    }

    /// The evaluation of a board with so many `pieces`, from its accumulators and its motifs' rows.
    pub(super) fn output<'a>(
        &'a self,
        kernel: Kernel,
        sides: Sides<'a>,
        motifs: impl Rows<Sides<'a>>,
        pieces: usize,
    ) -> i32 {
        const HIDDEN: i64 = HIDDEN_SCALE as i64;
        const ONE_LOGIT: i64 = HIDDEN * HIDDEN * OUTPUT_SCALE as i64;
        let (bucket, len) = (self.shape.bucket(pieces), self.row_len());
        let weights = [0, 1].map(|side| &self.output[(2 * bucket + side) * len..][..len]);
        let logit = kernel.weighted_squares(sides, motifs, weights) + self.addends[bucket];
        Score::from_eval((logit * i64::from(UNITS_PER_LOGIT) / ONE_LOGIT) as i32).0
    }
}
