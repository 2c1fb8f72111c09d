//! Reads PGN as people really have it, and writes PGN that other programs read.
//!
//! `lexer` cuts the text into tokens, `split` finds where each game ends, and `build` plays its
//! moves. `docs/game-files.md` says what is read, and how.

mod build;
mod fault;
mod game;
mod languages;
mod letters;
mod lexer;
mod lines;
mod moves;
mod numbering;
mod prose;
mod reader;
mod result;
mod setup;
mod split;
mod tags;
#[cfg(test)]
mod tests;
mod token;
mod word;
mod write;

pub use fault::PgnError;
pub use game::{Line, Node, PgnGame};
pub use letters::PieceLetters;
pub use moves::read_move;
pub use reader::{Dialect, Reader};
