//! The letters that a language has for the pieces.

use std::str::FromStr;

use crate::chess::notation::typed;
use crate::chess::text;

const ENGLISH: [&str; 5] = ["K", "Q", "R", "B", "N"];

/// The letters for king, queen, rook, bishop and knight.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PieceLetters([String; 5]);

/// Why a text is not a set of piece letters.
#[derive(Debug, thiserror::Error)]
#[error("give five different letters, for king, queen, rook, bishop and knight, such as KDTLS")]
pub struct PieceLettersError;

/// Reads `KDTLS`. Each piece starts with a capital, so that one can have two letters: `КрФЛСК`.
impl FromStr for PieceLetters {
    type Err = PieceLettersError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut text = text.replace([',', ' '], "");
        if !text.contains(char::is_uppercase) {
            text = text.to_uppercase();
        }
        let mut letters: Vec<String> = Vec::new();
        for c in text::plain(&text).chars() {
            match letters.last_mut() {
                _ if !c.is_alphabetic() => return Err(PieceLettersError),
                Some(last) if c.is_lowercase() => last.push(c),
                _ => letters.push(c.into()),
            }
        }
        let is_repeated =
            (0..letters.len()).any(|index| letters[..index].contains(&letters[index]));
        letters.try_into().ok().filter(|_| !is_repeated).map(Self).ok_or(PieceLettersError)
    }
}

impl PieceLetters {
    pub(super) fn is_english(&self) -> bool {
        self.0 == ENGLISH
    }

    /// The move in English, if it starts with one of these letters.
    pub(super) fn translate_piece(&self, word: &str) -> Option<String> {
        let moves = self.pairs().filter_map(|(own, english)| {
            word.strip_prefix(own).filter(|rest| follows_a_piece(rest)).map(|rest| (english, rest))
        });
        moves.min_by_key(|(_, rest)| rest.len()).map(|(english, rest)| [english, rest].concat())
    }

    /// The move, with the English letter for what a pawn becomes.
    pub(super) fn translate_promotion(&self, word: &str) -> String {
        let Some((start, promotion, end)) = split_promotion(word) else { return word.to_owned() };
        let english = self.pairs().find(|(own, _)| *own == promotion).map(|(_, english)| english);
        [start, english.unwrap_or(promotion), end].concat()
    }

    fn pairs(&self) -> impl Iterator<Item = (&str, &'static str)> {
        self.0.iter().map(String::as_str).zip(ENGLISH)
    }
}

/// Whether the word has the form of a move, with a piece's letter that is not English.
pub fn has_foreign_letter(word: &str) -> bool {
    let promotes = split_promotion(word)
        .is_some_and(|(start, letter, _)| !ENGLISH.contains(&letter) && typed::is_notation(start));
    promotes || after_foreign_letter(word).is_some()
}

/// What follows a first letter that could be another language's piece, as in `Sf3` and `Dxe5`.
pub fn after_foreign_letter(word: &str) -> Option<&str> {
    let rest = word.strip_prefix(|c: char| c.is_uppercase() && !"KQRBNP".contains(c))?;
    // The Russian king is Кр.
    let rest = rest.strip_prefix(['р', 'p']).unwrap_or(rest);
    let is_in_capitals = !word.contains(char::is_lowercase) && typed::is_notation(word);
    (follows_a_piece(rest) && !is_in_capitals).then_some(rest)
}

fn follows_a_piece(rest: &str) -> bool {
    typed::is_notation(&format!("Q{rest}"))
}

/// Splits `e8=D+` before and after its capital.
fn split_promotion(word: &str) -> Option<(&str, &str, &str)> {
    let with_letter = word.trim_end_matches(['+', '#', ')']);
    let start = with_letter.strip_suffix(char::is_uppercase)?;
    let is_on_last_rank = start.trim_end_matches(['=', '/', '(']).ends_with(['1', '8']);
    is_on_last_rank.then(|| (start, &with_letter[start.len()..], &word[with_letter.len()..]))
}
