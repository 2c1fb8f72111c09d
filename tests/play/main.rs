//! Plays games with the real binary through a pipe. `tests/test_play.py` does so on a terminal.

#[path = "../common/mod.rs"]
mod common;

mod coach;
mod commands;
mod endings;
mod moves;
mod saving;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

use common::Finished;

/// White mates with Ra8.
const MATE_IN_ONE: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";

/// A player's own folder, in which the program runs and keeps its games.
struct Home(TempDir);

impl Home {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    /// The text of each file in the games folder.
    fn games(&self) -> Vec<String> {
        let files = fs::read_dir(self.path("games")).into_iter().flatten();
        files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect()
    }

    fn command(&self, args: &[&str]) -> Command {
        let mut command = common::rookling();
        command.current_dir(self.0.path()).env("ROOKLING_GAMES", self.path("games"));
        command.arg("play").args(args);
        command
    }

    /// Types the lines, which `;` separates.
    fn run(&self, args: &[&str], lines: &str) -> Finished {
        common::finish(self.command(args).spawn().unwrap(), lines.replace(';', "\n").as_bytes())
    }

    /// The output of a session that must go well.
    #[track_caller]
    fn play(&self, args: &[&str], lines: &str) -> String {
        let finished = self.run(args, lines);
        assert_eq!((finished.code, finished.stderr.as_str()), (0, ""), "{}", finished.stdout);
        finished.stdout
    }

    /// The message of a session that must be refused.
    #[track_caller]
    fn refusal(&self, args: &[&str], code: i32) -> String {
        let finished = self.run(args, "e4");
        assert_eq!((finished.code, finished.stdout.as_str()), (code, ""), "{}", finished.stderr);
        finished.stderr
    }
}

#[track_caller]
fn play(args: &[&str], lines: &str) -> String {
    Home::new().play(args, lines)
}

#[track_caller]
fn play_from(fen: &str, lines: &str) -> String {
    play(&["--fen", fen], lines)
}

/// Plays on after the given moves, as the side to move.
#[track_caller]
fn play_after(moves: &str, lines: &str) -> String {
    let home = Home::new();
    home.write("game.pgn", moves);
    home.play(&["--resume", "--pgn", "game.pgn"], lines)
}

/// Checks that the text has these pieces, in this order.
#[track_caller]
fn assert_shows(text: &str, pieces: &[&str]) {
    let mut rest = text;
    for piece in pieces {
        let Some((_, after)) = rest.split_once(piece) else { panic!("no {piece:?} in:\n{text}") };
        rest = after;
    }
}

#[track_caller]
fn assert_lacks(text: &str, piece: &str) {
    assert!(!text.contains(piece), "{piece:?} in:\n{text}");
}
