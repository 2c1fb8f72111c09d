//! The games of a stream.

use std::io::Read;

use encoding_rs::Encoding;

use super::build;
use super::fault::{MAX_GAME_BYTES, PgnError};
use super::game::PgnGame;
use super::letters::PieceLetters;
use super::lexer::Lexer;
use super::split::Splitter;
use crate::chess::source::Source;

/// What a file does not say about itself, and its owner may know.
#[derive(Clone, Debug, Default)]
pub struct Dialect {
    /// Without it, text is UTF-8, and Windows-1252 where it cannot be. A byte order mark wins.
    pub encoding: Option<&'static Encoding>,
    /// Without them, the letters are English, and a game that seems to have others is refused.
    pub pieces: Option<PieceLetters>,
}

/// The games of a stream, one item each, holding no more than one in memory.
pub struct Reader<'a> {
    splitter: Splitter<'a>,
    options: build::Options,
    games: usize,
}

impl<'a> Reader<'a> {
    /// A reader of `source`, which it buffers itself.
    pub fn new(source: impl Read + 'a) -> Self {
        Self::in_dialect(source, &Dialect::default())
    }

    /// A reader of a file about which more is known.
    pub fn in_dialect(source: impl Read + 'a, dialect: &Dialect) -> Self {
        let source = Source::new(source, dialect.encoding, MAX_GAME_BYTES);
        Self {
            splitter: Splitter::new(Lexer::new(source)),
            options: build::Options { pieces: dialect.pieces.clone(), keeps_slips: false },
            games: 0,
        }
    }

    /// Reads a game up to an illegal or ambiguous move, with a warning, instead of refusing it.
    pub fn keeping_slips(mut self) -> Self {
        self.options.keeps_slips = true;
        self
    }

    /// Whether any text so far was not in the encoding that was expected, and so may be garbled.
    pub fn has_guessed_text(&self) -> bool {
        self.splitter.has_guessed_text()
    }

    /// Whether any words so far were passed over, as a heading or after a `%`, and so are in no game.
    pub fn has_skipped_text(&self) -> bool {
        self.splitter.has_skipped_text()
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
        let game = build::game(text, &self.options);
        Some(game.map_err(|fault| PgnError::Game { number: self.games, fault }))
    }
}
