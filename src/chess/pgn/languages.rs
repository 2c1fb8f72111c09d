//! Notices a game whose piece letters are not English, so that it is refused and not misread.
//!
//! One move often cannot show it: `Rf1` moves the king in French, and `Pf3` a knight in Dutch.

use shakmaty::san::SanPlus;
use shakmaty::{Chess, Move};

use super::fault::{Fault, MoveFault};
use super::letters::{self, PieceLetters};
use super::moves::{self, FOREIGN_LETTER};
use crate::chess::notation::move_number;

/// The letters for king, queen, rook, bishop and knight, with one language that has them.
pub const LANGUAGES: [(&str, &str); 13] = [
    ("German", "KDTLS"),
    ("Spanish", "RDTAC"),
    ("French", "RDTFC"),
    ("Portuguese", "RDTBC"),
    ("Dutch", "KDTLP"),
    ("Polish", "KHWGS"),
    ("Russian", "КрФЛСК"),
    ("Czech", "KDVSJ"),
    ("Hungarian", "KVBFH"),
    ("Romanian", "RDTNC"),
    ("Finnish", "KDTLR"),
    ("Turkish", "ŞVKFA"),
    ("Icelandic", "KDHBR"),
];

/// Refuses a main line that is legal in another language and is not the same game in English,
/// unless it is flawless English. `is_legal` says whether it is legal in English.
pub fn check(start: &Chess, words: &[&str], is_legal: bool) -> Result<(), Fault> {
    let is_usual = |word: &&str| {
        !word.starts_with(char::is_uppercase)
            || (!word.starts_with('P') && word.parse::<SanPlus>().is_ok())
    };
    if is_legal && words.iter().all(is_usual) {
        return Ok(());
    }
    let english = replay(start, words, None);
    let refuse = |index: usize, fault| {
        let position = index.min(english.len()).checked_sub(1).map_or(start, |it| &english[it].1);
        Err(Fault::Move { quoted: format!("{}{:.20}", move_number(position), words[index]), fault })
    };
    for (language, letters) in LANGUAGES {
        let other = replay(start, words, letters.parse().ok().as_ref());
        let same = english.iter().zip(&other).take_while(|(a, b)| a.0 == b.0).count();
        if other.len() == words.len() && same < words.len() {
            return refuse(same, MoveFault::ForeignLetter(language, letters));
        }
    }
    // An illegal move before a foreign letter is more likely misread than misplayed.
    let unplayed = &words[english.len()..];
    if unplayed.iter().any(|word| letters::has_foreign_letter(word)) {
        return refuse(english.len(), FOREIGN_LETTER);
    }
    Ok(())
}

/// The moves as far as they can be played, each with the position after it.
fn replay(
    start: &Chess,
    words: &[&str],
    letters: Option<&PieceLetters>,
) -> Vec<(Option<Move>, Chess)> {
    let mut position = start.clone();
    let play = |word: &&str| {
        let played = moves::play(word, &position, letters).ok()?;
        position = played.1.clone();
        Some(played)
    };
    words.iter().map_while(play).collect()
}
