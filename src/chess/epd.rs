//! Files with one position on each line.

use std::io::{self, BufRead, BufReader, Read};

use shakmaty::{CastlingMode, Chess, Position};

use crate::chess::{FenError, parse_fen, text};

/// Far more than a position and its notes need.
const MAX_LINE_BYTES: usize = 1 << 16;

/// A file's lines with their numbers, leaving out blank lines and those that start with `#`.
pub fn lines(file: impl Read) -> impl Iterator<Item = io::Result<(usize, String)>> {
    let mut file = BufReader::new(text::without_utf16(file));
    let lines = (1..).map_while(move |number| next_line(&mut file, number).transpose());
    lines.filter(|line| !matches!(line, Ok((_, line)) if line.is_empty() || line.starts_with('#')))
}

fn next_line(file: &mut impl BufRead, number: usize) -> io::Result<Option<(usize, String)>> {
    let mut line = Vec::new();
    if file.take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    }
    let cause = if line.len() > MAX_LINE_BYTES {
        format!("is over the limit of {MAX_LINE_BYTES} bytes")
    } else if line.trim_ascii().contains(&b'\r') {
        "ends with a bare carriage return: save the file with LF or CRLF".to_owned()
    } else {
        return Ok(Some((number, text::printable(&text::decode(&line)).trim().to_owned())));
    };
    Err(io::Error::new(io::ErrorKind::InvalidData, format!("line {number} {cause}")))
}

/// The position that a line starts with, as Chess960 if only that makes sense of its castling.
pub fn position(line: &str) -> Result<Chess, FenError> {
    const FIELDS_BEFORE_COUNTERS: usize = 4;
    let fields = line.split(';').next().unwrap_or_default().split_whitespace().enumerate();
    // What follows the FEN is an operation such as `bm Nf3`, whose name starts with a letter.
    let fields = fields.take_while(|(index, field)| {
        *index < FIELDS_BEFORE_COUNTERS || !field.starts_with(char::is_alphabetic)
    });
    let fen = fields.map(|(_, field)| field).collect::<Vec<_>>().join(" ");
    let standard = parse_fen(&fen, CastlingMode::Standard)?;
    let chess960 = parse_fen(&fen, CastlingMode::Chess960)?;
    let same = standard.castles().castling_rights() == chess960.castles().castling_rights();
    Ok(if same { standard } else { chess960 })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::to_fen;

    #[test]
    fn comments_and_blank_lines_are_left_out_but_counted() {
        let read: Vec<_> = lines("\u{feff}# a\r\n\r\n b\tc \r\nd".as_bytes()).flatten().collect();
        assert_eq!(read, [(3, "b c".to_owned()), (4, "d".to_owned())]);
    }

    #[test]
    fn a_line_that_never_ends_is_refused() {
        let error = lines(io::repeat(b'x')).next().unwrap().unwrap_err();
        assert_eq!(error.to_string(), "line 1 is over the limit of 65536 bytes");
        assert!(lines(&b"a\rb\r"[..]).next().unwrap().is_err());
    }

    #[test]
    fn operations_after_the_position_are_passed_over() {
        let read =
            |rest: &str| to_fen(&position(&format!("k7/8/8/8/8/8/8/5K1R w {rest}")).unwrap());
        assert_eq!(read("- - bm Rh8; id \"x\";"), "k7/8/8/8/8/8/8/5K1R w - - 0 1");
        assert_eq!(read("H - 3 9;D1 5"), "k7/8/8/8/8/8/8/5K1R w K - 3 9");
    }
}
