//! Plays below full strength, as a person of that strength would.
//!
//! A [`Strength`] is a point on the `ladder`, which gives a style of play. `attention` adapts the
//! style to the position. `bias` then weighs how likely a person is to play each move (`habits`)
//! against what the search says it loses, and the search finds the move with the best sum.
//!
//! A seed must give the same game on every machine, so logarithms and exponentials come from `libm`
//! and never from the platform.

mod attention;
mod bias;
pub mod habits;
mod ladder;
mod strength;
#[cfg(test)]
mod tests;
mod textbook;

use std::sync::Arc;
use std::time::Duration;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use shakmaty::Position;

pub use ladder::{FULL_LEVEL, MAX_ELO, MIN_ELO};
pub use strength::{Difficulty, Strength};

use crate::chess::Game;
use crate::search::{Limits, Request};
use attention::Attention;
use bias::MoveBias;

/// How long Hard takes over a move, when the clock allows.
const HARD_MOVE_TIME: Duration = Duration::from_secs(1);
/// An iteration is cut off at this many times the level's nodes.
const NODE_OVERRUN: u64 = 4;
/// But never so early that some moves go unseen in an ordinary position.
const MIN_NODE_LIMIT: u64 = 4000;

/// The dice for one move. They depend on the seed and the game alone, so a game can be replayed.
pub fn dice(seed: u64, game: &Game) -> ChaCha8Rng {
    let position = game.position();
    let words = [seed, position.key(), position.fullmoves().get().into(), 0];
    ChaCha8Rng::from_seed(bytemuck::cast(words.map(u64::to_le_bytes)))
}

/// Turns a request for the best move into one for the move that a player of `strength` makes.
pub fn weaken(request: &mut Request, strength: Strength, dice: &mut ChaCha8Rng) {
    let Some(style) = strength.style() else { return };
    let attention = Attention::new(&style, &request.game, dice);
    // Each further line gets nodes of its own, so that showing it does not weaken the move.
    let nodes = attention.nodes * request.multi_pv.max(1) as u64;
    let limits = &mut request.limits;
    tighten(&mut limits.depth, attention.depth);
    tighten(&mut limits.soft_nodes, nodes);
    tighten(&mut limits.nodes, (nodes * NODE_OVERRUN).max(MIN_NODE_LIMIT));
    request.tablebase = None;
    request.bias = Some(Arc::new(MoveBias::new(&request.game, &attention, dice)));
}

fn tighten<T: Ord + Copy>(limit: &mut Option<T>, most: T) {
    *limit = Some(limit.map_or(most, |asked| asked.min(most)));
}

/// The least time that a move takes. Only Hard pauses, and never in a search by depth or nodes.
pub fn pause(strength: Strength, limits: &Limits) -> Duration {
    let counted = limits.depth.is_some() || limits.nodes.is_some();
    if strength != Strength::Named(Difficulty::Hard) || counted {
        return Duration::ZERO;
    }
    limits.time_to_spare().map_or(HARD_MOVE_TIME, |spare| spare.min(HARD_MOVE_TIME))
}
