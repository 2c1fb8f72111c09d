//! Text as other programs save it, and text that is safe to show.

use std::borrow::Cow;
use std::io::Read;

use encoding_rs::WINDOWS_1252;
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
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file)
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

/// Besides the control codes, this counts Unicode's line breaks and its overrides of direction.
fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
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
    fn control_characters_are_dropped_and_breaks_become_spaces() {
        assert_eq!(printable("a\x1b[2Jb\u{9b}c\u{202e}\td\ne"), "a[2Jbc d e");
        assert_eq!(printable("Réti ♞"), "Réti ♞");
    }
}
