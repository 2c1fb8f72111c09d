//! Finds the best moves in a position. It knows nothing of UCI and prints nothing.
//!
//! A [`Request`] goes to a [`Pool`] of threads or to a lone [`Searcher`] and becomes a `Job`. On
//! each thread a `Worker` then runs `root`, which calls `node`, which ends in `quiescence`.

mod control;
mod correction;
mod endings;
pub mod exchange;
mod hints;
mod history;
mod job;
mod learning;
mod margins;
mod memory;
mod move_loop;
mod node;
mod packed_move;
mod params;
mod path;
mod picker;
mod pool;
mod pruning;
mod queue;
mod quiescence;
mod reduction;
mod repetition;
mod report;
mod request;
mod root;
mod root_moves;
mod searcher;
mod sharpness;
mod table;
mod taste;
#[cfg(test)]
mod tests;
mod time;
mod window;
mod worker;

pub use control::Control;
pub use params::{Param, TUNABLE};
pub use pool::{DEFAULT_HASH_MB, Pool};
pub use report::{Bound, Event, Line, Outcome, Progress};
pub use request::{Clock, Limits, Request};
pub use searcher::Searcher;
pub use table::AllocError;
pub use taste::Taste;

/// The plies left to search.
type Depth = i32;

/// The last iteration of any search.
pub const MAX_DEPTH: u32 = crate::score::MAX_PLY as u32 - 1;

/// A thread with stack enough for the deepest search. Only the part that is used takes memory.
pub fn thread_builder(name: &str) -> std::thread::Builder {
    const STACK_BYTES: usize = 16 << 20;
    std::thread::Builder::new().name(name.to_owned()).stack_size(STACK_BYTES)
}
