//! The command line: parses the arguments and calls one front end.

use std::ffi::OsString;
use std::process::ExitCode;

use clap::Parser;

#[derive(Parser)]
#[command(name = "rookling", version, about)]
struct Cli {}

/// Runs Rookling with the given command line, whose first item is the program's name.
pub fn run(args: impl IntoIterator<Item = OsString>) -> ExitCode {
    Cli::parse_from(args);
    ExitCode::SUCCESS
}
