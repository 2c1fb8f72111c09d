//! `rookling datagen`: plays Rookling against itself and writes training data.

pub mod genfens;
mod import;
mod opening;
mod output;
mod records;
mod self_play;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Context;
use indicatif::{ProgressBar, ProgressStyle};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::eval::nnue::Network;
use crate::search;
use output::Output;
use self_play::Player;

/// The command line of `rookling datagen`.
#[derive(clap::Args)]
pub struct Args {
    /// The file of bulletformat records; an existing one is continued
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// Stop when the file holds this many positions
    #[arg(long, value_name = "N", default_value_t = 10_000_000)]
    positions: u64,
    /// Start no new iteration after this many nodes of a move
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    nodes: u64,
    /// Games to play at once [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Makes a run on one thread repeatable [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The network that plays [default: the embedded one]
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    /// Play no games, but add those in OpenBench's files (.tar or .pgn, compressed or not)
    #[arg(long, value_name = "FILE", num_args = 1..)]
    #[arg(conflicts_with_all = ["positions", "nodes", "threads", "seed", "network"])]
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
    let mut output = Output::open(&args.output)?;
    let threads =
        args.threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from);
    let seed = args.seed.unwrap_or_else(rand::random);

    let (sender, games) = crossbeam_channel::bounded(4 * threads);
    for thread in 0..threads {
        let rng = game_rng(seed, output.len(), thread);
        let (mut player, sender) =
            (Player::new(Arc::clone(&network), args.nodes, rng)?, sender.clone());
        search::thread_builder("self-play")
            .spawn(move || while sender.send(player.play_game()).is_ok() {})?;
    }
    drop(sender);

    let style =
        ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} positions, {eta} left")?;
    let bar = ProgressBar::new(args.positions).with_style(style).with_position(output.len());
    bar.reset_eta();
    while output.len() < args.positions {
        let records = games.recv().context("every self-play thread has failed")?;
        let wanted = usize::try_from(args.positions - output.len()).unwrap_or(usize::MAX);
        output.append(&records[..records.len().min(wanted)])?;
        bar.set_position(output.len());
    }
    bar.finish_and_clear();
    output.summarise()
}

/// What is already written enters the seed, so that a resumed run does not replay its first games.
fn game_rng(seed: u64, already_written: u64, thread: usize) -> ChaCha8Rng {
    let words = [seed, already_written, thread as u64, 0].map(u64::to_le_bytes);
    ChaCha8Rng::from_seed(bytemuck::cast(words))
}
