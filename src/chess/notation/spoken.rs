//! Moves as people say them, with no square named: "queen takes pawn", "en passant".

use shakmaty::{Chess, Move, Position, Role};

use super::words::role_name;

/// What people say before a move, and between its words.
const OPENERS: [&str; 6] = ["please", "i", "move", "play", "my", "the"];
const FILLERS: [&str; 7] = ["the", "my", "your", "his", "her", "a", "please"];
const TAKES: [&str; 6] = ["takes", "take", "captures", "capture", "x", "eats"];

/// A capture, with as much as was said about it.
#[derive(Clone, Copy)]
pub enum Capture {
    EnPassant,
    Of { victim: Role, by: Option<Role> },
}

impl Capture {
    /// Reads "en passant", "queen takes pawn", "take the pawn" or "take the pawn with my queen".
    pub fn read(text: &str) -> Option<Self> {
        let text = text.to_lowercase().replace('-', " ");
        let words: Vec<&str> =
            text.split_whitespace().filter(|word| !FILLERS.contains(word)).collect();
        let role = |word: &str| Role::ALL.into_iter().find(|&role| role_name(role) == word);
        let (victim, by) = match words[..] {
            ["en", "passant"] | ["enpassant" | "ep" | "e.p."] => return Some(Self::EnPassant),
            [verb, "en", "passant"] if TAKES.contains(&verb) => return Some(Self::EnPassant),
            [verb, victim] if TAKES.contains(&verb) => (victim, None),
            [by, verb, victim] | [verb, victim, "with", by] if TAKES.contains(&verb) => {
                (victim, Some(role(by)?))
            }
            _ => return None,
        };
        Some(Self::Of { victim: role(victim)?, by })
    }

    /// The legal moves that fit.
    pub fn moves(self, position: &Chess) -> Vec<Move> {
        let fits = |mv: &Move| match self {
            Self::EnPassant => mv.is_en_passant(),
            Self::Of { victim, by } => {
                mv.capture() == Some(victim) && by.is_none_or(|by| by == mv.role())
            }
        };
        position.capture_moves().into_iter().filter(fits).collect()
    }

    /// Why no legal move fits.
    pub fn refusal(self) -> String {
        match self {
            Self::EnPassant => "You can't take en passant now. That is possible only on the very \
                 next move after a pawn advances two squares and lands beside yours."
                .to_owned(),
            Self::Of { victim: Role::King, .. } => {
                "The king is never captured. You win by checkmate.".to_owned()
            }
            Self::Of { victim, by } => {
                format!(
                    "No {} of yours can take a {} now.",
                    by.map_or("piece", role_name),
                    role_name(victim)
                )
            }
        }
    }
}

/// The text without the words that lead up to the move, as in "move my knight to f3".
pub fn without_opener(text: &str) -> &str {
    match text.trim().split_once(' ') {
        Some((word, rest)) if OPENERS.contains(&word.to_lowercase().as_str()) => {
            without_opener(rest)
        }
        _ => text,
    }
}
