//! Drives a bare king to where it can be mated.
//!
//! The network learns winning chances, and these positions are all won, so it gives no hint of the
//! way to mate.

use shakmaty::{Bitboard, Board, Chess, Color, Position, Role, Square};

use super::exchange::worth;
use crate::score::Score;

/// Above anything that the network says, so that the last defender is always worth taking.
const WON: i32 = 8000;
const PER_STEP_FROM_CENTRE: i32 = 40;
const PER_STEP_TO_CORNER: i32 = 120;
const PER_STEP_BETWEEN_KINGS: i32 = 20;

/// The score of a bare king against enough to force mate, or `None` in any other position.
#[inline]
pub fn evaluate(position: &Chess) -> Option<Score> {
    let board = position.board();
    let loser = Color::ALL.into_iter().find(|&side| !board.by_color(side).more_than_one())?;
    let score = Score::from_eval(winning_score(board, loser)?);
    Some(if position.turn() == loser { -score } else { score })
}

fn winning_score(board: &Board, loser: Color) -> Option<i32> {
    let (hunted, hunter) = (board.king_of(loser)?, board.king_of(!loser)?);
    let on_dark = (board.bishops() & Bitboard::DARK_SQUARES).any();
    let on_light = (board.bishops() & Bitboard::LIGHT_SQUARES).any();
    let cornering = if board.rooks_and_queens().any() || (on_dark && on_light) {
        PER_STEP_FROM_CENTRE * steps_from_centre(hunted)
    } else if board.bishops().any() && board.knights().any() {
        // Bishop and knight mate only in a corner of the bishop's colour.
        let square = if on_dark { hunted } else { hunted.flip_horizontal() };
        PER_STEP_TO_CORNER * (square.file() as i32 + square.rank() as i32 - 7).abs()
    } else {
        return None;
    };
    let material: i32 =
        Role::ALL.into_iter().map(|role| worth(role) * board.by_role(role).count() as i32).sum();
    let gap =
        (hunted.file().distance(hunter.file()) + hunted.rank().distance(hunter.rank())) as i32;
    Some(WON + material + cornering - PER_STEP_BETWEEN_KINGS * gap)
}

fn steps_from_centre(square: Square) -> i32 {
    let steps = |line: i32| (3 - line).max(line - 4);
    steps(square.file() as i32) + steps(square.rank() as i32)
}

/// Whether an evaluation came from here. Its steps are too fine to survive any correction.
#[inline]
pub fn is_hunt(eval: Score) -> bool {
    eval.0.abs() >= WON
}
