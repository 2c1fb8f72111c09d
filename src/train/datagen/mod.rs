//! `rookling datagen`: plays Rookling against itself and writes training data.

mod game;
pub mod genfens;
mod import;
mod opening;
mod output;
mod pair;
mod recipe;
mod records;
mod referee;
mod self_play;
mod side_line;
mod starts;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Context;

use super::flags;
use crate::eval::nnue::Network;
pub use output::Output;
pub use pair::Opponents;
pub use recipe::Recipe;
pub use self_play::SelfPlay;

/// The command line of `rookling datagen`.
#[derive(clap::Args)]
pub struct Args {
    /// The file of bulletformat records; an existing one is continued
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// Stop when the file holds this many positions
    #[arg(long, value_name = "N", default_value_t = 10_000_000)]
    positions: u64,
    #[command(flatten)]
    recipe: Recipe,
    /// Games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = flags::threads())]
    threads: Option<u16>,
    /// Makes a run on one thread repeatable [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The network that plays [default: the embedded one]
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    /// Play no games, but add those in OpenBench's files (.tar or .pgn, compressed or not)
    #[arg(long, value_name = "FILE", num_args = 1..)]
    #[arg(conflicts_with_all = ["positions", "Recipe", "threads", "seed", "network"])]
    import: Vec<PathBuf>,
}

/// Plays until the output holds the positions asked for.
pub fn run(args: Args) -> anyhow::Result<()> {
    if !args.import.is_empty() {
        return import::run(&args.import, &args.output);
    }
    let network = match &args.network {
        Some(path) => Arc::new(
            Network::load(path).with_context(|| format!("cannot load {}", path.display()))?,
        ),
        None => Network::embedded(),
    };
    let self_play = SelfPlay::new(&args.recipe, flags::threads_or_cores(args.threads))?;
    let mut output = Output::open(&args.output)?;
    self_play.fill(
        &mut output,
        args.positions,
        &network,
        args.seed.unwrap_or_else(rand::random),
    )?;
    output.summarise()
}
