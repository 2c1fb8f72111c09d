//! The time and the randomness that the core has passed in, and the stack that it needs.

use std::time::Instant;
use std::{panic, thread};

use crate::engine::MAX_SEED;
use crate::search::{Stopwatch, thread_builder};

/// A stopwatch that was started at `start`.
pub fn stopwatch(start: Instant) -> Stopwatch {
    Box::new(move || start.elapsed())
}

/// A seed for one game, which a client could set to play that game again.
pub fn fresh_seed() -> usize {
    rand::random_range(1..=MAX_SEED)
}

/// Runs a front end that searches on its own thread, whose stack some systems make too small.
pub fn with_search_stack(run: impl FnOnce() -> anyhow::Result<()> + Send) -> anyhow::Result<()> {
    thread::scope(|scope| {
        let running = thread_builder("front end").spawn_scoped(scope, run)?;
        running.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
    })
}
