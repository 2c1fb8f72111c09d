//! What the board itself says of a quiet move, before the histories know anything of it.

use shakmaty::{Bitboard, ByRole, Chess, Move, Position, attacks};

use super::packed_move::origin;
use super::params::{order_check, order_threat};
use crate::board::Coverage;

/// For each kind of man, the squares that make a move more or less promising.
pub struct Hints {
    /// Where a cheaper enemy would take it.
    unsafe_squares: ByRole<Bitboard>,
    /// Where it gives check, and no enemy but perhaps the king can take it.
    checks: ByRole<Bitboard>,
}

impl Hints {
    /// The hints for the side to move.
    #[inline]
    pub fn new(position: &Chess, coverage: &Coverage) -> Self {
        let (board, them) = (position.board(), !position.turn());
        let unsafe_squares = coverage[them].by_cheaper_men();
        let guarded = unsafe_squares.queen | coverage[them].by_role.queen;
        let checks = board.king_of(them).map_or_else(ByRole::default, |king| {
            let bishop = attacks::bishop_attacks(king, board.occupied());
            let rook = attacks::rook_attacks(king, board.occupied());
            let (pawn, knight) = (attacks::pawn_attacks(them, king), attacks::knight_attacks(king));
            ByRole { pawn, knight, bishop, rook, queen: bishop | rook, king: Bitboard::EMPTY }
        });
        Self { unsafe_squares, checks: checks.map(|squares| squares & !guarded) }
    }

    /// What to add to a quiet move's history, to order it.
    #[inline]
    pub fn score(&self, mv: Move) -> i32 {
        let is_unsafe = |square| i32::from(self.unsafe_squares[mv.role()].contains(square));
        order_threat() * (is_unsafe(origin(mv)) - is_unsafe(mv.to()))
            + order_check() * i32::from(self.checks[mv.role()].contains(mv.to()))
    }
}
