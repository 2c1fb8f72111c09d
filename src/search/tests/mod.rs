//! Tests of whole searches, and their helpers.

mod draws;
mod limits;
mod mates;
mod threads;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use shakmaty::{CastlingMode, Chess, Color, Position};

use super::*;
use crate::board::{Ending, Game};
use crate::nnue::Network;
use crate::score::Score;

/// Seeded positions from games of random moves.
pub fn random_positions(count: usize) -> Vec<Chess> {
    let mut rng = ChaCha8Rng::seed_from_u64(count as u64);
    let mut position = Chess::new();
    let mut step = || {
        for _ in 0..3 {
            match position.legal_moves().choose(&mut rng) {
                Some(&mv) if position.fullmoves().get() < 90 => position.play_unchecked(mv),
                _ => position = Chess::new(),
            }
        }
        position.clone()
    };
    (0..count).map(|_| step()).collect()
}

fn searcher() -> Searcher {
    Searcher::new(Network::embedded(), 1).unwrap()
}

fn to_depth(depth: u32) -> Limits {
    Limits { depth: Some(depth), ..Limits::default() }
}

fn to_nodes(nodes: u64) -> Limits {
    Limits { nodes: Some(nodes), ..Limits::default() }
}

/// The best move in UCI's notation, and its score.
fn best(fen: &str, moves: &str, depth: u32) -> (String, Score) {
    let outcome = searcher().search(&Request::new(Game::from_moves(fen, moves), to_depth(depth)));
    let mv = outcome.best_move().unwrap().to_uci(CastlingMode::Standard);
    (mv.to_string(), outcome.best_line().score)
}

/// Plays a line out, and holds it to being legal and to stopping where the game ends.
fn play_line(game: &Game, line: &Line) -> Game {
    let mut game = game.clone();
    for &mv in &line.pv {
        assert_eq!(game.ending(), None, "{line:?}");
        assert!(game.position().is_legal(mv), "{line:?}");
        game.play(mv);
    }
    game
}
