//! Reads and writes FENs, forgiving what board editors get wrong.

use shakmaty::fen::{Fen, ParseFenError};
use shakmaty::{
    CastlingMode, Chess, Color, EnPassantMode, PositionError, PositionErrorKinds as Kinds, Setup,
};

/// The most pieces that one side may have. It keeps every position that can follow within shakmaty's
/// list of 270 moves.
pub const MAX_PIECES_PER_SIDE: usize = 20;

/// Why a FEN was refused.
#[derive(Debug, thiserror::Error)]
pub enum FenError {
    /// The text is not a FEN.
    #[error("malformed FEN: {0}")]
    Malformed(ParseFenError),
    /// One side has more than [`MAX_PIECES_PER_SIDE`].
    #[error(
        "too much material: {side} has {pieces} pieces, and the limit is {MAX_PIECES_PER_SIDE} a side"
    )]
    TooManyPieces { side: Color, pieces: usize },
    /// The position breaks the rules of chess.
    #[error("impossible position: {0}")]
    Impossible(&'static str),
}

/// What makes a position impossible, with the plainest cause first.
const IMPOSSIBILITIES: [(Kinds, &str); 6] = [
    (Kinds::EMPTY_BOARD, "the board is empty"),
    (Kinds::MISSING_KING, "a king is missing"),
    (Kinds::TOO_MANY_KINGS, "a side has more than one king"),
    (Kinds::PAWNS_ON_BACKRANK, "a pawn is on the first or last rank"),
    (Kinds::OPPOSITE_CHECK, "the side not to move is in check"),
    (Kinds::IMPOSSIBLE_CHECK, "no move could have given this check"),
];

/// Reads a FEN, an X-FEN or a Shredder-FEN.
///
/// The counters may be missing. Castling rights and an en passant square that the pieces contradict
/// are dropped.
pub fn parse_fen(text: &str, mode: CastlingMode) -> Result<Chess, FenError> {
    let text = super::text::plain(text);
    let fields: Vec<&str> = text.split_whitespace().collect();
    let setup = fields.join(" ").parse::<Fen>().map_err(FenError::Malformed)?.into_setup();
    if setup.pockets.is_some() || setup.remaining_checks.is_some() {
        return Err(FenError::Impossible("it belongs to a chess variant"));
    }
    for side in Color::ALL {
        let pieces = setup.board.by_color(side).count();
        if pieces > MAX_PIECES_PER_SIDE {
            return Err(FenError::TooManyPieces { side, pieces });
        }
    }
    let without_en_passant = Setup { ep_square: None, ..setup.clone() };
    build(setup, mode).or_else(|_| build(without_en_passant, mode))
}

fn build(setup: Setup, mode: CastlingMode) -> Result<Chess, FenError> {
    let position: Result<Chess, _> = setup.position(mode);
    position
        .or_else(PositionError::ignore_invalid_castling_rights)
        .or_else(PositionError::ignore_too_much_material)
        .map_err(|error| {
            let cause = IMPOSSIBILITIES
                .iter()
                .find(|(kind, _)| error.kinds().contains(*kind))
                .map_or("it breaks the rules of chess", |(_, cause)| cause);
            FenError::Impossible(cause)
        })
}

/// Writes a six-field FEN, which names an en passant square only when the capture is legal.
pub fn to_fen(position: &Chess) -> String {
    Fen::from_position(position, EnPassantMode::Legal).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(fen: &str) -> String {
        parse_fen(fen, CastlingMode::Standard).map_or_else(|e| e.to_string(), |p| to_fen(&p))
    }

    #[test]
    fn what_editors_leave_stale_is_dropped() {
        assert_eq!(read("4k3/8/8/8/8/8/8/R3K3 w KQkq e6"), "4k3/8/8/8/8/8/8/R3K3 w Q - 0 1");
        assert_eq!(
            read("4k3/8/8/3pP3/8/8/8/r3K3  w\t- d6 0 1"),
            "4k3/8/8/3pP3/8/8/8/r3K3 w - - 0 1"
        );
    }

    #[test]
    fn extra_material_is_accepted_up_to_the_limit() {
        let knights = "rnbqkbnr/pppppppp/8/8/8/NNNN4/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
        assert_eq!(read(knights), knights);
        assert_eq!(
            read("rnbqkbnr/pppppppp/8/8/8/NNNNN3/PPPPPPPP/RNBQKBNR w KQkq - 0 1"),
            "too much material: white has 21 pieces, and the limit is 20 a side"
        );
    }

    #[test]
    fn a_refusal_names_its_cause() {
        for (fen, cause) in [
            ("8/8/8/8/8/8/8/8 w - -", "the board is empty"),
            ("4k3/8/8/8/8/8/8/8 w - -", "a king is missing"),
            ("4k3/8/8/8/8/8/8/K1K5 w - -", "more than one king"),
            ("P3k3/8/8/8/8/8/8/K7 w - -", "a pawn is on the first or last rank"),
            ("4k3/8/8/8/8/8/8/4RK2 w - -", "the side not to move is in check"),
            ("4k3/8/8/8/8/1n6/2n5/K7 w - -", "no move could have given this check"),
            ("4k3/8/8/8/8/8/8/K7[Q] w - -", "chess variant"),
            ("4k3/8/8 w", "malformed FEN"),
            ("", "malformed FEN"),
        ] {
            assert!(read(fen).contains(cause), "{fen}: {}", read(fen));
        }
    }
}
