//! A list of scored moves that gives up its best one at a time.

use arrayvec::ArrayVec;
use shakmaty::Move;

/// As many as shakmaty's own list holds.
pub const MAX_MOVES: usize = 270;
/// The bits that an index below [`MAX_MOVES`] needs.
const INDEX_BITS: u32 = 9;
/// The ticket of a move that has been taken.
const TAKEN: i32 = i32::MIN;

/// Most nodes cut off early, so looking for the best move each time beats sorting them all.
#[derive(Default)]
pub struct Queue {
    moves: ArrayVec<Move, MAX_MOVES>,
    /// Each move's score above its index, which makes finding the best a vectorised maximum.
    tickets: ArrayVec<i32, MAX_MOVES>,
}

impl Queue {
    /// Adds a move.
    #[inline]
    pub fn push(&mut self, mv: Move, score: i32) {
        self.tickets.push(score << INDEX_BITS | self.moves.len() as i32);
        self.moves.push(mv);
    }

    /// Removes the move with the highest score.
    #[inline]
    pub fn take_best(&mut self) -> Option<Move> {
        let best = self.tickets.iter().fold(TAKEN, |best, &ticket| best.max(ticket));
        if best == TAKEN {
            return None;
        }
        let index = best as usize % (1 << INDEX_BITS);
        self.tickets[index] = TAKEN;
        Some(self.moves[index])
    }

    /// Removes every move.
    #[inline]
    pub fn clear(&mut self) {
        self.moves.clear();
        self.tickets.clear();
    }
}
