//! A training record: bulletformat's 32 bytes, whose three spare ones say when and how the game ended.

use bulletformat::ChessBoard;
use shakmaty::{Chess, Color, Position, Role};

use crate::eval::Score;

/// The size of a record in a file.
pub const RECORD_LEN: usize = size_of::<ChessBoard>();
/// The most pieces that a record can hold.
pub const MAX_PIECES: usize = 32;
/// A record's result counts the mover's half points.
pub const WIN: u8 = 2;
// A record's piece code is a role counted from the pawn, and a bit for the side not to move.
pub const ROLE_BITS: u8 = 0b0111;
pub const OTHER_SIDE_BIT: u8 = 0b1000;
const KING: u8 = 5;
const BROKEN_OFF: u8 = 1;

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

/// Reads a record, and checks that it is a position.
pub fn parse(bytes: &[u8; RECORD_LEN]) -> Result<ChessBoard, RecordError> {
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

/// The record of a position with the mover's score and White's points.
pub fn new(
    position: &Chess,
    score: Score,
    white_result: f32,
    plies_to_end: u16,
) -> Option<ChessBoard> {
    let (board, turn) = (position.board(), position.turn());
    let [pawns, knights, bishops, rooks, queens, kings] =
        Role::ALL.map(|role| board.by_role(role).0);
    let bitboards =
        [board.white().0, board.black().0, pawns, knights, bishops, rooks, queens, kings];
    let white_score = turn.fold_wb(score, -score).0 as i16;
    let black_to_move = usize::from(turn == Color::Black);
    let record = ChessBoard::from_raw(bitboards, black_to_move, white_score, white_result).ok()?;
    let [low, high] = plies_to_end.to_le_bytes();
    Some(ChessBoard { extra: [low, high, 0], ..record })
}

/// The plies from a record to the end of its game. Zero means that they are not known.
pub fn plies_to_end(record: &ChessBoard) -> u16 {
    u16::from_le_bytes([record.extra[0], record.extra[1]])
}

/// Marks a record whose game was broken off, so that its result is only a guess.
pub fn broken_off(mut record: ChessBoard) -> ChessBoard {
    record.extra[2] = BROKEN_OFF;
    record
}

/// Whether a record was marked by [`broken_off`].
pub fn is_broken_off(record: &ChessBoard) -> bool {
    record.extra[2] == BROKEN_OFF
}

/// The plies from `record` to `next`, if that can be a later position of the same game.
pub fn plies_between(record: &ChessBoard, next: &ChessBoard) -> Option<u16> {
    let plies = plies_to_end(record).checked_sub(plies_to_end(next))?;
    let result = if plies % 2 == 0 { next.result } else { WIN - next.result };
    let captures = record.occ.count_ones().checked_sub(next.occ.count_ones())?;
    let follows = plies > 0 && plies_to_end(next) > 0 && captures <= plies.into();
    let ends_alike = result == record.result && is_broken_off(next) == is_broken_off(record);
    (follows && ends_alike).then_some(plies)
}
