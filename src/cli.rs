//! The command line: parses the arguments, calls one front end, and chooses the exit code.

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

#[derive(Parser)]
#[command(name = "rookling", version, about)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Speak UCI on standard input and output, as with no command
    #[command(hide = true)]
    Uci,
    /// Play games against itself and save their positions as training data
    Datagen(crate::datagen::Args),
    /// Train a network on self-play positions
    Train(crate::train::Args),
}

fn dispatch(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Uci => anyhow::bail!("the UCI front end is not built yet"),
        Command::Datagen(args) => crate::datagen::run(args),
        Command::Train(args) => crate::train::run(args),
    }
}

/// Runs Rookling with the given command line, whose first item is the program's name.
///
/// The exit code is 0 when the work is done, 1 when it failed and 2 for wrong usage.
pub fn run(args: impl IntoIterator<Item = OsString>) -> ExitCode {
    let cli = Cli::parse_from(args);
    exit_code(dispatch(cli.command.unwrap_or(Command::Uci)))
}

fn exit_code(result: anyhow::Result<()>) -> ExitCode {
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            // If stderr is closed too, the exit code is all that is left to say it with.
            let _ = writeln!(io::stderr(), "error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

/// Whether the reader of our output has gone away, as `head` does once it has seen enough.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.chain().any(|cause| {
        let direct = cause.downcast_ref().map(io::Error::kind);
        let in_json = cause.downcast_ref().and_then(serde_json::Error::io_error_kind);
        direct.or(in_json) == Some(io::ErrorKind::BrokenPipe)
    })
}
