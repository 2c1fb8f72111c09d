//! `rookling review`: reads games, runs the coach's review of each on threads, and prints it.

mod args;
mod batch;
mod graph;
mod paths;
mod players;
mod report;
mod retry;
mod streams;
mod summaries;
mod workers;

use std::io::Write;

use shakmaty::Color;

use crate::chess::pgn::PgnGame;
use crate::cli::diagram::Style;
use crate::cli::prompt::Prompt;
use crate::cli::system::with_search_stack;
use crate::coach::review::{DEFAULT_NODES, Puzzle};
pub use args::Args;
use report::GameReport;
use workers::Workers;

/// Runs `rookling review`.
pub fn run(args: Args) -> anyhow::Result<()> {
    with_search_stack(|| batch::run(args))
}

/// Reviews one game at the default effort. With a `player`, only that side's errors are listed.
pub fn show(game: &PgnGame, player: Option<Color>, out: &mut dyn Write) -> anyhow::Result<()> {
    let review = Workers::new(None, None).review(game, DEFAULT_NODES)?;
    let report = GameReport { game, review: &review, player, style: Style::for_stdout() };
    report.overview(out)?;
    Ok(report.details(out)?)
}

/// Sets the mistakes that `player` made in one game as puzzles.
pub fn retry(
    game: &PgnGame,
    player: Color,
    prompt: &mut Prompt,
    out: &mut dyn Write,
) -> anyhow::Result<()> {
    let mut workers = Workers::new(None, None);
    let review = workers.review(game, DEFAULT_NODES)?;
    let report =
        GameReport { game, review: &review, player: Some(player), style: Style::for_stdout() };
    let puzzles = Puzzle::all(&review, &[player], DEFAULT_NODES);
    retry::run(&report, puzzles, workers.analyst()?, prompt, out).map(drop)
}
