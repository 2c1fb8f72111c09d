//! Histories: how well each move has done elsewhere in the search.

use shakmaty::{Bitboard, Color, Move, Role, Square};

use crate::memory;
use crate::search::Depth;
use crate::search::packed_move::origin;
use crate::search::params::*;

/// The bound on each history value.
const LIMIT: i32 = 16_384;
/// The most that one result moves a value of the recent history.
const MAX_RECENT_BONUS: i32 = 6000;
/// How many plies back lie the moves that a quiet move is judged as a follow-up to.
pub const CONTINUATION_PLIES: [usize; 3] = [1, 2, 4];

/// A move reduced to its piece and its target square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PieceTo(u16);

impl PieceTo {
    /// How many there are.
    pub const COUNT: usize = 12 * 64;

    /// Reduces a move by `side`.
    #[inline]
    pub fn new(side: Color, mv: Move) -> Self {
        let piece = side as u16 * 6 + mv.role() as u16 - 1;
        Self(piece * 64 + mv.to() as u16)
    }

    /// The target square.
    #[inline]
    pub fn to(self) -> Square {
        Square::new(u32::from(self.0 % 64))
    }

    /// A number below [`Self::COUNT`].
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// The moves at [`CONTINUATION_PLIES`].
pub type EarlierMoves = [Option<PieceTo>; CONTINUATION_PLIES.len()];

/// What a quiet move's history depends on, apart from the move.
#[derive(Clone, Copy)]
pub struct Context {
    pub side: Color,
    /// The squares that the other side attacks.
    pub threats: Bitboard,
    pub earlier: EarlierMoves,
}

/// The reward for a move that cut off at this depth.
pub fn bonus(depth: Depth) -> i32 {
    (history_bonus_per_depth() * depth - history_bonus_offset()).min(history_max_bonus())
}

/// Adds a bonus with gravity: the nearer a value is to its limit, the less it moves that way.
#[inline]
pub fn add_with_gravity(value: &mut i16, bonus: i32, limit: i32) {
    let old = i32::from(*value);
    *value = (old + bonus - old * bonus.abs() / limit) as i16;
}

/// One thread's move histories.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct History {
    /// By side, then whether origin and target are attacked, then origin and target.
    quiet: [[[i16; 64 * 64]; 4]; 2],
    /// By an earlier move, then this one.
    continuation: [[i16; PieceTo::COUNT]; PieceTo::COUNT],
    /// By move alone. It learns and forgets fast, so it knows what works in this part of the tree.
    recent: [i16; PieceTo::COUNT],
    /// By move, then victim.
    noisy: [[i16; Role::ALL.len()]; PieceTo::COUNT],
}

impl History {
    /// Starts to load what [`Self::quiet`] will need for the replies to the last move.
    #[inline]
    pub fn prefetch(&self, context: &Context) {
        const PER_CACHE_LINE: usize = 32;
        const PER_SIDE: usize = PieceTo::COUNT / 2;
        if let Some(last) = context.earlier[0] {
            let replies =
                &self.continuation[last.index()][context.side as usize * PER_SIDE..][..PER_SIDE];
            replies.iter().step_by(PER_CACHE_LINE).for_each(memory::prefetch);
        }
    }

    /// How promising a quiet move is.
    #[inline(always)]
    pub fn quiet(&self, context: &Context, mv: Move) -> i32 {
        let (threat, squares) = quiet_index(context, mv);
        let this = PieceTo::new(context.side, mv).index();
        let mut sum = i32::from(self.quiet[context.side as usize][threat][squares]);
        for earlier in context.earlier.iter().flatten() {
            sum += i32::from(self.continuation[earlier.index()][this]);
        }
        sum
    }

    /// What a quiet move's last few results add to its place in the order. They are too fickle to
    /// reduce or prune by.
    #[inline(always)]
    pub fn recent(&self, side: Color, mv: Move) -> i32 {
        i32::from(self.recent[PieceTo::new(side, mv).index()]) * order_recent_sixteenths() / 16
    }

    /// Rewards or penalises a quiet move.
    pub fn update_quiet(&mut self, context: &Context, mv: Move, bonus: i32) {
        self.update_butterfly(context, mv, bonus);
        let this = PieceTo::new(context.side, mv).index();
        for earlier in context.earlier.iter().flatten() {
            add_with_gravity(&mut self.continuation[earlier.index()][this], bonus, LIMIT);
        }
        let bonus = (bonus * history_recent_rate()).clamp(-MAX_RECENT_BONUS, MAX_RECENT_BONUS);
        add_with_gravity(&mut self.recent[this], bonus, LIMIT);
    }

    /// Rewards or penalises a quiet move, but not as a follow-up to others.
    #[inline]
    pub fn update_butterfly(&mut self, context: &Context, mv: Move, bonus: i32) {
        let (threat, squares) = quiet_index(context, mv);
        add_with_gravity(&mut self.quiet[context.side as usize][threat][squares], bonus, LIMIT);
    }

    /// How promising a capture or a promotion is, apart from what it takes.
    #[inline]
    pub fn noisy(&self, side: Color, mv: Move) -> i32 {
        i32::from(self.noisy[PieceTo::new(side, mv).index()][victim_index(mv)])
    }

    /// Rewards or penalises a capture or a promotion.
    pub fn update_noisy(&mut self, side: Color, mv: Move, bonus: i32) {
        add_with_gravity(
            &mut self.noisy[PieceTo::new(side, mv).index()][victim_index(mv)],
            bonus,
            LIMIT,
        );
    }
}

#[inline]
fn quiet_index(context: &Context, mv: Move) -> (usize, usize) {
    let (from, to) = (origin(mv), mv.to());
    let threat =
        2 * usize::from(context.threats.contains(from)) + usize::from(context.threats.contains(to));
    (threat, from as usize * 64 + to as usize)
}

/// Zero for a promotion that takes nothing. A king is never a victim.
#[inline]
fn victim_index(mv: Move) -> usize {
    mv.capture().map_or(0, |role| role as usize)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gravity_holds_a_value_within_its_limit() {
        for sign in [1, -1] {
            let mut value = 0;
            (0..500).for_each(|_| add_with_gravity(&mut value, sign * bonus(100), LIMIT));
            assert_eq!(i32::from(value), sign * LIMIT);
        }
    }

    #[test]
    fn the_recent_history_turns_against_a_move_long_before_the_others() {
        let mut history = bytemuck::zeroed_box::<History>();
        let context = Context { side: Color::White, threats: Bitboard::EMPTY, earlier: [None; 3] };
        let (role, from, to) = (Role::Knight, Square::G1, Square::F3);
        let mv = Move::Normal { role, from, to, capture: None, promotion: None };
        (0..50).for_each(|_| history.update_quiet(&context, mv, bonus(3)));
        assert!(history.recent(context.side, mv) > 0);
        (0..3).for_each(|_| history.update_quiet(&context, mv, -bonus(3)));
        assert!(history.recent(context.side, mv) < 0 && history.quiet(&context, mv) > 0);
    }
}
