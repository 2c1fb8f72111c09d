//! The command line of `rookling play`.

use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use shakmaty::Color;

use super::name;
use crate::cli::dialect;
use crate::engine::MAX_SEED;
use crate::skill::{Difficulty, MAX_ELO, MIN_ELO, Strength};

/// The command line of `rookling play`.
#[derive(clap::Args)]
#[command(mut_group("dialect", |flags| flags.requires("resume")))]
#[command(after_help = Difficulty::overview())]
pub struct Args {
    /// The opponent: easy, normal, hard, or 0 to 20 [default: easy]
    #[arg(long, value_parser = str::parse::<Strength>)]
    pub level: Option<Strength>,
    /// The opponent as a rating, instead of a level
    #[arg(long, value_name = "N", conflicts_with = "level", value_parser = within(MIN_ELO, MAX_ELO))]
    pub elo: Option<usize>,
    /// Your side [default: white]
    #[arg(long, alias = "colour", ignore_case = true)]
    pub color: Option<Side>,
    /// Your name in saved games, which is remembered; "" forgets it
    #[arg(long, value_parser = name::parse)]
    pub name: Option<String>,
    /// Start from this position
    #[arg(long, conflicts_with = "resume")]
    pub fen: Option<String>,
    /// Save the game in this file [default: a new one in your games folder]
    #[arg(long, value_name = "FILE")]
    pub pgn: Option<PathBuf>,
    /// Go on with your latest unfinished game, or with the one that --pgn names
    #[arg(long)]
    pub resume: bool,
    /// Ask before a blunder, and say when you find a good move
    #[arg(long)]
    pub coach: bool,
    /// Make the opponent answer the same moves in the same way; 0 is a fresh game each time
    #[arg(long, value_name = "N", value_parser = within(0, MAX_SEED))]
    pub seed: Option<usize>,
    #[command(flatten)]
    pub written: dialect::Args,
}

fn within(min: usize, max: usize) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(min as u64..=max as u64)
}

/// The side that the player asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Side {
    White,
    Black,
    Random,
}

impl Side {
    /// The colour, drawn by `seed` if it is left to chance. A seed of 0 draws afresh.
    pub fn color(self, seed: usize) -> Color {
        match (self, seed) {
            (Self::White, _) => Color::White,
            (Self::Black, _) => Color::Black,
            (Self::Random, 0) => Color::from_white(rand::random()),
            (Self::Random, _) => Color::from_white(ChaCha8Rng::seed_from_u64(seed as u64).random()),
        }
    }
}
