//! `rookling review`: says where games went wrong, and why.
//!
//! `analysis` has the engine assess every position of a `record`. From that, `findings` picks out
//! the errors and `reason` explains them. The other modules present the result.

mod accuracy;
mod analysis;
mod annotate;
mod findings;
mod graph;
mod json;
mod reason;
mod record;
mod report;
mod retry;
mod session;
mod streams;

use std::io::Write;
use std::num::NonZero;
use std::path::PathBuf;
use std::thread;

use clap::value_parser;
use shakmaty::Color;

use crate::chess::pgn::PgnGame;
use crate::cli::diagram::Style;
use analysis::Analyst;
use findings::Review;
use report::Report;
pub use session::run;

const DEFAULT_NODES: u64 = 200_000;
/// With less, a search overlooks what the reasons rely on it to see.
const MIN_NODES: u64 = 1_000;
const MAX_NODES: u64 = 1_000_000_000_000;

/// The command line of `rookling review`.
#[derive(clap::Args)]
pub struct Args {
    /// The games to review, or - for standard input
    #[arg(value_name = "FILE.pgn")]
    file: PathBuf,
    /// Review only this game of the file, counting from 1
    #[arg(long, value_name = "N")]
    game: Option<NonZero<usize>>,
    /// Review only this player's games and errors: part of a name, or white or black
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Also write the reviewed games to this file, as annotated PGN
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Set each mistake and blunder again as a puzzle
    #[arg(long, conflicts_with = "json")]
    retry: bool,
    /// How many threads analyse; the review is the same with any number [default: one a core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZero<usize>>,
    /// The effort: about how many nodes to search on each side of a suspected error
    #[arg(long, value_name = "N", default_value_t = DEFAULT_NODES)]
    #[arg(value_parser = value_parser!(u64).range(MIN_NODES..=MAX_NODES))]
    nodes: u64,
    /// Print each game's review as one line of JSON
    #[arg(long)]
    json: bool,
}

/// Reviews one game at the default effort. With a `player`, only that side's errors are listed.
pub fn show(game: &PgnGame, player: Option<Color>, out: &mut dyn Write) -> anyhow::Result<()> {
    let review = Review::new(game, &mut Analyst::new(cores(), DEFAULT_NODES))?;
    let report = Report { game, review: &review, player, style: Style::for_stdout() };
    report.overview(out)?;
    Ok(report.details(out)?)
}

fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}
