//! Positions, games and how they end, and the ways in which they are written down. Every rule of
//! movement comes from shakmaty.

mod attack_map;
pub mod epd;
mod fen;
mod game;
mod keyed;
pub mod notation;
pub mod pgn;
#[cfg(test)]
mod random;
mod source;
pub mod tactics;
pub mod text;

pub use attack_map::{AttackMap, AttackMaps, beside};
pub use fen::{FenError, MAX_PIECES_PER_SIDE, parse_fen, to_fen};
pub use game::{Ending, FIFTY_MOVES, Game};
pub use keyed::{KeyedPosition, after, after_pass};
#[cfg(test)]
pub use random::random_positions;
