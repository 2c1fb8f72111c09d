//! The options of `rookling train`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use crate::train::flags::{fraction, threads};

#[derive(clap::Args)]
pub struct Args {
    /// Files of bulletformat records, or folders of them (*.bin, *.bullet, *.data)
    #[arg(required = true)]
    pub data: Vec<PathBuf>,
    /// Where to write the network, after every epoch
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// Continue from this network, or from the built-in one if FILE is "embedded"
    #[arg(long, value_name = "FILE")]
    pub from: Option<PathBuf>,
    /// The share of --from that is mixed back into the result, for what it knew and the data lacks
    #[arg(long, value_name = "X", default_value_t = 0.0, value_parser = fraction, requires = "from")]
    pub keep: f32,
    /// Hidden units a side, a multiple of 32 up to 1024 [default: 128, or as in --from]
    #[arg(long, value_name = "N")]
    pub width: Option<usize>,
    /// Outputs, chosen by the number of pieces, 1 to 16 [default: 8, or as in --from]
    #[arg(long, value_name = "N")]
    pub buckets: Option<usize>,
    /// Passes over the data
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u16).range(1..))]
    pub epochs: u16,
    /// Positions in each update
    #[arg(long, value_name = "N", default_value = "4096")]
    pub batch: NonZeroUsize,
    /// The highest learning rate, from which it falls to zero
    #[arg(long, value_name = "X", default_value_t = 0.0015, value_parser = fraction)]
    pub rate: f32,
    /// Weight decay; less data needs more
    #[arg(long, value_name = "X", default_value_t = 0.01, value_parser = fraction)]
    pub decay: f32,
    /// The share of the target that is how the game went on, rather than the search's score
    #[arg(long, value_name = "X", default_value_t = 0.85, value_parser = fraction)]
    pub result_weight: f32,
    /// How much each later ply of the game counts against the one before; 1 counts only the result
    #[arg(long, value_name = "X", default_value_t = 0.75, value_parser = fraction)]
    pub lambda: f32,
    /// The weight of the distance from the search's score, which keeps won positions in order
    #[arg(long, value_name = "X", default_value_t = 0.002, value_parser = fraction)]
    pub anchor: f32,
    /// Records that are not trained on, whose loss is printed to compare trainings
    #[arg(long, value_name = "FILE")]
    pub test: Option<PathBuf>,
    /// Threads to train on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = threads())]
    pub threads: Option<u16>,
    /// The same seed, data, options and threads give the same network
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
}
