//! Pairs of pawns on the same file or on neighbouring ones, as inputs of the network.
//!
//! Chains, levers, holes and doubled pawns are all made of such pairs. They change only with the
//! pawns, so the accumulators hold them.

use shakmaty::{Bitboard, Board, Color, Square};

use super::feature::{Feature, Perspective, SQUARE_INPUTS};
use crate::chess::beside;

/// The pairs of squares that can hold a pair of pawns: 15 on each file, and 36 on each two.
pub const MAX_PAIRS: usize = 8 * 15 + 7 * 36;
/// Each pawn of a pair has either colour.
pub const PAIR_INPUTS: usize = 4 * MAX_PAIRS;
/// Single pawns are the first inputs.
const PAWN_INPUTS: usize = 2 * Square::ALL.len();

/// For each input of a pair, in order, the inputs of its two pawns: the higher, then the lower.
pub static PAIRS: [[usize; 2]; PAIR_INPUTS] = {
    const fn can_stand(pawn: usize) -> bool {
        matches!(pawn / 8 % 8, 1..=6)
    }
    let (mut pairs, mut found, mut candidate) = ([[0; 2]; PAIR_INPUTS], 0, 0);
    while found < PAIR_INPUTS {
        let (high, low) = (candidate / PAWN_INPUTS, candidate % PAWN_INPUTS);
        let are_near = (high % 8).abs_diff(low % 8) <= 1 && high % 64 != low % 64;
        if high > low && are_near && can_stand(high) && can_stand(low) {
            pairs[found] = [high, low];
            found += 1;
        }
        candidate += 1;
    }
    pairs
};

/// The input of a pair, by those of its pawns in either order.
static INPUT_OF: [[u16; PAWN_INPUTS]; PAWN_INPUTS] = {
    let (mut inputs, mut index) = ([[0; PAWN_INPUTS]; PAWN_INPUTS], 0);
    while index < PAIR_INPUTS {
        let [high, low] = PAIRS[index];
        inputs[high][low] = (SQUARE_INPUTS + index) as u16;
        inputs[low][high] = inputs[high][low];
        index += 1;
    }
    inputs
};

/// Two pawns, at most a file apart.
#[derive(Clone, Copy)]
pub struct PawnPair([Feature; 2]);

impl PawnPair {
    /// The input that this pair turns on in `perspective`.
    #[inline(always)]
    pub fn input(self, perspective: Perspective) -> usize {
        let [first, second] = self.0.map(|pawn| perspective.input(pawn) % PAWN_INPUTS);
        usize::from(INPUT_OF[first][second])
    }
}

/// The pawns of a board.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Pawns {
    all: Bitboard,
    white: Bitboard,
}

impl Pawns {
    /// The pawns on `board`.
    #[inline(always)]
    pub fn of(board: &Board) -> Self {
        Self { all: board.pawns(), white: board.pawns() & board.white() }
    }

    /// Gives `found` each pair that these pawns make and `other` does not.
    #[inline(always)]
    pub fn pairs_not_in(self, other: Self, mut found: impl FnMut(PawnPair)) {
        let mut partners = self.all;
        for square in self.all & (!other.all | (self.white ^ other.white)) {
            partners.discard(square);
            let file = Bitboard::from_file(square.file());
            for partner in partners & (file | beside(file)) {
                found(PawnPair([self.feature(square), self.feature(partner)]));
            }
        }
    }

    #[inline(always)]
    fn feature(self, square: Square) -> Feature {
        Feature::new(Color::from_white(self.white.contains(square)).pawn(), square)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The squares of the pairs that the first board has and the second lacks.
    fn new_pairs(board: &str, other: &str) -> String {
        let [pawns, other] = [board, other].map(|fen| Pawns::of(&fen.parse().unwrap()));
        let (white, mut names) = (Perspective::new(Color::White, Square::A1), Vec::new());
        pawns.pairs_not_in(other, |pair| {
            let squares =
                PAIRS[pair.input(white) - SQUARE_INPUTS].map(|pawn| Square::ALL[pawn % 64]);
            names.push(format!("{}{}", squares[0], squares[1]));
        });
        names.join(" ")
    }

    #[test]
    fn pawns_pair_up_to_a_file_apart_and_not_round_the_edge() {
        assert_eq!(new_pairs("8/7p/8/1p6/P7/3P4/P7/8", "8/8/8/8/8/8/8/8"), "a4a2 b5a2 b5a4");
    }

    #[test]
    fn a_pawn_that_takes_a_pawn_makes_new_pairs() {
        let (before, after) = ("8/8/2p5/3p4/4P3/5P2/8/8", "8/8/2p5/3P4/8/5P2/8/8");
        assert_eq!(new_pairs(after, before), "c6d5");
        assert_eq!(new_pairs(before, after), "e4f3 d5e4 c6d5");
    }

    #[test]
    fn the_pairs_run_from_the_lowest_inputs_to_the_highest() {
        assert_eq!([PAIRS[0], PAIRS[PAIR_INPUTS - 1]], [[9, 8], [64 + 55, 64 + 54]]);
        assert!(PAIRS.is_sorted());
    }
}
