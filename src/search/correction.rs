//! Correction histories: how far the search has found the evaluation off in similar positions.

use shakmaty::{Bitboard, Chess, Color, Position};

use super::Depth;
use super::ordering::history::{EarlierMoves, PieceTo, add_with_gravity};
use super::params::*;
use crate::chess::AttackMaps;
use crate::memory;

const INDEX_BITS: u32 = 13;
const LIMIT: i32 = 1024;
const MAX_BONUS: i32 = LIMIT / 4;
/// An error found at this depth is learned at its face value.
const FULL_TRUST_DEPTH: Depth = 8;
/// What the weights are fractions of.
const WEIGHT_UNIT: i32 = 512;

/// One thread's corrections, each by side to move.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Corrections {
    pawns: [[i16; 2]; 1 << INDEX_BITS],
    white_pieces: [[i16; 2]; 1 << INDEX_BITS],
    black_pieces: [[i16; 2]; 1 << INDEX_BITS],
    /// By the squares on which the mover's pieces are attacked.
    threats: [[i16; 2]; 1 << INDEX_BITS],
    last_move: [i16; PieceTo::COUNT],
    move_pair: [i16; 1 << INDEX_BITS],
}

impl Corrections {
    /// Starts to load what [`Self::get`] will need, as far as the attacks need not be known.
    #[inline]
    pub fn prefetch(&self, position: &Chess, [last, before, ..]: EarlierMoves) {
        let [pawns, white, black] = indices(position);
        memory::prefetch(&self.pawns[pawns]);
        memory::prefetch(&self.white_pieces[white]);
        memory::prefetch(&self.black_pieces[black]);
        if let Some(pair) = last.zip(before) {
            memory::prefetch(&self.move_pair[pair_index(pair)]);
        }
    }

    /// What to add to the evaluation.
    #[inline]
    pub fn get(&self, slots: &Slots) -> i32 {
        let Slots { side, pawns, white, black, threats, last_move, move_pair } = *slots;
        let pieces = self.white_pieces[white][side] + self.black_pieces[black][side];
        let by_move = last_move.map_or(0, |slot| self.last_move[slot]);
        let by_pair = move_pair.map_or(0, |slot| self.move_pair[slot]);
        (correction_pawn_weight() * i32::from(self.pawns[pawns][side])
            + correction_piece_weight() * i32::from(pieces)
            + correction_threat_weight() * i32::from(self.threats[threats][side])
            + correction_move_weight() * i32::from(by_move)
            + correction_move_pair_weight() * i32::from(by_pair))
            / WEIGHT_UNIT
    }

    /// Learns that a search scored `error` above the corrected evaluation.
    pub fn update(&mut self, slots: &Slots, error: i32, depth: Depth) {
        let Slots { side, pawns, white, black, threats, last_move, move_pair } = *slots;
        let bonus = (error * depth / FULL_TRUST_DEPTH).clamp(-MAX_BONUS, MAX_BONUS);
        let learn = |value: &mut i16| add_with_gravity(value, bonus, LIMIT);
        learn(&mut self.pawns[pawns][side]);
        learn(&mut self.white_pieces[white][side]);
        learn(&mut self.black_pieces[black][side]);
        learn(&mut self.threats[threats][side]);
        if let Some(slot) = last_move {
            learn(&mut self.last_move[slot]);
        }
        if let Some(slot) = move_pair {
            learn(&mut self.move_pair[slot]);
        }
    }
}

/// A position's place in each table of the [`Corrections`].
pub struct Slots {
    side: usize,
    pawns: usize,
    white: usize,
    black: usize,
    threats: usize,
    last_move: Option<usize>,
    move_pair: Option<usize>,
}

impl Slots {
    /// For a position that these moves led to.
    #[inline]
    pub fn new(
        position: &Chess,
        attack_maps: &AttackMaps,
        [last, before, ..]: EarlierMoves,
    ) -> Self {
        let [pawns, white, black] = indices(position);
        let attacked = position.us() & attack_maps[!position.turn()].once;
        Self {
            side: position.turn() as usize,
            pawns,
            white,
            black,
            threats: hash(attacked, Bitboard::EMPTY),
            last_move: last.map(PieceTo::index),
            move_pair: last.zip(before).map(pair_index),
        }
    }
}

/// Hashes of the pawns, of White's pieces and of Black's.
#[inline]
fn indices(position: &Chess) -> [usize; 3] {
    let board = position.board();
    let pieces = |side: Color| {
        let pieces = board.by_color(side) & !board.pawns();
        hash(pieces, pieces & board.rooks_and_queens())
    };
    [hash(board.pawns(), board.pawns() & board.white()), pieces(Color::White), pieces(Color::Black)]
}

#[inline]
fn pair_index((last, before): (PieceTo, PieceTo)) -> usize {
    hash(Bitboard(last.index() as u64), Bitboard(before.index() as u64))
}

/// Multiplicative hashing, which is cheaper here than keeping three more Zobrist keys.
#[inline]
fn hash(first: Bitboard, second: Bitboard) -> usize {
    /// 2^64 divided by the golden ratio.
    const MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;
    let mixed = first.0.wrapping_mul(MULTIPLIER) ^ second.0;
    ((mixed ^ mixed >> 32).wrapping_mul(MULTIPLIER) >> (64 - INDEX_BITS)) as usize
}
