//! The kinds of game that self-play is made of.

use std::sync::Arc;

use anyhow::{Result, bail};
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::engine::syzygy::SyzygyTables;
use crate::search::Tablebase;
use crate::train::flags::fraction;

/// A game from an ending gets this many times the nodes, since a draw there is hard to hold.
const ENDING_NODE_FACTOR: u64 = 4;

/// The flags that say which games are played.
#[derive(Clone, Debug, clap::Args)]
pub struct Recipe {
    /// Start no new iteration after this many nodes of a move; each of a list gets the same time
    #[arg(long, value_name = "N,...", value_delimiter = ',', default_value = "60")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    nodes: Vec<u64>,
    /// The share of the games that start from a random ending, with four times the nodes
    #[arg(long, value_name = "X", default_value_t = 0.1, value_parser = fraction)]
    endings: f32,
    /// The share of the other games that start from double Fischer random
    #[arg(long, value_name = "X", default_value_t = 0.1, value_parser = fraction)]
    dfrc: f32,
    /// The share of a game's positions from whose searches short side lines are played
    #[arg(long, value_name = "X", default_value_t = 0.0, value_parser = fraction)]
    side_lines: f32,
    /// Folders of Syzygy tables, which end the games that reach them and are not played out
    #[arg(long, value_name = "PATH")]
    syzygy: Option<String>,
}

/// Where a game starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    Standard,
    DoubleFischerRandom,
    Ending,
}

impl Recipe {
    /// Chooses a game's start, and its nodes a move.
    pub fn choose(&self, rng: &mut impl Rng) -> (Start, u64) {
        let nodes = self.nodes.choose_weighted(rng, |&nodes| 1.0 / nodes as f64);
        let nodes = *nodes.expect("there is a budget, and none is zero");
        if rng.random_bool(self.endings.into()) {
            (Start::Ending, ENDING_NODE_FACTOR * nodes)
        } else if rng.random_bool(self.dfrc.into()) {
            (Start::DoubleFischerRandom, nodes)
        } else {
            (Start::Standard, nodes)
        }
    }

    /// Chooses whether a position gets side lines.
    pub fn has_side_lines(&self, rng: &mut impl Rng) -> bool {
        rng.random_bool(self.side_lines.into())
    }

    /// Opens the tables, if any were named.
    pub fn tablebase(&self) -> Result<Option<Arc<dyn Tablebase>>> {
        match self.syzygy.as_deref().map(SyzygyTables::open) {
            None => Ok(None),
            Some((Some(tables), _)) => Ok(Some(Arc::new(tables))),
            Some((None, messages)) => bail!("--syzygy names no tables: {}", messages.join("; ")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::nnue::testing::seeded;

    #[test]
    fn each_budget_gets_the_same_nodes_in_all() {
        let recipe = Recipe {
            nodes: vec![50, 200],
            endings: 0.0,
            dfrc: 0.25,
            side_lines: 0.0,
            syzygy: None,
        };
        let mut rng = seeded(1);
        let games = Vec::from_iter((0..10_000).map(|_| recipe.choose(&mut rng)));
        let count = |wanted: fn(&&(Start, u64)) -> bool| games.iter().filter(wanted).count();
        assert!((1900..2100).contains(&count(|game| game.1 == 200)));
        assert!((2400..2600).contains(&count(|game| game.0 == Start::DoubleFischerRandom)));
    }
}
