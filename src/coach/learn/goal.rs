//! What a single move has to achieve.

use shakmaty::{Color, Move, Position, Role};

use crate::chess::notation::san;
use crate::chess::{Ending, Game, tactics};

/// Any move that achieves a goal is right.
#[derive(Clone, Copy)]
pub enum Goal {
    /// One of these, in algebraic notation.
    OneOf(&'static str),
    Check,
    /// Ends the game in this way.
    End(Ending),
    KingMove,
    /// Leaves nothing to be taken.
    Safety,
}

impl Goal {
    pub const MATE: Self = Self::End(Ending::Checkmate { winner: Color::White });

    pub fn is_met_by(self, game: &Game, mv: Move) -> bool {
        let next = game.after(mv);
        match self {
            Self::OneOf(moves) => moves.split(' ').any(|it| it == san(game.position(), mv)),
            Self::Check => next.position().is_check(),
            Self::End(ending) => next.ending() == Some(ending),
            Self::KingMove => mv.role() == Role::King,
            Self::Safety => tactics::hanging(next.position(), Color::White).is_empty(),
        }
    }
}
