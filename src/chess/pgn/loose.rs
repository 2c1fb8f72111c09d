//! Finds the move that a word means, in strict SAN or not: `g1f3`, `Ng1-f3`, `0-0`, `e8Q`, `nf3`.

use shakmaty::san::{SanError, SanPlus};
use shakmaty::{Chess, Move, Role};

use crate::chess::notation::typed;

/// The one legal move that the word can mean.
pub fn to_move(word: &str, position: &Chess) -> Result<Move, SanError> {
    if let Some(mv) = word.parse::<SanPlus>().ok().and_then(|it| it.san.to_move(position).ok()) {
        return Ok(mv);
    }
    let mut moves = typed::legal_moves(&typed::read(word, position), position);
    moves.retain(|&mut mv| typed::is_notation(word) && !could_be_a_slip(word, mv));
    match moves[..] {
        [mv] => Ok(mv),
        [first, ..] if moves.iter().any(|mv| mv.from() != first.from()) => {
            Err(SanError::AmbiguousSan)
        }
        _ => Err(SanError::IllegalSan),
    }
}

/// A player sees at once what was made of a typed move. In a file, a word that is proper notation
/// for an illegal move is more likely a slip than another move's spelling.
fn could_be_a_slip(word: &str, mv: Move) -> bool {
    if mv.is_castle() {
        word.matches(|c| matches!(c, '1' | '8')).count() == 1
    } else if mv.role() == Role::Bishop {
        word.starts_with("bxa") || word.starts_with("bxc")
    } else {
        word.starts_with('B') && word.contains(char::is_lowercase)
    }
}
