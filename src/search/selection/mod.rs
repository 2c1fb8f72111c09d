//! Which nodes and moves are searched, and how deeply: pruning, reductions and extensions.

pub mod extension;
pub mod margins;
pub mod move_pruning;
mod pruning;
mod reduction;
pub mod sharpness;
mod upcoming_repetition;
