//! Why a game cannot be read.

use std::io;

use crate::chess::FenError;

/// The most text that one game may have, in MB. The longest legal game takes a twentieth of it.
const MAX_GAME_MB: usize = 2;
pub const MAX_GAME_BYTES: usize = MAX_GAME_MB << 20;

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

/// What is wrong with a game.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    /// The move is quoted with its number, as in `12...Nf6`.
    #[error("{} move {quoted}{}", fault.adjective(), fault.explanation())]
    Move { quoted: String, fault: MoveFault },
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

/// Why a word is not one legal move.
#[derive(Debug)]
pub enum MoveFault {
    Unreadable,
    /// Holds the reason, in sentences.
    Illegal(String),
    /// Holds the moves that fit, as a list in words.
    Ambiguous(String),
    /// Holds a language that the game may be in, and its piece letters.
    ForeignLetter(&'static str, &'static str),
    /// The piece letters were given, and the move has another.
    UnlistedLetter,
}

impl MoveFault {
    fn adjective(&self) -> &'static str {
        match self {
            Self::Illegal(_) => "illegal",
            Self::Ambiguous(_) => "ambiguous",
            _ => "unreadable",
        }
    }

    fn explanation(&self) -> String {
        match self {
            Self::Unreadable => String::new(),
            Self::Illegal(reason) => format!(". {reason}"),
            Self::Ambiguous(choices) => format!(". It could be {choices}."),
            Self::ForeignLetter(language, letters) => format!(
                ". The piece letters seem to be another language's. Give those for king, queen, \
                 rook, bishop and knight, as in --pieces {letters} for {language}."
            ),
            Self::UnlistedLetter => ". Its piece letter is not one of --pieces.".to_owned(),
        }
    }
}
