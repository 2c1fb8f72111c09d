//! The evaluation: a small quantised network whose first layer is updated move by move.
//!
//! `docs/network.md` describes its shape and its file.

mod evaluator;
mod feature;
mod file;
mod kernel;
mod motif;
mod network;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;

pub use evaluator::Evaluator;
pub use feature::{Feature, INPUTS, Perspective};
pub use file::NetworkError;
pub use kernel::kernel_name;
pub use motif::MAX_MOTIFS;
pub use network::{
    HIDDEN_LIMIT, HIDDEN_SCALE, Network, OUTPUT_LIMIT, OUTPUT_SCALE, Shape, UNITS_PER_LOGIT,
    Weights,
};
