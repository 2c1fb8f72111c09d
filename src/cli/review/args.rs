//! The command line of `rookling review`.

use std::num::NonZero;
use std::path::PathBuf;

use clap::value_parser;

use crate::cli::dialect;
use crate::coach::review::DEFAULT_NODES;

/// With less, a search overlooks what the reasons rely on it to see.
const MIN_NODES: u64 = 1_000;
const MAX_NODES: u64 = 1_000_000_000_000;

/// The command line of `rookling review`.
#[derive(clap::Args)]
pub struct Args {
    /// PGN files, folders of them, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    pub paths: Vec<PathBuf>,
    /// Print a report on each player, in place of one on each game
    #[arg(long, conflicts_with = "retry")]
    pub summary: bool,
    /// Review only this game of each file, counting from 1
    #[arg(long, value_name = "N")]
    pub game: Option<NonZero<usize>>,
    /// Review only this player's games and errors: a name or part of one, or white or black
    #[arg(long, value_name = "NAME")]
    pub player: Option<String>,
    /// Also write the reviewed games to this file, as annotated PGN
    #[arg(long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Set each mistake and blunder again as a puzzle
    #[arg(long, conflicts_with = "json")]
    pub retry: bool,
    /// How many threads analyse; the review is the same with any number [default: one a core]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZero<usize>>,
    /// The effort: about how many nodes to search on each side of a suspected error
    #[arg(long, value_name = "N", default_value_t = DEFAULT_NODES)]
    #[arg(value_parser = value_parser!(u64).range(MIN_NODES..=MAX_NODES))]
    pub nodes: u64,
    /// Judge endings by the Syzygy tables in these folders, separated as in PATH
    #[arg(long, value_name = "PATH")]
    pub syzygy: Option<String>,
    /// Print each review or summary as one line of JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub written: dialect::Args,
}
