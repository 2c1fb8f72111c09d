//! What captures win, and so which pieces hang.

use std::cmp::Reverse;

use shakmaty::{Chess, Color, Move, Position, Role, Square};

use super::{after, mate_in_one, value, with_turn};

/// The least loss that is worth a warning: a piece for a pawn, or a rook for a knight.
pub const SERIOUS_LOSS: i32 = 2;

/// A piece that the enemy can take at a profit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hanging {
    pub square: Square,
    pub role: Role,
    /// The enemy's best way to take it.
    pub capture: Move,
    /// What its owner is down once the exchange is over.
    pub loss: i32,
}

/// What a move wins, or if negative loses, once both sides have taken what they want on its square.
pub fn gain(position: &Chess, mv: Move) -> i32 {
    if mv.is_castle() {
        return 0;
    }
    let next = after(position, mv);
    // Taking with the cheapest piece is the rule that people use, and it keeps this from branching.
    let retake = next
        .capture_moves()
        .into_iter()
        .filter(|&reply| victim_square(reply) == mv.to())
        .min_by_key(|reply| (reply.role(), Reverse(reply.promotion())));
    taken(mv) - retake.map_or(0, |reply| gain(&next, reply).max(0))
}

/// The pieces of `owner` that the enemy could win if it were the enemy's move, the worst loss first.
pub fn hanging(position: &Chess, owner: Color) -> Vec<Hanging> {
    let mut pieces = match with_turn(position, !owner) {
        Some(enemy_to_move) => winnable(&enemy_to_move),
        // The owner is in check, so the enemy gets to take only after the answer to it.
        None => lost_after_every_answer(position),
    };
    pieces.sort_by_key(|piece| (Reverse(piece.loss), Reverse(piece.role)));
    pieces
}

/// The piece that a move leaves to be won, where another move would have lost less.
pub fn hung_by(before: &Chess, mv: Move) -> Option<Hanging> {
    let cost = |mv| worst_loss(before, mv).map_or(0, |piece| piece.loss) - taken(mv);
    let piece = worst_loss(before, mv).filter(|piece| piece.role != Role::Pawn)?;
    let loss = piece.loss - taken(mv);
    let avoidable = || before.legal_moves().into_iter().any(|other| cost(other) < loss);
    (loss >= SERIOUS_LOSS && avoidable()).then_some(Hanging { loss, ..piece })
}

/// The most that the enemy can win straight after a move, without walking into mate.
fn worst_loss(before: &Chess, mv: Move) -> Option<Hanging> {
    let next = after(before, mv);
    let mut pieces = hanging(&next, before.turn()).into_iter();
    pieces.find(|piece| mate_in_one(&after(&next, piece.capture)).is_none())
}

/// The pieces that the side to move can win.
fn winnable(position: &Chess) -> Vec<Hanging> {
    let captures = position.capture_moves().into_iter().filter_map(|capture| {
        let (role, loss) = (capture.capture()?, gain(position, capture));
        (loss > 0).then(|| Hanging { square: victim_square(capture), role, capture, loss })
    });
    let mut pieces: Vec<Hanging> = captures.collect();
    pieces.sort_by_key(|piece| (piece.square, Reverse(piece.loss), piece.capture.role()));
    pieces.dedup_by_key(|piece| piece.square);
    pieces
}

fn lost_after_every_answer(position: &Chess) -> Vec<Hanging> {
    let answers = position.legal_moves().into_iter().map(|mv| winnable(&after(position, mv)));
    let in_both = |mut pieces: Vec<Hanging>, others: Vec<Hanging>| {
        pieces.retain(|piece| others.iter().any(|other| other.square == piece.square));
        pieces
    };
    let mut pieces = answers.reduce(in_both).unwrap_or_default();
    // A piece that hangs only once it has blocked the check is not there yet.
    pieces.retain(|piece| position.us().contains(piece.square));
    pieces
}

/// What a move captures and promotes to.
fn taken(mv: Move) -> i32 {
    mv.capture().map_or(0, value) + mv.promotion().map_or(0, |role| value(role) - value(Role::Pawn))
}

/// Where the piece that a capture takes stands.
pub fn victim_square(capture: Move) -> Square {
    match capture {
        Move::EnPassant { from, to } => Square::from_coords(to.file(), from.rank()),
        _ => capture.to(),
    }
}
