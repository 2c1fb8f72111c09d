//! The coach at the player's side: hints, threats, warnings and the reasons for them.
//!
//! Its searches are small enough to need no waiting. Each starts from an empty table, so what it
//! says of a position never depends on what was asked before.

use std::sync::Arc;

use shakmaty::{Move, Position};

use super::advice;
use crate::chess::Game;
use crate::coach::analyst::{Analyst, Assessment};
use crate::coach::explain::{Evidence, Hints, Verdict, may_be_only_move};
use crate::coach::remark::Remark;
use crate::eval::chances::{self, Judgement};
use crate::eval::nnue::Network;
use crate::search::AllocError;

const HASH_MB: usize = 2;
/// The nodes for the best move, for the answer to another move, and for a threat or a runner-up.
const BEST_NODES: u64 = 22_000;
const ANSWER_NODES: u64 = 7_000;
const SIDE_NODES: u64 = 10_000;
/// A move that seems to lose so many points of winning chances gets a second look, of so many nodes.
const DOUBTFUL: f64 = 4.0;
const SECOND_LOOK_NODES: u64 = 15_000;
/// The loss that is asked about. It is well short of a blunder, since these searches see less than
/// the review's.
const WARNING: f64 = 9.0;

/// A move that the coach has weighed.
pub struct Weighed {
    pub verdict: Verdict,
    pub best: Assessment,
    pub after: Assessment,
}

impl Weighed {
    /// Whether the coach asks before it is played.
    pub fn needs_warning(&self) -> bool {
        self.verdict.lost >= WARNING || self.verdict.judgement == Some(Judgement::Blunder)
    }
}

/// Advises the side to move.
pub struct Advisor {
    analyst: Analyst,
    /// The best play in a game, while the analyst has searched nothing else since.
    prepared: Option<(Game, Assessment)>,
}

impl Advisor {
    pub fn new(network: Arc<Network>) -> Result<Self, AllocError> {
        Ok(Self { analyst: Analyst::new(network, HASH_MB)?, prepared: None })
    }

    /// Does the larger part of a hint or a warning before either is asked for.
    #[cfg(any(test, target_arch = "wasm32"))]
    pub fn prepare(&mut self, game: &Game) {
        self.prepared = Some((game.clone(), self.best(game)));
    }

    /// The best play. Hints and warnings both rest on it, so the coach never objects to its own hint.
    pub fn best(&mut self, game: &Game) -> Assessment {
        if let Some((_, best)) = self.prepared.take().filter(|(prepared, _)| prepared == game) {
            return best;
        }
        self.analyst.clear();
        self.analyst.assess(game, BEST_NODES)
    }

    /// The hints for a game that is not over.
    pub fn hints(&mut self, game: &Game) -> Option<Hints> {
        let best = self.best(game);
        Hints::new(game.position(), &best, self.analyst.threat(game, SIDE_NODES).as_ref())
    }

    /// What the opponent would do if the player passed.
    pub fn threats(&mut self, game: &Game) -> Vec<Remark> {
        self.prepared = None;
        self.analyst.clear();
        advice::threats(game.position(), self.analyst.threat(game, BEST_NODES).as_ref())
    }

    /// Judges a move as the review would.
    pub fn weigh(&mut self, game: &Game, mv: Move) -> Weighed {
        let (best, next) = (self.best(game), game.after(mv));
        let mut after = self.analyst.assess(&next, ANSWER_NODES);
        let (mut threat, mut runner_up) = (None, None);
        if best.line.first() != Some(&mv) && chances::lost(best.score, -after.score) >= DOUBTFUL {
            after = self.analyst.assess(&next, SECOND_LOOK_NODES);
        } else if !next.position().is_checkmate() {
            threat = self.analyst.threat(game, SIDE_NODES / 2);
            if may_be_only_move(game, mv, &best) {
                runner_up = self.analyst.runner_up(game, mv, SIDE_NODES);
            }
        }
        let (threat, runner_up) = (threat.as_ref(), runner_up.as_ref());
        let verdict =
            Verdict::on(Evidence { threat, runner_up, ..Evidence::new(game, mv, &best, &after) });
        Weighed { verdict, best, after }
    }
}
