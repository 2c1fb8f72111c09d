//! Positions for property tests.

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use shakmaty::{Chess, Position};

/// Seeded positions from games of random moves.
pub fn random_positions(count: usize) -> Vec<Chess> {
    let mut rng = ChaCha8Rng::seed_from_u64(count as u64);
    let mut position = Chess::new();
    let mut step = || {
        for _ in 0..3 {
            match position.legal_moves().choose(&mut rng) {
                Some(&mv) if position.fullmoves().get() < 90 => position.play_unchecked(mv),
                _ => position = Chess::new(),
            }
        }
        position.clone()
    };
    (0..count).map(|_| step()).collect()
}
