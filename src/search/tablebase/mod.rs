//! Endgame tablebases in the search: what it asks of them, and what it makes of their answers.

mod gift;
mod mating_line;
mod probe;
mod source;

pub use gift::MaterialLead;
pub use mating_line::{keep_proven, run_on_to_mate};
pub use source::{RankedMove, Tablebase, Verdict};
