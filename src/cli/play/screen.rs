//! Standard output, fitted to whoever reads it.

use std::fmt::Display;
use std::io::{self, Write};

use console::Term;

use crate::cli::diagram::Style;

/// Sentences are easier to read at this width than across a wide window.
const MAX_WIDTH: usize = 80;

/// Writes sentences. On a terminal they break between words; a pipe gets each on one line.
pub fn say(text: impl AsRef<str>) -> io::Result<()> {
    show(wrapped(text.as_ref()))
}

/// Writes sentences that must not be missed.
pub fn announce(text: impl AsRef<str>) -> io::Result<()> {
    let has_colour = Style::for_stdout() == Style::Colour;
    show(console::style(wrapped(text.as_ref())).bold().force_styling(has_colour))
}

/// Writes text whose lines must stay as they are, such as a board or a command to copy.
pub fn show(text: impl Display) -> io::Result<()> {
    writeln!(io::stdout(), "{text}")
}

fn wrapped(text: &str) -> String {
    let Some((_, columns)) = Term::stdout().size_checked() else { return text.to_owned() };
    let options = textwrap::Options::new(usize::from(columns).min(MAX_WIDTH))
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .break_words(false);
    textwrap::fill(text, options)
}
