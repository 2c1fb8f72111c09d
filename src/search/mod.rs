//! Finds the best moves in a position. It knows nothing of UCI and prints nothing.
//!
//! A [`Request`] goes to a [`Searcher`], alone or at the head of a pool of threads, and becomes a
//! `Job`. On each thread a `Worker` then runs `root`, which calls `node`, which ends in `quiescence`.
//! "TT" is short for the transposition table, and "tables" are endgame tablebases.

mod control;
mod correction;
mod job;
mod move_loop;
mod node;
mod ordering;
mod packed_move;
mod params;
mod quiescence;
mod report;
mod request;
mod root;
mod root_bias;
mod root_moves;
mod searcher;
mod selection;
#[cfg(feature = "os")]
mod smp;
mod stack;
mod tablebase;
#[cfg(test)]
mod tests;
mod time;
mod tt;
mod update;
mod window;
mod worker;

pub use control::{Control, Stopwatch};
pub use params::{PARAMS, Param};
pub use report::{Bound, Event, Line, Outcome, Progress};
pub use request::{Clock, Limits, Request};
pub use root_bias::RootBias;
pub use searcher::Searcher;
#[cfg(feature = "os")]
pub use smp::{Pool, STACK_BYTES, thread_builder};
pub use tablebase::{RankedMove, Tablebase, Verdict};
pub use tt::{AllocError, DEFAULT_HASH_MB};

/// The plies left to search.
type Depth = i32;

/// The last iteration of any search.
pub const MAX_DEPTH: u32 = crate::eval::MAX_PLY as u32 - 1;
