//! What a move attacks.

use std::cmp::Reverse;

use shakmaty::{Bitboard, Board, Chess, Move, Position, Role, Square};

use super::{after, value};

/// One piece bearing on an enemy piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attack {
    pub from: Square,
    pub attacker: Role,
    pub square: Square,
    pub target: Role,
    /// Whether the attacker stood still, and the move opened its line.
    pub discovered: bool,
}

/// The attacks of the piece that moves, and those that it uncovers. The most valuable target is first.
pub fn attacks(before: &Chess, mv: Move) -> Vec<Attack> {
    let next = after(before, mv);
    let (old, new) = (before.board(), next.board());
    let mut found = Vec::new();
    for from in next.them() {
        let Some(attacker) = new.role_at(from) else { continue };
        let discovered = old.piece_at(from) == new.piece_at(from);
        let known = if discovered { old.attacks_from(from) } else { Bitboard::EMPTY };
        for square in new.attacks_from(from) & next.us() & !known {
            let attack = |target| Attack { from, attacker, square, target, discovered };
            found.extend(new.role_at(square).map(attack));
        }
    }
    found.sort_by_key(|attack| Reverse(attack.target));
    found
}

/// Those of a move's attacks that have to be answered.
pub fn threats(before: &Chess, mv: Move) -> Vec<Attack> {
    let next = after(before, mv);
    attacks(before, mv).into_iter().filter(|attack| is_threat(next.board(), attack)).collect()
}

/// Whether an attack has to be answered: it is on the king, a dearer piece or an unguarded one.
fn is_threat(board: &Board, attack: &Attack) -> bool {
    let Some(owner) = board.color_at(attack.square) else { return false };
    let guards = board.attacks_to(attack.square, owner, board.occupied().without(attack.from));
    match attack.target {
        Role::King => true,
        Role::Pawn => false,
        _ if guards.is_empty() => true,
        target => attack.attacker != Role::King && value(target) > value(attack.attacker),
    }
}
