//! Fits the evaluation network to self-play positions, on the CPU.

mod args;
mod command;
pub mod data;
mod example;
mod factoriser;
mod group;
mod lambda_return;
mod loss;
mod model;
mod optimiser;
mod output;
mod pass;
mod row;
mod simd;
#[cfg(test)]
mod tests;
mod trainer;
mod validation;

pub use args::Args;
pub use command::{load_parent, run};
pub use data::Data;
pub use example::{Example, shuffle};
pub use loss::Objective;
pub use model::Model;
pub use optimiser::Update;
pub use trainer::Trainer;
pub use validation::{TestSet, mean_loss};
