//! Reads PGN as people really have it, and writes PGN that other programs read.
//!
//! `lexer` cuts the text into tokens, `split` finds where each game ends, and `build` plays its moves.

mod build;
mod game;
mod lexer;
mod loose;
mod setup;
mod split;
#[cfg(test)]
mod tests;
mod word;
mod write;

use std::io::{self, Read};

use crate::chess::FenError;
pub use game::{Line, Node, PgnGame};
use split::Splitter;

/// The most text that one game may have, in MB. The longest legal game takes a twentieth of it.
const MAX_GAME_MB: usize = 2;
const MAX_GAME_BYTES: usize = MAX_GAME_MB << 20;

/// Why there is no next game.
#[derive(Debug, thiserror::Error)]
pub enum PgnError {
    /// The file cannot be read any further.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// One game cannot be used. Those after it may be.
    #[error("game {number}: {fault}")]
    Game { number: usize, fault: Fault },
}

/// What is wrong with a game. A move is quoted with its number, as in `12...Nf6`.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("unreadable move {0}")]
    UnreadableMove(String),
    #[error("illegal move {0}")]
    IllegalMove(String),
    #[error("ambiguous move {0}")]
    AmbiguousMove(String),
    #[error("the variant {0} is not supported")]
    Variant(String),
    #[error("its FEN tag is refused: {0}")]
    Start(FenError),
    #[error("a comment is never closed")]
    UnclosedComment,
    #[error("a variation is never closed")]
    UnclosedVariation,
    #[error("it is over the limit of {MAX_GAME_MB} MB a game")]
    TooLong,
}

/// The games of a stream, one item each, holding no more than one in memory.
pub struct Reader<'a> {
    splitter: Splitter<'a>,
    games: usize,
}

impl<'a> Reader<'a> {
    /// A reader of `source`, which it buffers itself.
    pub fn new(source: impl Read + 'a) -> Self {
        Self { splitter: Splitter::new(source), games: 0 }
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<PgnGame, PgnError>;

    fn next(&mut self) -> Option<Self::Item> {
        let text = match self.splitter.next_game().transpose()? {
            Ok(text) => text,
            Err(error) => return Some(Err(error.into())),
        };
        self.games += 1;
        Some(build::game(text).map_err(|fault| PgnError::Game { number: self.games, fault }))
    }
}
