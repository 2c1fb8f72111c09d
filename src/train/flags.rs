//! Values that several of the training commands take.

use clap::builder::RangedI64ValueParser;

use crate::engine::MAX_THREADS;

/// Reads a number of threads.
pub fn threads() -> RangedI64ValueParser<u16> {
    clap::value_parser!(u16).range(1..=MAX_THREADS as i64)
}

/// The threads that were asked for, or else one for each core.
pub fn threads_or_cores(asked: Option<u16>) -> usize {
    asked.map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from)
}

/// Reads a number from 0 to 1.
pub fn fraction(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|x| (0.0..=1.0).contains(x)).ok_or("it must be a number from 0 to 1")
}
