//! A stream's text, decoded a line at a time, for the readers of PGN and EPD.

use std::io::{self, BufReader, Bytes, Read};

use encoding_rs::Encoding;

use super::text;

pub struct Source<'a> {
    /// `None` after the end or an error.
    bytes: Option<Bytes<BufReader<Box<dyn Read + 'a>>>>,
    /// A longer line comes in parts, so that its reader can refuse it before it fills the memory.
    max_line_bytes: usize,
    is_transcoded: bool,
    after_carriage_return: bool,
    line: String,
    /// How much of the line has been taken.
    taken: usize,
    has_guessed: bool,
}

impl<'a> Source<'a> {
    pub fn new(
        file: impl Read + 'a,
        encoding: Option<&'static Encoding>,
        max_line_bytes: usize,
    ) -> Self {
        let file: Box<dyn Read> = Box::new(text::transcode(file, encoding));
        Self {
            bytes: Some(BufReader::new(file).bytes()),
            max_line_bytes,
            is_transcoded: encoding.is_some(),
            after_carriage_return: false,
            line: String::new(),
            taken: 0,
            has_guessed: false,
        }
    }

    /// Whether any text so far was not in the encoding that was expected, and so may be garbled.
    pub fn has_guessed(&self) -> bool {
        self.has_guessed
    }

    /// The rest of the line with its `\n`, or more of it than the limit. Empty at the end.
    pub fn rest(&mut self) -> io::Result<&str> {
        while self.bytes.is_some() && self.needs_more() {
            self.line.drain(..std::mem::take(&mut self.taken));
            let bytes = self.read_line().inspect_err(|_| {
                self.bytes = None;
                self.line.clear();
            })?;
            let text = text::decode(&bytes);
            // No text has zero bytes, but UTF-16 does when it is taken for UTF-8.
            self.has_guessed |= str::from_utf8(&bytes).is_err()
                || bytes.contains(&0)
                || (self.is_transcoded && text.contains(char::REPLACEMENT_CHARACTER));
            self.line.push_str(&text);
        }
        Ok(&self.line[self.taken..])
    }

    /// Takes the first bytes of [`Self::rest`].
    pub fn take(&mut self, length: usize) -> &str {
        self.taken += length;
        &self.line[self.taken - length..self.taken]
    }

    fn needs_more(&self) -> bool {
        let rest = &self.line[self.taken..];
        !rest.ends_with('\n') && rest.len() <= self.max_line_bytes
    }

    /// A line with any system's ending as `\n`, or a long part of one that ends with a character.
    fn read_line(&mut self) -> io::Result<Vec<u8>> {
        let mut line = Vec::new();
        while let Some(byte) = self.bytes.as_mut().and_then(Iterator::next).transpose()? {
            let after_return = std::mem::replace(&mut self.after_carriage_return, byte == b'\r');
            match byte {
                b'\n' if after_return => continue,
                b'\n' | b'\r' => line.push(b'\n'),
                _ => line.push(byte),
            }
            if line.ends_with(b"\n") || self.must_cut(&line) {
                return Ok(line);
            }
        }
        self.bytes = None;
        Ok(line)
    }

    /// Whether the line is over the limit, and not in the middle of a UTF-8 character.
    fn must_cut(&self, line: &[u8]) -> bool {
        let ends_whole = || {
            let end = line[line.len() - char::MAX_LEN_UTF8..].utf8_chunks().last();
            end.is_some_and(|end| end.invalid().is_empty())
        };
        line.len() > self.max_line_bytes
            && (ends_whole() || line.len() > self.max_line_bytes + char::MAX_LEN_UTF8)
    }
}
