//! The options of `rookling learn`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::value_parser;

use crate::train::datagen::Recipe;
use crate::train::flags::{fraction, threads};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Where the games, the checkpoint and the networks are kept; an existing run is continued
    pub folder: PathBuf,
    /// Say what has been done so far, and do nothing more
    #[arg(long)]
    pub status: bool,
    /// Stop when the run has this many rounds [default: never]
    #[arg(long, value_name = "N")]
    pub rounds: Option<u64>,
    /// The network that a new run starts from, or "embedded"
    #[arg(long, value_name = "FILE", default_value = "embedded")]
    pub from: PathBuf,
    /// Widen the network to this many hidden units a side, a multiple of 32 up to 1024
    #[arg(long, value_name = "N")]
    pub width: Option<usize>,
    /// The most that the folder may hold, in megabytes; the oldest games go first
    #[arg(long, value_name = "MB", default_value_t = 10_000)]
    pub disk: u32,
    /// Threads to play and train on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = threads())]
    pub threads: Option<u16>,
    /// Makes a run on one thread repeatable [default: a fresh one]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,

    /// New positions in a round
    #[arg(long, value_name = "N", default_value_t = 1_000_000, help_heading = "Self-play")]
    #[arg(value_parser = value_parser!(u64).range(1..=100_000_000))]
    pub positions: u64,
    #[command(flatten, next_help_heading = "Self-play")]
    pub recipe: Recipe,

    #[command(flatten, next_help_heading = "Training")]
    pub training: Training,

    /// Games in each round between the candidate and the best network
    #[arg(long, value_name = "N", default_value_t = 200, help_heading = "Promotion")]
    pub match_games: u32,
    /// Nodes a move in those games
    #[arg(long, value_name = "N", default_value_t = 1000, help_heading = "Promotion")]
    #[arg(value_parser = value_parser!(u64).range(1..=1_000_000_000))]
    pub match_nodes: u64,
}

#[derive(Debug, clap::Args)]
pub struct Training {
    /// How many rounds' games each round trains on, its own included
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u8).range(1..=64))]
    pub passes: u8,
    /// Positions in each update
    #[arg(long, value_name = "N", default_value = "16384")]
    pub batch: NonZeroUsize,
    /// The learning rate
    #[arg(long, value_name = "X", default_value_t = 0.0005, value_parser = fraction)]
    pub rate: f32,
    /// Weight decay
    #[arg(long, value_name = "X", default_value_t = 0.003, value_parser = fraction)]
    pub decay: f32,
    /// The share of the target that is how the game went on, rather than the search's score
    #[arg(long, value_name = "X", default_value_t = 0.85, value_parser = fraction)]
    pub result_weight: f32,
    /// How much each later ply of the game counts against the one before
    #[arg(long, value_name = "X", default_value_t = 0.8, value_parser = fraction)]
    pub lambda: f32,
    /// The weight of the distance from the search's score, which keeps won positions in order
    #[arg(long, value_name = "X", default_value_t = 0.002, value_parser = fraction)]
    pub anchor: f32,
    /// About how many rounds the weights are averaged over
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u16).range(1..))]
    pub average: u16,
    /// Records that are not trained on, whose loss is logged
    #[arg(long, value_name = "FILE")]
    pub test: Option<PathBuf>,
}
