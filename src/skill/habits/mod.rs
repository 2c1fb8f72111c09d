//! How likely a person of some rating is to play each move: a small network, which `rookling habits`
//! trains on games between people.

mod context;
mod features;
pub mod layout;
pub mod network;
mod survey;
#[cfg(test)]
mod tests;
mod text;
#[rustfmt::skip]
mod weights;

use once_cell::sync::Lazy;
use shakmaty::Move;

use crate::chess::Game;
use context::Context;
use network::{Inputs, Network};

// The build script has checked the file's checksum, and a test checks its layout.
static EMBEDDED: Lazy<Network> =
    Lazy::new(|| Network::from_text(weights::WEIGHTS).expect("weights.rs fits layout.rs"));

/// What the network is told about the legal `moves` of a player with this Lichess rating.
pub fn inputs(game: &Game, moves: &[Move], rating: u32) -> Inputs {
    let context = Context::new(game);
    Inputs {
        rating,
        board: context.board_rows(),
        situation: context.situation_rows(),
        moves: moves.iter().map(|&mv| features::notice(&context, mv)).collect(),
    }
}

/// The natural logarithm of the chance that such a player chooses each of the legal `moves`.
pub fn log_chances(game: &Game, moves: &[Move], rating: u32) -> Vec<f32> {
    EMBEDDED.forward(&inputs(game, moves, rating)).log_chances()
}
