//! Positions, games and how they end. Every rule of movement comes from shakmaty.

mod coverage;
mod fen;
mod game;
mod keyed;
#[cfg(test)]
mod random;

pub use coverage::{Coverage, Reach};
pub use fen::{FenError, MAX_MEN_PER_SIDE, parse_fen, to_fen};
pub use game::{Ending, FIFTY_MOVES, Game};
pub use keyed::KeyedPosition;
#[cfg(test)]
pub use random::random_positions;
