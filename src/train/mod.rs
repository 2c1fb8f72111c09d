//! Self-play, the trainers and every fit.

pub mod datagen;
mod flags;
pub mod habits;
pub mod learn;
pub mod nnue;
mod record;
pub mod wdl;
