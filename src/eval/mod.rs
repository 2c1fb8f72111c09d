//! What a position is worth: scores, the network, known endings, and what a score means.

pub mod chances;
pub mod endings;
mod material;
pub mod nnue;
mod score;
pub mod wdl;

pub use material::piece_value;
pub use score::{MAX_PLY, Score};
