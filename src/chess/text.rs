//! Text as other programs save it, and text that is safe to show.

use std::borrow::Cow;
use std::io::Read;

use encoding_rs::{Encoding, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// What some editors put at the start of a UTF-8 file.
pub const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

/// Reads UTF-8, or Latin-1 when the bytes are not UTF-8, and drops a leading byte order mark.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let bytes = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes);
    match str::from_utf8(bytes) {
        Ok(text) => Cow::Borrowed(text),
        // Windows' extension of Latin-1 has letters and quotes where that has unused control codes.
        Err(_) => WINDOWS_1252.decode_without_bom_handling(bytes).0,
    }
}

/// A file's bytes made ready for [`decode`]: UTF-16, which PowerShell writes, becomes UTF-8.
pub fn without_utf16(file: impl Read) -> impl Read {
    transcode(file, None)
}

/// As [`without_utf16`], but a file with no byte order mark becomes UTF-8 from `encoding`, if given.
pub fn transcode(file: impl Read, encoding: Option<&'static Encoding>) -> impl Read {
    let mut builder = DecodeReaderBytesBuilder::new();
    builder.encoding(encoding).bom_override(true).utf8_passthru(encoding.is_none());
    builder.strip_bom(true).build(file)
}

/// Notation with its look-alikes as the ASCII that they stand for, and without what is invisible.
/// Word processors, web pages and phones put both in. It is not for names or comments.
pub fn plain(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return Cow::Borrowed(text);
    }
    let text = text.replace('…', "...").replace('½', "1/2");
    text.chars().filter(|&c| !is_invisible(c)).map(plain_char).collect()
}

/// The ASCII character that this one looks like, or else itself.
pub fn plain_char(c: char) -> char {
    /// How far the full-width forms are from ASCII.
    const FULL_WIDTH: u32 = '！' as u32 - '!' as u32;
    match c {
        '!'..='~' => c,
        _ if c.is_whitespace() => ' ',
        '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{2500}' | '\u{fe58}' | '\u{fe63}' => '-',
        '“' | '”' | '„' | '‟' | '«' | '»' | '″' => '"',
        '\u{2044}' | '\u{2215}' => '/',
        '×' | '✕' => 'x',
        '！'..='～' => char::from_u32(c as u32 - FULL_WIDTH).unwrap_or(c),
        // Cyrillic and Greek: the files a, c and e, the x of a capture and the O of castling.
        '\u{430}' => 'a',
        '\u{441}' => 'c',
        '\u{435}' => 'e',
        '\u{445}' => 'x',
        '\u{41e}' | '\u{39f}' => 'O',
        _ => c,
    }
}

/// Control codes, soft hyphens, zero-width characters, marks of direction and variation selectors.
fn is_invisible(c: char) -> bool {
    let takes_no_room = matches!(c,
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}'..='\u{2064}' | '\u{fe00}'..='\u{fe0f}'
    );
    takes_no_room || (is_control(c) && !c.is_whitespace())
}

/// Whether it leaves no mark on a page.
pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || is_invisible(c)
}

/// The text on one line, without the characters that could steer a terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_control) {
        return Cow::Borrowed(text);
    }
    text.chars()
        .filter_map(|c| if is_control(c) { c.is_whitespace().then_some(' ') } else { Some(c) })
        .collect()
}

/// Besides the control codes, this counts Unicode's line breaks, its overrides of direction, and a
/// stray byte order mark, which a reader drops if it comes to start a line.
fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_encodings_give_the_same_text() {
        assert_eq!(decode("Réti".as_bytes()), "Réti");
        assert_eq!(decode(b"R\xe9ti"), "Réti");
    }

    #[test]
    fn a_byte_order_mark_is_dropped() {
        assert_eq!(decode(b"\xef\xbb\xbfuci"), "uci");
        assert_eq!(decode(b"\xef\xbb\xbfR\xe9ti"), "Réti");
    }

    #[test]
    fn a_file_reads_the_same_in_every_encoding() {
        for file in [&b"\xff\xfe\x60\x01\xe9\0"[..], b"\xef\xbb\xbf\xc5\xa0\xc3\xa9", b"\x8a\xe9"] {
            let mut bytes = Vec::new();
            without_utf16(file).read_to_end(&mut bytes).unwrap();
            assert_eq!(decode(&bytes), "Šé");
        }
    }

    #[test]
    fn look_alikes_become_plain() {
        assert_eq!(plain("O\u{2011}O\u{a0}+– ♘\u{fe0e}f\u{200b}3 „a“"), "O-O +- ♘f3 \"a\"");
        assert_eq!(plain("１…\u{441}×\u{ad}d4\t½−½"), "1...cxd4 1/2-1/2");
    }

    #[test]
    fn control_characters_are_dropped_and_breaks_become_spaces() {
        assert_eq!(printable("a\x1b[2Jb\u{9b}c\u{202e}\td\ne"), "a[2Jbc d e");
        assert_eq!(printable("Réti ♞"), "Réti ♞");
    }
}
