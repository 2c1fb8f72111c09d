//! Settles a small ending whose score is in doubt, by having the engine play it on.
//!
//! With pawns, a lead that wins grows as the moves go by, and one that does not dwindles. Without
//! them, a win is a long chase that shows only at its end, and that one slip lets go. That takes one
//! deep search instead.

use shakmaty::{Chess, Color, Position};

use super::analyst::Analyst;
use super::marks::EndingResult;
use crate::chess::Game;

/// An ending that is not won within so many plies counts as drawn.
const PLIES: usize = 40;
/// Each move is searched with this many times fewer nodes than the first.
const NODE_DIVISOR: u64 = 5;
/// The one search of an ending without pawns takes this many times more.
const CHASE_FACTOR: u64 = 16;

/// Whether an ending can be won only by running down a piece or the king.
pub fn is_chase(position: &Chess) -> bool {
    position.board().pawns().is_empty()
}

/// An ending that is being played on.
pub struct PlayOut {
    game: Game,
    /// Whose result is wanted.
    side: Color,
    plies: usize,
    nodes: u64,
}

impl PlayOut {
    /// Starts with a search of `nodes` nodes.
    pub fn new(game: Game, nodes: u64) -> Self {
        Self { side: game.position().turn(), game, plies: 0, nodes }
    }

    /// Plays one move, and gives the result for the side that was to move once it is known.
    pub fn step(&mut self, analyst: &mut Analyst) -> Option<EndingResult> {
        let is_chase = self.plies == 0 && is_chase(self.game.position());
        let nodes = match self.plies {
            0 if is_chase => self.nodes * CHASE_FACTOR,
            0 => self.nodes,
            _ => self.nodes / NODE_DIVISOR,
        };
        let (best, position) = (analyst.assess(&self.game, nodes), self.game.position());
        let score = if position.turn() == self.side { best.score } else { -best.score };
        let result = EndingResult::of(position, score);
        self.plies += 1;
        best.line.first().into_iter().for_each(|&mv| self.game.play(mv));
        result.or((is_chase || self.plies == PLIES).then_some(EndingResult::Drawn))
    }

    /// Takes all the steps at once.
    pub fn finish(mut self, analyst: &mut Analyst) -> EndingResult {
        loop {
            if let Some(result) = self.step(analyst) {
                return result;
            }
        }
    }
}
