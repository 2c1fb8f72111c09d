//! A network's shape and weights, and the limits that keep its arithmetic from overflowing.

use std::sync::Arc;

use once_cell::sync::Lazy;

use super::feature::INPUTS;
use super::file::NetworkError;
use super::kernel::{Block, Kernel, Sides};
use crate::chess::MAX_PIECES_PER_SIDE;
use crate::eval::Score;

/// The evaluation that raises the logit of the expected score by one.
pub const UNITS_PER_LOGIT: i32 = 400;
/// The integer that stands for 1.0 in the hidden layer, and so the top of its activation.
pub const HIDDEN_SCALE: i16 = 255;
/// The integer that stands for 1.0 in an output weight.
pub const OUTPUT_SCALE: i16 = 64;
/// The largest hidden weight or bias: a bias and a weight for every piece add up within 16 bits.
pub const HIDDEN_LIMIT: i16 = i16::MAX / (2 * MAX_PIECES_PER_SIDE as i16 + 1);
/// The largest output weight: its product with an activation fits 16 bits.
pub const OUTPUT_LIMIT: i16 = i16::MAX / HIDDEN_SCALE;

/// The size of a network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    width: usize,
    buckets: usize,
}

impl Shape {
    /// The most hidden units that a side may have.
    pub const MAX_WIDTH: usize = 1024;
    /// Every width is a multiple of this.
    pub const WIDTH_STEP: usize = Block::LANES;
    /// The most outputs that a network may have.
    pub const MAX_BUCKETS: usize = 16;
    /// The largest network.
    pub const MAX: Self = Self { width: Self::MAX_WIDTH, buckets: Self::MAX_BUCKETS };

    /// A shape with `width` hidden units a side and `buckets` outputs.
    pub fn new(width: usize, buckets: usize) -> Result<Self, NetworkError> {
        if !(1..=Self::MAX_WIDTH).contains(&width) || !width.is_multiple_of(Self::WIDTH_STEP) {
            return Err(NetworkError::Width(width));
        }
        if !(1..=Self::MAX_BUCKETS).contains(&buckets) {
            return Err(NetworkError::Buckets(buckets));
        }
        Ok(Self { width, buckets })
    }

    /// The number of hidden units a side.
    pub fn width(self) -> usize {
        self.width
    }

    /// The number of outputs.
    pub fn buckets(self) -> usize {
        self.buckets
    }

    /// The output that judges a board with so many pieces. Boards with extra pieces share the last.
    pub fn bucket(self, pieces: usize) -> usize {
        const FULL_BOARD: usize = 32;
        (pieces.clamp(1, FULL_BOARD) - 1) * self.buckets / FULL_BOARD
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
            hidden: vec![0; (INPUTS + 1) * shape.width],
            output: vec![0; 2 * shape.buckets * shape.width],
            output_biases: vec![0; shape.buckets],
        }
    }
}

/// Weights that have been checked, and aligned for the kernels.
#[derive(Debug)]
pub struct Network {
    shape: Shape,
    hidden: Vec<Block>,
    output: Vec<Block>,
    output_biases: Vec<i32>,
}

impl Network {
    /// Takes weights with which no position can overflow, and refuses others.
    pub fn new(weights: &Weights) -> Result<Self, NetworkError> {
        Ok(Self {
            shape: weights.shape,
            hidden: checked_blocks(&weights.hidden, "hidden", HIDDEN_LIMIT)?,
            output: checked_blocks(&weights.output, "output", OUTPUT_LIMIT)?,
            output_biases: weights.output_biases.clone(),
        })
    }

    /// The network that is built into the program.
    pub fn embedded() -> Arc<Self> {
        static EMBEDDED: Lazy<Arc<Network>> = Lazy::new(|| {
            let network = Network::from_bytes(include_bytes!(env!("ROOKLING_EMBEDDED_NETWORK")));
            Arc::new(network.unwrap_or_else(|error| panic!("bad embedded network: {error}")))
        });
        Arc::clone(&EMBEDDED)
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

    /// The shape and the file's checksum, which tells networks apart: `(2816 -> 64)x2 -> 8, id 1f0c93ab`.
    pub fn describe(&self) -> String {
        let Shape { width, buckets } = self.shape;
        format!("({INPUTS} -> {width})x2 -> {buckets}, id {:08x}", self.checksum())
    }

    /// The number of blocks in a row of weights, and so in one side's accumulator.
    pub(super) fn row_len(&self) -> usize {
        self.shape.width / Block::LANES
    }

    pub(super) fn hidden_row(&self, input: usize) -> &[Block] {
        &self.hidden[input * self.row_len()..][..self.row_len()]
    }

    pub(super) fn hidden_biases(&self) -> &[Block] {
        self.hidden_row(INPUTS)
    }

    /// The evaluation of a board with so many `pieces`, from its accumulators and its motifs' rows.
    pub(super) fn output(
        &self,
        kernel: Kernel,
        sides: Sides,
        motifs: &[Sides],
        pieces: usize,
    ) -> i32 {
        const HIDDEN: i64 = HIDDEN_SCALE as i64;
        const ONE_LOGIT: i64 = HIDDEN * HIDDEN * OUTPUT_SCALE as i64;
        let (bucket, len) = (self.shape.bucket(pieces), 2 * self.row_len());
        let sum = kernel.weighted_squares(sides, motifs, &self.output[bucket * len..][..len]);
        let logit = sum + i64::from(self.output_biases[bucket]) * HIDDEN;
        Score::from_eval((logit * i64::from(UNITS_PER_LOGIT) / ONE_LOGIT) as i32).0
    }
}

fn checked_blocks(
    weights: &[i16],
    layer: &'static str,
    limit: i16,
) -> Result<Vec<Block>, NetworkError> {
    match weights.iter().find(|weight| !(-limit..=limit).contains(weight)) {
        Some(&weight) => Err(NetworkError::Weight { layer, weight, limit }),
        None => Ok(weights.as_chunks().0.iter().copied().map(Block).collect()),
    }
}
