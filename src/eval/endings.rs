//! Endings whose results are known: those against a bare king, and a queen against a piece or a pawn.
//!
//! The network learns winning chances, so among positions that are all won it gives no hint of the
//! way to mate. It also overrates the few where extra material cannot win.

use shakmaty::{Bitboard, Board, Chess, Color, File, Position, Rank, Role, Square};

use super::piece_value;
use crate::eval::Score;

/// Above anything that the network says, so that the last defender is always worth taking.
const WON: i32 = 8000;
/// Bishop and knight need most of the fifty moves, so they are not worth giving up material for.
const BARELY_WON: i32 = 700;
/// The same goes for a queen against a rook.
const QUEEN_AGAINST_ROOK: i32 = 1000;
/// A quick win, and so worth taking the last pawn for.
const QUEEN_AGAINST_MINOR: i32 = 4000;
/// Leaves a few centipawns of the largest lead that the network sees for a side that cannot mate.
const HOPELESS_DIVISOR: i32 = 64;
const PER_STEP_FROM_KING: i32 = 10;
const PER_STEP_FROM_CENTRE: i32 = 40;
const PER_STEP_TO_CORNER: i32 = 120;
const PER_STEP_BETWEEN_KINGS: i32 = 20;

/// The score of an ending that is known to be won or drawn, or `None` in any other position.
#[inline]
pub fn evaluate(position: &Chess) -> Option<Score> {
    let board = position.board();
    let has_few = |side| !board.by_color(side).without_first().more_than_one();
    if !has_few(Color::White) && !has_few(Color::Black) {
        return None;
    }
    let for_side = |loser| Some(Score::from_eval(score_against(board, loser)?));
    for_side(!position.turn()).or_else(|| Some(-for_side(position.turn())?))
}

/// The network's score for the side to move, all but taken away if it favours a side that cannot
/// force a win. What is left still tells a safe position from a doubtful one.
#[inline]
pub fn scale_unwinnable(position: &Chess, score: Score) -> Score {
    let board = position.board();
    // Nearly every position leaves here, before a branch on the score that is hard to predict.
    if board.pawns().intersects(board.white()) && board.pawns().intersects(board.black()) {
        return score;
    }
    let leader = position.turn() ^ (score < Score::DRAW);
    let can_win = can_force_mate(board, leader) && !is_queen_held_by_pawn(board, leader);
    if can_win { score } else { Score(score.0 / HOPELESS_DIVISOR) }
}

/// One knight cannot, and nor can any number of bishops on one colour.
#[inline]
fn can_force_mate(board: &Board, side: Color) -> bool {
    let force = force_of(board, side);
    if force.is_subset(board.bishops()) {
        force.intersects(Bitboard::DARK_SQUARES) && force.intersects(Bitboard::LIGHT_SQUARES)
    } else {
        force.more_than_one() || !force.is_subset(board.knights())
    }
}

/// A rook's or a bishop's pawn on the seventh rank holds a queen by stalemate in the corner, as long
/// as the queen's king is far away.
#[inline]
fn is_queen_held_by_pawn(board: &Board, side: Color) -> bool {
    let lone = |side| force_of(board, side).single_square();
    let (Some(queen), Some(pawn)) = (lone(side), lone(!side)) else { return false };
    let (corner_file, kings_reach) = match pawn.file() {
        File::A => (File::A, 4),
        File::C => (File::A, 2),
        File::F => (File::H, 2),
        File::H => (File::H, 4),
        _ => return false,
    };
    let last_rank = side.backrank();
    let corner = Square::from_coords(corner_file, last_rank);
    board.queens().contains(queen)
        && board.pawns().contains(pawn)
        && pawn.rank() == side.relative_rank(Rank::Second)
        && queen != Square::from_coords(pawn.file(), last_rank)
        && holds_corner(board, !side, corner)
        && board.king_of(side).is_some_and(|king| king.distance(pawn) > kings_reach)
}

