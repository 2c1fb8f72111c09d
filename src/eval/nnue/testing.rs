//! Seeded networks and games for tests.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use shakmaty::{Chess, Move, Position};

use super::{OUTPUT_LIMIT, Shape, Weights};

pub fn seeded(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

/// Weights that leave some units below zero, some above the clip and most between.
pub fn random_weights(width: usize, buckets: usize, rng: &mut impl Rng) -> Weights {
    let mut weights = Weights::zeroed(Shape::new(width, buckets).unwrap());
    weights.hidden.fill_with(|| rng.random_range(-40..=45));
    weights.output.fill_with(|| rng.random_range(-OUTPUT_LIMIT..=OUTPUT_LIMIT));
    weights.output_biases.fill_with(|| rng.random_range(-70_000..=70_000));
    weights
}

/// A legal move, and half of the time a rare kind of move if there is one.
pub fn random_move(position: &Chess, rng: &mut impl Rng) -> Option<Move> {
    let mut moves = position.legal_moves();
    let is_rare = |mv: &Move| mv.is_castle() || mv.is_en_passant() || mv.is_promotion();
    if moves.iter().any(is_rare) && rng.random() {
        moves.retain(|mv| is_rare(mv));
    }
    moves.choose(rng).copied()
}
