//! What a teacher would point out on the board: threats, checks, and what a piece can do.

use shakmaty::{Bitboard, Chess, Move, Position, Role, Square};

use super::record::Ply;
use crate::chess::after_pass;
use crate::chess::notation::{
    describe, destination, join, piece_on, role_name, san, sorted_names, why_stuck, written,
};
use crate::chess::tactics::{self, Attack, Hanging};
use crate::coach::analyst::Assessment;
use crate::coach::explain::{Idea, Plan};
use crate::coach::remark::{Remark, ends};

/// What Rookling's last move attacks.
pub fn attacks(last: &Ply) -> Remark {
    let attacks = tactics::attacks(&last.before, last.mv);
    let targets: Vec<String> = attacks.iter().map(target).collect();
    let targets = if targets.is_empty() { "nothing".to_owned() } else { join(&targets, "and") };
    Remark::new(format!("The last move, {}, attacks {targets}.", san(&last.before, last.mv)))
        .on(Bitboard::from_iter(attacks.iter().map(|attack| attack.square)))
}

fn target(attack: &Attack) -> String {
    let victim = format!("your {} on {}", role_name(attack.target), attack.square);
    let uncovered =
        format!(" (by uncovering the {} on {})", role_name(attack.attacker), attack.from);
    if attack.discovered { victim + &uncovered } else { victim }
}

/// What Rookling would do after a pass, and whatever else hangs. In check there is no `threat`.
pub fn threats(position: &Chess, threat: Option<&Assessment>) -> Vec<Remark> {
    let mut hanging = tactics::hanging(position, position.turn());
    let Some((passed, threat)) = after_pass(position).zip(threat) else {
        return check(position).into_iter().chain(hanging.iter().map(how_it_hangs)).collect();
    };
    let Some(plan) = Plan::threat(&passed, threat) else {
        let text = "Rookling threatens nothing: even with another move, it could win nothing.";
        return vec![Remark::new(text)];
    };
    let first = plan.line[0];
    hanging.retain(|piece| piece.capture.to() != first.to() && piece.role != Role::Pawn);
    let line = if plan.line.len() > 1 {
        format!(" The line is {}.", written(&passed, &plan.line))
    } else {
        String::new()
    };
    let aim = match plan.idea {
        Idea::HangingPiece => String::new(),
        _ => format!(", to {}", plan.aim),
    };
    let text =
        format!("Rookling threatens {} ({}){aim}.{line}", san(&passed, first), describe(first));
    let main = Remark::new(text).on(plan.squares | ends(first)).along(&passed, &plan.line);
    [main].into_iter().chain(hanging.iter().map(how_it_hangs)).collect()
}

fn how_it_hangs(piece: &Hanging) -> Remark {
    let (square, from) = (piece.square, piece.capture.from().unwrap_or(piece.square));
    let (victim, taker) = (role_name(piece.role), role_name(piece.capture.role()));
    let text = format!("Your {victim} on {square} is in danger too, from the {taker} on {from}.");
    Remark::new(text).on(square)
}

/// Tells the player of a check, on their turn.
pub fn check(position: &Chess) -> Option<Remark> {
    let checkers = position.checkers().into_iter();
    let names: Vec<_> =
        checkers.map(|it| format!("the {}", piece_on(position.board(), it))).collect();
    let text = format!("Check! Your king is attacked by {}.", join(&names, "and"));
    position.is_check().then(|| Remark::new(text).on(position.checkers()))
}

/// The moves of the piece on a square, and the squares that they reach.
pub fn moves_from(position: &Chess, square: Square) -> Remark {
    let moves: Vec<Move> =
        position.legal_moves().into_iter().filter(|mv| mv.from() == Some(square)).collect();
    let piece = piece_on(position.board(), square);
    let text = match position.board().color_at(square) {
        None => format!("There is no piece on {square}."),
        Some(color) if color != position.turn() => format!("The {piece} is Rookling's."),
        Some(_) if moves.is_empty() => {
            format!("Your {piece} has no legal move now. {}", why_stuck(position, square))
        }
        Some(_) => format!("Your {piece} can play: {}", sorted_names(position, moves.clone())),
    };
    Remark::new(text).on(Bitboard::from_iter(moves.into_iter().map(destination)))
}

/// The same for each of the player's pieces of one kind.
pub fn moves_of(position: &Chess, role: Role) -> Remark {
    match position.our(role) {
        Bitboard::EMPTY => Remark::new(format!("You have no {}.", role_name(role))),
        pieces => Remark::joined(pieces.into_iter().map(|square| moves_from(position, square))),
    }
}
