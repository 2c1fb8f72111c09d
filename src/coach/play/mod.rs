//! A game between a person and a level, with advice on the way.

mod advice;
mod ending;
mod event;
mod game;
mod opponent;
mod record;

pub use ending::{GameOver, NextLevel};
pub use event::{Action, Event};
pub use game::CoachedGame;
pub use record::{Ply, Record, Terms};
