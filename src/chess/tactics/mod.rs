//! What a person sees on the board without calculating: loose pieces, attacks and near mates.
//!
//! Material is counted in pawns, as beginners learn it. Unlike the search's exchange evaluation,
//! everything here is played out with legal moves, because it is put to people as fact.

mod attack;
mod capture;
#[cfg(test)]
mod tests;

use shakmaty::{Board, Chess, Color, Move, Position, Role};

use super::{after, after_pass};
pub use attack::{Attack, attacks, threats};
pub use capture::{Hanging, SERIOUS_LOSS, gain, hanging, hung_by, victim_square};

/// A piece's worth in pawns. The king, who is never taken, has none.
pub fn value(role: Role) -> i32 {
    match role {
        Role::Pawn => 1,
        Role::Knight | Role::Bishop => 3,
        Role::Rook => 5,
        Role::Queen => 9,
        Role::King => 0,
    }
}

/// The worth of one side's pieces.
pub fn material(board: &Board, color: Color) -> i32 {
    board.by_color(color).into_iter().filter_map(|square| board.role_at(square)).map(value).sum()
}

/// How far one side is ahead in material.
pub fn lead(board: &Board, color: Color) -> i32 {
    material(board, color) - material(board, !color)
}

/// A move that mates at once.
pub fn mate_in_one(position: &Chess) -> Option<Move> {
    position.legal_moves().into_iter().find(|&mv| after(position, mv).is_checkmate())
}

/// Whether the side to move mates within so many moves, each of them a check.
pub fn mates_by_checks(position: &Chess, moves: u32) -> bool {
    let is_lost = |checked: Chess| {
        let is_mated = |evasion| mates_by_checks(&after(&checked, evasion), moves - 1);
        checked.is_check() && checked.legal_moves().into_iter().all(is_mated)
    };
    moves > 0 && position.legal_moves().into_iter().map(|mv| after(position, mv)).any(is_lost)
}

/// The mate in one that the side to move has to prevent.
pub fn threatened_mate(position: &Chess) -> Option<Move> {
    mate_in_one(&with_turn(position, !position.turn()).filter(|_| !position.is_check())?)
}

/// The position with `color` to move. There is none if the other king would be left in check.
fn with_turn(position: &Chess, color: Color) -> Option<Chess> {
    if position.turn() == color { Some(position.clone()) } else { after_pass(position) }
}
