//! The engine at full strength, and what it makes of a position.

use std::sync::Arc;

use shakmaty::{Chess, Move, Position, Role};

use crate::chess::notation::steps;
use crate::chess::{Ending, Game, after, after_pass};
use crate::engine::{Engine, Go, Settings};
use crate::eval::Score;
use crate::eval::nnue::Network;
use crate::search::{AllocError, Control, Limits, Tablebase};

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
    /// An analyst with a table of `hash_mb` megabytes, that has seen nothing yet.
    pub fn new(network: Arc<Network>, hash_mb: usize) -> Result<Self, AllocError> {
        Ok(Self { engine: Engine::new(network, Settings { hash_mb, ..Settings::DEFAULT }, 1)? })
    }

    /// Has these tables judge the endings that they hold.
    pub fn set_tablebase(&mut self, tablebase: Option<Arc<dyn Tablebase>>) {
        self.engine.set_tablebase(tablebase);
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
        self.search_among(game, None, nodes)
    }

    /// What the opponent would do if the side to move passed, which it can't when in check.
    pub fn threat(&mut self, game: &Game, nodes: u64) -> Option<Assessment> {
        Some(self.assess(&Game::new(after_pass(game.position())?), nodes))
    }

    /// The best play that does not start with `mv`, if there is another move.
    pub fn runner_up(&mut self, game: &Game, mv: Move, nodes: u64) -> Option<Assessment> {
        let others: Vec<Move> =
            game.position().legal_moves().into_iter().filter(|&it| it != mv).collect();
        (!others.is_empty()).then(|| self.search_among(game, Some(others), nodes))
    }

    fn search_among(
        &mut self,
        game: &Game,
        root_moves: Option<Vec<Move>>,
        nodes: u64,
    ) -> Assessment {
        // An unfinished iteration is mostly wasted, so the limits lie on either side of the budget.
        let (soft_nodes, nodes) = (Some(nodes * 2 / 3), Some(nodes * 3 / 2));
        let go = Go { root_moves, ..Go::new(Limits { soft_nodes, nodes, ..Limits::default() }) };
        let outcome = self.engine.search(game, &go, Control::untimed(), None);
        let best = outcome.best_line();
        Assessment { score: best.score, line: with_queens(game.position(), best.pv.clone()) }
    }
}

/// To the engine, a pawn that is taken at once may as well become a knight. A person would ask why.
fn with_queens(start: &Chess, mut line: Vec<Move>) -> Vec<Move> {
    for (ply, (position, mv)) in steps(start, &line.clone()).enumerate() {
        let Move::Normal { role, from, capture, to, promotion: Some(_) } = mv else { continue };
        let queening = Move::Normal { role, from, capture, to, promotion: Some(Role::Queen) };
        let is_same = |it: &Move| {
            let taken = |it: &Move| (it.from(), it.to(), it.promotion());
            it.to() == to && line.get(ply + 1).map(taken) == Some(taken(it))
        };
        if let Some(retake) = after(&position, queening).capture_moves().into_iter().find(is_same) {
            line[ply..ply + 2].copy_from_slice(&[queening, retake]);
        }
    }
    line
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::notation::written;
    use crate::chess::pgn::Reader;

    #[test]
    fn a_pawn_that_is_taken_at_once_becomes_a_queen() {
        let shown = |moves: &str| {
            let pgn = format!("[FEN \"r2q3k/2P4p/8/8/8/8/7P/K7 w - - 0 1\"]\n\n{moves}");
            let game = Reader::new(pgn.as_bytes()).next().unwrap().unwrap();
            written(&game.start, &with_queens(&game.start, game.moves().collect()))
        };
        assert_eq!(shown("1. Kb2 h6 2. cxd8=N Rxd8"), "1. Kb2 h6 2. cxd8=Q+ Rxd8");
        assert_eq!(shown("1. Kb2 h6 2. cxd8=N h5"), "1. Kb2 h6 2. cxd8=N h5");
    }
}
