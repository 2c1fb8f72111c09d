//! Settles a small ending whose score is in doubt, by having the engine play it on.
//!
//! A lead that wins grows as the moves go by. One that does not dwindles, as the fifty moves run out.

use shakmaty::{Color, Position};

use super::analyst::Analyst;
use super::marks::Outlook;
use crate::chess::Game;

/// An ending that is not won within so many plies counts as drawn.
const PLIES: usize = 40;
/// Each move is searched with this many times fewer nodes than the first.
const NODE_DIVISOR: u64 = 5;

/// An ending that is being played on.
pub struct PlayOut {
    game: Game,
    /// Whose outlook is wanted.
    side: Color,
    plies: usize,
    nodes: u64,
}

impl PlayOut {
    /// Starts with a search of `nodes` nodes.
    pub fn new(game: Game, nodes: u64) -> Self {
        Self { side: game.position().turn(), game, plies: 0, nodes }
    }

    /// Plays one move, and gives the outlook for the side that was to move once it is known.
    pub fn step(&mut self, analyst: &mut Analyst) -> Option<Outlook> {
        let nodes = if self.plies == 0 { self.nodes } else { self.nodes / NODE_DIVISOR };
        let (best, position) = (analyst.assess(&self.game, nodes), self.game.position());
        let score = if position.turn() == self.side { best.score } else { -best.score };
        let outlook = Outlook::of(position, score);
        self.plies += 1;
        best.line.first().into_iter().for_each(|&mv| self.game.play(mv));
        outlook.or((self.plies == PLIES).then_some(Outlook::Drawn))
    }

    /// Takes all the steps at once.
    pub fn finish(mut self, analyst: &mut Analyst) -> Outlook {
        loop {
            if let Some(outlook) = self.step(analyst) {
                return outlook;
            }
        }
    }
}
