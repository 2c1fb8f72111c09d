//! Cuts PGN into tags, comments, brackets and words, decoded and free of control characters.

use std::collections::VecDeque;
use std::io::{self, BufReader, Bytes, Read};

use super::MAX_GAME_BYTES;
use crate::chess::text;

/// How a game usually starts. At the start of a line in a comment, it shows a missing brace.
const FIRST_TAG: &[u8] = b"[Event \"";

#[derive(Debug, PartialEq, Eq)]
pub enum Token {
    Tag { name: String, value: String },
    Comment(String),
    UnclosedComment,
    OpenVariation,
    CloseVariation,
    Word(String),
    LineBreak,
}

pub struct Lexer<'a> {
    /// `None` after an error, so that the stream ends there.
    source: Option<Bytes<BufReader<Box<dyn Read + 'a>>>>,
    /// Bytes that were read and then put back.
    unread: VecDeque<u8>,
    at_line_start: bool,
}

impl<'a> Lexer<'a> {
    pub fn new(source: impl Read + 'a) -> Self {
        let source: Box<dyn Read> = Box::new(text::without_utf16(source));
        let source = Some(BufReader::new(source).bytes());
        Self { source, unread: VecDeque::new(), at_line_start: true }
    }

    pub fn next_token(&mut self) -> io::Result<Option<Token>> {
        while let Some(byte) = self.next_byte()? {
            let at_line_start = std::mem::replace(&mut self.at_line_start, is_line_break(byte));
            return Ok(Some(match byte {
                b'\n' | b'\r' => Token::LineBreak,
                b'%' if at_line_start => {
                    self.take_until(is_line_break)?;
                    continue;
                }
                b';' => Token::Comment(clean(&self.take_until(is_line_break)?)),
                b'{' => self.comment()?,
                b'[' => self.tag(at_line_start)?,
                b'(' => Token::OpenVariation,
                b')' => Token::CloseVariation,
                ..=b' ' => continue,
                _ => {
                    let mut word = self.take_until(ends_word)?;
                    word.insert(0, byte);
                    Token::Word(clean(&word))
                }
            }));
        }
        Ok(None)
    }

    fn comment(&mut self) -> io::Result<Token> {
        let mut bytes = Vec::new();
        loop {
            append(&mut bytes, &self.take_until(|byte| byte == b'}' || is_line_break(byte))?);
            match self.next_byte()? {
                Some(b'}') => return Ok(Token::Comment(clean(&bytes))),
                Some(_) if !self.comes_next(FIRST_TAG)? => append(&mut bytes, b" "),
                _ => return Ok(Token::UnclosedComment),
            }
        }
    }

    /// Reads what follows a `[`. Anything but a tag, such as a bare `[%clk 0:01]`, is a comment if
    /// the bracket closes. If not, it may hide moves, so it is left to be refused as one.
    fn tag(&mut self, at_line_start: bool) -> io::Result<Token> {
        let mut bytes = Vec::new();
        let mut quotes = 0;
        loop {
            let piece = self.take_until(|byte| byte == b']' || is_line_break(byte))?;
            append(&mut bytes, &piece);
            quotes += unescaped_quotes(&piece);
            if !self.comes_next(b"]")? {
                break;
            }
            self.next_byte()?;
            append(&mut bytes, b"]");
            // Inside the quotes, a bracket is part of the value.
            if quotes % 2 == 0 {
                break;
            }
        }
        let text = text::printable(&text::decode(&bytes)).into_owned();
        let tag = parse_tag(&text).filter(|_| at_line_start || text.contains(['"', '“']));
        let other = if bytes.ends_with(b"]") { Token::Comment } else { Token::Word };
        Ok(tag.unwrap_or_else(|| other(format!("[{}", clean(&bytes)))))
    }

    /// The bytes before the first that `ends` accepts, or as many as show that there are too many.
    fn take_until(&mut self, ends: impl Fn(u8) -> bool) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        while let Some(byte) = self.next_byte()? {
            if ends(byte) {
                self.unread.push_front(byte);
                break;
            }
            append(&mut bytes, &[byte]);
        }
        Ok(bytes)
    }

    fn comes_next(&mut self, expected: &[u8]) -> io::Result<bool> {
        while self.unread.len() < expected.len() {
            let Some(byte) = self.read_byte()? else { return Ok(false) };
            self.unread.push_back(byte);
        }
        Ok(self.unread.iter().take(expected.len()).eq(expected))
    }

    fn next_byte(&mut self) -> io::Result<Option<u8>> {
        self.unread.pop_front().map_or_else(|| self.read_byte(), |byte| Ok(Some(byte)))
    }

    fn read_byte(&mut self) -> io::Result<Option<u8>> {
        let byte = self.source.as_mut().and_then(Iterator::next).transpose();
        byte.inspect_err(|_| self.source = None)
    }
}

fn unescaped_quotes(bytes: &[u8]) -> usize {
    let (mut quotes, mut escaped) = (0, false);
    for &byte in bytes {
        quotes += usize::from(byte == b'"' && !escaped);
        escaped = byte == b'\\' && !escaped;
    }
    quotes
}

/// Reads `Name "value"]`. It forgives missing quotes and brackets, and quotes left unescaped.
fn parse_tag(text: &str) -> Option<Token> {
    let text = text.trim();
    let text = text.strip_suffix(']').unwrap_or(text);
    let (name, value) = text.split_at(text.find([' ', '"', '“'])?);
    let value = value.trim();
    let value =
        value.strip_prefix(['"', '“']).map_or(value, |v| v.strip_suffix(['"', '”']).unwrap_or(v));
    let is_name = name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    is_name.then(|| Token::Tag { name: name.to_owned(), value: unescape(value) })
}

/// A backslash before anything but a quote or a backslash is itself, as in a Windows path.
fn unescape(value: &str) -> String {
    let pieces: Vec<_> = value.split(r"\\").map(|piece| piece.replace("\\\"", "\"")).collect();
    pieces.join("\\")
}

/// Decodes text and leaves single spaces between its words.
fn clean(bytes: &[u8]) -> String {
    text::printable(&text::decode(bytes)).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Appends, but stops growing once the limit is passed.
fn append(bytes: &mut Vec<u8>, more: &[u8]) {
    if bytes.len() <= MAX_GAME_BYTES {
        bytes.extend_from_slice(more);
    }
}

fn is_line_break(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

fn ends_word(byte: u8) -> bool {
    matches!(byte, 0..=b' ' | b'{' | b'[' | b'(' | b')' | b';' | b'$' | b'*')
}
