//! Errors and warnings. They quote names and text from anywhere, so each is made one safe line.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use crate::chess::text;

/// Prints a warning on stderr.
pub fn warn(message: impl Display) {
    print("warning", message);
}

/// Prints an error with its causes on stderr.
pub fn print_error(error: &anyhow::Error) {
    print("error", format_args!("{error:#}"));
}

fn print(kind: &str, message: impl Display) {
    // With stderr closed there is nobody to tell, which is no reason to stop.
    writeln!(io::stderr(), "{kind}: {}", text::printable(&message.to_string())).ok();
}

/// A path that is safe to print in any other output.
pub fn printable_path(path: &Path) -> String {
    text::printable(&path.to_string_lossy()).into_owned()
}
