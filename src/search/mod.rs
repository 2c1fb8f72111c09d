//! Finds the best moves in a position. It knows nothing of UCI and prints nothing.

mod report;
mod request;

pub use report::{Bound, Event, Line, Outcome, Progress};
pub use request::{Clock, Limits, Request};
