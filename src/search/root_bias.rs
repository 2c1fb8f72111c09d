//! A root search that adds a bias to each move's score, and so need not choose the best move.
//!
//! Each root move gets its own bar: the score at which its utility would pass the leader's. So
//! the search costs about as much as an ordinary one, and the score of its move is exact.

use shakmaty::Move;

use super::Bound;
use super::params::aspiration_width;
use super::root_moves::{RootMove, RootMoves};
use super::window::Window;
use super::worker::{Searched, Worker};
use crate::eval::Score;

/// The first move's window is this many times as wide as usual, since the next is the full one.
const FAVOURITE_WIDTHS: i32 = 4;

/// What the moves at the root are worth to a player who judges them by more than their scores.
pub trait RootBias: Send + Sync {
    /// The worth of `mv`, if it scores `score`. A higher score is never worth less.
    fn utility(&self, mv: Move, score: Score) -> f64;
}

/// The highest score at which `mv` has no more than this utility.
fn bar(bias: &dyn RootBias, mv: Move, utility: f64) -> Score {
    let (mut low, mut high) = (Window::FULL.alpha, Window::FULL.beta);
    while low < high {
        let middle = high - (high - low) / 2;
        if bias.utility(mv, middle) <= utility {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    low
}

impl Worker<'_> {
    /// Gives the first place to the move with the most utility at the current depth.
    pub fn search_biased(&mut self, moves: &mut RootMoves, bias: &dyn RootBias) -> Searched<()> {
        if self.root_depth == 1 {
            let at_sight = |root_move: &RootMove| bias.utility(root_move.mv, Score::DRAW);
            moves.sort_by(|a, b| at_sight(b).total_cmp(&at_sight(a)));
        }
        let depth = self.root_depth;
        let mut score = self.rescore_favourite(moves)?;
        for index in 1..moves.len() {
            let mv = moves[index].mv;
            let alpha = bar(bias, mv, bias.utility(moves[0].mv, score));
            let window = Window { alpha, ..Window::FULL };
            if window.is_empty() {
                continue;
            }
            let rival = self.search_root_move(&mut moves[index], window, depth, index)?;
            if rival > alpha {
                score = rival;
                self.make_favourite(moves, index, score);
            }
        }
        Ok(())
    }

    /// Finds the exact score of the move that led after the last iteration.
    fn rescore_favourite(&mut self, moves: &mut RootMoves) -> Searched {
        let window = self.first_window(&moves[0], FAVOURITE_WIDTHS * aspiration_width());
        let mut score = self.search_root_move(&mut moves[0], window, self.root_depth, 0)?;
        if window.bound(score) != Bound::Exact {
            score = self.search_root_move(&mut moves[0], Window::FULL, self.root_depth, 0)?;
        }
        self.make_favourite(moves, 0, score);
        Ok(score)
    }

    /// Puts the move just searched first, with its line.
    fn make_favourite(&mut self, moves: &mut RootMoves, index: usize, score: Score) {
        self.stack.extend_pv(moves[index].mv);
        let pv = self.stack.frame().pv.to_vec();
        moves.promote(index, 0, self.line(score, Bound::Exact, pv));
    }
}
