//! A game against a level, advice, the review of a game with its puzzles, and lessons.
//!
//! Each is a state machine: an action goes in, and typed events come out, with the sentences to say
//! and the squares and moves to show. Front ends only draw them. Nothing here waits for anyone, and
//! long work comes in steps that the caller takes.

mod analyst;
pub mod explain;
#[cfg(any(test, target_arch = "wasm32"))]
pub mod learn;
mod marks;
pub mod play;
mod play_out;
mod remark;
pub mod review;
pub mod rules;
#[cfg(any(test, target_arch = "wasm32"))]
pub mod view;

pub use analyst::Analyst;
pub use remark::Remark;
