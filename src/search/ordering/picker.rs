//! Hands out a node's moves in stages, best first, and generates each stage only when it is reached.

use arrayvec::ArrayVec;
use shakmaty::{Bitboard, Board, Chess, Move, Position, Rank, Role};

use super::history::{Context, History};
use super::queue::{MAX_MOVES, Queue};
use super::see::{immediate_gain, see_given_attacks};
use super::tactics::Tactics;
use crate::chess::AttackMaps;
use crate::eval::piece_value;
use crate::search::params::{good_capture_history_divisor, order_victim_weight};

/// Whether a move captures or makes a queen. An underpromotion that takes nothing is quiet.
#[inline]
pub fn is_noisy(mv: Move) -> bool {
    mv.is_capture() || mv.promotion() == Some(Role::Queen)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TtMove,
    GenerateNoisy,
    GoodNoisy,
    Killer,
    GenerateQuiet,
    Quiet,
    BadNoisy,
}

/// Yields each legal move once: the TT move, captures that do not lose material, the killer,
/// quiet moves by history and tactics, and last the losing captures.
pub struct MovePicker {
    stage: Stage,
    tt_move: Option<Move>,
    killer: Option<Move>,
    /// `None` when quiet moves are not wanted.
    quiet_context: Option<Context>,
    /// What a capture must gain. If set, the others are dropped instead of coming last.
    min_gain: Option<i32>,
    /// The current stage's moves.
    queue: Queue,
    /// The captures that were put off, worst last, and how many of them have been yielded since.
    bad_noisy: ArrayVec<Move, MAX_MOVES>,
    bad_noisy_taken: usize,
}

impl MovePicker {
    /// Picks from all moves. The TT move must be legal; the killer need not be.
    #[inline]
    pub fn all(tt_move: Option<Move>, killer: Option<Move>, context: Context) -> Self {
        Self::new(tt_move, killer, Some(context), None)
    }

    /// Picks the noisy moves whose exchanges gain at least `min_gain`.
    #[inline]
    pub fn noisy(tt_move: Option<Move>, min_gain: i32) -> Self {
        Self::new(tt_move.filter(|&mv| is_noisy(mv)), None, None, Some(min_gain))
    }

