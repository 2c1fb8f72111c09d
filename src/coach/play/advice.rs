//! What a teacher would point out: threats, and moves to think twice about.

use shakmaty::{Bitboard, Chess, Move, Position, Square};

use super::record::Record;
use crate::chess::after;
use crate::chess::notation::{
    describe, destination, how_it_moves, join, piece_on, role_name, san, sorted_names,
};
use crate::chess::tactics::{self, Attack, Hanging, mate_in_one};
use crate::coach::analyst::Assessment;
use crate::coach::remark::{Remark, ends};

/// The answer to `threats`, on the player's turn, with the squares of the pieces that it names.
pub fn threats(record: &Record) -> Remark {
    let position = record.position();
    let mut lines = Vec::new();
    let mut squares = Bitboard::EMPTY;
    if let Some(last) = record.plies().last() {
        let attacks = tactics::attacks(&last.before, last.mv);
        let targets: Vec<String> = attacks.iter().map(target).collect();
        let targets = if targets.is_empty() { "nothing".to_owned() } else { join(&targets, "and") };
        lines.push(format!("The last move, {}, attacks {targets}.", san(&last.before, last.mv)));
        squares.extend(attacks.iter().map(|attack| attack.square));
    }
    if let Some(mate) = tactics::threatened_mate(position) {
        lines.push(format!("Rookling threatens checkmate: {}.", describe(mate)));
    }
    let hanging = tactics::hanging(position, position.turn());
    lines.extend(hanging.iter().map(|piece| format!("Your {}.", how_it_hangs(piece))));
    squares.extend(hanging.iter().map(|piece| piece.square));
    if hanging.is_empty() {
        lines.push("None of your pieces hangs: Rookling wins nothing by capturing one.".to_owned());
    }
    Remark::new(lines.join("\n")).on(squares)
}

fn target(attack: &Attack) -> String {
    let victim = format!("your {} on {}", role_name(attack.target), attack.square);
    let uncovered =
        format!(" (by uncovering the {} on {})", role_name(attack.attacker), attack.from);
    if attack.discovered { victim + &uncovered } else { victim }
}

fn how_it_hangs(piece: &Hanging) -> String {
    let from = piece.capture.from().unwrap_or(piece.square);
    let (victim, taker) = (role_name(piece.role), role_name(piece.capture.role()));
    let (square, loss) = (piece.square, piece.loss);
    let points = if loss == 1 { "point" } else { "points" };
    format!(
        "{victim} on {square} hangs: the {taker} on {from} can take it, and you lose {loss} {points}"
    )
}

/// The coach's objection to a move, if it has one. It objects only where there was a choice.
pub fn objection(position: &Chess, mv: Move) -> Option<String> {
    let (next, name) = (after(position, mv), san(position, mv));
    let has_other = |is_fine: fn(&Chess) -> bool| {
        position.legal_moves().into_iter().any(|other| is_fine(&after(position, other)))
    };
    if next.is_stalemate() {
        let material = |color| tactics::material(next.board(), color);
        let is_winning = material(position.turn()) > material(next.turn())
            && !next.has_insufficient_material(position.turn());
        return (is_winning && has_other(|next| !next.is_stalemate())).then(|| {
            format!("{name} is stalemate. Rookling would have no move, and that is only a draw.")
        });
    }
    if let Some(mate) = mate_in_one(&next) {
        return has_other(|next| mate_in_one(next).is_none()).then(|| {
            format!("{name} allows checkmate in one, by {} ({}).", san(&next, mate), describe(mate))
        });
    }
    tactics::hung_by(position, mv)
        .map(|piece| format!("after {name}, your {}.", how_it_hangs(&piece)))
}

/// Tells the player of a check, on their turn.
pub fn check(position: &Chess) -> Option<Remark> {
    let checkers = position.checkers().into_iter();
    let names: Vec<_> =
        checkers.map(|it| format!("the {}", piece_on(position.board(), it))).collect();
    let text = format!("Check! Your king is attacked by {}.", join(&names, "and"));
    position.is_check().then(|| Remark::new(text).on(position.checkers()))
}

/// Suggests the first move of the best play.
pub fn hint(position: &Chess, best: &Assessment) -> Option<Remark> {
    let &mv = best.line.first()?;
    let prospect = match best.score.mate_moves() {
        Some(1) => " That is checkmate!".to_owned(),
        Some(moves @ 2..) => format!(" It leads to checkmate in {moves} moves."),
        _ => String::new(),
    };
    let text = format!("Try {}: {}.{prospect}", san(position, mv), describe(mv));
    Some(Remark::new(text).on(ends(mv)).along(position, &[mv]))
}

/// The moves of the piece on a square, and the squares that they reach.
pub fn moves_from(position: &Chess, square: Square) -> Remark {
    let mut moves = position.legal_moves();
    moves.retain(|mv| mv.from() == Some(square));
    let piece = piece_on(position.board(), square);
    let text = match position.board().piece_at(square) {
        None => format!("There is no piece on {square}."),
        Some(it) if it.color != position.turn() => format!("The {piece} is Rookling's."),
        Some(it) if moves.is_empty() => {
            format!("Your {piece} has no legal move now. {}", how_it_moves(it.role))
        }
        Some(_) => format!("Your {piece} can play: {}", sorted_names(position, moves.clone())),
    };
    Remark::new(text).on(Bitboard::from_iter(moves.into_iter().map(destination)))
}
