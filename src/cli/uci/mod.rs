//! The UCI front end.
//!
//! A line flows one way: `input` reads it on a thread of its own, `command` parses it, `agenda`
//! decides when its turn comes, `server` carries it out, and `output` writes the answer.

mod agenda;
#[cfg(test)]
mod clock_tests;
mod command;
mod format;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod go;
mod input;
mod inspect;
mod output;
mod position;
mod server;
mod tool;
mod words;

use std::io::{self, IsTerminal, Write};

use super::system::stopwatch;
use input::Input;
use server::{OnBadInput, Server};

const TERMINAL_HINT: &str = "Rookling is waiting for UCI commands ('help' lists them). \
    To play a game, type 'quit' and run 'rookling play'.";

/// Speaks UCI on standard input and output until `quit` or the end of input.
pub fn run() -> anyhow::Result<()> {
    if io::stdin().is_terminal() {
        writeln!(io::stderr(), "{TERMINAL_HINT}")?;
    }
    let inputs = input::listen()?;
    Server::new(io::stdout(), OnBadInput::Report, stopwatch)?.run(&inputs)
}

/// Whether a command-line argument starts with a UCI command.
pub fn is_command(argument: &str) -> bool {
    argument.split_whitespace().next().and_then(command::Keyword::exactly).is_some()
}

/// Runs commands given as arguments, each to its end. Bad input is an error here.
///
/// An argument that starts with no command continues the one before, so quotes are optional.
pub fn run_arguments(arguments: &[String]) -> anyhow::Result<()> {
    let (sender, inputs) = crossbeam_channel::unbounded();
    let lines = arguments.chunk_by(|_, next| !is_command(next)).map(|words| words.join(" "));
    for line in lines.take_while(|line| line.trim() != "quit") {
        sender.send(Input::new(line))?;
    }
    drop(sender);
    Server::new(io::stdout(), OnBadInput::Fail, stopwatch)?.run(&inputs)
}
