//! Moves as people type them, and why one is refused, in a beginner's words.
//!
//! shakmaty alone decides what is legal. `castling` and `obstacle` only explain its refusals.

mod castling;
mod obstacle;
mod spoken;
#[cfg(test)]
mod tests;
pub(super) mod typed;
mod words;

use shakmaty::{CastlingSide, Chess, Move, Position, Role};

pub use obstacle::why_stuck;
use spoken::Capture;
pub use typed::read_role;
use typed::{PartialMove, Typed};
pub use words::{
    color_name, describe, destination, how_it_moves, join, move_number, numbered, piece_on,
    role_name, san, sorted_names, steps, written,
};

use crate::chess::Game;

/// Why a text is not one legal move. Each shows as whole sentences.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("That is not a move. Type a piece's letter and a square (Nf3), or two squares (g1f3).")]
    NotAMove,
    /// Holds the choices, in words.
    #[error("That could be more than one move. Type {}.", join(.0, "or"))]
    Ambiguous(Vec<String>),
    /// Holds the promotion to a queen, from which the other three follow.
    #[error("Say what the pawn becomes: add Q, R, B or N, for a queen, rook, bishop or knight.")]
    WhichPromotion(Move),
    #[error("{0}")]
    Illegal(String),
}

/// The one legal move that the text means.
pub fn read_move(text: &str, game: &Game) -> Result<Move, Refusal> {
    let position: &Chess = game.position();
    let (text, legal) = (spoken::without_opener(text), position.legal_moves());
    // Exact notation comes first, since it alone tells bxc3 from Bxc3 and b2c3 from B2c3.
    let bare = |san: &str| san.trim().trim_end_matches(['+', '#', '!', '?']).to_owned();
    if let Some(&mv) = legal.iter().find(|&&mv| bare(&san(position, mv)) == bare(text)) {
        return Ok(mv);
    }
    if let Some(capture) = Capture::read(text) {
        return only_one(capture.moves(position), position, || Some(capture.refusal()));
    }
    let readings = typed::read(text, position);
    let moves = typed::legal_moves(&readings, position).to_vec();
    only_one(moves, position, || explain(&readings, position))
}

/// The move, if just one fits what was said. If none does, `why_not` may know the reason.
fn only_one(
    mut moves: Vec<Move>,
    position: &Chess,
    why_not: impl Fn() -> Option<String>,
) -> Result<Move, Refusal> {
    let choices = moves.len();
    if moves.iter().any(|mv| mv.promotion() == Some(Role::Queen)) {
        moves.retain(|mv| matches!(mv.promotion(), None | Some(Role::Queen)));
    }
    match moves[..] {
        [] => Err(why_not().map_or(Refusal::NotAMove, Refusal::Illegal)),
        [mv] if choices > 1 => Err(Refusal::WhichPromotion(mv)),
        [mv] => Ok(mv),
        _ => {
            let choice = |&mv: &Move| format!("{} ({})", san(position, mv), describe(mv));
            Err(Refusal::Ambiguous(moves.iter().map(choice).collect()))
        }
    }
}

/// Why the likeliest reading is illegal.
pub(super) fn explain(readings: &[Typed], position: &Chess) -> Option<String> {
    Some(match readings.first()? {
        Typed::Castle(Some(side)) => castling::explain(position, *side),
        Typed::Castle(None) => {
            let [short, long] = CastlingSide::ALL.map(|side| castling::explain(position, side));
            if short == long { short } else { format!("Kingside: {short} Queenside: {long}") }
        }
        Typed::Move(partial) => {
            obstacle::explain(position, partial) + &other_ways(position, partial)
        }
    })
}

/// A square alone means a pawn's advance, which a beginner may not know.
fn other_ways(position: &Chess, partial: &PartialMove) -> String {
    let mut moves = position.legal_moves();
    moves.retain(|mv| partial.is_bare_square() && mv.to() == partial.to && !mv.is_castle());
    moves.retain(|mv| mv.role() != Role::Pawn || mv.is_capture());
    let names: Vec<String> = moves.iter().map(|&mv| san(position, mv)).collect();
    if names.is_empty() { String::new() } else { format!(" Did you mean {}?", join(&names, "or")) }
}
