//! The flags that give a search its threads and its memory.

use clap::value_parser;

use crate::engine::MAX_THREADS;
use crate::search::DEFAULT_HASH_MB;

/// What `bench` and `solve` may use.
#[derive(clap::Args)]
pub struct Resources {
    /// How many threads search; with more than one, the result varies
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = value_parser!(u16).range(1..=MAX_THREADS as i64))]
    pub threads: u16,
    /// The size of the transposition table
    #[arg(long, value_name = "MB", default_value_t = DEFAULT_HASH_MB as u32)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    pub hash: u32,
}
