//! A position that carries its hash key.

use std::ops::Deref;

use shakmaty::zobrist::Zobrist64;
use shakmaty::{Chess, EnPassantMode, Move, Position, PositionError};

/// The position after a legal move.
#[inline]
pub fn after(position: &Chess, mv: Move) -> Chess {
    let mut next = position.clone();
    next.play_unchecked(mv);
    next
}

/// The position after a null move. Nobody can pass when in check.
pub fn after_pass(position: &Chess) -> Option<Chess> {
    let mut setup = position.to_setup(EnPassantMode::Legal);
    setup.swap_turn();
    setup.fullmoves = setup.fullmoves.saturating_add(setup.turn.fold_wb(1, 0));
    let passed: Result<Chess, _> = setup.position(position.castles().mode());
    passed.or_else(PositionError::ignore_too_much_material).ok()
}

/// A position with its Zobrist key, which is also its key in a Polyglot book.
///
/// An en passant square enters the key only when the capture is legal, so equal keys mean the same
/// position under the repetition rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyedPosition {
    chess: Chess,
    key: u64,
}

impl KeyedPosition {
    /// Hashes a position.
    pub fn new(chess: Chess) -> Self {
        let key = chess.zobrist_hash::<Zobrist64>(EnPassantMode::Legal).0;
        Self { chess, key }
    }

    /// The Zobrist key.
    pub fn key(&self) -> u64 {
        self.key
    }

    /// The position after a legal move.
    #[inline]
    pub fn after(&self, mv: Move) -> Self {
        let updated = self.chess.update_zobrist_hash(Zobrist64(self.key), mv, EnPassantMode::Legal);
        let mut child = self.clone();
        child.chess.play_unchecked(mv);
        child.key = updated.unwrap_or_else(|| child.chess.zobrist_hash(EnPassantMode::Legal)).0;
        child
    }

    /// The position if the side to move could pass, or `None` when it is in check.
    pub fn after_pass(&self) -> Option<Self> {
        self.chess
            .clone()
            .swap_turn()
            .or_else(PositionError::ignore_too_much_material)
            .ok()
            .map(Self::new)
    }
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
                assert_eq!(position.key, KeyedPosition::new(position.chess.clone()).key);
                assert!(
                    position
                        .after_pass()
                        .is_none_or(|passed| passed.key == KeyedPosition::new(passed.chess).key)
                );
            }
        }
    }
}
