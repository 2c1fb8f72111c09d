//! The ways to write a result.

use shakmaty::{Color, KnownOutcome, Outcome};

/// The result that a word or a Result tag states, once its look-alikes are plain.
///
/// An arbiter's `1/2-0` or `0:0` is none that PGN has, so it is unknown. `0-0` is left to be castling.
pub fn parse(word: &str) -> Option<Outcome> {
    let word = word.trim_end_matches(['.', ',', '!']);
    let winner = match word {
        "*" | "0:0" | "-:-" | "0F-0F" => return Some(Outcome::Unknown),
        "1/2" | "=-=" => None,
        "+:-" => Some(Color::White),
        "-:+" => Some(Color::Black),
        _ => {
            let (white, black) = word.split_once(['-', ':'])?;
            match (half_points(white)?, half_points(black.trim_start_matches('-'))?) {
                (2, 0) => Some(Color::White),
                (0, 2) => Some(Color::Black),
                (1, 1) => None,
                (1, 0) | (0, 1) => return Some(Outcome::Unknown),
                _ => return None,
            }
        }
    };
    Some(KnownOutcome::from_winner(winner).into())
}

fn half_points(score: &str) -> Option<u8> {
    // An F marks a forfeit.
    match score.trim().trim_end_matches('F') {
        "0" | "O" => Some(0),
        "1/2" | "0.5" | "0,5" | ".5" => Some(1),
        "1" => Some(2),
        _ => None,
    }
}

/// Whether a word or a Result tag says that both sides lost.
pub fn is_double_forfeit(word: &str) -> bool {
    let parts = word.trim_end_matches('.').split_once(['-', ':']);
    let is_zero = |score: &str| score.trim().trim_end_matches('F') == "0";
    word == "-:-" || parts.is_some_and(|(white, black)| is_zero(white) && is_zero(black))
}
