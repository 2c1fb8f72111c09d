//! The pieces that PGN is made of.

use shakmaty::Outcome;

#[derive(Debug, PartialEq, Eq)]
pub enum Token {
    Tag {
        name: String,
        value: String,
    },
    Comment(String),
    UnclosedComment,
    OpenVariation,
    CloseVariation,
    /// A move number. Dots alone have the value 0.
    Number {
        value: u32,
        /// Whether it has Black's dots, as in `1...`.
        is_blacks: bool,
    },
    /// What has the form of a move in some language, with look-alikes made plain.
    Move(String),
    NullMove,
    Nag(u8),
    Result(Outcome),
    /// Any other word.
    Word(String),
    LineBreak,
}

impl Token {
    /// The text of what stands in the place of a move.
    pub fn as_move(&self) -> Option<&str> {
        match self {
            Self::Move(text) | Self::Word(text) => Some(text),
            Self::NullMove => Some(NULL_MOVE),
            _ => None,
        }
    }

    /// What it counts towards the limit on a game's size.
    pub fn size(&self) -> usize {
        match self {
            Self::Tag { name, value } => name.len() + value.len() + 2,
            Self::Comment(text) | Self::Move(text) | Self::Word(text) => text.len() + 1,
            _ => 1,
        }
    }
}

/// How a null move is written.
pub const NULL_MOVE: &str = "--";

/// The tokens that are in no variation.
pub fn main_line(tokens: &[Token]) -> impl Iterator<Item = &Token> {
    let mut depth = 0_usize;
    tokens.iter().filter(move |token| {
        match token {
            Token::OpenVariation => depth += 1,
            Token::CloseVariation => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0
    })
}
