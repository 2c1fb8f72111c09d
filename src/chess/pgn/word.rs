//! Reads the words between brackets, such as `12...Nf6!?` and `1 - 0`.

use std::borrow::Cow;

use super::token::Token;
use super::{letters, result};
use crate::chess::notation::typed;
use crate::chess::text;

/// The symbols that stand for annotation glyphs. One that ends another comes after it.
const GLYPHS: [(&[&str], u8); 26] = [
    (&["!!", "‼"], 3),
    (&["??", "⁇"], 4),
    (&["!?", "⁉"], 5),
    (&["?!", "⁈"], 6),
    (&["!"], 1),
    (&["?"], 2),
    (&["□"], 7),
    (&["~=", "=/∞", "=∞"], 44),
    (&["∞", "~"], 13),
    (&["+/=", "+=", "⩲"], 14),
    (&["=/+", "=+", "⩱"], 15),
    (&["+/-", "±"], 16),
    (&["-/+", "∓"], 17),
    (&["+--"], 20),
    (&["--+"], 21),
    (&["+-"], 18),
    (&["-+"], 19),
    (&["="], 10),
    (&["⨀", "⊙"], 22),
    (&["⟳"], 32),
    (&["↑"], 36),
    (&["→"], 40),
    (&["⇆", "⇄"], 132),
    (&["⊕"], 138),
    (&["∆", "Δ"], 140),
    (&["⌓"], 142),
];
/// The glyphs that are letters, and so only count as words of their own. `D` asks for a diagram.
const LETTER_GLYPHS: [(&str, u8); 4] = [("RR", 145), ("N", 146), ("TN", 146), ("D", 201)];
const NULL_MOVES: [&str; 7] = ["--", "Z0", "0000", "@@@@", "<>", "null", "pass"];
/// These only say again what the move before them did.
const ECHOES: [&str; 9] = ["e.p", "ep", "e.p.+", "e.p.#", "+", "++", "#", "ch", "check"];
/// The most words that spaces make of one, in `O - O - O`.
const MAX_PARTS: usize = 5;

/// The tokens of a text that has no brackets.
pub fn tokens(text: &str) -> Vec<Token> {
    let written: Vec<&str> = text.split_whitespace().flat_map(split_word).collect();
    let plain: Vec<Cow<str>> = written.iter().map(|word| text::plain(word)).collect();
    let (mut tokens, mut index) = (Vec::new(), 0);
    while index < plain.len() {
        let (word, parts) = rejoin(&plain[index..]).unwrap_or((Cow::Borrowed(&plain[index]), 1));
        push_word(&word, written[index], &mut tokens);
        index += parts;
    }
    tokens
}

/// Parts what needs no space between: `e4$1`, `e5*` and `e4,e5`.
fn split_word(word: &str) -> impl Iterator<Item = &str> {
    let mut rest = word;
    std::iter::from_fn(move || {
        let mut previous = rest.chars().next()?;
        let mut others = rest.char_indices().skip(1);
        let end = others.find(|&(_, c)| {
            let before = std::mem::replace(&mut previous, c);
            matches!(c, '$' | '*') || before == '*' || (before == ',' && c != '5')
        });
        let first;
        (first, rest) = rest.split_at(end.map_or(rest.len(), |(index, _)| index));
        Some(first)
    })
}

/// A result or a castling move that has spaces in it, and how many words it takes.
fn rejoin(words: &[Cow<str>]) -> Option<(Cow<'static, str>, usize)> {
    let is_dash = |c| matches!(c, '-' | ':');
    if !(words[0].ends_with(is_dash) || words.get(1)?.starts_with(is_dash)) {
        return None;
    }
    (2..=MAX_PARTS.min(words.len())).rev().find_map(|parts| {
        let word = words[..parts].concat();
        let (_, mv) = word.split_at(number_length(&word));
        let castling = mv.trim_end_matches(['+', '#', '!', '?', '.']).replace('0', "O");
        let is_one = result::parse(&word).is_some() || matches!(&*castling, "O-O" | "O-O-O");
        is_one.then_some((Cow::Owned(word), parts))
    })
}

/// `word` is the plain form of what was `written`.
fn push_word(word: &str, written: &str, tokens: &mut Vec<Token>) {
    if let Some(result) = result::parse(word) {
        return tokens.push(Token::Result(result));
    }
    let word = word.trim_end_matches(',');
    if let Some(nag) = word.strip_prefix('$').and_then(|digits| digits.parse().ok()) {
        return tokens.push(Token::Nag(nag));
    }
    let (number, rest) = word.split_at(number_length(word));
    push_number(number, tokens);
    let (mv, nags) = without_glyphs(rest);
    let mv = mv.trim_end_matches(['.', '†', '‡']);
    // After a move number it is a piece's letter that has come loose, as in `2. N f3`.
    let can_be_glyph = !matches!(tokens.last(), Some(Token::Number { .. }));
    if can_be_glyph && let Some(&(_, nag)) = LETTER_GLYPHS.iter().find(|(it, _)| *it == mv) {
        tokens.push(Token::Nag(nag));
    } else if NULL_MOVES.contains(&mv) {
        tokens.push(Token::NullMove);
    } else if typed::is_notation(mv) || letters::has_foreign_letter(mv) {
        tokens.push(Token::Move(mv.to_owned()));
    } else if !mv.is_empty() && !ECHOES.contains(&mv) {
        let written = written.strip_prefix(number).unwrap_or(written);
        return tokens.push(Token::Word(text::printable(written).into_owned()));
    }
    tokens.extend(nags.into_iter().rev().map(Token::Nag));
}

fn push_number(number: &str, tokens: &mut Vec<Token>) {
    let has_blacks_dots = number.ends_with("..");
    match tokens.last_mut() {
        _ if number.is_empty() => {}
        // The dots of `1. ... e5`.
        Some(Token::Number { is_blacks, .. }) if number.starts_with('.') => {
            *is_blacks |= has_blacks_dots;
        }
        _ => {
            let value = number.trim_end_matches('.').parse().unwrap_or(0);
            tokens.push(Token::Number { value, is_blacks: has_blacks_dots });
        }
    }
}

/// The word without the glyphs at its end, and those glyphs from the last to the first.
fn without_glyphs(mut word: &str) -> (&str, Vec<u8>) {
    let mut nags = Vec::new();
    let glyphs = GLYPHS.iter().flat_map(|&(symbols, nag)| symbols.iter().map(move |it| (*it, nag)));
    while !word.ends_with(|c: char| c.is_ascii_alphanumeric())
        && let Some((rest, nag)) =
            glyphs.clone().find_map(|(symbol, nag)| Some((word.strip_suffix(symbol)?, nag)))
    {
        word = rest;
        nags.push(nag);
    }
    (word, nags)
}

/// The length of a leading move number. The zeros of `0-0` and `0000` are none.
fn number_length(word: &str) -> usize {
    let after_digits = word.trim_start_matches(|c: char| c.is_ascii_digit());
    if word.starts_with('0') && !after_digits.starts_with('.') {
        return 0;
    }
    word.len() - after_digits.trim_start_matches('.').len()
}
