//! The squares that a side attacks, from shakmaty's attack tables.

use shakmaty::{Bitboard, Board, Color, Role, attacks};

/// The squares that `side`'s men of one kind attack.
#[inline]
pub fn attacked_by_role(board: &Board, side: Color, role: Role) -> Bitboard {
    let men = board.by_piece(role.of(side));
    if role == Role::Pawn {
        let (left, right) = side.fold_wb((7, 9), (-9, -7));
        return (men & !Bitboard::from(shakmaty::File::A)).shift(left)
            | (men & !Bitboard::from(shakmaty::File::H)).shift(right);
    }
    men.into_iter().fold(Bitboard::EMPTY, |all, from| {
        all | attacks::attacks(from, role.of(side), board.occupied())
    })
}

/// The squares that any of `side`'s men attack.
#[inline]
pub fn attacked_by(board: &Board, side: Color) -> Bitboard {
    let by = |role| attacked_by_role(board, side, role);
    by(Role::Pawn)
        | by(Role::Knight)
        | by(Role::Bishop)
        | by(Role::Rook)
        | by(Role::Queen)
        | by(Role::King)
}
