//! A move in sixteen bits, for the transposition table.

use shakmaty::{Chess, Move, Position, Role, Square};

/// Six bits of origin, six of target and three of promotion. Castling is the king taking its rook.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PackedMove(pub u16);

impl PackedMove {
    /// No move.
    pub const NONE: Self = Self(0);

    /// Packs a move.
    #[inline]
    pub fn new(mv: Move) -> Self {
        let promotion = mv.promotion().map_or(0, u16::from);
        Self(u16::from(origin(mv)) | u16::from(mv.to()) << 6 | promotion << 12)
    }

    /// The move that this stands for, if it is legal. Two positions can share a TT slot, so any
    /// bits may turn up here.
    #[inline]
    pub fn to_legal(self, position: &Chess) -> Option<Move> {
        let from = Square::new(u32::from(self.0 & 63));
        let to = Square::new(u32::from(self.0 >> 6 & 63));
        if from == to || !position.us().contains(from) {
            return None;
        }
        let role = position.board().role_at(from)?;
        let capture = position.board().role_at(to);
        let mv = if position.us().contains(to) {
            Move::Castle { king: from, rook: to }
        } else if role == Role::Pawn && capture.is_none() && from.file() != to.file() {
            Move::EnPassant { from, to }
        } else {
            let promotion = Role::try_from(self.0 >> 12).ok();
            Move::Normal { role, from, capture, to, promotion }
        };
        position.is_legal(mv).then_some(mv)
    }
}

/// The square that a move starts from. Only variants have moves without one.
#[inline]
pub fn origin(mv: Move) -> Square {
    mv.from().unwrap_or(mv.to())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::random_positions;

    #[test]
    fn every_legal_move_survives_packing() {
        for position in random_positions(2000) {
            for mv in position.legal_moves() {
                assert_eq!(PackedMove::new(mv).to_legal(&position), Some(mv));
            }
        }
    }

    #[test]
    fn no_bits_unpack_to_an_illegal_move() {
        let castling_in_check =
            crate::chess::Game::from_moves("4k3/4r3/8/8/8/8/8/R3K2R w KQ -", "");
        let mut positions = random_positions(10);
        positions.push(Chess::clone(castling_in_check.position()));
        for position in positions {
            let legal = position.legal_moves();
            for mv in (0..=u16::MAX).filter_map(|bits| PackedMove(bits).to_legal(&position)) {
                assert!(legal.contains(&mv), "{mv}");
            }
        }
    }
}
