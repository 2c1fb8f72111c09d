//! Cuts PGN into tokens, which are free of control characters.

use std::collections::VecDeque;
use std::io;

use super::fault::MAX_GAME_BYTES;
use super::token::Token;
use super::{tags, word};
use crate::chess::source::Source;
use crate::chess::text::{self, plain_char};

/// After about this many bytes, words that have no bracket between them are cut into two runs.
const RUN_BYTES: usize = 1 << 16;

/// What the next text is a part of.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Within {
    Nothing,
    Comment,
    /// A comment from a semicolon to the end of the line.
    LineComment,
    /// A line that starts with `%`.
    EscapedLine,
}

/// Which part of a game the last tokens were of.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Tags,
    Moves,
    /// After a result, or after moves and an empty line.
    Between,
}

pub struct Lexer<'a> {
    source: Source<'a>,
    /// The tokens of a run of words that have not been handed over yet.
    ready: VecDeque<Token>,
    within: Within,
    section: Section,
    at_line_start: bool,
    has_escaped_line: bool,
}

impl<'a> Lexer<'a> {
    pub fn new(source: Source<'a>) -> Self {
        Self {
            source,
            ready: VecDeque::new(),
            within: Within::Nothing,
            section: Section::Between,
            at_line_start: true,
            has_escaped_line: false,
        }
    }

    pub fn has_guessed_text(&self) -> bool {
        self.source.has_guessed()
    }

    pub fn has_escaped_line(&self) -> bool {
        self.has_escaped_line
    }

    pub fn next_token(&mut self) -> io::Result<Option<Token>> {
        while self.ready.is_empty() {
            let token = match self.within {
                Within::Comment => Some(self.comment()?),
                Within::LineComment => Some(Token::Comment(clean(self.rest_of_line()?))),
                Within::EscapedLine => self.rest_of_line().map(|_| None)?,
                Within::Nothing => match self.source.rest()?.chars().next() {
                    Some(first) => self.start_with(first)?,
                    None => return Ok(None),
                },
            };
            self.ready.extend(token);
        }
        self.section = match self.peek() {
            Some(Token::Tag { .. }) => Section::Tags,
            Some(Token::Move(_) | Token::NullMove) => Section::Moves,
            Some(Token::Result(_)) => Section::Between,
            _ => self.section,
        };
        Ok(self.ready.pop_front())
    }

    /// The next token, if it is in the same run of words as the last.
    pub fn peek(&self) -> Option<&Token> {
        self.ready.front()
    }

    /// Makes a token the next one again.
    pub fn put_back(&mut self, token: Token) {
        self.ready.push_front(token);
    }

    fn start_with(&mut self, first: char) -> io::Result<Option<Token>> {
        if first != '\n' && text::is_blank(first) {
            self.source.take(first.len_utf8());
            self.at_line_start &= !first.is_whitespace();
            return Ok(None);
        }
        let at_line_start = std::mem::replace(&mut self.at_line_start, first == '\n');
        if at_line_start && first == '\n' && self.section == Section::Moves {
            self.section = Section::Between;
        }
        let (token, within) = match plain_char(first) {
            _ if first == '\n' => (Some(Token::LineBreak), Within::Nothing),
            '(' => (Some(Token::OpenVariation), Within::Nothing),
            ')' => (Some(Token::CloseVariation), Within::Nothing),
            _ if first == '{' => (None, Within::Comment),
            ';' => (None, Within::LineComment),
            '%' if at_line_start => (None, Within::EscapedLine),
            '[' => return self.bracket(at_line_start).map(|()| None),
            _ => {
                let length = run_length(self.source.rest()?);
                self.ready.extend(word::tokens(self.source.take(length)));
                return Ok(None);
            }
        };
        self.source.take(first.len_utf8());
        self.within = within;
        self.has_escaped_line |= within == Within::EscapedLine;
        Ok(token)
    }

