//! Finds the move that a word means, in strict SAN or not: `g1f3`, `Ng1-f3`, `0-0`, `e8Q`, `nf3`.

use shakmaty::san::SanPlus;
use shakmaty::{Chess, Move, Role};

use super::fault::MoveFault;
use super::letters::{self, PieceLetters};
use super::token::NULL_MOVE;
use crate::chess::notation::{self, join, san, typed};
use crate::chess::{after, after_pass};

/// The language that a message gives as its example, when it knows of none that fits.
pub const FOREIGN_LETTER: MoveFault = MoveFault::ForeignLetter("German", "KDTLS");

/// The move that a word means, or `None` for a null move, and where it leads.
pub fn play(
    word: &str,
    position: &Chess,
    letters: Option<&PieceLetters>,
) -> Result<(Option<Move>, Chess), MoveFault> {
    if word == NULL_MOVE {
        let in_check = || MoveFault::Illegal("Nobody can pass when in check.".to_owned());
        return Ok((None, after_pass(position).ok_or_else(in_check)?));
    }
    to_move(word, position, letters).map(|mv| (Some(mv), after(position, mv)))
}

/// The one legal move that a word in an English file means, if there is no doubt of it.
pub fn read_move(word: &str, position: &Chess) -> Option<Move> {
    to_move(word, position, None).ok()
}

/// The one legal move that the word can mean.
fn to_move(
    word: &str,
    position: &Chess,
    letters: Option<&PieceLetters>,
) -> Result<Move, MoveFault> {
    match letters {
        None if letters::has_foreign_letter(word) => with_stray_capital(word, position),
        Some(letters) if !letters.is_english() => in_language(word, position, letters),
        _ => in_english(word, position),
    }
}

/// `Dxe5` is the d-pawn's move only if it could be no piece's, in any language.
fn with_stray_capital(word: &str, position: &Chess) -> Result<Move, MoveFault> {
    let rest = letters::after_foreign_letter(word).ok_or(FOREIGN_LETTER)?;
    let mv = in_english(word, position).map_err(|_| FOREIGN_LETTER)?;
    let mut pieces = Role::ALL.into_iter().filter(|&role| role != Role::Pawn);
    let has_rival = pieces.any(|role| {
        let readings = typed::read(&format!("{}{rest}", role.upper_char()), position);
        typed::legal_moves(&readings, position).iter().any(|&other| other != mv)
    });
    if has_rival { Err(FOREIGN_LETTER) } else { Ok(mv) }
}

fn in_language(word: &str, position: &Chess, letters: &PieceLetters) -> Result<Move, MoveFault> {
    let word = letters.translate_promotion(word);
    let Some(english) = letters.translate_piece(&word) else {
        return without_piece_letter(&word, position);
    };
    // In capitals, `DXE5` may still be the d-pawn's move.
    let pawn = without_piece_letter(&word, position).ok();
    match (in_english(&english, position), pawn.filter(|_| !word.contains(char::is_lowercase))) {
        (Ok(piece), Some(pawn)) if piece != pawn => Err(ambiguous(&[piece, pawn], position)),
        (piece, pawn) => pawn.map_or(piece, Ok),
    }
}

/// A move that is the same in every language: a pawn's, castling, two squares or a figurine's.
fn without_piece_letter(word: &str, position: &Chess) -> Result<Move, MoveFault> {
    let starts_with_square =
        matches!(word.to_ascii_lowercase().as_bytes(), [b'a'..=b'h', b'1'..=b'8', ..]);
    if starts_with_square || !word.starts_with(char::is_alphabetic) {
        return in_english(word, position);
    }
    let has_letter = letters::after_foreign_letter(word).is_some()
        || (word.starts_with(['K', 'Q', 'R', 'N', 'k', 'q', 'r', 'n']) && typed::is_notation(word));
    match in_english(word, position) {
        Ok(mv) if !has_letter && (mv.role() == Role::Pawn || mv.is_castle()) => Ok(mv),
        Err(fault) if !has_letter => Err(fault),
        _ => Err(MoveFault::UnlistedLetter),
    }
}

fn in_english(word: &str, position: &Chess) -> Result<Move, MoveFault> {
    if let Some(mv) = word.parse::<SanPlus>().ok().and_then(|it| it.san.to_move(position).ok()) {
        return Ok(mv);
    }
    if !typed::is_notation(word) {
        return Err(MoveFault::Unreadable);
    }
    let readings = typed::read(word, position);
    let near = typed::legal_moves(&readings, position);
    let meant: Vec<Move> = near.iter().copied().filter(|&mv| !could_be_a_slip(word, mv)).collect();
    match meant[..] {
        [mv] => Ok(mv),
        [_, ..] => Err(ambiguous(&meant, position)),
        [] if near.is_empty() => Err(notation::explain(&readings, position)
            .map_or(MoveFault::Unreadable, MoveFault::Illegal)),
        [] => Err(MoveFault::Illegal(format!("Did you mean {}?", choices(&near, position)))),
    }
}

/// A player sees at once what was made of a typed move. In a file, a word that is proper notation
/// for an illegal move is more likely a slip than another move's spelling.
fn could_be_a_slip(word: &str, mv: Move) -> bool {
    if mv.is_castle() {
        word.matches(['1', '8']).count() == 1
    } else if mv.role() == Role::Bishop {
        word.starts_with("bxa") || word.starts_with("bxc")
    } else {
        word.starts_with('B') && word.contains(char::is_lowercase)
    }
}

fn ambiguous(moves: &[Move], position: &Chess) -> MoveFault {
    MoveFault::Ambiguous(choices(moves, position))
}

fn choices(moves: &[Move], position: &Chess) -> String {
    let mut names: Vec<String> = moves.iter().map(|&mv| san(position, mv)).collect();
    names.sort();
    join(&names, "or")
}
