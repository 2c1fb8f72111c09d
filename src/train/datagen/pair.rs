//! Two networks that meet from both sides of a random opening.

use std::sync::Arc;

use rand::Rng;
use shakmaty::{Outcome, Position};

use super::game::{self, HASH_MB};
use super::opening::random_start;
use super::recipe::Start;
use super::referee::Referee;
use crate::chess::Game;
use crate::eval::nnue::Network;
use crate::search::{AllocError, Searcher};

/// A searcher for each of two networks.
pub struct Opponents([Searcher; 2]);

impl Opponents {
    pub fn new(first: &Arc<Network>, second: &Arc<Network>) -> Result<Self, AllocError> {
        let searcher = |network| Searcher::new(Arc::clone(network), HASH_MB);
        Ok(Self([searcher(first)?, searcher(second)?]))
    }

    /// Plays two games at so many `nodes` a move, and counts the first network's half points.
    pub fn play_pair(&mut self, nodes: u64, rng: &mut impl Rng) -> usize {
        self.0[0].clear();
        let opening = random_start(Start::Standard, &mut self.0[0], nodes, rng);
        let first_starts = self.play_and_swap(opening.clone(), nodes);
        let second_starts = self.play_and_swap(opening, nodes);
        first_starts + (2 - second_starts)
    }

    /// Counts the half points of the searcher that moves first, which then changes places.
    fn play_and_swap(&mut self, opening: Game, nodes: u64) -> usize {
        self.0.iter_mut().for_each(Searcher::clear);
        let starter = opening.position().turn();
        let mut referee = Referee::new(None);
        let outcome = game::play(opening, &mut self.0, nodes, |position, _, score| {
            referee.judge(position, score).map(Outcome::Known)
        });
        self.0.reverse();
        outcome.winner().map_or(1, |winner| 2 * usize::from(winner == starter))
    }
}
