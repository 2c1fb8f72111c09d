//! The engine at full strength, and what it makes of a position.

use std::sync::Arc;

use shakmaty::Move;

use crate::chess::{Ending, Game};
use crate::engine::{Engine, Go, Settings};
use crate::eval::Score;
use crate::eval::nnue::Network;
use crate::search::{AllocError, Control, Limits};

/// The plies of a line that are worth showing, unless it ends in mate.
const SHOWN_PLIES: usize = 6;

/// The engine's view of a position.
#[derive(Clone, Debug, Default)]
pub struct Assessment {
    /// For the side to move.
    pub score: Score,
    /// The best play. Empty when the game is over.
    pub line: Vec<Move>,
}

impl Assessment {
    /// The verdict of the rules on a finished game.
    pub fn of_ending(ending: Ending) -> Self {
        let is_mate = matches!(ending, Ending::Checkmate { .. });
        Self { score: if is_mate { Score::mated_at(0) } else { Score::DRAW }, line: Vec::new() }
    }

    /// As much of the line as helps a reader. Its far end is the least sure part.
    pub fn shown_line(&self) -> &[Move] {
        let plies = self.score.mate_plies().unwrap_or(SHOWN_PLIES);
        &self.line[..plies.min(self.line.len())]
    }
}

/// Searches by nodes, so that it says the same on every machine.
pub struct Analyst {
    engine: Engine,
}

impl Analyst {
    /// An analyst that has seen nothing yet.
    pub fn new(network: Arc<Network>) -> Result<Self, AllocError> {
        Ok(Self { engine: Engine::new(network, Settings::DEFAULT, 1)? })
    }

    /// Forgets every earlier search.
    pub fn clear(&mut self) {
        self.engine.clear();
    }

    /// The verdict of the rules if the game is over, and else that of a search.
    pub fn assess(&mut self, game: &Game, nodes: u64) -> Assessment {
        game.ending().map_or_else(|| self.search(game, nodes), Assessment::of_ending)
    }

    /// Searches about `nodes` nodes, even where a draw could have been claimed.
    pub fn search(&mut self, game: &Game, nodes: u64) -> Assessment {
        // An unfinished iteration is mostly wasted, so the limits lie on either side of the budget.
        let (soft_nodes, nodes) = (Some(nodes * 2 / 3), Some(nodes * 3 / 2));
        let go = Go::new(Limits { soft_nodes, nodes, ..Limits::default() });
        let outcome = self.engine.search(game, &go, Control::untimed(), None);
        let best = outcome.best_line();
        Assessment { score: best.score, line: best.pv.clone() }
    }
}
