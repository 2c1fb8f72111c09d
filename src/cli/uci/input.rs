//! Reads lines on a thread of its own, in bounded memory, and notes when each came.

use std::io::{self, BufRead};
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::Receiver;

use super::command::Command;
use crate::chess::text;

/// The longest line, in bytes. It holds the longest legal game several times over.
const MAX_LINE_BYTES: usize = 1 << 20;

/// How many lines the reader may be ahead of the server.
const READ_AHEAD: usize = 16;

/// Waiting this long for a line tells a person or a program from a script, which is all there.
const PAUSE: Duration = Duration::from_millis(100);

/// One line from the client.
pub struct Input {
    pub text: String,
    /// `None` for a line that asks for nothing.
    pub command: Option<Command>,
    pub read_at: Instant,
    /// Whether the client kept us waiting for this line.
    pub after_pause: bool,
}

impl Input {
    /// Parses a line that has just been read.
    pub fn new(text: String) -> Self {
        let read_at = Instant::now();
        Self { command: Command::parse(&text), text, read_at, after_pause: false }
    }

    fn overlong(start: String) -> Self {
        let cause = format!("the line is longer than the limit of {MAX_LINE_BYTES} bytes");
        let command = Some(Command::refuse(&start, cause));
        Self { command, text: start, read_at: Instant::now(), after_pause: false }
    }
}

/// Starts to read standard input. The channel closes when the input ends.
pub fn listen() -> io::Result<Receiver<Input>> {
    let (sender, inputs) = crossbeam_channel::bounded(READ_AHEAD);
    // Never joined: nothing can interrupt a read, so the thread ends with the process.
    thread::Builder::new().name("input".into()).spawn(move || {
        Lines::new(io::stdin().lock()).try_for_each(|line| sender.send(line).ok())
    })?;
    Ok(inputs)
}

/// The lines of a stream, which may end in LF, CRLF or CR. Empty ones are left out.
pub struct Lines<R> {
    bytes: io::Bytes<R>,
    /// The line in hand was refused as soon as it passed the limit, and its rest is still to come.
    inside_overlong_line: bool,
}

impl<R: BufRead> Lines<R> {
    pub fn new(reader: R) -> Self {
        Self { bytes: reader.bytes(), inside_overlong_line: false }
    }

    fn read_line(&mut self) -> Option<Input> {
        let mut line = Vec::new();
        // A stream that cannot be read has ended, as far as the protocol goes.
        while let Some(Ok(byte)) = self.bytes.next() {
            match byte {
                b'\n' | b'\r' if line.is_empty() => self.inside_overlong_line = false,
                b'\n' | b'\r' => break,
                _ if self.inside_overlong_line => {}
                _ if line.len() == MAX_LINE_BYTES => {
                    self.inside_overlong_line = true;
                    return Some(Input::overlong(text::decode(&line).into_owned()));
                }
                _ => line.push(byte),
            }
        }
        (!line.is_empty()).then(|| Input::new(text::decode(&line).into_owned()))
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = Input;

    fn next(&mut self) -> Option<Input> {
        let waiting_since = Instant::now();
        let input = self.read_line()?;
        Some(Input { after_pause: input.read_at - waiting_since >= PAUSE, ..input })
    }
}

#[cfg(test)]
mod tests {
    use std::io::{BufReader, Read};

    use super::*;

    fn texts(bytes: &[u8]) -> Vec<String> {
        Lines::new(bytes).map(|input| input.text).collect()
    }

    #[test]
    fn every_line_ending_and_encoding_reads_alike() {
        assert_eq!(texts(b"\xEF\xBB\xBFa\r\n\r\n\xE9\r\xC3\xA9\nb"), ["a", "é", "é", "b"]);
    }

    #[test]
    fn a_line_that_was_waited_for_says_so() {
        struct Slow(&'static [u8]);

        impl Read for Slow {
            fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
                thread::sleep(PAUSE);
                self.0.read(buffer)
            }
        }

        assert!(Lines::new(BufReader::new(Slow(b"quit\n"))).next().unwrap().after_pause);
    }

    #[test]
    fn an_endless_line_is_refused_at_the_limit() {
        let mut lines = Lines::new(BufReader::new(b"isready".chain(io::repeat(b' '))));
        assert!(matches!(lines.next().unwrap().command, Some(Command::Invalid(_))));
    }

    #[test]
    fn a_line_at_the_limit_is_read_and_the_rest_of_a_longer_one_is_skipped() {
        let full = format!("isready{}", " ".repeat(MAX_LINE_BYTES - "isready".len()));
        let text = format!("{full}\n{full} quit\nuci\n");
        let commands: Vec<_> = Lines::new(text.as_bytes()).flat_map(|line| line.command).collect();
        assert!(matches!(commands[..], [Command::IsReady, Command::Invalid(_), Command::Uci]));
    }
}
