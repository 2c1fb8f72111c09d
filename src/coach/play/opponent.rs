//! The engine's part as the other player: its moves at a level, and its answer to a draw offer.

use std::sync::Arc;

use shakmaty::{Color, Move, Position};

use super::record::Record;
use crate::chess::tactics;
use crate::engine::{Engine, Go, Settings};
use crate::eval::nnue::Network;
use crate::eval::{Score, chances};
use crate::search::{AllocError, Control, Limits};

/// About a second. Nodes, unlike time, give the same game on every machine.
const FULL_STRENGTH_NODES: u64 = 1_000_000;
/// The edge, in centipawns, that is worth playing on for.
const PLAYABLE_EDGE: i32 = 50;
/// Rookling takes a draw at any time when it is behind by this much.
const CLEARLY_WORSE: i32 = -150;
/// It takes one in a level game from this move on, or once each side has this little material.
const LONG_GAME: u32 = 30;
const ENDGAME_MATERIAL: i32 = 13;

/// Rookling's answer to the offer of a draw.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Answer {
    Accepted,
    StandsBetter,
    TooEarly,
}

impl Answer {
    /// Weighs an offer made on the player's turn, when their position is worth `score`.
    pub fn to_offer(record: &Record, score: Score) -> Self {
        let edge = -chances::centipawns(score);
        let position = record.position();
        let is_low = |color| tactics::material(position.board(), color) <= ENDGAME_MATERIAL;
        let is_late = position.fullmoves().get() >= LONG_GAME || Color::ALL.into_iter().all(is_low);
        if edge >= PLAYABLE_EDGE {
            Self::StandsBetter
        } else if edge <= CLEARLY_WORSE || is_late {
            Self::Accepted
        } else {
            Self::TooEarly
        }
    }

    pub fn sentence(self) -> &'static str {
        match self {
            Self::Accepted => "Rookling accepts the draw.",
            Self::StandsBetter => "Rookling declines the draw: it stands better.",
            Self::TooEarly => "Rookling declines the draw: there is plenty of play left.",
        }
    }
}

/// The engine, as the other player.
pub struct Opponent {
    engine: Engine,
}

impl Opponent {
    /// An opponent for one game, whose slips come from `seed` or, if that is 0, from `fresh_seed`.
    pub fn new(network: Arc<Network>, seed: usize, fresh_seed: usize) -> Result<Self, AllocError> {
        Ok(Self {
            engine: Engine::new(network, Settings { seed, ..Settings::DEFAULT }, fresh_seed)?,
        })
    }

    /// Its move, if the game is not over.
    pub fn reply(&mut self, record: &Record) -> Option<Move> {
        let strength = record.terms.strength;
        // A level brings its own limits, but full strength has none.
        let nodes = strength.elo().is_none().then_some(FULL_STRENGTH_NODES);
        // Undone moves must not change a reply. A level starts from a clean slate by itself.
        if nodes.is_some() {
            self.engine.clear();
        }
        self.engine.settings_mut().set_strength(strength);
        let go = Go::new(Limits { nodes, ..Limits::default() });
        self.engine.search(record.game(), &go, Control::untimed(), None).best_move()
    }
}
