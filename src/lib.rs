//! Rookling, a UCI chess engine with a self-trained network.
//!
//! The library's whole public interface is [`run`]. `docs/architecture.md` describes the modules.

mod board;
mod cli;
mod nnue;
mod score;
mod search;

pub use cli::run;
