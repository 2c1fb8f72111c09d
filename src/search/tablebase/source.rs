//! What the search asks of endgame tablebases.

use shakmaty::{Chess, Move};

use crate::chess::Game;
use crate::eval::Score;

/// A set of tables, and the rules for using them.
pub trait Tablebase: Send + Sync {
    /// The verdict on a position in the search, with `depth` plies left to search.
    fn probe(&self, position: &Chess, depth: i32) -> Option<Verdict>;

    /// Whether a position is small enough to be in the tables. It reads none of them.
    fn covers(&self, position: &Chess) -> bool;

    /// Ranks legal moves, keeping their order, or returns `None` if the tables cannot.
    fn rank_root(&self, game: &Game, moves: &[Move]) -> Option<Vec<RankedMove>>;

    /// Whether the ranking at this root ensures progress by itself.
    fn ensures_progress(&self, root: &Chess) -> bool;

    /// Messages about damaged and missing files met since the last call. None comes twice.
    fn take_faults(&self) -> Vec<String>;
}

/// How a position ends with best play, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Win,
    Draw,
    Loss,
}

/// A root move with what the tables say of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RankedMove {
    pub mv: Move,
    /// Higher is better. Any move of the highest rank keeps the best result.
    pub rank: i32,
    /// The plies to the next capture, pawn move or mate, or zero for a draw and when not known.
    pub dtz: u32,
    /// The score to show, unless the search finds a mate.
    pub score: Score,
}
