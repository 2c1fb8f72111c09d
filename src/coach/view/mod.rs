//! What a front end with no rules of its own draws: positions, notes with arrows, games and reviews.

mod card;
mod frame;
mod game;
mod level;
mod note;
mod report;

pub use card::Card;
pub use frame::Frame;
pub use game::Turn;
pub use level::Level;
pub use note::{Arrow, Note, Tone};
pub use report::Report;
