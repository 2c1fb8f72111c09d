//! Tests of whole searches, and their helpers.

mod draws;
mod limits;
mod mates;
mod threads;

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use shakmaty::{CastlingMode, Chess, Color, Position};

use super::*;
use crate::chess::{Ending, Game, random_positions};
use crate::eval::Score;
use crate::eval::nnue::Network;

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
