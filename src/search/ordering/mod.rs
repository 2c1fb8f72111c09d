//! The order in which a node tries its moves.

pub mod history;
pub mod picker;
mod queue;
pub mod see;
mod tactics;
