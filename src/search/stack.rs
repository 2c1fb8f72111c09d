//! The line from the root to the node being searched.

use arrayvec::ArrayVec;
use shakmaty::Move;
use shakmaty::zobrist::{Zobrist64, ZobristValue};

use super::Depth;
use super::ordering::history::{CONTINUATION_PLIES, Context, EarlierMoves, PieceTo};
use crate::chess::{FIFTY_MOVES, Game};
use crate::eval::{MAX_PLY, Score};

/// What the search keeps for one ply.
#[derive(Clone, Default)]
pub struct Frame {
    /// The corrected evaluation, or `None` in check.
    pub eval: Option<Score>,
    /// The last quiet move that cut off at this ply.
    pub killer: Option<Move>,
    /// The cutoffs at this ply since the node two plies up was entered.
    pub cutoffs: i32,
    /// The plies by which the search of this node was reduced.
    pub reduced_by: Depth,
    /// The move that led here, if it was quiet, as the histories know it.
    pub after_quiet: Option<(Context, Move)>,
    /// The best line from here, at a PV node.
    pub pv: ArrayVec<Move, MAX_PLY>,
    /// The move that led here, or `None` at the root and after a pass.
    arrived_by: Option<PieceTo>,
    /// How many of the positions before this one it could repeat.
    reversible_plies: usize,
}

/// A stack of frames, and the keys of the game and of the line.
pub struct Stack {
    pub frames: Vec<Frame>,
    keys: Vec<u64>,
    ply: usize,
}

impl Stack {
    /// An empty stack.
    pub fn new() -> Self {
        Self { frames: vec![Frame::default(); MAX_PLY + 3], keys: Vec::new(), ply: 0 }
    }

    /// Starts from a game's current position.
    pub fn reset(&mut self, game: &Game) {
        let earlier = game.earlier_keys();
        let recent = &earlier[earlier.len().saturating_sub(FIFTY_MOVES as usize)..];
        self.keys.clear();
        self.keys.extend(recent);
        self.keys.push(game.position().key());
        self.frames[..3].fill(Frame::default());
        self.frames[0].reversible_plies = recent.len();
        self.ply = 0;
    }

    /// The distance from the root.
    #[inline]
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// The current node's frame.
    #[inline]
    pub fn frame(&mut self) -> &mut Frame {
        &mut self.frames[self.ply]
    }

    /// Steps to the position with this key. A pass has no move and is not `reversible`.
    #[inline]
    pub fn push(&mut self, key: u64, mv: Option<PieceTo>, reversible: bool) {
        let reversible_plies = if reversible { self.frame().reversible_plies + 1 } else { 0 };
        self.keys.push(key);
        self.ply += 1;
        let frame = self.frame();
        frame.arrived_by = mv;
        frame.reversible_plies = reversible_plies;
        frame.reduced_by = 0;
        frame.after_quiet = None;
        frame.pv.clear();
        self.frames[self.ply + 1].killer = None;
        self.frames[self.ply + 2].cutoffs = 0;
    }

    /// Steps back.
    #[inline]
    pub fn pop(&mut self) {
        self.keys.pop();
        self.ply -= 1;
    }

    /// The move that led to the current node.
    #[inline]
    pub fn last_move(&self) -> Option<PieceTo> {
        self.frames[self.ply].arrived_by
    }

    /// The moves that continuation history looks back to.
    #[inline]
    pub fn earlier_moves(&self) -> EarlierMoves {
        CONTINUATION_PLIES.map(|back| self.frames[(self.ply + 1).saturating_sub(back)].arrived_by)
    }

    /// Whether `eval` beats that of the same side's last position out of check.
    #[inline]
    pub fn is_improving(&self, eval: Score) -> bool {
        let back = |plies| self.frames[self.ply.checked_sub(plies)?].eval;
        back(2).or_else(|| back(4)).is_none_or(|before| eval > before)
    }

    /// What the last move did to the evaluation of the side that made it, if neither was in check.
    #[inline]
    pub fn gain_of_last_move(&self) -> Option<i32> {
        let before = self.frames[self.ply.checked_sub(1)?].eval?;
        Some(-self.frames[self.ply].eval? - before)
    }

    /// The keys of the search's earlier positions in which the other side's pieces stood as they do
    /// now. Only to these can one move lead back.
    #[inline]
    pub fn keys_within_reach(&self) -> impl Iterator<Item = u64> {
        let key = |back: usize| self.keys[self.keys.len() - 1 - back];
        let turn = Zobrist64::zobrist_for_white_turn().0;
        let furthest = self.frames[self.ply].reversible_plies.min(self.ply.saturating_sub(1));
        let mut their_moves = 0;
        (1..furthest + 1).step_by(2).filter_map(move |back| {
            their_moves ^= key(back - 1) ^ key(back) ^ turn;
            (their_moves == 0).then(|| key(back))
        })
    }

    /// Whether the current position is a draw by repetition.
    ///
    /// One repetition inside the search is enough, since whoever chose it can choose it again. A
    /// position from the game, the root included, has to stand for the third time.
    #[inline]
    pub fn is_repetition(&self) -> bool {
        let now = self.keys.len() - 1;
        let mut seen = false;
        let mut back = 4;
        while back <= self.frames[self.ply].reversible_plies {
            if self.keys[now - back] == self.keys[now] {
                if seen || back < self.ply {
                    return true;
                }
                seen = true;
            }
            back += 2;
        }
        false
    }

    /// Makes the current node's best line `mv`, followed by the line of the child just searched.
    pub fn extend_pv(&mut self, mv: Move) {
        let (here, below) = self.frames.split_at_mut(self.ply + 1);
        let pv = &mut here[self.ply].pv;
        pv.clear();
        pv.push(mv);
        pv.extend(below[0].pv.iter().copied());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FEN: &str = "4k3/r7/8/8/8/8/7R/4K3 w - - 0 1";

    /// The keys within reach after a search has made these moves.
    fn within_reach(moves: &str) -> Vec<u64> {
        let (mut stack, moves) = (Stack::new(), Vec::from_iter(moves.split(' ')));
        stack.reset(&Game::from_moves(FEN, ""));
        for count in 1..=moves.len() {
            stack.push(key_after(&moves[..count].join(" ")), None, true);
        }
        stack.keys_within_reach().collect()
    }

    fn key_after(moves: &str) -> u64 {
        Game::from_moves(FEN, moves).position().key()
    }

    #[test]
    fn a_position_is_within_reach_once_the_other_side_is_back_where_it_was() {
        assert_eq!(within_reach("h2h3 a7a6 h3h4 a6a7"), [key_after("h2h3")]);
        assert_eq!(within_reach("h2h3 a7a6 h3h4 a6a5 h4h5 a5a7"), [key_after("h2h3")]);
        assert_eq!(within_reach("h2h3 a7a6 h3h4 a6a5"), [0; 0]);
        // The root belongs to the game, in which one repetition is no draw.
        assert_eq!(within_reach("h2h3 a7a6 h3h2"), [0; 0]);
    }
}
