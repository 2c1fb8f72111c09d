//! What a search tells its caller.

use std::time::Duration;

use shakmaty::Move;

use crate::eval::Score;

/// How a score relates to the true value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Exact,
    /// The true value is at least the score.
    Lower,
    /// The true value is at most the score.
    Upper,
}

/// A root move with its score and the play expected to follow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub depth: u32,
    /// The furthest ply reached.
    pub seldepth: u32,
    pub score: Score,
    pub bound: Bound,
    /// Legal moves that go no further than the game's end. Empty when there is no move to make.
    pub pv: Vec<Move>,
    /// Whether the line ends in a draw that the rules, the tables or a known ending make certain.
    pub is_drawn: bool,
}

/// The state of a search.
#[derive(Clone, Debug)]
pub struct Progress {
    /// The best lines, best first. Never empty.
    pub lines: Vec<Line>,
    /// Moves made, on all threads.
    pub nodes: u64,
    pub elapsed: Duration,
    /// The share of the transposition table that this search has filled, in thousandths.
    pub hashfull: u32,
    pub tablebase_hits: u64,
}

/// A report from a running search.
#[derive(Clone, Debug)]
pub enum Event {
    /// An iteration has ended, or a long one has found a bound.
    Progress(Progress),
    /// A long search has started on the root move with this number, counted from one.
    CurrentMove { depth: u32, mv: Move, number: usize },
    /// Something that the user should know of how the move is chosen.
    Notice(String),
    /// Something went wrong, and the search goes on or ends as well as it can.
    Fault(String),
}

/// How a search ended.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// The final state, which no [`Event`] has reported yet.
    pub progress: Progress,
}

impl Outcome {
    /// The line to play.
    pub fn best_line(&self) -> &Line {
        &self.progress.lines[0]
    }

    /// The move to play, if there is one.
    pub fn best_move(&self) -> Option<Move> {
        self.best_line().pv.first().copied()
    }

    /// The reply to expect, if the game goes on and the search looked that far.
    pub fn ponder_move(&self) -> Option<Move> {
        self.best_line().pv.get(1).copied()
    }
}
