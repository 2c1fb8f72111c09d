//! Tells when the winner has given material away, which to the tables is as good a win as any.

use shakmaty::{Chess, Color, Position, Role};

use crate::eval::piece_value;
use crate::search::ordering::see::see_at_least;

/// How far White was ahead in material at some point of a game.
#[derive(Clone, Copy)]
pub struct MaterialLead(i32);

impl MaterialLead {
    /// The lead in `position`.
    pub fn of(position: &Chess) -> Self {
        let count = |role: Role, side| position.board().by_piece(role.of(side)).count() as i32;
        let surplus = |role| count(role, Color::White) - count(role, Color::Black);
        Self(Role::ALL.into_iter().map(|role| piece_value(role) * surplus(role)).sum())
    }

    /// How far `side` was ahead.
    pub fn for_side(self, side: Color) -> i32 {
        side.fold_wb(self.0, -self.0)
    }

    /// Whether `side` has lost more than `margin` of this lead by a `later` position, once the
    /// exchange that is under way there has ended.
    pub fn is_given_away(self, side: Color, later: &Chess, margin: i32) -> bool {
        let spare = Self::of(later).for_side(side) + margin - self.for_side(side);
        let mover_gains = |amount: i32| {
            amount <= 0 || later.legal_moves().iter().any(|&mv| see_at_least(later, mv, amount))
        };
        if later.turn() == side { !mover_gains(-spare) } else { mover_gains(spare + 1) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Game;

    fn white_gives_away(fen: &str, moves: &str) -> bool {
        let [before, later] = ["", moves].map(|moves| Game::from_moves(fen, moves));
        MaterialLead::of(before.position()).is_given_away(Color::White, later.position(), 0)
    }

    #[test]
    fn a_piece_is_given_away_as_soon_as_it_hangs_and_not_when_it_is_traded() {
        let (pawn, queens) = ("8/8/4k3/3p4/8/1Q6/7P/6K1 w", "8/8/4k3/3q4/8/1Q6/7P/6K1 w");
        assert!(white_gives_away(pawn, "b3d5") && white_gives_away(pawn, "b3d5 e6d5"));
        assert!(!white_gives_away(pawn, "b3b6"));
        assert!(!white_gives_away(queens, "b3d5") && !white_gives_away(queens, "b3d5 e6d5"));
        assert!(!white_gives_away("8/8/4k3/3q4/8/1Q6/2P5/6K1 b", "d5b3"));
    }
}
