//! Rookling, a UCI chess engine with a self-trained network.
//!
//! The library's whole public interface is [`run`]. `docs/architecture.md` describes the modules.

mod board;
mod book;
mod cli;
mod nnue;
mod score;
mod search;
mod tablebase;
mod text;
mod wdl;
mod train;

pub use cli::run;
