//! What the board itself says of a quiet move, before the histories know anything of it.

use shakmaty::{Bitboard, ByRole, Chess, Move, Position, attacks};

use crate::chess::AttackMaps;
use crate::search::packed_move::origin;
use crate::search::params::{order_check, order_threat};

/// For each kind of piece, the squares that make a move more or less promising.
pub struct Threats {
    /// Where a cheaper enemy would take it.
    unsafe_squares: ByRole<Bitboard>,
    /// Where it gives check, and no enemy but perhaps the king can take it.
    checks: ByRole<Bitboard>,
}

impl Threats {
    /// The threats for the side to move.
    #[inline]
    pub fn new(position: &Chess, attack_maps: &AttackMaps) -> Self {
        let (board, them) = (position.board(), !position.turn());
        let unsafe_squares = attack_maps[them].by_cheaper_pieces();
        let guarded = unsafe_squares.queen | attack_maps[them].by_role.queen;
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
