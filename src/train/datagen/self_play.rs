//! One game of Rookling against itself.

use std::sync::Arc;

use bulletformat::ChessBoard;
use rand::Rng;
use rand_chacha::ChaCha8Rng;
use shakmaty::{Chess, Color, KnownOutcome, Position};

use super::opening::random_opening;
use super::records::GameRecords;
use crate::eval::Score;
use crate::eval::nnue::Network;
use crate::search::{AllocError, Limits, Request, Searcher};

/// Small enough to stay in the cache and to clear for every game.
const HASH_MB: usize = 1;
/// How many times its budget a move's last iteration may run to.
const HARD_NODE_FACTOR: u64 = 8;
/// The share of games whose wins are played out, so that the network sees won endings.
const PLAYED_OUT_SHARE: f64 = 0.2;
/// A game is won after this score has held for [`WIN_PLIES`].
const WIN_SCORE: i32 = 1200;
const WIN_PLIES: u32 = 4;
/// From [`DRAW_FIRST_MOVE`] on, a game is drawn after staying within this score for [`DRAW_PLIES`].
const DRAW_SCORE: i32 = 25;
const DRAW_PLIES: u32 = 10;
const DRAW_FIRST_MOVE: u32 = 35;

/// Plays both sides of game after game.
pub struct Player {
    searcher: Searcher,
    nodes: u64,
    rng: ChaCha8Rng,
}

impl Player {
    /// A player that spends about `nodes` on each move.
    pub fn new(network: Arc<Network>, nodes: u64, rng: ChaCha8Rng) -> Result<Self, AllocError> {
        Ok(Self { searcher: Searcher::new(network, HASH_MB)?, nodes, rng })
    }

    /// Plays a game from a random opening, and returns its records.
    pub fn play_game(&mut self) -> Vec<ChessBoard> {
        self.searcher.clear();
        let game = loop {
            if let Some(game) =
                random_opening(&Chess::new(), &mut self.searcher, self.nodes, &mut self.rng)
            {
                break game;
            }
        };
        let limits = Limits {
            soft_nodes: Some(self.nodes),
            nodes: Some(HARD_NODE_FACTOR * self.nodes.max(100)),
            ..Limits::default()
        };
        let mut request = Request::new(game, limits);
        let mut referee = Referee::new(self.rng.random_bool(PLAYED_OUT_SHARE));
        let mut records = GameRecords::default();
        loop {
            if let Some(ending) = request.game.ending() {
                return records.finish(ending.outcome());
            }
            let outcome = self.searcher.search(&request);
            let best_move = outcome.best_move().expect("a game that is not over has a move");
            let (position, score) = (request.game.position(), outcome.best_line().score);
            records.offer(position, best_move, score);
            if let Some(verdict) = referee.judge(position, score) {
                return records.finish(verdict);
            }
            request.game.play(best_move);
        }
    }
}

/// Ends games whose result is no longer in doubt.
struct Referee {
    plays_out_wins: bool,
    /// The result that the last scores point to, and for how many plies they have.
    streak: Option<(KnownOutcome, u32)>,
}

impl Referee {
    fn new(plays_out_wins: bool) -> Self {
        Self { plays_out_wins, streak: None }
    }

    /// Takes in the mover's score, and gives the result once it is clear.
    fn judge(&mut self, position: &Chess, score: Score) -> Option<KnownOutcome> {
        let leader: Color = if score > Score::DRAW { position.turn() } else { !position.turn() };
        let (result, needed) =
            if score.is_decisive() || (score.0.abs() >= WIN_SCORE && !self.plays_out_wins) {
                (KnownOutcome::Decisive { winner: leader }, WIN_PLIES)
            } else if score.0.abs() <= DRAW_SCORE && position.fullmoves().get() >= DRAW_FIRST_MOVE {
                (KnownOutcome::Draw, DRAW_PLIES)
            } else {
                self.streak = None;
                return None;
            };
        let plies =
            1 + self.streak.filter(|(before, _)| *before == result).map_or(0, |(_, plies)| plies);
        self.streak = Some((result, plies));
        (plies >= needed).then_some(result)
    }
}
