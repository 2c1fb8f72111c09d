//! Splits a command into its words.

/// The first word of a text, and the rest without the space between.
pub fn split_word(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start();
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (!word.is_empty()).then_some((word, rest.trim_start()))
}

/// The words before `separator`, singly spaced, and the text after it, which may be empty.
pub fn split_at_word<'a>(mut text: &'a str, separator: &str) -> (String, &'a str) {
    let mut before = Vec::new();
    while let Some((word, rest)) = split_word(text) {
        text = rest;
        if word.eq_ignore_ascii_case(separator) {
            break;
        }
        before.push(word);
    }
    (before.join(" "), text)
}
