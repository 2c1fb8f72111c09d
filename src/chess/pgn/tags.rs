//! The form of a tag, such as `[White "Réti"]`, and the tags that every game has.

use crate::chess::text::{self, is_blank, plain_char};

/// The seven tags that every game has, with the values that mean "unknown".
pub const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];

/// Whether a game cannot have two tags of this name.
pub fn is_unique(name: &str) -> bool {
    ROSTER.iter().map(|(name, _)| *name).chain(["FEN"]).any(|it| it.eq_ignore_ascii_case(name))
}

/// Whether a line in a comment starts like a game, and so shows that a brace is missing.
pub fn starts_a_game(line: &str) -> bool {
    let start = line.strip_prefix('[').and_then(|line| line.split_once(" \""));
    start.is_some_and(|(name, _)| is_unique(name))
}

/// How far the bracket goes that the text starts with: to its `]`, or to the end of the line.
pub fn length(text: &str) -> usize {
    let (mut is_quoted, mut is_escaped, mut has_ascii_quotes) = (false, false, None);
    for (index, c) in text.char_indices() {
        match plain_char(c) {
            _ if c == '\n' => return index,
            ']' if !is_quoted => return index + c.len_utf8(),
            // Within quotes of one kind, those of the other are part of the value.
            '"' if !is_escaped && *has_ascii_quotes.get_or_insert(c == '"') == (c == '"') => {
                is_quoted = !is_quoted;
            }
            _ => {}
        }
        is_escaped = c == '\\' && !is_escaped;
    }
    text.len()
}

/// What has the form of a tag.
pub struct Parsed {
    pub name: String,
    pub value: String,
    /// Whether the value has a quote at each end, as it should.
    pub is_quoted: bool,
}

/// Forgives missing quotes and brackets, and quotes left unescaped.
pub fn parse(tag: &str) -> Option<Parsed> {
    let is = |mark: char| move |c: char| plain_char(c) == mark;
    let tag = text::printable(tag);
    let tag = tag.trim_matches(is_blank).strip_prefix(is('['))?;
    let tag = tag.strip_suffix(is(']')).unwrap_or(tag).trim_matches(is_blank);
    let (name, value) = tag.split_at(tag.find(|c| matches!(plain_char(c), ' ' | '"'))?);
    let name = text::plain(name).trim_end_matches([':', '=']).to_owned();
    let is_name = name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    let value = value.trim_matches(is_blank);
    let is_quoted = value.starts_with(is('"')) && value.ends_with(is('"'));
    let single_quoted = || value.strip_prefix(['\'', '‘', '‚'])?.strip_suffix(['\'', '’', '‘']);
    let value = match value.strip_prefix(is('"')) {
        Some(value) => value.strip_suffix(is('"')).unwrap_or(value),
        None => single_quoted().unwrap_or(value),
    };
    is_name.then(|| Parsed { name, value: unescape(value), is_quoted })
}

/// A backslash before anything but a quote or a backslash is itself, as in a Windows path.
fn unescape(value: &str) -> String {
    let pieces: Vec<_> = value.split(r"\\").map(|piece| piece.replace("\\\"", "\"")).collect();
    pieces.join("\\")
}

/// A tag's value. Names match in any letter case.
pub fn find<'a>(tags: &'a [(String, String)], name: &str) -> Option<&'a str> {
    tags.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
}
