//! Random openings that leave neither side lost.

use rand::Rng;
use rand::seq::IndexedRandom;
use shakmaty::{Chess, Position};

use super::recipe::Start;
use super::starts;
use crate::chess::Game;
use crate::search::{Limits, Request, Searcher};

/// An opening has this many random moves, or one more, so that both sides get to start.
const RANDOM_PLIES: usize = 8;
/// The largest budget for judging an opening.
pub const JUDGE_NODES: u64 = 1000;
/// An opening that scores more than this for either side is lopsided.
const MAX_SCORE: i32 = 500;
/// The same for an ending, where a large lead is often not enough.
const MAX_ENDING_SCORE: i32 = 1000;

/// Plays random moves from `start`. `None` means that they ended the game, or that a search of
/// about so many `nodes` finds it lopsided.
pub fn random_opening(
    start: &Chess,
    searcher: &mut Searcher,
    nodes: u64,
    rng: &mut impl Rng,
) -> Option<Game> {
    let mut game = Game::new(start.clone());
    for _ in 0..RANDOM_PLIES + usize::from(rng.random::<bool>()) {
        game.play(*game.position().legal_moves().choose(rng)?);
    }
    if_open(game, MAX_SCORE, searcher, nodes)
}

/// Makes random games of one kind until a search of about so many `nodes` finds one still open.
pub fn random_start(start: Start, searcher: &mut Searcher, nodes: u64, rng: &mut impl Rng) -> Game {
    let attempt = || match start {
        Start::Standard => random_opening(&Chess::new(), searcher, nodes, rng),
        Start::DoubleFischerRandom => {
            random_opening(&starts::double_fischer_random(rng), searcher, nodes, rng)
        }
        Start::Ending => {
            if_open(Game::new(starts::ending(rng)?), MAX_ENDING_SCORE, searcher, nodes)
        }
    };
    std::iter::repeat_with(attempt).flatten().next().expect("the attempts never end")
}

/// The game, unless it is over or scores more than `max_score` for either side.
fn if_open(game: Game, max_score: i32, searcher: &mut Searcher, nodes: u64) -> Option<Game> {
    if game.ending().is_some() {
        return None;
    }
    let limits = Limits {
        soft_nodes: Some(nodes.min(JUDGE_NODES)),
        nodes: Some(20 * JUDGE_NODES),
        ..Limits::default()
    };
    let request = Request::new(game, limits);
    (searcher.search(&request).best_line().score.0.abs() <= max_score).then_some(request.game)
}
