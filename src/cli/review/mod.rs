//! `rookling review`: reads games, runs the coach's review of each on threads, and prints it.

mod args;
mod batch;
mod graph;
mod report;
mod retry;
mod streams;
mod workers;

use std::io::Write;

use shakmaty::Color;

use crate::chess::pgn::PgnGame;
use crate::cli::diagram::Style;
use crate::cli::system::with_search_stack;
use crate::coach::review::DEFAULT_NODES;
pub use args::Args;
use report::GameReport;
use workers::Workers;

/// Runs `rookling review`.
pub fn run(args: Args) -> anyhow::Result<()> {
    with_search_stack(|| batch::run(args))
}

/// Reviews one game at the default effort. With a `player`, only that side's errors are listed.
pub fn show(game: &PgnGame, player: Option<Color>, out: &mut dyn Write) -> anyhow::Result<()> {
    let review = Workers::new(None).review(game, DEFAULT_NODES)?;
    let report = GameReport { game, review: &review, player, style: Style::for_stdout() };
    report.overview(out)?;
    Ok(report.details(out)?)
}
