//! A training record, checked once and then decoded into the network's inputs.

use arrayvec::ArrayVec;
use bulletformat::ChessBoard;
use shakmaty::{Board, Color, Piece, Role, Square};

use super::lambda_return;
use crate::chess::AttackMaps;
use crate::eval::nnue::{Feature, MAX_MOTIFS, Perspective, UNITS_PER_LOGIT};

/// The size of a record in a file.
pub const RECORD_LEN: usize = size_of::<ChessBoard>();
const MAX_PIECES: usize = 32;
/// A record's result counts half points.
const WIN: u8 = 2;
// A record's piece code is a role counted from the pawn, and a bit for the side not to move.
const ROLE_BITS: u8 = 0b0111;
const OTHER_SIDE_BIT: u8 = 0b1000;
const KING: u8 = 5;

/// Why 32 bytes are not a record.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum RecordError {
    #[error("it has more than {MAX_PIECES} pieces")]
    TooManyPieces,
    #[error("it has an unknown piece")]
    UnknownPiece,
    #[error("it does not have one king a side, on the squares that it states")]
    Kings,
    #[error("its result is not a win, a draw or a loss")]
    Result,
}

/// Reads a record that is safe to give to [`Sample::new`].
pub fn parse_record(bytes: &[u8; RECORD_LEN]) -> Result<ChessBoard, RecordError> {
    let record = ChessBoard {
        occ: u64::from_le_bytes(std::array::from_fn(|i| bytes[i])),
        pcs: std::array::from_fn(|i| bytes[8 + i]),
        score: i16::from_le_bytes([bytes[24], bytes[25]]),
        result: bytes[26],
        ksq: bytes[27],
        opp_ksq: bytes[28],
        extra: [bytes[29], bytes[30], bytes[31]],
    };
    if record.occ.count_ones() as usize > MAX_PIECES {
        return Err(RecordError::TooManyPieces);
    }
    let mut kings = [0_u64; 2];
    for (code, square) in record {
        if code & ROLE_BITS > KING {
            return Err(RecordError::UnknownPiece);
        }
        kings[usize::from(code & OTHER_SIDE_BIT != 0)] |=
            u64::from(code & ROLE_BITS == KING) << square;
    }
    // Each side's king square is stated as that side sees it.
    let stated = [record.ksq, record.opp_ksq].map(|square| 1_u64.checked_shl(square.into()));
    if stated != [Some(kings[0]), Some(kings[1].swap_bytes())] {
        return Err(RecordError::Kings);
    }
    if record.result > WIN {
        return Err(RecordError::Result);
    }
    Ok(record)
}

/// A position and what was learned about it, all from the side to move's point of perspective.
pub struct Sample {
    /// For each piece and motif, the input that it turns on for the side to move and for the other side.
    pub inputs: ArrayVec<[u16; 2], { MAX_PIECES + MAX_MOTIFS }>,
    pub pieces: usize,
    /// The search's score, in logits.
    pub score: f32,
    /// The points, from 0 to 1, that the position went on to be worth.
    pub lambda_return: f32,
}

impl Sample {
    #[inline(always)]
    pub fn new(record: &ChessBoard) -> Self {
        // A record is turned so that White is to move; only a king's file matters to a perspective.
        let square = |index: u8| Square::new(u32::from(index % 64));
        let mover = Perspective::new(Color::White, square(record.ksq));
        let other = Perspective::new(Color::Black, square(record.opp_ksq));
        let mut inputs = ArrayVec::new();
        let mut add =
            |feature| inputs.push([mover.input(feature) as u16, other.input(feature) as u16]);
        let mut board = Board::empty();
        for (code, index) in *record {
            let (piece, square) = (piece(code), square(index));
            add(Feature::new(piece, square));
            board.set_piece_at(square, piece);
        }
        Feature::of_motifs(&board, &AttackMaps::new(&board), add);
        let pieces = record.occ.count_ones() as usize;
        Self {
            inputs,
            pieces,
            score: score_in_logits(record),
            lambda_return: lambda_return::of(record),
        }
    }
}

/// The search's score for the side to move.
#[inline(always)]
pub fn score_in_logits(record: &ChessBoard) -> f32 {
    f32::from(record.score) / UNITS_PER_LOGIT as f32
}

/// What the game brought the side to move: 0, 0.5 or 1.
pub fn points(record: &ChessBoard) -> f32 {
    f32::from(record.result) / f32::from(WIN)
}

#[inline(always)]
fn piece(code: u8) -> Piece {
    Role::ALL[usize::from(code & ROLE_BITS)].of(Color::from_white(code & OTHER_SIDE_BIT == 0))
}
