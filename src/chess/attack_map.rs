//! The squares that each side attacks, from shakmaty's attack tables.

use std::ops::Index;

use shakmaty::{Bitboard, Board, ByColor, ByRole, Color, File, Role, attacks};

/// What both sides attack or defend. A search node works it out once, for the evaluation and for
/// its moves.
pub struct AttackMaps(ByColor<AttackMap>);

/// The squares that one side attacks or defends. Pins and batteries are ignored.
#[derive(Default)]
pub struct AttackMap {
    pub by_role: ByRole<Bitboard>,
    /// By any piece.
    pub once: Bitboard,
    /// By two pieces or more.
    pub twice: Bitboard,
}

impl AttackMaps {
    /// The attacks on a board.
    #[inline]
    pub fn new(board: &Board) -> Self {
        Self(ByColor {
            white: AttackMap::new(board, Color::White),
            black: AttackMap::new(board, Color::Black),
        })
    }
}

impl Index<Color> for AttackMaps {
    type Output = AttackMap;

    #[inline]
    fn index(&self, side: Color) -> &AttackMap {
        &self.0[side]
    }
}

impl AttackMap {
    #[inline(always)]
    fn new(board: &Board, side: Color) -> Self {
        let (pieces, occupied) = (|role: Role| board.by_piece(role.of(side)), board.occupied());
        let mut reach = Self::default();
        for squares in pawn_captures(pieces(Role::Pawn), side) {
            reach.add(Role::Pawn, squares);
        }
        for from in pieces(Role::Knight) {
            reach.add(Role::Knight, attacks::knight_attacks(from));
        }
        for from in pieces(Role::Bishop) {
            reach.add(Role::Bishop, attacks::bishop_attacks(from, occupied));
        }
        for from in pieces(Role::Rook) {
            reach.add(Role::Rook, attacks::rook_attacks(from, occupied));
        }
        for from in pieces(Role::Queen) {
            reach.add(Role::Queen, attacks::queen_attacks(from, occupied));
        }
        reach.add(Role::King, board.king_of(side).map_or(Bitboard::EMPTY, attacks::king_attacks));
        reach
    }

    #[inline(always)]
    fn add(&mut self, role: Role, squares: Bitboard) {
        self.by_role[role] |= squares;
        self.twice |= self.once & squares;
        self.once |= squares;
    }

    /// For each kind of enemy piece, the squares where a cheaper piece of this side would take it.
    #[inline(always)]
    pub fn by_cheaper_pieces(&self) -> ByRole<Bitboard> {
        let ByRole { pawn, knight, bishop, rook, .. } = self.by_role;
        let minor = pawn | knight | bishop;
        ByRole { knight: pawn, bishop: pawn, rook: minor, queen: minor | rook, ..ByRole::default() }
    }
}

/// The squares to the left and to the right of these.
#[inline(always)]
pub fn beside(squares: Bitboard) -> Bitboard {
    squares.without(File::A).shift(-1) | squares.without(File::H).shift(1)
}

/// The squares that `side`'s pawns attack to their left, and to their right.
#[inline(always)]
fn pawn_captures(pawns: Bitboard, side: Color) -> [Bitboard; 2] {
    let (left, right) = side.fold_wb((7, 9), (-9, -7));
    [pawns.without(File::A).shift(left), pawns.without(File::H).shift(right)]
}

#[cfg(test)]
mod tests {
    use shakmaty::{Position, Square};

    use super::*;
    use crate::chess::random_positions;

    #[test]
    fn it_agrees_with_the_attackers_of_every_square() {
        for position in random_positions(500) {
            let (board, attack_maps) = (position.board(), AttackMaps::new(position.board()));
            for side in Color::ALL {
                for square in Square::ALL {
                    let attackers = board.attacks_to(square, side, board.occupied());
                    let AttackMap { by_role, once, twice } = &attack_maps[side];
                    assert_eq!(once.contains(square), attackers.any());
                    assert_eq!(twice.contains(square), attackers.more_than_one());
                    for (role, squares) in by_role.zip_role() {
                        assert_eq!(
                            squares.contains(square),
                            attackers.intersects(board.by_role(role))
                        );
                    }
                }
            }
        }
    }
}
