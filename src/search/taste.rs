//! A search for the move that a player likes best, which need not be the best move.
//!
//! Each root move gets its own bar: the score at which it would be liked more than the leader. So
//! the search costs about as much as an ordinary one, and the score of its move is exact.

use shakmaty::Move;

use super::Bound;
use super::params::aspiration_width;
use super::root_moves::{RootMove, RootMoves};
use super::window::Window;
use super::worker::{Searched, Worker};
use crate::score::Score;

/// The first move's window is this many times as wide as usual, since the next is the full one.
const FAVOURITE_WIDTHS: i32 = 4;

/// A player's liking for the moves at the root.
pub trait Taste: Send + Sync {
    /// How much the player likes `mv`, if it scores `score`. A higher score is never liked less.
    fn appeal(&self, mv: Move, score: Score) -> f64;
}

/// The highest score at which `mv` has no more than this appeal.
fn bar(taste: &dyn Taste, mv: Move, appeal: f64) -> Score {
    let (mut low, mut high) = (Window::FULL.alpha, Window::FULL.beta);
    while low < high {
        let middle = high - (high - low) / 2;
        if taste.appeal(mv, middle) <= appeal {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    low
}

impl Worker<'_> {
    /// Gives the first place to the move with the most appeal at the current depth.
    pub fn follow_taste(&mut self, moves: &mut RootMoves, taste: &dyn Taste) -> Searched<()> {
        if self.root_depth == 1 {
            let at_sight = |root_move: &RootMove| taste.appeal(root_move.mv, Score::DRAW);
            moves.sort_by(|a, b| at_sight(b).total_cmp(&at_sight(a)));
        }
        let depth = self.root_depth;
        let mut score = self.rescore_favourite(moves)?;
        for index in 1..moves.len() {
            let mv = moves[index].mv;
            let alpha = bar(taste, mv, taste.appeal(moves[0].mv, score));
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
        self.path.extend_pv(moves[index].mv);
        let pv = self.path.frame().pv.to_vec();
        moves.promote(index, 0, self.line(score, Bound::Exact, pv));
    }
}
