//! A UCI client that talks to the real binary.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::Receiver;

use super::referee::{Answer, Referee};
use super::{PATIENCE, exit_code, rookling};

/// A running engine. It is killed when dropped.
pub struct Client {
    child: Child,
    lines: Receiver<String>,
    chess960: bool,
}

impl Client {
    /// Starts the engine, and sends it nothing.
    pub fn new() -> Self {
        Self::spawn(rookling().stderr(Stdio::inherit()))
    }

    /// Starts the engine from a command of the caller's.
    pub fn spawn(command: &mut Command) -> Self {
        let mut child = command.spawn().unwrap();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = crossbeam_channel::unbounded();
        thread::spawn(move || stdout.lines().try_for_each(|line| sender.send(line.unwrap()).ok()));
        Self { child, lines, chess960: false }
    }

    pub fn process_id(&self) -> u32 {
        self.child.id()
    }

    /// Sends a line, or several that are joined by newlines, in one write.
    pub fn send(&mut self, text: impl AsRef<[u8]>) {
        self.send_raw(&[text.as_ref(), b"\n"].concat());
    }

    /// Sends bytes with no newline after them.
    pub fn send_raw(&mut self, bytes: &[u8]) {
        self.child.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    /// The lines up to and including the first that starts with `prefix`.
    pub fn read_through(&mut self, prefix: &str) -> Vec<String> {
        let deadline = Instant::now() + PATIENCE;
        let mut lines: Vec<String> = Vec::new();
        while !lines.last().is_some_and(|line| line.starts_with(prefix)) {
            match self.lines.recv_deadline(deadline) {
                Ok(line) => lines.push(line),
                Err(error) => panic!("no '{prefix}' came ({error}) after {lines:#?}"),
            }
        }
        lines
    }

    /// Sends `text` and `isready`, and returns the lines before `readyok`.
    pub fn ask(&mut self, text: impl AsRef<[u8]>) -> Vec<String> {
        self.send([text.as_ref(), b"\nisready"].concat());
        let mut lines = self.read_through("readyok");
        lines.pop();
        lines
    }

    /// Sends `text`, which must get no answer.
    pub fn tell(&mut self, text: impl AsRef<[u8]>) {
        assert_eq!(self.ask(text), [""; 0]);
    }

    /// Sends `text`, which must get just one `info string`, and returns that.
    pub fn message(&mut self, text: impl AsRef<[u8]>) -> String {
        let lines = self.ask(text);
        match &lines[..] {
            [line] if line.starts_with("info string ") => line["info string ".len()..].to_owned(),
            _ => panic!("expected one message, not {lines:#?}"),
        }
    }

    /// Sets an option, which must be taken silently.
    pub fn set(&mut self, name: &str, value: impl std::fmt::Display) {
        self.tell(format!("setoption name {name} value {value}"));
        if name == "UCI_Chess960" {
            self.chess960 = value.to_string() == "true";
        }
    }

    /// Searches `position`, which is `startpos` or a FEN, with or without `moves ...` after it.
    pub fn search(&mut self, position: &str, go: &str) -> Answer {
        self.send(format!("{}\n{go}", position_command(position)));
        self.answer(position)
    }

    /// Reads one search's lines, and holds them to the rules of a strict tournament manager.
    pub fn answer(&mut self, position: &str) -> Answer {
        Referee::new(position, self.chess960).judge(&self.read_through("bestmove"))
    }

    /// Checks that the engine answers `isready`, and gives no move, for a while.
    pub fn expect_no_move_yet(&mut self) {
        for _ in 0..3 {
            thread::sleep(Duration::from_millis(30));
            let lines = self.ask("");
            assert!(!lines.iter().any(|line| line.starts_with("bestmove")), "{lines:#?}");
        }
    }

    /// Sends `quit` with the input left open, and returns the last lines.
    pub fn quit(mut self) -> Vec<String> {
        self.send("quit");
        self.last_lines()
    }

    /// Ends the input, and returns the last lines.
    pub fn close(mut self) -> Vec<String> {
        self.child.stdin = None;
        self.last_lines()
    }

    fn last_lines(&mut self) -> Vec<String> {
        assert_eq!(exit_code(&mut self.child), 0);
        self.lines.iter().collect()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        // Both fail only if it has already been waited for.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The `position` command for `startpos` or a FEN, with or without moves.
pub fn position_command(position: &str) -> String {
    let fen = if position.starts_with("startpos") { "" } else { "fen " };
    format!("position {fen}{position}")
}
