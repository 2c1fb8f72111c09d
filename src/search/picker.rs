//! Hands out a node's moves in stages, best first, and generates each stage only when it is reached.

use arrayvec::ArrayVec;
use shakmaty::{Bitboard, Chess, Move, Position, Rank, Role};

use super::exchange::{gains_at_least, immediate_gain};
use super::history::{Context, History};
use super::params::{GOOD_CAPTURE_HISTORY_DIVISOR, ORDER_VICTIM_WEIGHT};
use super::threats::attacked_by_role;

/// As many as shakmaty's own list holds.
const MAX_MOVES: usize = 270;
/// The bits that an index below [`MAX_MOVES`] needs.
const INDEX_BITS: u32 = 9;

/// Whether a move captures or makes a queen. An underpromotion that takes nothing is quiet.
#[inline]
pub fn is_noisy(mv: Move) -> bool {
    mv.is_capture() || mv.promotion() == Some(Role::Queen)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TableMove,
    GenerateNoisy,
    GoodNoisy,
    Killer,
    GenerateQuiet,
    Quiet,
    BadNoisy,
}

/// Yields each legal move once: the table's move, captures that do not lose material, the killer,
/// quiet moves by history, and last the losing captures.
pub struct Picker {
    stage: Stage,
    table_move: Option<Move>,
    killer: Option<Move>,
    /// `None` when quiet moves are not wanted.
    quiet_context: Option<Context>,
    /// What a capture must gain. If set, the others are dropped instead of coming last.
    min_gain: Option<i32>,
    /// Every move generated so far. The lists below hold indices into it.
    moves: ArrayVec<Move, MAX_MOVES>,
    /// The current stage's moves, each as its score above its index.
    waiting: ArrayVec<i32, MAX_MOVES>,
    /// Likewise, the captures that were put off.
    bad_noisy: ArrayVec<i32, MAX_MOVES>,
}

impl Picker {
    /// Picks from all moves. The table's move must be legal; the killer need not be.
    #[inline]
    pub fn all(table_move: Option<Move>, killer: Option<Move>, context: Context) -> Self {
        Self::new(table_move, killer, Some(context), None)
    }

    /// Picks the noisy moves whose exchanges gain at least `min_gain`.
    #[inline]
    pub fn noisy(table_move: Option<Move>, min_gain: i32) -> Self {
        Self::new(table_move.filter(|&mv| is_noisy(mv)), None, None, Some(min_gain))
    }

    #[inline]
    fn new(
        table_move: Option<Move>,
        killer: Option<Move>,
        quiet_context: Option<Context>,
        min_gain: Option<i32>,
    ) -> Self {
        Self {
            stage: Stage::TableMove,
            table_move,
            killer,
            quiet_context,
            min_gain,
            moves: ArrayVec::new(),
            waiting: ArrayVec::new(),
            bad_noisy: ArrayVec::new(),
        }
    }

    /// Yields no more quiet moves.
    pub fn skip_quiets(&mut self) {
        self.quiet_context = None;
    }

    /// Whether the last move was a capture already known not to lose material.
    pub fn is_at_good_noisy(&self) -> bool {
        self.stage == Stage::GoodNoisy
    }

    /// The next move.
    #[inline]
    pub fn next(&mut self, position: &Chess, history: &History) -> Option<Move> {
        loop {
            match self.stage {
                Stage::TableMove => {
                    self.stage = Stage::GenerateNoisy;
                    if self.table_move.is_some() {
                        return self.table_move;
                    }
                }
                Stage::GenerateNoisy => {
                    self.generate_noisy(position, history);
                    self.stage = Stage::GoodNoisy;
                }
                Stage::GoodNoisy => match self.next_good_noisy(position, history) {
                    None if self.min_gain.is_none() => self.stage = Stage::Killer,
                    mv => return mv,
                },
                Stage::Killer => {
                    self.stage = Stage::GenerateQuiet;
                    let wanted = self.quiet_context.is_some() && self.killer != self.table_move;
                    if wanted && self.killer.is_some_and(|mv| position.is_legal(mv)) {
                        return self.killer;
                    }
                }
                Stage::GenerateQuiet => {
                    self.generate_quiet(position, history);
                    self.stage = Stage::Quiet;
                }
                Stage::Quiet => match self.quiet_context.and_then(|_| take_best(&mut self.waiting))
                {
                    Some(ticket) => return Some(self.move_of(ticket)),
                    None => self.stage = Stage::BadNoisy,
                },
                Stage::BadNoisy => {
                    return take_best(&mut self.bad_noisy).map(|ticket| self.move_of(ticket));
                }
            }
        }
    }

