//! A game between a person and a level, with advice on the way.

mod advice;
mod advisor;
mod comment;
mod ending;
mod event;
mod game;
mod next_level;
mod opponent;
mod record;

pub use ending::GameOver;
pub use event::{Action, Event};
pub use game::CoachedGame;
pub use next_level::{NextLevel, PastGame};
pub use record::{Ply, Record, Terms};
