//! The mate with bishop and knight, as an expert knows it by heart.
//!
//! Its turning point lies beyond the horizon of any level's search, so it is worked out backwards
//! from the mates, for all squares of the bare king at once.

use shakmaty::attacks::{bishop_attacks, king_attacks, knight_attacks};
use shakmaty::{Bitboard, Board, Chess, Color, Move, Position, Square};

use crate::chess::{after, beside};

/// No mate with bishop and knight takes more moves.
const LONGEST_MATE: usize = 33;

/// The moves that mate soonest, if the side to move wins with bishop and knight against a bare king.
pub fn quickest_mates(position: &Chess) -> Option<Vec<Move>> {
    let (board, us) = (position.board(), position.turn());
    let bishop = Hunters::of(board, us).filter(|_| board.occupied().count() == 4)?.bishop;
    let hunted = board.king_of(!us)?;
    let colour = if bishop.is_dark() { Bitboard::DARK_SQUARES } else { Bitboard::LIGHT_SQUARES };
    let placements = Square::ALL
        .into_iter()
        .flat_map(|king| colour.into_iter().map(move |bishop| (king, bishop)))
        .flat_map(|(king, bishop)| Square::ALL.map(|knight| Hunters { king, bishop, knight }))
        .filter(|hunters| hunters.occupied().count() == 3);

    // For each placement, the squares on which the bare king is to move and loses.
    let mut lost = vec![Bitboard::EMPTY; 64 * 64 * 64];
    (0..LONGEST_MATE).find_map(|_| {
        let before = lost.clone();
        for hunters in placements.clone() {
            lost[hunters.index()] = hunters.lost_squares(&before);
        }
        let wins = |mv: &Move| {
            Hunters::of(after(position, *mv).board(), us)
                .is_some_and(|hunters| lost[hunters.index()].contains(hunted))
        };
        let moves: Vec<Move> = position.legal_moves().into_iter().filter(wins).collect();
        (!moves.is_empty()).then_some(moves)
    })
}

/// Where the stronger side's pieces stand.
#[derive(Clone, Copy)]
struct Hunters {
    king: Square,
    bishop: Square,
    knight: Square,
}

impl Hunters {
    fn of(board: &Board, side: Color) -> Option<Self> {
        Some(Self {
            king: board.king_of(side)?,
            bishop: (board.by_color(side) & board.bishops()).single_square()?,
            knight: (board.by_color(side) & board.knights()).single_square()?,
        })
    }

    fn index(self) -> usize {
        (self.king.to_usize() * 64 + self.bishop.to_usize()) * 64 + self.knight.to_usize()
    }

    fn occupied(self) -> Bitboard {
        Bitboard::from(self.king).with(self.bishop).with(self.knight)
    }

    /// The squares on which the bare king is mated, or can only step into a loss that is known.
    fn lost_squares(self, known: &[Bitboard]) -> Bitboard {
        let (occupied, near_king) = (self.occupied(), king_attacks(self.king));
        let (diagonals, leaps) =
            (bishop_attacks(self.bishop, occupied), knight_attacks(self.knight));
        let after_a_move = (near_king & !occupied)
            .into_iter()
            .map(|king| Self { king, ..self })
            .chain((diagonals & !occupied).into_iter().map(|bishop| Self { bishop, ..self }))
            .chain((leaps & !occupied).into_iter().map(|knight| Self { knight, ..self }))
            .fold(Bitboard::EMPTY, |all, next| all | known[next.index()]);

        let checks = diagonals | leaps;
        let open = !(checks | near_king);
        // To take a piece is to escape.
        let escapes = open & (occupied | !after_a_move);
        let is_not_stalemate = checks | neighbours(open);
        is_not_stalemate & !(neighbours(escapes) | occupied | near_king)
    }
}

/// The squares that are a king's step away from any of these.
fn neighbours(squares: Bitboard) -> Bitboard {
    let row = squares | beside(squares);
    beside(squares) | row.shift(8) | row.shift(-8)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Game;

    fn moves(fen: &str) -> Option<String> {
        let mates = quickest_mates(Game::from_moves(fen, "").position())?;
        let uci = |mv: &Move| mv.to_uci(shakmaty::CastlingMode::Standard).to_string();
        Some(mates.iter().map(uci).collect::<Vec<_>>().join(" "))
    }

    #[test]
    fn it_gives_the_quickest_moves_for_either_side() {
        for (fen, expected) in [
            ("7k/8/6KN/8/8/8/8/2B5 w", "c1b2"),
            ("6B1/3k4/8/3N4/4K3/8/8/8 w", "e4e5"),
            ("8/5k2/1n4b1/8/8/K7/8/8 b", "f7e6"),
            ("8/8/8/8/4B3/6k1/2N5/2K5 w", "c1d2"),
        ] {
            assert_eq!(moves(fen).as_deref(), Some(expected), "{fen}");
        }
    }

    #[test]
    fn it_has_no_move_where_a_piece_falls_or_the_ending_is_another() {
        for fen in ["8/8/8/3BkN2/8/8/8/K7 w", "8/7p/4k3/8/8/8/8/KBN5 w", "8/8/4k3/8/8/8/8/KBN5 b"] {
            assert_eq!(moves(fen), None, "{fen}");
        }
    }
}
