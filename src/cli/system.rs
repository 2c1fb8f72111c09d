//! The time and the randomness that the core has passed in.

use std::time::Instant;

use crate::engine::MAX_SEED;
use crate::search::Stopwatch;

/// A stopwatch that was started at `start`.
pub fn stopwatch(start: Instant) -> Stopwatch {
    Box::new(move || start.elapsed())
}

/// A seed for one game, which a client could set to play that game again.
pub fn fresh_seed() -> usize {
    rand::random_range(1..=MAX_SEED)
}
