//! A position with its labels, packed as the trainer holds it in memory.

use bulletformat::ChessBoard;
use rand::Rng;
use rand::seq::SliceRandom;
use shakmaty::{Bitboard, Board, ByColor, ByRole, Color};

use crate::eval::nnue::UNITS_PER_LOGIT;
use crate::train::record::{self, OTHER_SIDE_BIT, ROLE_BITS};

/// The positions in a run. A run stays in the order played, since the trainer pays only for what
/// changes from one position to the next.
const RUN_LEN: usize = 16;

/// A position and what was learned about it, from the side to move's point of view.
#[derive(Clone, Copy)]
pub struct Example {
    /// The squares and the pieces, as in a record.
    occupied: u64,
    pieces: [u8; 16],
    /// The search's score, in the network's units.
    pub score: i16,
    /// The game's result, in half points, unless it was broken off.
    pub result: Option<u8>,
    /// The colour that the mover is given. It alternates as the game's sides did.
    pub mover: Color,
    lambda_return: u16,
}

impl Example {
    /// Labels a record that has been checked.
    pub fn new(record: &ChessBoard, lambda_return: f32) -> Self {
        Self {
            occupied: record.occ,
            pieces: record.pcs,
            score: record.score,
            result: (!record::is_broken_off(record)).then_some(record.result),
            mover: Color::from_white(record::plies_to_end(record).is_multiple_of(2)),
            lambda_return: (lambda_return * f32::from(u16::MAX)).round() as u16,
        }
    }

    /// The board, on which the mover has the colour [`Self::mover`].
    #[inline(always)]
    pub fn board(&self) -> Board {
        let (mut by_role, mut other_side) = ([0; 8], 0);
        let (mut squares, mut codes) = (self.occupied, u128::from_le_bytes(self.pieces));
        while squares != 0 {
            let (square, code) = (squares & squares.wrapping_neg(), codes as u8);
            by_role[usize::from(code & ROLE_BITS)] |= square;
            other_side |= square * u64::from(code & OTHER_SIDE_BIT != 0);
            (squares, codes) = (squares ^ square, codes >> 4);
        }
        let turned = |squares| Bitboard(self.mover.fold_wb(squares, u64::swap_bytes(squares)));
        let of_color =
            |color| if color == self.mover { self.occupied ^ other_side } else { other_side };
        Board::try_from_bitboards(
            ByRole::new_with(|role| turned(by_role[role as usize - 1])),
            ByColor::new_with(|color| turned(of_color(color))),
        )
        .expect("each square has one role and one colour")
    }

    /// The number of pieces.
    #[inline(always)]
    pub fn piece_count(&self) -> usize {
        self.occupied.count_ones() as usize
    }

    /// The search's score, in logits.
    #[inline(always)]
    pub fn logit(&self) -> f32 {
        f32::from(self.score) / UNITS_PER_LOGIT as f32
    }

    /// The points, from 0 to 1, that the position went on to be worth.
    #[inline(always)]
    pub fn lambda_return(&self) -> f32 {
        f32::from(self.lambda_return) / f32::from(u16::MAX)
    }
}

/// Shuffles runs of neighbouring examples.
pub fn shuffle(examples: &mut [Example], rng: &mut impl Rng) {
    examples.as_chunks_mut::<RUN_LEN>().0.shuffle(rng);
}
