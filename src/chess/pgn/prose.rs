//! Ordinary words outside comments: headings between games, and remarks such as "Black resigns".

use std::ops::Range;

use shakmaty::{Color, KnownOutcome};

use super::token::Token;

const WINS: [&str; 3] = ["wins", "won", "mates"];
const LOSES: [&str; 6] = ["resigns", "resigned", "loses", "lost", "forfeits", "forfeited"];
const DRAWS: [&str; 3] = ["draw", "drawn", "stalemate"];
const OTHER_ENDINGS: [&str; 6] = ["mate", "checkmate", "time", "forfeit", "abandoned", "adjourned"];
/// A word with fewer characters could be a move that lacks its square, such as `exd` or `PxP`.
const MIN_PROSE_CHARS: usize = 4;
/// A longer word is not a miswritten move.
const MAX_MOVE_CHARS: usize = 7;

/// Whether a line that belongs to no game yet is a heading, and not a game's first line.
pub fn is_heading(line: &[Token]) -> bool {
    let mut words = line.iter().filter(|token| !matches!(token, Token::Comment(_)));
    match (words.next(), words.next()) {
        (None, _) | (Some(Token::Number { .. }), None) => false,
        (Some(Token::Number { .. }), Some(first)) if !is_prose(first) => false,
        _ => !line.iter().any(|token| matches!(token, Token::Move(_))) || is_mostly_prose(line),
    }
}

/// Whether a line after a game's moves is a heading, provided that no more moves follow.
pub fn is_later_heading(line: &[Token]) -> bool {
    // `2. Knight f3` is more likely a move than a title.
    let is_numbered_move = matches!(line, [Token::Number { .. }, _, Token::Move(_), ..]);
    line.iter().find(|token| token.as_move().is_some()).is_some_and(is_prose)
        && !is_numbered_move
        && is_mostly_prose(line)
        && has_long_word(line)
        && !BareComment::read(line).is_some_and(|comment| comment.is_about_the_end)
}

fn is_mostly_prose(line: &[Token]) -> bool {
    let words = line.iter().filter(|token| token.as_move().is_some());
    2 * words.clone().filter(|token| is_prose(token)).count() >= words.count()
}

/// Whether it is a word that nobody meant as a move, as they did `Nf9` or `P-K4`.
fn is_prose(token: &Token) -> bool {
    let Token::Word(word) = token else { return false };
    let has_square =
        word.contains(|c: char| c.is_ascii_digit()) && word.contains(char::is_alphabetic);
    // Such as the code of an opening, `B90`.
    let has_number = word.as_bytes().windows(2).any(|pair| pair.iter().all(u8::is_ascii_digit));
    // A bracket that never closes may hold moves.
    !word.starts_with('[') && (!has_square || has_number || word.chars().count() > MAX_MOVE_CHARS)
}

fn is_of_a_move(token: &Token) -> bool {
    matches!(token, Token::Move(_) | Token::NullMove | Token::OpenVariation | Token::CloseVariation)
}

fn has_long_word(tokens: &[Token]) -> bool {
    tokens.iter().any(|it| matches!(it, Token::Word(it) if it.chars().count() >= MIN_PROSE_CHARS))
}

/// Words without braces, before a game's first move or after its last.
pub struct BareComment {
    pub text: String,
    /// Whether it has one of the usual words for how a game ends.
    pub is_about_the_end: bool,
    pub outcome: Option<KnownOutcome>,
}

impl BareComment {
    /// Makes a comment of the words before the first move's number, if there are any.
    pub fn take_first(tokens: &mut Vec<Token>) -> Option<Self> {
        let first_move = tokens.iter().position(is_of_a_move)?;
        let number =
            first_move.checked_sub(1).filter(|&it| matches!(tokens[it], Token::Number { .. }))?;
        Self::take(tokens, 0..number)
    }

    /// Makes a comment of the words after the last move, if there are any.
    pub fn take_last(tokens: &mut Vec<Token>) -> Option<Self> {
        let start = tokens.iter().rposition(is_of_a_move).map_or(0, |last| last + 1);
        Self::take(tokens, start..tokens.len())
    }

    fn take(tokens: &mut Vec<Token>, range: Range<usize>) -> Option<Self> {
        let comment = Self::read(&tokens[range.clone()])?;
        let words = tokens.extract_if(range.clone(), |it| matches!(it, Token::Word(_))).count();
        tokens.insert(range.end - words, Token::Comment(comment.text.clone()));
        Some(comment)
    }

    fn read(tokens: &[Token]) -> Option<Self> {
        let is_plain_word = |token: &Token| {
            is_prose(token) && token.as_move().is_some_and(|it| !it.contains(char::is_numeric))
        };
        if !tokens.iter().all(|token| token.as_move().is_none() || is_plain_word(token)) {
            return None;
        }
        let text = tokens.iter().skip_while(|it| it.as_move().is_none()).filter_map(as_word);
        let text = text.collect::<Vec<_>>().join(" ");
        let lower_case = text.to_lowercase();
        let words: Vec<&str> =
            lower_case.split(|c: char| !c.is_alphabetic()).filter(|it| !it.is_empty()).collect();
        let endings = [&WINS[..], &LOSES, &DRAWS, &OTHER_ENDINGS].concat();
        let is_about_the_end = words.iter().any(|word| endings.contains(word));
        let outcome = outcome(&words);
        (is_about_the_end || has_long_word(tokens)).then_some(Self {
            text,
            is_about_the_end,
            outcome,
        })
    }
}

/// A word as it was written, or a number among the words, as in "Mate in 2".
fn as_word(token: &Token) -> Option<String> {
    match token {
        Token::Number { value: value @ 1.., .. } => Some(value.to_string()),
        _ => token.as_move().map(str::to_owned),
    }
}

/// The result, if the words leave no doubt of it. "White wins a pawn" is none.
fn outcome(words: &[&str]) -> Option<KnownOutcome> {
    let manner = words.iter().position(|word| matches!(*word, "on" | "by" | "agreed"));
    let winner = match &words[..manner.unwrap_or(words.len())] {
        [side, verb] if WINS.contains(verb) => Some(side.parse().ok()?),
        [side, verb] if LOSES.contains(verb) => Some(!side.parse::<Color>().ok()?),
        [word] | ["game", word] if DRAWS.contains(word) => None,
        _ => return None,
    };
    Some(KnownOutcome::from_winner(winner))
}
