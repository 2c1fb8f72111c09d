//! The command line: parses the arguments, calls one front end, and chooses the exit code.

mod bench;
mod diagram;
mod dialect;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod manual;
mod perft;
mod play;
mod prompt;
mod resources;
mod review;
mod solve;
mod spsa;
mod system;
mod uci;
mod wrap;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::error::ContextValue;
use clap::{CommandFactory, Parser, Subcommand};

use crate::chess::text;
use crate::files::{is_closed_pipe, print_error};
use crate::train;

const AFTER_HELP: &str = "With no command, Rookling speaks UCI on standard input and output, as a \
    chess GUI expects.\nUCI commands may also be given as arguments: \
    rookling \"position startpos moves e2e4\" \"go depth 12\"";

#[derive(Parser)]
#[command(name = "rookling", version = env!("ROOKLING_VERSION"), about, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play a game in the terminal, against an opponent of any strength
    Play(play::Args),
    /// Explain the mistakes in games from a PGN file
    Review(review::Args),
    /// Count the positions that legal moves reach, to test the rules
    Perft(perft::Args),
    /// Search fixed positions, to measure speed and identify a version
    Bench(bench::Args),
    /// Run a test suite of best moves or mates from an EPD file
    Solve(solve::Args),
    /// List the search's parameters as OpenBench's SPSA takes them
    Spsa,
    /// Play games against itself and save their positions as training data
    Datagen(train::datagen::Args),
    /// Train a network on self-play positions
    Train(train::nnue::Args),
    /// Average networks that were trained from one parent
    Average(train::nnue::average::Args),
    /// Play, train and promote networks in one loop, which can be killed and resumed
    Learn(train::learn::Args),
    /// Fit the win/draw/loss model to self-play positions
    FitWdl(train::wdl::Args),
    /// Learn from people's games which moves look natural, for the skill levels
    Habits(train::habits::Args),
    /// Print the script that completes Rookling's commands in a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the manual page, in roff
    Man,
}

fn dispatch(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Play(args) => play::run(args),
        Command::Review(args) => review::run(args),
        Command::Perft(args) => perft::run(args),
        Command::Bench(args) => bench::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Spsa => spsa::run(),
        Command::Datagen(args) => train::datagen::run(args),
        Command::Train(args) => train::nnue::run(args),
        Command::Average(args) => train::nnue::average::run(args),
        Command::Learn(args) => train::learn::run(args),
        Command::FitWdl(args) => train::wdl::run(args),
        Command::Habits(args) => train::habits::run(args),
        Command::Completions { shell } => manual::completions(Cli::command(), shell),
        Command::Man => manual::man_page(Cli::command()),
    }
}

/// Runs Rookling with the given command line, whose first item is the program's name.
///
/// The exit code is 0 when the work is done, 1 when it failed and 2 for wrong usage.
pub fn run(args: impl IntoIterator<Item = OsString>) -> ExitCode {
    let args: Vec<OsString> = args.into_iter().collect();
    let words: Vec<String> =
        args.iter().skip(1).map(|arg| arg.to_string_lossy().into_owned()).collect();
    exit_code(match words.first() {
        Some(first) if uci::is_command(first) && !is_subcommand(first) => {
            uci::run_arguments(&words)
        }
        _ => parse(args).command.map_or_else(uci::run, dispatch),
    })
}

/// Exits on wrong usage. The message quotes arguments, which may be the names of any files.
fn parse(args: Vec<OsString>) -> Cli {
    Cli::try_parse_from(args).unwrap_or_else(|mut error| {
        let quoted = error.context().filter_map(|(kind, value)| match value {
            ContextValue::String(value) => Some((kind, text::printable(value).into_owned())),
            _ => None,
        });
        for (kind, value) in quoted.collect::<Vec<_>>() {
            error.insert(kind, ContextValue::String(value));
        }
        error.exit()
    })
}

/// `bench` and `help` are both subcommands and UCI commands. As an argument, the subcommand wins.
fn is_subcommand(word: &str) -> bool {
    word == "help" || Cli::command().find_subcommand(word).is_some()
}

fn exit_code(result: anyhow::Result<()>) -> ExitCode {
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            print_error(&error);
            ExitCode::FAILURE
        }
    }
}