    fn next_good_noisy(&mut self, position: &Chess, history: &History) -> Option<Move> {
        while let Some(ticket) = take_best(&mut self.waiting) {
            let mv = self.move_of(ticket);
            let needed = self.min_gain.unwrap_or_else(|| {
                -history.noisy(position.turn(), mv) / GOOD_CAPTURE_HISTORY_DIVISOR
            });
            let underpromotes = mv.promotion().is_some_and(|role| role != Role::Queen);
            if !underpromotes && gains_at_least(position, mv, needed) {
                return Some(mv);
            }
            self.bad_noisy.push(ticket);
        }
        None
    }

    /// Asks shakmaty only for the moves onto men that its attack tables show to be attacked, which
    /// is much cheaper than generating every move and keeping the captures.
    fn generate_noisy(&mut self, position: &Chess, history: &History) {
        let side = position.turn();
        let mut add = |moves: &[Move]| {
            for &mv in moves {
                if is_noisy(mv) && Some(mv) != self.table_move {
                    self.push(
                        mv,
                        ORDER_VICTIM_WEIGHT * immediate_gain(mv) + history.noisy(side, mv),
                    );
                }
            }
        };
        for role in Role::ALL {
            let mut victims = attacked_by_role(position.board(), side, role) & position.them();
            if role == Role::Pawn {
                victims &= !Bitboard::BACKRANKS;
            }
            for square in victims {
                add(&position.san_candidates(role, square));
            }
        }
        if (position.our(Role::Pawn) & side.relative_rank(Rank::Seventh)).any() {
            add(&position.promotion_moves());
        }
        if position.maybe_ep_square().is_some() {
            add(&position.en_passant_moves());
        }
    }

    fn generate_quiet(&mut self, position: &Chess, history: &History) {
        let Some(context) = self.quiet_context else {
            return;
        };
        for &mv in position.legal_moves().iter() {
            if !is_noisy(mv) && Some(mv) != self.table_move && Some(mv) != self.killer {
                self.push(mv, history.quiet(&context, mv));
            }
        }
    }

    #[inline]
    fn push(&mut self, mv: Move, score: i32) {
        self.waiting.push(score << INDEX_BITS | self.moves.len() as i32);
        self.moves.push(mv);
    }

    #[inline]
    fn move_of(&self, ticket: i32) -> Move {
        self.moves[ticket as usize % (1 << INDEX_BITS)]
    }
}

/// Removes the largest ticket. Most nodes cut off early, so this beats sorting.
#[inline]
fn take_best(tickets: &mut ArrayVec<i32, MAX_MOVES>) -> Option<i32> {
    let mut best = tickets.pop()?;
    for ticket in tickets.iter_mut() {
        (best, *ticket) = (best.max(*ticket), best.min(*ticket));
    }
    Some(best)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::search::tests::random_positions;

    fn drain(mut picker: Picker, position: &Chess, history: &History) -> Vec<Move> {
        std::iter::from_fn(|| picker.next(position, history)).collect()
    }

    #[test]
    fn every_legal_move_comes_exactly_once() {
        let history = bytemuck::zeroed_box::<History>();
        let mut killer = None;
        for position in random_positions(3000) {
            let legal = position.legal_moves();
            let context =
                Context { side: position.turn(), threats: Bitboard::EMPTY, earlier: [None; 3] };
            let picked =
                drain(Picker::all(legal.first().copied(), killer, context), &position, &history);
            assert_eq!(picked.len(), legal.len());
            assert_eq!(picked.first(), legal.first());
            assert_eq!(picked.iter().collect::<HashSet<_>>(), legal.iter().collect());
            killer = legal.iter().copied().rfind(|&mv| !is_noisy(mv));
        }
    }

    #[test]
    fn the_noisy_picker_yields_the_sound_captures_biggest_first() {
        let history = bytemuck::zeroed_box::<History>();
        for position in random_positions(3000) {
            let picked = drain(Picker::noisy(None, 0), &position, &history);
            let mut sound = position.legal_moves();
            sound.retain(|mv| {
                is_noisy(*mv)
                    && mv.promotion().is_none_or(|role| role == Role::Queen)
                    && gains_at_least(&position, *mv, 0)
            });
            assert_eq!(picked.iter().collect::<HashSet<_>>(), sound.iter().collect());
            assert!(picked.is_sorted_by_key(|&mv| -immediate_gain(mv)));
        }
    }
}
