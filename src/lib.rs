//! Rookling, a UCI chess engine with a self-trained network.
//!
//! The library's whole public interface is [`run`]. `docs/architecture.md` describes the modules.

mod bench;
mod board;
mod book;
mod chances;
mod cli;
mod datagen;
mod diagram;
mod engine;
mod epd;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod nnue;
mod notation;
mod perft;
mod pgn;
mod pipe;
mod play;
mod prompt;
mod review;
mod score;
mod search;
mod skill;
mod tablebase;
mod tactics;
mod text;
mod train;
mod uci;
mod wdl;

pub use cli::run;