/// The score of the side that plays against `loser`, if that one is the weaker in a known ending.
fn score_against(board: &Board, loser: Color) -> Option<i32> {
    let Some(defender) = force_of(board, loser).first() else {
        return if is_fortress(board, loser) { Some(0) } else { against_bare_king(board, loser) };
    };
    let is_queen_against_piece = board.occupied().count() == 4
        && board.pawns().is_empty()
        && board.queens().any()
        && board.queens() == force_of(board, !loser);
    is_queen_against_piece.then(|| against_piece(board, loser, defender))?
}

/// A king at the edge runs out of moves, and a piece that has to leave it falls to a fork.
fn against_piece(board: &Board, loser: Color, piece: Square) -> Option<i32> {
    let (hunted, hunter) = (board.king_of(loser)?, board.king_of(!loser)?);
    let base = if board.rooks().any() { QUEEN_AGAINST_ROOK } else { QUEEN_AGAINST_MINOR };
    Some(
        base + PER_STEP_FROM_CENTRE * steps_from_centre(hunted)
            + PER_STEP_FROM_KING * hunted.distance(piece) as i32
            - PER_STEP_BETWEEN_KINGS * steps_between(hunted, hunter),
    )
}

/// Two knights cannot force mate, and a rook's pawn cannot drive a king from its corner without the
/// bishop that covers it.
fn is_fortress(board: &Board, defender: Color) -> bool {
    let force = board.occupied() & !board.kings();
    if board.pawns().is_empty() {
        return force == board.knights() && force.count() <= 2;
    }
    [File::A, File::H].into_iter().any(|file| {
        let corner = Square::from_coords(file, defender.relative_rank(Rank::First));
        let other_colour =
            if corner.is_dark() { Bitboard::LIGHT_SQUARES } else { Bitboard::DARK_SQUARES };
        force == (board.pawns() & file) | (board.bishops() & other_colour)
            && holds_corner(board, defender, corner)
    })
}

fn against_bare_king(board: &Board, loser: Color) -> Option<i32> {
    let (hunted, hunter) = (board.king_of(loser)?, board.king_of(!loser)?);
    let on_dark = (board.bishops() & Bitboard::DARK_SQUARES).any();
    let on_light = (board.bishops() & Bitboard::LIGHT_SQUARES).any();
    let cornering = if board.rooks_and_queens().any() || (on_dark && on_light) {
        WON + PER_STEP_FROM_CENTRE * steps_from_centre(hunted)
    } else if board.bishops().any() && board.knights().any() && board.pawns().is_empty() {
        // Bishop and knight mate only in a corner of the bishop's colour.
        let square = if on_dark { hunted } else { hunted.flip_horizontal() };
        BARELY_WON + PER_STEP_TO_CORNER * (square.file() as i32 + square.rank() as i32 - 7).abs()
    } else {
        return None;
    };
    let material: i32 = Role::ALL
        .into_iter()
        .map(|role| piece_value(role) * board.by_role(role).count() as i32)
        .sum();
    Some(material + cornering - PER_STEP_BETWEEN_KINGS * steps_between(hunted, hunter))
}

/// All that `side` has but its king.
#[inline]
fn force_of(board: &Board, side: Color) -> Bitboard {
    board.by_color(side) & !board.kings()
}

/// Whether the king of `side` is in `corner` or beside it.
fn holds_corner(board: &Board, side: Color, corner: Square) -> bool {
    board.king_of(side).is_some_and(|king| king.distance(corner) <= 1)
}

fn steps_between(a: Square, b: Square) -> i32 {
    (a.file().distance(b.file()) + a.rank().distance(b.rank())) as i32
}

