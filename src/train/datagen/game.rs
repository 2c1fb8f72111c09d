//! One game at a number of nodes a move.

use shakmaty::{Chess, KnownOutcome, Move};

use super::referee::Referee;
use crate::chess::Game;
use crate::eval::Score;
use crate::search::{Limits, Request, Searcher};

/// The size of each searcher's table: small enough to stay in the cache and to clear for every game.
pub const HASH_MB: usize = 1;
/// How many times its budget a move's last iteration may run to.
const HARD_NODE_FACTOR: u64 = 8;

/// Plays a game to its end. The `searchers` take turns, and `on_move` sees each position with the
/// move chosen and its score.
pub fn play(
    game: Game,
    searchers: &mut [Searcher],
    nodes: u64,
    mut referee: Referee,
    mut on_move: impl FnMut(&Chess, Move, Score),
) -> KnownOutcome {
    let (mut request, mut turn) = (Request::new(game, limits(nodes)), 0);
    loop {
        if let Some(ending) = request.game.ending() {
            return ending.outcome();
        }
        let (best_move, score) = choose_move(&mut searchers[turn], &request);
        let position = request.game.position();
        on_move(position, best_move, score);
        if let Some(verdict) = referee.judge(position, score) {
            return verdict;
        }
        request.game.play(best_move);
        turn = (turn + 1) % searchers.len();
    }
}

/// The limits of a move that has so many `nodes`.
pub fn limits(nodes: u64) -> Limits {
    Limits {
        soft_nodes: Some(nodes),
        nodes: Some(HARD_NODE_FACTOR * nodes.max(100)),
        ..Limits::default()
    }
}

/// The move to play in a game that is not over, and its score.
pub fn choose_move(searcher: &mut Searcher, request: &Request) -> (Move, Score) {
    let outcome = searcher.search(request);
    (outcome.best_move().expect("a game that is not over has a move"), outcome.best_line().score)
}
