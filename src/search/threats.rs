//! The squares that a side attacks, from shakmaty's attack tables.

use shakmaty::{Bitboard, Board, ByRole, Chess, Color, File, Move, Position, Square, attacks};

/// The squares that `side`'s pawns attack.
#[inline]
pub fn attacked_by_pawns(board: &Board, side: Color) -> Bitboard {
    let pawns = board.pawns() & board.by_color(side);
    let (left, right) = side.fold_wb((7, 9), (-9, -7));
    pawns.without(File::A).shift(left) | pawns.without(File::H).shift(right)
}

/// The squares that `side`'s men of each kind attack.
#[inline(always)]
pub fn attacked_by(board: &Board, side: Color) -> ByRole<Bitboard> {
    let (ours, occupied) = (board.by_color(side), board.occupied());
    ByRole {
        pawn: attacked_by_pawns(board, side),
        knight: union(ours & board.knights(), attacks::knight_attacks),
        bishop: union(ours & board.bishops(), |from| attacks::bishop_attacks(from, occupied)),
        rook: union(ours & board.rooks(), |from| attacks::rook_attacks(from, occupied)),
        queen: union(ours & board.queens(), |from| attacks::queen_attacks(from, occupied)),
        king: board.king_of(side).map_or(Bitboard::EMPTY, attacks::king_attacks),
    }
}

/// Whether the man that moves gives check itself.
#[inline]
pub fn attacks_king(position: &Chess, mv: Move) -> bool {
    let (board, man) = (position.board(), mv.role().of(position.turn()));
    (attacks::attacks(mv.to(), man, board.occupied()) & board.kings() & position.them()).any()
}

/// The squares that any of these men attack.
#[inline(always)]
fn union(men: Bitboard, attacks: impl Fn(Square) -> Bitboard) -> Bitboard {
    men.into_iter().fold(Bitboard::EMPTY, |all, from| all | attacks(from))
}
