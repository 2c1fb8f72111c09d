//! The one explainer, behind hints, threats, the coach's warnings, the review and its puzzles.
//!
//! It works from the engine's lines. `tally` counts what a line wins by the time it goes quiet,
//! `tactic` finds the idea that wins it, and `pressure` what can be counted when no material changes
//! hands. Together they make a [`Plan`]: what one side achieves. A [`Verdict`] on a move is then told
//! in plans that it allowed, missed, found or stopped. No reason is better than a wrong one.

mod hint;
mod idea;
mod plan;
mod praise;
mod pressure;
mod reason;
mod sequence;
mod tactic;
mod tally;
#[cfg(test)]
mod tests;
mod verdict;
mod words;

pub use hint::Hints;
pub use idea::{Idea, Topic};
pub use plan::Plan;
pub use praise::may_be_only_move;
pub use verdict::{Evidence, Verdict};
pub use words::{Reason, sentence, shown, would};
