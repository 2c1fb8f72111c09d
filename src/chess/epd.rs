//! Files with one position on each line.

use std::io::{self, Read};

use shakmaty::{CastlingMode, Chess, Position};

use super::source::Source;
use super::{FenError, parse_fen, text};

/// Far more than a position and its notes need.
const MAX_LINE_BYTES: usize = 1 << 16;

/// A file's lines with their numbers, leaving out blank lines and those that start with `#`. They
/// end with the first error.
pub fn lines<'a>(file: impl Read + 'a) -> impl Iterator<Item = io::Result<(usize, String)>> {
    let mut source = Some(Source::new(file, None, MAX_LINE_BYTES));
    let lines = (1..).map_while(move |number| {
        next_line(source.as_mut()?, number).inspect_err(|_| source = None).transpose()
    });
    lines.filter(|line| !matches!(line, Ok((_, line)) if line.is_empty() || line.starts_with('#')))
}

fn next_line(source: &mut Source, number: usize) -> io::Result<Option<(usize, String)>> {
    let length = source.rest()?.len();
    if length > MAX_LINE_BYTES {
        let message = format!("line {number} is over the limit of {MAX_LINE_BYTES} bytes");
        return Err(io::Error::new(io::ErrorKind::InvalidData, message));
    }
    let line = source.take(length).trim_matches(text::is_blank);
    Ok((length > 0).then(|| (number, text::printable(line).into_owned())))
}

/// The position that a line starts with, as Chess960 if only that makes sense of its castling.
pub fn position(line: &str) -> Result<Chess, FenError> {
    let line = text::plain(line);
    let (fen, _) = split_after_fen(&line);
    let standard = parse_fen(fen, CastlingMode::Standard)?;
    let chess960 = parse_fen(fen, CastlingMode::Chess960)?;
    let same = standard.castles().castling_rights() == chess960.castles().castling_rights();
    Ok(if same { standard } else { chess960 })
}

/// The operations after a line's position, each as its opcode followed by its operands. A quoted
/// operand is one word, and comes without its quotes.
pub fn operations(line: &str) -> Vec<Vec<String>> {
    let line = text::plain(line);
    let (mut operations, mut words) = (Vec::new(), Vec::new());
    let mut rest = split_after_fen(&line).1;
    while let Some(first) = rest.chars().next() {
        let after_first = &rest[first.len_utf8()..];
        let (word, after) = match first {
            ' ' | ';' => ("", after_first),
            // A quote that never closes must not hide the operations after it.
            '"' if let Some(quoted) = after_first.split_once('"') => quoted,
            _ => rest.split_at(rest.find([' ', ';']).unwrap_or(rest.len())),
        };
        words.extend((!word.is_empty()).then(|| word.to_owned()));
        rest = after;
        if (first == ';' || rest.is_empty()) && !words.is_empty() {
            operations.push(std::mem::take(&mut words));
        }
    }
    operations
}

/// The FEN ends at a semicolon, or where an opcode stands in the place of a counter.
fn split_after_fen(line: &str) -> (&str, &str) {
    const FIELDS_BEFORE_COUNTERS: usize = 4;
    let mut fields = 0;
    let mut previous = ' ';
    let end = line.find(|c: char| {
        let starts_field = std::mem::replace(&mut previous, c) == ' ' && c != ' ';
        fields += usize::from(starts_field);
        c == ';' || (starts_field && fields > FIELDS_BEFORE_COUNTERS && c.is_alphabetic())
    });
    line.split_at(end.unwrap_or(line.len()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::to_fen;

    #[test]
    fn comments_and_blank_lines_are_left_out_but_counted() {
        let read: Vec<_> = lines("\u{feff}# a\r\n\r\n b\tc \rd".as_bytes()).flatten().collect();
        assert_eq!(read, [(3, "b c".to_owned()), (4, "d".to_owned())]);
    }

    #[test]
    fn a_line_that_never_ends_is_refused() {
        let read: Vec<_> = lines(io::repeat(b'x')).map(|it| it.unwrap_err().to_string()).collect();
        assert_eq!(read, ["line 1 is over the limit of 65536 bytes"]);
    }

    #[test]
    fn operations_after_the_position_are_passed_over() {
        let read =
            |rest: &str| to_fen(&position(&format!("k7/8/8/8/8/8/8/5K1R w {rest}")).unwrap());
        assert_eq!(read("- - bm Rh8; id \"x\";"), "k7/8/8/8/8/8/8/5K1R w - - 0 1");
        assert_eq!(read("H - 3 9;D1 5"), "k7/8/8/8/8/8/8/5K1R w K - 3 9");
    }

    #[test]
    fn operations_are_split_outside_quotes() {
        let line = "k7/8/8/8/8/8/8/5K1R\u{a0}w – – 0 1 bm Rh8+  Rh7;; id „a; b“ ;c0 \"open; D1 5";
        assert_eq!(to_fen(&position(line).unwrap()), "k7/8/8/8/8/8/8/5K1R w - - 0 1");
        let expected =
            [&["bm", "Rh8+", "Rh7"][..], &["id", "a; b"], &["c0", "\"open"], &["D1", "5"]];
        assert_eq!(operations(line), expected);
    }
}
