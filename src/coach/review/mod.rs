//! Says where a game went wrong, and why.
//!
//! An [`Analysis`] has the engine assess every position of a game's main line, in steps. It ends in
//! a [`Review`], which holds the errors with their reasons, and from which [`Puzzle`]s are set.
//! A [`Summary`] gathers the reviews of one player's games.

mod accuracy;
mod analysis;
mod annotate;
mod findings;
pub mod json;
mod main_line;
mod puzzle;
#[cfg(any(test, target_arch = "wasm32"))]
mod stored;
mod stretch;
mod summary;

pub use analysis::{Analysis, DEFAULT_NODES, Stage};
pub use annotate::annotated;
pub use findings::Review;
pub use main_line::{MainLine, is_program, known_tag, player_name};
pub use puzzle::{Puzzle, PuzzleAction, PuzzleEvent};
#[cfg(any(test, target_arch = "wasm32"))]
pub use stored::{StoredAnalysis, read_line};
pub use stretch::Stretch;
pub use summary::{Example, Summary};