    /// A comment in braces. One over the limit comes in parts, so that it is refused at once.
    fn comment(&mut self) -> io::Result<Token> {
        let mut comment = String::new();
        while comment.len() <= MAX_GAME_BYTES {
            let rest = self.source.rest()?;
            if rest.is_empty() || (comment.ends_with('\n') && tags::starts_a_game(rest)) {
                (self.within, self.at_line_start) = (Within::Nothing, true);
                return Ok(Token::UnclosedComment);
            }
            let (length, end) = (rest.len(), rest.find('}'));
            comment.push_str(self.source.take(end.unwrap_or(length)));
            if end.is_some() {
                self.source.take(1);
                self.within = Within::Nothing;
                return Ok(Token::Comment(clean(&comment)));
            }
        }
        Ok(Token::Comment(comment.replace(char::is_control, " ")))
    }

    fn rest_of_line(&mut self) -> io::Result<&str> {
        let rest = self.source.rest()?;
        let length = rest.trim_end_matches('\n').len();
        if rest.is_empty() || length < rest.len() || length <= MAX_GAME_BYTES {
            self.within = Within::Nothing;
        }
        Ok(self.source.take(length))
    }

    /// Reads from a `[`. Anything but a tag, such as a bare `[%clk 0:01]`, is a comment if the
    /// bracket closes. If not, it may hide moves, so it is left to be refused as one.
    fn bracket(&mut self, at_line_start: bool) -> io::Result<()> {
        let length = tags::length(self.source.rest()?);
        let mut text = self.source.take(length).trim_end().to_owned();
        if at_line_start && !text.ends_with(']') && self.source.rest()? == "\n" {
            self.add_wrapped_line(&mut text)?;
        }
        // Without quotes, `[White is better]` has the form of a tag, so its place must decide.
        let is_in_place = |name: &str| match self.section {
            Section::Tags => at_line_start,
            Section::Between => at_line_start && tags::is_unique(name),
            Section::Moves => at_line_start && name == "Event",
        };
        let tag = tags::parse(&text).filter(|tag| tag.is_quoted || is_in_place(&tag.name));
        self.ready.push_front(match tag {
            Some(tags::Parsed { name, value, .. }) => Token::Tag { name, value },
            None if text.ends_with(']') => Token::Comment(clean(&text)),
            None => Token::Word(clean(&text)),
        });
        Ok(())
    }

    /// Reads past a line's end, and adds the next line to a tag if it is the rest of one.
    fn add_wrapped_line(&mut self, tag: &mut String) -> io::Result<()> {
        self.source.take(1);
        let line = self.source.rest()?.trim_end();
        if line.ends_with("\"]") && !line.contains('[') {
            let length = line.len();
            tag.extend([" ", self.source.take(length).trim_start()]);
        } else {
            self.ready.push_back(Token::LineBreak);
            self.at_line_start = true;
        }
        Ok(())
    }
}

/// How far the words go that the text starts with.
fn run_length(text: &str) -> usize {
    let ends_run = |&(index, c): &(usize, char)| match plain_char(c) {
        '(' => !is_promotion(text, index),
        ')' => !index.checked_sub(2).is_some_and(|open| is_promotion(text, open)),
        '{' => c == '{',
        '[' | ';' => true,
        ' ' => c == '\n' || index > RUN_BYTES,
        _ => false,
    };
    text.char_indices().find(ends_run).map_or(text.len(), |(index, _)| index)
}

/// Whether the bracket is that of `e8(Q)`.
fn is_promotion(text: &str, open: usize) -> bool {
    let around = &text.as_bytes()[open.saturating_sub(1)..];
    open > 0 && matches!(around, [b'1' | b'8', b'(', b'Q' | b'R' | b'B' | b'N', b')', ..])
}

/// The text with single spaces between its words.
fn clean(text: &str) -> String {
    text::printable(text).split_whitespace().collect::<Vec<_>>().join(" ")
}
