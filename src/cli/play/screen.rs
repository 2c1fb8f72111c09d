//! Standard output, fitted to whoever reads it.

use std::fmt::Display;
use std::io::{self, Write};

use crate::cli::diagram::Style;
use crate::cli::wrap::wrapped;

/// Writes sentences. On a terminal they break between words; a pipe gets each on one line.
pub fn say(text: impl AsRef<str>) -> io::Result<()> {
    show(wrapped(text.as_ref(), 0))
}

/// Writes sentences that must not be missed.
pub fn announce(text: impl AsRef<str>) -> io::Result<()> {
    let has_colour = Style::for_stdout() == Style::Colour;
    show(console::style(wrapped(text.as_ref(), 0)).bold().force_styling(has_colour))
}

/// Writes text whose lines must stay as they are, such as a board or a command to copy.
pub fn show(text: impl Display) -> io::Result<()> {
    writeln!(io::stdout(), "{text}")
}
