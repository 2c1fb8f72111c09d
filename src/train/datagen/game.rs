//! One game at a number of nodes a move.

use shakmaty::{Chess, Move, Outcome};

use crate::chess::Game;
use crate::eval::Score;
use crate::search::{Limits, Request, Searcher};

/// The size of each searcher's table: small enough to stay in the cache and to clear for every game.
pub const HASH_MB: usize = 1;
/// How many times its budget a move's last iteration may run to.
const HARD_NODE_FACTOR: u64 = 8;

/// Plays a game, with the `searchers` taking turns. `judge` sees each position with the move chosen
/// and its score, and may end the game there: with a result, or as unknown to break it off.
pub fn play(
    game: Game,
    searchers: &mut [Searcher],
    nodes: u64,
    mut judge: impl FnMut(&Chess, Move, Score) -> Option<Outcome>,
) -> Outcome {
    let limits = Limits {
        soft_nodes: Some(nodes),
        nodes: Some(HARD_NODE_FACTOR * nodes.max(100)),
        ..Limits::default()
    };
    let (mut request, mut turn) = (Request::new(game, limits), 0);
    loop {
        if let Some(ending) = request.game.ending() {
            return ending.outcome().into();
        }
        let searched = searchers[turn].search(&request);
        let best_move = searched.best_move().expect("a game that is not over has a move");
        if let Some(outcome) = judge(request.game.position(), best_move, searched.best_line().score)
        {
            return outcome;
        }
        request.game.play(best_move);
        turn = (turn + 1) % searchers.len();
    }
}
