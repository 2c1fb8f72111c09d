//! The one writer: every line goes out through here, and into the debug log.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::time::Instant;

use anyhow::Context;

use crate::chess::text;

/// The most characters of a message that are shown. A message may quote a megabyte of bad input.
const MAX_MESSAGE_CHARS: usize = 300;

/// Lines for the client. Nothing is sent until [`Output::flush`].
pub struct Output<W: Write> {
    writer: BufWriter<W>,
    log: Option<File>,
    started: Instant,
}

impl<W: Write> Output<W> {
    pub fn new(writer: W) -> Self {
        Self { writer: BufWriter::new(writer), log: None, started: Instant::now() }
    }

    /// Writes one line, or several that are joined by newlines.
    pub fn write(&mut self, text: &str) -> io::Result<()> {
        text.split('\n').try_for_each(|line| {
            writeln!(self.writer, "{line}")?;
            self.log("<<", line)
        })
    }

    /// Tells the user something, on one short line whatever the message holds.
    pub fn message(&mut self, message: impl Display) -> io::Result<()> {
        self.write(&format!("info string {}", presentable(message)))
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }

    /// Adds to the log at `path` from now on, or to none if it is empty.
    pub fn set_log(&mut self, path: &str) -> anyhow::Result<()> {
        let open = || File::options().create(true).append(true).open(path);
        self.log = (!path.is_empty())
            .then(open)
            .transpose()
            .with_context(|| format!("Debug Log File is unchanged: cannot open {path}"))?;
        Ok(())
    }

    /// Notes a line from the client.
    pub fn log_input(&mut self, line: &str) -> io::Result<()> {
        self.log(">>", line)
    }

    /// A log that cannot be written is given up, since a full disk must not lose the game.
    fn log(&mut self, direction: &str, line: &str) -> io::Result<()> {
        let Some(log) = &mut self.log else { return Ok(()) };
        let seconds = self.started.elapsed().as_secs_f64();
        // One write for each line, so that engines which share a log do not mix theirs.
        if let Err(error) = log.write_all(format!("{seconds:.3} {direction} {line}\n").as_bytes()) {
            self.log = None;
            self.message(format_args!("Debug Log File is closed: {error}"))?;
        }
        Ok(())
    }
}

/// A message and its causes with no control characters, cut in the middle if it is long.
pub fn presentable(message: impl Display) -> String {
    let mut chars: Vec<char> = text::printable(&format!("{message:#}")).chars().collect();
    if chars.len() > MAX_MESSAGE_CHARS {
        let kept = MAX_MESSAGE_CHARS / 2 - 2;
        chars.splice(kept..chars.len() - kept, "...".chars());
    }
    chars.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_loses_its_control_characters() {
        assert_eq!(presentable("a\x1b[2J\0b\nbestmove\u{9b}\u{2028}é"), "a[2Jb bestmove é");
    }

    #[test]
    fn a_long_message_keeps_its_start_and_its_end() {
        let shown = presentable(format!("move '{}' is illegal", "é".repeat(5000)));
        assert!(shown.starts_with("move 'é") && shown.ends_with("é' is illegal"));
        assert!(shown.chars().count() <= MAX_MESSAGE_CHARS);
    }
}
