//! Reads moves that are not strict SAN: `g1f3`, `Ng1-f3`, `0-0`, `e8Q`, `♘f3`, `nf3`.

use shakmaty::san::{San, SanError};
use shakmaty::uci::UciMove;
use shakmaty::{CastlingMode, Chess, Move, Position, Role};

/// Whether some position could make a move of this text.
pub fn looks_like_move(text: &str) -> bool {
    let letters = essence(text);
    let (first, rest) = letters.split_at_checked(1).unwrap_or_default();
    matches!(letters.as_str(), "oo" | "ooo")
        || letters.parse::<UciMove>().is_ok()
        || letters.parse::<San>().is_ok()
        || (first.to_uppercase() + rest).parse::<San>().is_ok()
}

/// The one legal move that the text can mean.
pub fn to_move(text: &str, position: &Chess) -> Result<Move, SanError> {
    let letters = essence(text);
    let mut moves = position.legal_moves();
    moves.retain(|&mut mv| {
        spellings(mv, position).contains(&letters) && !mistakes_the_letter_b(text, mv)
    });
    match moves[..] {
        [mv] => Ok(mv),
        [] => Err(SanError::IllegalSan),
        _ => Err(SanError::AmbiguousSan),
    }
}

/// The text in lower case, without the marks that tell no two moves apart.
fn essence(text: &str) -> String {
    let letter = |c: char| match c.to_ascii_lowercase() {
        'x' | '×' | ':' | '-' | '–' | '—' | '=' | '+' | '#' | '.' | '♙' | '♟' => None,
        '0' => Some('o'),
        '♘' | '♞' => Some('n'),
        '♗' | '♝' => Some('b'),
        '♖' | '♜' => Some('r'),
        '♕' | '♛' => Some('q'),
        '♔' | '♚' => Some('k'),
        other => Some(other),
    };
    let letters: String = text.chars().filter_map(letter).collect();
    letters.strip_suffix("ep").map(str::to_owned).unwrap_or(letters)
}

/// The essence of each way to write a move.
fn spellings(mv: Move, position: &Chess) -> Vec<String> {
    let coordinates = mv.to_uci(CastlingMode::Chess960).to_string();
    let Some(from) = mv.from().filter(|_| !mv.is_castle()) else {
        let short = essence(&San::from_move(position, mv).to_string());
        return vec![short, coordinates, mv.to_uci(position.castles().mode()).to_string()];
    };
    let (piece, to) = (mv.role().char(), &coordinates[2..]);
    let (file, rank) = from.coords();
    let mut spellings = vec![format!("{piece}{coordinates}"), format!("{piece}{to}")];
    match mv.role() {
        Role::Pawn if mv.is_capture() => spellings.push(format!("{file}{to}")),
        Role::Pawn => spellings.push(to.to_owned()),
        _ => spellings.extend([format!("{piece}{file}{to}"), format!("{piece}{rank}{to}")]),
    }
    spellings.push(coordinates);
    spellings
}

/// Whether the text tells the b-file from a bishop, and the move has the wrong one.
fn mistakes_the_letter_b(text: &str, mv: Move) -> bool {
    let is_bishop = mv.role() == Role::Bishop;
    if text.starts_with(['♗', '♝']) || (text.starts_with('B') && text.contains(char::is_lowercase))
    {
        !is_bishop
    } else if text.starts_with("bxa") || text.starts_with("bxc") {
        is_bishop
    } else {
        // In b2d4, the b and the 2 name a square, whatever stands on it.
        let names_square = text.get(1..2).is_some_and(|c| c.parse::<u8>().is_ok());
        text.starts_with('b') && names_square && mv.from().is_some_and(|s| s.file().char() != 'b')
    }
}
