//! Lessons that take someone from nothing to a first game, and drills against real defence.
//!
//! The `course` holds the positions and the words. A [`Step`] keeps no state: it is given the moves
//! made in it so far and what the learner does now, and says how things then stand.

mod course;
mod drill;
mod goal;
mod lesson;
mod position;
mod stage;
#[cfg(test)]
mod tests;
mod tour;

pub use course::{COURSE, step};
pub use stage::Attempt;
