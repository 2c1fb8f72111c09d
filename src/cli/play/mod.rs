//! `rookling play`: a game in the terminal, for someone who may have learned the rules today.

mod advice;
mod archive;
mod command;
mod ending;
mod file;
mod opponent;
mod record;
mod saving;
mod screen;
mod session;
mod start;
mod view;

use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use shakmaty::Color;

use crate::skill::{MAX_ELO, MIN_ELO, Strength};

use crate::engine::MAX_SEED;

/// The command line of `rookling play`.
#[derive(clap::Args)]
pub struct Args {
    /// The opponent: easy, normal, hard, or 0 to 20 [default: easy]
    #[arg(long, value_parser = str::parse::<Strength>)]
    level: Option<Strength>,
    /// The opponent as a rating, instead of a level
    #[arg(long, value_name = "N", conflicts_with = "level", value_parser = within(MIN_ELO, MAX_ELO))]
    elo: Option<usize>,
    /// Your side [default: white]
    #[arg(long, alias = "colour", ignore_case = true)]
    color: Option<Side>,
    /// Start from this position
    #[arg(long, conflicts_with = "resume")]
    fen: Option<String>,
    /// Save the game in this file [default: a new one in your games folder]
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Go on with your latest unfinished game, or with the one that --pgn names
    #[arg(long)]
    resume: bool,
    /// Ask before a move that hangs a piece, allows mate or throws away a win by stalemate
    #[arg(long)]
    coach: bool,
    /// Make the opponent answer the same moves in the same way; 0 is a fresh game each time
    #[arg(long, value_name = "N", value_parser = within(0, MAX_SEED))]
    seed: Option<usize>,
}

fn within(min: usize, max: usize) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(min as u64..=max as u64)
}

/// The side that the player asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Side {
    White,
    Black,
    Random,
}

impl Side {
    fn color(self, seed: usize) -> Color {
        match (self, seed) {
            (Self::White, _) => Color::White,
            (Self::Black, _) => Color::Black,
            (Self::Random, 0) => Color::from_white(rand::random()),
            (Self::Random, _) => Color::from_white(ChaCha8Rng::seed_from_u64(seed as u64).random()),
        }
    }
}

/// Plays games until the player quits or the input ends.
pub fn run(args: Args) -> anyhow::Result<()> {
    let (record, saving) = if args.resume { start::resumed(&args) } else { start::fresh(&args) }?;
    session::Session::new(record, saving)?.run()
}
