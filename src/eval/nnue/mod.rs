//! The evaluation: a small quantised network whose first layer is updated move by move.
//!
//! `docs/network.md` describes its shape and its file.

mod evaluator;
mod feature;
mod file;
mod kernel;
mod motif;
mod network;
mod pawn_pair;
mod quantisation;
mod shape;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;

pub use evaluator::Evaluator;
pub use feature::{FeatureSet, INPUTS, Perspective, SQUARE_INPUTS};
pub use file::NetworkError;
pub use kernel::kernel_name;
pub use network::{Network, Weights};
pub use pawn_pair::{PAIRS, Pawns};
pub use quantisation::{HIDDEN_LIMIT, HIDDEN_SCALE, OUTPUT_LIMIT, OUTPUT_SCALE, UNITS_PER_LOGIT};
pub use shape::Shape;