    #[inline]
    fn new(
        tt_move: Option<Move>,
        killer: Option<Move>,
        quiet_context: Option<Context>,
        min_gain: Option<i32>,
    ) -> Self {
        Self {
            stage: Stage::TtMove,
            tt_move,
            killer,
            quiet_context,
            min_gain,
            queue: Queue::default(),
            bad_noisy: ArrayVec::new(),
            bad_noisy_taken: 0,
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
    #[inline(always)]
    pub fn next(
        &mut self,
        position: &Chess,
        attack_maps: &AttackMaps,
        history: &History,
    ) -> Option<Move> {
        loop {
            match self.stage {
                Stage::TtMove => {
                    self.stage = Stage::GenerateNoisy;
                    if self.tt_move.is_some() {
                        return self.tt_move;
                    }
                }
                Stage::GenerateNoisy => {
                    self.generate_noisy(position, attack_maps, history);
                    self.stage = Stage::GoodNoisy;
                }
                Stage::GoodNoisy => match self.next_good_noisy(position, attack_maps, history) {
                    None if self.min_gain.is_none() => self.stage = Stage::Killer,
                    mv => return mv,
                },
                Stage::Killer => {
                    self.stage = Stage::GenerateQuiet;
                    let wanted = self.quiet_context.is_some() && self.killer != self.tt_move;
                    if wanted && self.killer.is_some_and(|mv| position.is_legal(mv)) {
                        return self.killer;
                    }
                }
                Stage::GenerateQuiet => {
                    self.generate_quiet(position, attack_maps, history);
                    self.stage = Stage::Quiet;
                }
                Stage::Quiet => match self.quiet_context.and_then(|_| self.queue.take_best()) {
                    None => self.stage = Stage::BadNoisy,
                    mv => return mv,
                },
                Stage::BadNoisy => {
                    self.bad_noisy_taken += 1;
                    return self.bad_noisy.get(self.bad_noisy_taken - 1).copied();
                }
            }
        }
    }

    fn next_good_noisy(
        &mut self,
        position: &Chess,
        attack_maps: &AttackMaps,
        history: &History,
    ) -> Option<Move> {
        while let Some(mv) = self.queue.take_best() {
            let needed = self.min_gain.unwrap_or_else(|| {
                -history.noisy(position.turn(), mv) / good_capture_history_divisor()
            });
            let underpromotes = mv.promotion().is_some_and(|role| role != Role::Queen);
            if !underpromotes && see_given_attacks(position, attack_maps, mv, needed) {
                return Some(mv);
            }
            self.bad_noisy.push(mv);
        }
        None
    }

    /// Asks shakmaty only for the moves onto pieces that its attack tables show to be attacked, which
    /// is much cheaper than generating every move and keeping the captures.
    #[inline(never)]
    fn generate_noisy(&mut self, position: &Chess, attack_maps: &AttackMaps, history: &History) {
        let side = position.turn();
        let guarded = attack_maps[!side].by_role.pawn;
        let mut add = |moves: &[Move]| {
            for &mv in moves {
                if is_noisy(mv) && Some(mv) != self.tt_move {
                    self.queue.push(
                        mv,
                        order_victim_weight() * immediate_gain(mv) + history.noisy(side, mv),
                    );
                }
            }
        };
        let mut victims = attack_maps[side].by_role.map(|reach| reach & position.them());
        victims.pawn &= !Bitboard::BACKRANKS;
        if let Some(min_gain) = self.min_gain {
            // Where a pawn recaptures, at best that pawn is won back.
            let least = |role| min_gain + piece_value(role) - piece_value(Role::Pawn);
            let too_cheap = |role| worth_less_than(position.board(), least(role)) & guarded;
            victims = victims.zip_role().map(|(role, victims)| victims & !too_cheap(role));
        }
        for (role, victims) in victims.zip_role() {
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

    #[inline(never)]
    fn generate_quiet(&mut self, position: &Chess, attack_maps: &AttackMaps, history: &History) {
        let Some(context) = self.quiet_context else {
            return;
        };
        self.queue.clear();
        let tactics = Tactics::new(position, attack_maps);
        for &mv in position.legal_moves().iter() {
            if !is_noisy(mv) && Some(mv) != self.tt_move && Some(mv) != self.killer {
                let learned = history.quiet(&context, mv) + history.recent(context.side, mv);
                self.queue.push(mv, learned + tactics.score(mv));
            }
        }
    }
}

/// The pieces that are worth less than `least`.
#[inline(always)]
fn worth_less_than(board: &Board, least: i32) -> Bitboard {
    let pieces =
        |role| if piece_value(role) < least { board.by_role(role) } else { Bitboard::EMPTY };
    Role::ALL.map(pieces).into_iter().fold(Bitboard::EMPTY, |all, pieces| all | pieces)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::chess::random_positions;
    use crate::search::ordering::see::see_at_least;

    fn drain(mut picker: MovePicker, position: &Chess, history: &History) -> Vec<Move> {
        let attack_maps = AttackMaps::new(position.board());
        std::iter::from_fn(|| picker.next(position, &attack_maps, history)).collect()
    }

    #[test]
    fn every_legal_move_comes_exactly_once() {
        let history = bytemuck::zeroed_box::<History>();
        let mut killer = None;
        for position in random_positions(3000) {
            let legal = position.legal_moves();
            let context = Context {
                side: position.turn(),
                threats: Bitboard::EMPTY,
                earlier: Default::default(),
            };
            let picked = drain(
                MovePicker::all(legal.first().copied(), killer, context),
                &position,
                &history,
            );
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
            let picked = drain(MovePicker::noisy(None, 0), &position, &history);
            let mut sound = position.legal_moves();
            sound.retain(|mv| {
                is_noisy(*mv)
                    && mv.promotion().is_none_or(|role| role == Role::Queen)
                    && see_at_least(&position, *mv, 0)
            });
            assert_eq!(picked.iter().collect::<HashSet<_>>(), sound.iter().collect());
            assert!(picked.is_sorted_by_key(|&mv| -immediate_gain(mv)));
        }
    }
}
