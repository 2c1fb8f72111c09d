//! Self-play, the trainers and every fit.

pub mod datagen;
pub mod habits;
pub mod nnue;
pub mod wdl;