fn steps_from_centre(square: Square) -> i32 {
    let steps = |line: i32| (3 - line).max(line - 4);
    steps(square.file() as i32) + steps(square.rank() as i32)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Game;

    fn score(fen: &str) -> Option<Score> {
        evaluate(Game::from_moves(fen, "").position())
    }

    #[test]
    fn material_that_cannot_win_is_a_draw() {
        for fen in [
            "8/8/4k3/8/8/8/8/KNN5 w",
            "7k/8/8/8/8/8/7P/KB6 w",
            "8/k7/8/P7/P7/8/8/K7 b",
            "kb6/7p/8/8/8/8/8/7K w",
        ] {
            assert_eq!(score(fen), Some(Score::DRAW), "{fen}");
        }
    }

    #[test]
    fn only_a_side_that_can_force_a_win_keeps_its_lead() {
        for (fen, kept) in [
            ("8/8/4k3/7p/8/2B1B3/4K3/8 w", [10, -640]),
            ("8/8/4k3/7p/8/2B1B3/4K3/8 b", [640, -10]),
            ("8/8/4k3/6pp/8/2N5/4K3/8 w", [10, -640]),
            ("8/8/4k3/7n/8/2B5/4K3/8 w", [10, -10]),
            ("8/8/4k3/7p/8/2BB4/4K3/8 w", [640, -640]),
            ("8/8/4k3/7p/8/2NN4/4K3/8 w", [640, -640]),
            ("8/8/4k3/7r/8/2BP4/4K3/8 w", [640, -640]),
            ("3Q4/8/8/5K2/8/8/2p5/1k6 w", [10, -640]),
            ("6K1/7P/8/8/8/8/8/k2q4 w", [640, -10]),
            ("3Q4/8/8/8/4K3/8/2p5/1k6 w", [640, -640]),
            ("3Q4/8/8/4K3/8/8/p7/1k6 w", [640, -640]),
            ("3Q4/7K/8/8/8/8/1p6/k7 w", [640, -640]),
            ("3Q4/7K/8/8/8/2p5/8/1k6 w", [640, -640]),
            ("8/7K/8/8/8/8/k1p5/2Q5 w", [640, -640]),
        ] {
            let game = Game::from_moves(fen, "");
            assert_eq!(
                [640, -640].map(|lead| scale_unwinnable(game.position(), Score(lead)).0),
                kept,
                "{fen}"
            );
        }
    }

    #[test]
    fn pawns_that_may_win_are_left_to_the_network() {
        for fen in [
            "7k/8/8/8/8/8/7P/K1B5 w",
            "k7/8/8/8/8/8/7P/KB6 w",
            "7k/8/8/8/8/8/6PP/K7 w",
            "7k/8/8/8/8/8/7P/KN6 w",
        ] {
            assert_eq!(score(fen), None, "{fen}");
        }
    }

    #[test]
    fn a_queen_drives_a_king_from_the_centre_and_from_its_piece() {
        let [centre, edge, parted] =
            ["8/8/8/3kr3/8/8/8/KQ6 w", "3kr3/8/8/8/8/8/8/KQ6 w", "3k3r/8/8/8/8/8/8/KQ6 w"]
                .map(score);
        assert!(Some(Score::DRAW) < centre && centre < edge && edge < parted);
        assert_eq!(score("kq6/8/8/8/3KR3/8/8/8 w"), centre.map(|score| -score));
        assert!(parted < score("8/8/8/3kn3/8/8/8/KQ6 w"));
        for fen in ["8/8/8/3kq3/8/8/8/KQ6 w", "8/8/8/3kp3/8/8/8/KQ6 w", "8/8/8/3kn3/8/8/8/KR6 w"] {
            assert_eq!(score(fen), None, "{fen}");
        }
    }

    #[test]
    fn bishop_and_knight_aim_for_the_bishops_corner_and_count_less_than_a_rook() {
        let [right, wrong] = ["7k/8/8/8/8/8/8/2BNK3 w", "k7/8/8/8/8/8/8/2BNK3 w"].map(score);
        assert!(Some(Score::DRAW) < wrong && wrong < right);
        assert!(right < score("8/8/8/4k3/8/8/8/R3K3 w"));
    }
}
