//! Random positions to start from: double Fischer random, and endings.

use std::ops::Range;

use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use shakmaty::{Bitboard, Board, CastlingMode, Chess, Color, File, Position, Role, Setup, Square};

/// The random moves that spread the pawns and the kings before an ending is cut from the position.
const SPREADING_PLIES: Range<usize> = 40..100;
/// The most pieces that a side keeps, beside its king and pawns.
const MAX_OFFICERS: usize = 2;
/// The range of an ending's chance to keep the pawns of each file.
const FILES_KEPT: Range<f64> = 0.1..0.8;
/// Each pawn's further chance to go, which makes the extra and the passed ones.
const PAWN_LOST: f64 = 0.2;

/// A Chess960 position in which each side has a back rank of its own.
pub fn double_fischer_random(rng: &mut impl Rng) -> Chess {
    let mut board = Board::new();
    for side in Color::ALL {
        for (file, role) in File::ALL.into_iter().zip(back_rank(rng)) {
            board.set_piece_at(Square::from_coords(file, side.backrank()), role.of(side));
        }
    }
    let setup = Setup { castling_rights: board.rooks(), board, ..Setup::empty() };
    setup.position(CastlingMode::Chess960).expect("each king stands between its rooks")
}

/// Bishops on both colours, and the king between the rooks.
fn back_rank(rng: &mut impl Rng) -> [Role; 8] {
    use Role::*;
    let mut rank = [Rook, Knight, Bishop, Queen, King, Bishop, Knight, Rook];
    loop {
        rank.shuffle(rng);
        let castlers = rank.iter().filter(|role| matches!(role, Rook | King));
        let bishops_on_one_colour = rank.iter().step_by(2).filter(|&&role| role == Bishop);
        if castlers.eq(&[Rook, King, Rook]) && bishops_on_one_colour.count() == 1 {
            return rank;
        }
    }
}

/// What is left when most pieces are taken off after random moves, if that is a legal position.
pub fn ending(rng: &mut impl Rng) -> Option<Chess> {
    let mut position = Chess::new();
    for _ in 0..rng.random_range(SPREADING_PLIES) {
        position.play_unchecked(*position.legal_moves().choose(rng)?);
    }
    let mut board = position.board().clone();
    for square in !(board.kings() | officers_kept(&board, rng) | pawns_kept(&board, rng)) {
        board.discard_piece_at(square);
    }
    let setup =
        Setup { board, turn: position.turn(), fullmoves: position.fullmoves(), ..Setup::empty() };
    setup.position(CastlingMode::Standard).ok()
}

/// Half of the time Black keeps the same kinds as White, as in most endings that are played.
fn officers_kept(board: &Board, rng: &mut impl Rng) -> Bitboard {
    let white = some_officers(board, Color::White, rng);
    if rng.random() {
        return white | some_officers(board, Color::Black, rng);
    }
    Role::ALL.into_iter().fold(white, |kept, role| {
        let count = (white & board.by_role(role)).count();
        kept | some_of(board.by_piece(role.of(Color::Black)), count, rng)
    })
}

fn some_officers(board: &Board, side: Color, rng: &mut impl Rng) -> Bitboard {
    let count = rng.random_range(0..=MAX_OFFICERS);
    some_of(board.by_color(side) & !board.pawns() & !board.kings(), count, rng)
}

fn some_of(squares: Bitboard, count: usize, rng: &mut impl Rng) -> Bitboard {
    Bitboard::from_iter(squares.into_iter().choose_multiple(rng, count))
}

fn pawns_kept(board: &Board, rng: &mut impl Rng) -> Bitboard {
    let share = rng.random_range(FILES_KEPT);
    let files = File::ALL.map(|_| rng.random_bool(share));
    let is_kept = |pawn: &Square| files[pawn.file() as usize] && !rng.random_bool(PAWN_LOST);
    board.pawns().into_iter().filter(is_kept).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::eval::nnue::testing::seeded;

    #[test]
    fn there_are_960_back_ranks_and_each_side_may_castle_both_ways() {
        let mut rng = seeded(1);
        assert_eq!((0..12_000).map(|_| back_rank(&mut rng)).collect::<HashSet<_>>().len(), 960);
        for _ in 0..100 {
            assert_eq!(double_fischer_random(&mut rng).castles().castling_rights().count(), 4);
        }
    }

    #[test]
    fn endings_have_few_pieces_and_many_kinds_of_material() {
        let mut rng = seeded(1);
        let mut kinds = HashSet::new();
        for position in (0..300).filter_map(|_| ending(&mut rng)) {
            let board = position.board();
            assert!((board.occupied() & !board.pawns()).count() <= 2 * (1 + MAX_OFFICERS));
            kinds.insert(board.material());
        }
        assert!(kinds.len() > 200, "{}", kinds.len());
    }
}
