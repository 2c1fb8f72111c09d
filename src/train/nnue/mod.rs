//! Fits the evaluation network to self-play positions, on the CPU.

mod args;
pub mod average;
mod command;
pub mod data;
mod example;
mod factoriser;
mod group;
mod lambda_return;
mod loss;
mod model;
mod network_file;
mod optimiser;
mod pass;
mod row;
mod simd;
#[cfg(test)]
mod tests;
mod trainer;
mod validation;

pub use args::Args;
pub use command::run;
pub use data::Data;
pub use example::{Example, shuffle};
pub use loss::Objective;
pub use model::Model;
pub use network_file::load_parent;
pub use optimiser::Update;
pub use trainer::Trainer;
pub use validation::{TestSet, mean_loss};
