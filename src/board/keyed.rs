//! A position that carries its hash key.

use std::ops::Deref;

use shakmaty::zobrist::{Zobrist64, ZobristValue};
use shakmaty::{CastlingSide, Chess, Color, EnPassantMode, Move, Position, PositionError, Role};

/// A position with its Zobrist key, which is also its key in a Polyglot book.
///
/// An en passant square enters the key only when the capture is legal, so equal keys mean the same
/// position under the repetition rule.
#[derive(Clone, Debug)]
pub struct KeyedPosition {
    chess: Chess,
    key: u64,
}

impl KeyedPosition {
    /// Hashes a position.
    pub fn new(chess: Chess) -> Self {
        Self { key: full_key(&chess), chess }
    }

    /// The Zobrist key.
    pub fn key(&self) -> u64 {
        self.key
    }

    /// The position after a legal move.
    #[inline(always)]
    pub fn after(&self, mv: Move) -> Self {
        let mut child = self.clone();
        child.chess.play_unchecked(mv);
        child.key = match mv {
            Move::Normal { role, from, capture, to, promotion } => {
                let man = |role: Role, side, square| {
                    Zobrist64::zobrist_for_piece(square, role.of(side)).0
                };
                let side = self.turn();
                self.key_without_moving(&child)
                    ^ man(role, side, from)
                    ^ man(promotion.unwrap_or(role), side, to)
                    ^ capture.map_or(0, |victim| man(victim, !side, to))
            }
            _ => full_key(&child),
        };
        child
    }

    /// The position if the side to move could pass, or `None` when it is in check.
    pub fn after_pass(&self) -> Option<Self> {
        let passed = self.chess.clone().swap_turn();
        let chess = passed.or_else(PositionError::ignore_too_much_material).ok()?;
        Some(Self { key: self.key_without_moving(&chess), chess })
    }

    /// The key of these men with the turn and the rights of the `next` position.
    #[inline(always)]
    fn key_without_moving(&self, next: &Chess) -> u64 {
        let mut key = self.key ^ Zobrist64::zobrist_for_white_turn().0;
        if self.castles().castling_rights() != next.castles().castling_rights() {
            key ^= castling_key(self) ^ castling_key(next);
        }
        key ^ en_passant_key(self) ^ en_passant_key(next)
    }
}

fn full_key(chess: &Chess) -> u64 {
    chess.zobrist_hash::<Zobrist64>(EnPassantMode::Legal).0
}

fn castling_key(chess: &Chess) -> u64 {
    let rights =
        Color::ALL.into_iter().flat_map(|color| CastlingSide::ALL.map(|side| (color, side)));
    rights
        .filter(|&(color, side)| chess.castles().has(color, side))
        .fold(0, |key, (color, side)| key ^ Zobrist64::zobrist_for_castling_right(color, side).0)
}

#[inline(always)]
fn en_passant_key(chess: &Chess) -> u64 {
    let square = chess.maybe_ep_square().and_then(|_| chess.legal_ep_square());
    square.map_or(0, |square| Zobrist64::zobrist_for_en_passant_file(square.file()).0)
}

impl Deref for KeyedPosition {
    type Target = Chess;

    fn deref(&self) -> &Chess {
        &self.chess
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::seq::IndexedRandom;
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn the_updated_key_equals_the_full_hash() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for _ in 0..50 {
            let mut position = KeyedPosition::new(Chess::new());
            for _ in 0..200 {
                let Some(&mv) = position.legal_moves().choose(&mut rng) else {
                    break;
                };
                position = position.after(mv);
                assert_eq!(position.key, full_key(&position));
                assert!(position.after_pass().is_none_or(|passed| passed.key == full_key(&passed)));
            }
        }
    }
}
