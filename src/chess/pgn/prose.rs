//! Ordinary words outside comments: headings between games, and remarks such as "Black resigns".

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
    line.iter().find(|token| token.as_move().is_some()).is_some_and(is_prose)
        && is_mostly_prose(line)
        && has_long_word(line)
        && !Remark::read(line).is_some_and(|remark| remark.is_about_the_end)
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
    // A bracket that never closes may hold moves.
    !word.starts_with('[') && (!has_square || word.chars().count() > MAX_MOVE_CHARS)
}

fn has_long_word(tokens: &[Token]) -> bool {
    tokens.iter().any(|it| matches!(it, Token::Word(it) if it.chars().count() >= MIN_PROSE_CHARS))
}

/// The words after a game's last move.
pub struct Remark {
    pub text: String,
    /// Whether it has one of the usual words for how a game ends.
    pub is_about_the_end: bool,
    pub outcome: Option<KnownOutcome>,
}

impl Remark {
    /// Makes a comment of the words at the end of a game, if there are any and none is a move.
    pub fn take(tokens: &mut Vec<Token>) -> Option<Self> {
        let is_move = |token: &Token| {
            matches!(token, Token::Move(_) | Token::NullMove | Token::CloseVariation)
        };
        let start = tokens.iter().rposition(is_move).map_or(0, |last| last + 1);
        let remark = Self::read(&tokens[start..])?;
        tokens.extract_if(start.., |token| matches!(token, Token::Word(_))).for_each(drop);
        tokens.push(Token::Comment(remark.text.clone()));
        Some(remark)
    }

    fn read(tokens: &[Token]) -> Option<Self> {
        let is_plain_word = |token: &Token| {
            is_prose(token) && token.as_move().is_some_and(|it| !it.contains(char::is_numeric))
        };
        if !tokens.iter().all(|token| token.as_move().is_none() || is_plain_word(token)) {
            return None;
        }
        let text = tokens.iter().filter_map(Token::as_move).collect::<Vec<_>>().join(" ");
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

/// The result, if the words leave no doubt of it.
fn outcome(words: &[&str]) -> Option<KnownOutcome> {
    let winner = match words {
        [side, verb, ..] if WINS.contains(verb) => Some(side.parse().ok()?),
        [side, verb, ..] if LOSES.contains(verb) => Some(!side.parse::<Color>().ok()?),
        [word] | [word, "agreed" | "by", ..] if DRAWS.contains(word) => None,
        _ => return None,
    };
    Some(KnownOutcome::from_winner(winner))
}
