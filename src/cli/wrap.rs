//! Sentences, fitted to the window that shows them.

use console::Term;

/// Sentences are easier to read at this width than across a wide window.
const MAX_WIDTH: usize = 80;

/// The text, so many spaces in. On a terminal it breaks between words, and in a pipe not at all.
pub fn wrapped(text: &str, indent: usize) -> String {
    let margin = " ".repeat(indent);
    let Some((_, columns)) = Term::stdout().size_checked() else {
        return textwrap::indent(text, &margin);
    };
    let options = textwrap::Options::new(usize::from(columns).min(MAX_WIDTH))
        .initial_indent(&margin)
        .subsequent_indent(&margin)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .break_words(false);
    textwrap::fill(text, options)
}
