//! The engine's three jobs: to play at a level, to give hints and to weigh draw offers.

use std::io::{self, IsTerminal};

use anyhow::{Context, Result};
use shakmaty::{Color, Move, Position};

use super::record::Record;
use crate::chess::tactics;
use crate::cli::system::fresh_seed;
use crate::engine::{Go, Setting, ThreadedEngine};
use crate::eval::{Score, chances};
use crate::search::{Limits, MAX_DEPTH};
use crate::skill::Strength;

/// About a second. Nodes, unlike time, give the same game on every machine.
const FULL_STRENGTH_NODES: u64 = 1_000_000;
/// Enough for advice far better than its reader's play, with no wait.
const ADVICE_NODES: u64 = 100_000;
/// The edge, in centipawns, that is worth playing on for.
const PLAYABLE_EDGE: i32 = 50;
/// Rookling takes a draw at any time when it is behind by this much.
const CLEARLY_WORSE: i32 = -150;
/// It takes one in a level game from this move on, or once each side has this little material.
const LONG_GAME: u32 = 30;
const ENDGAME_MATERIAL: i32 = 13;

/// Rookling's answer to the offer of a draw.
pub enum Answer {
    Accepted,
    StandsBetter,
    TooEarly,
}

/// The engine, as the other player.
pub struct Opponent {
    engine: ThreadedEngine,
}

impl Opponent {
    /// An opponent that is ready for a first game. A seed of 0 makes each game a fresh one.
    pub fn new(seed: usize) -> Result<Self> {
        let mut engine = ThreadedEngine::new(fresh_seed())?;
        engine.set(Setting::Seed(seed))?;
        engine.new_game(fresh_seed());
        Ok(Self { engine })
    }

    /// Forgets the last game.
    pub fn new_game(&mut self) {
        self.engine.new_game(fresh_seed());
    }

    /// Its move in a game that is not over.
    pub fn reply(&mut self, record: &Record) -> Result<Move> {
        let strength = record.terms.strength;
        let limits = Limits {
            // A level brings its own limits, but full strength has none.
            nodes: strength.elo().is_none().then_some(FULL_STRENGTH_NODES),
            // Any depth limit skips Hard's pause, which is for a person and not for a script.
            depth: (!io::stdin().is_terminal()).then_some(MAX_DEPTH),
            ..Limits::default()
        };
        Ok(self.search(record, strength, limits)?.0)
    }

    /// The best move for the side to move, with its score.
    pub fn advise(&mut self, record: &Record) -> Result<(Move, Score)> {
        let limits = Limits { nodes: Some(ADVICE_NODES), ..Limits::default() };
        self.search(record, Strength::FULL, limits)
    }

    /// Weighs an offer made on the player's turn.
    pub fn weigh_draw(&mut self, record: &Record) -> Result<Answer> {
        let edge = -chances::centipawns(self.advise(record)?.1);
        let position = record.position();
        let is_low = |color| tactics::material(position.board(), color) <= ENDGAME_MATERIAL;
        let is_late = position.fullmoves().get() >= LONG_GAME || Color::ALL.into_iter().all(is_low);
        Ok(if edge >= PLAYABLE_EDGE {
            Answer::StandsBetter
        } else if edge <= CLEARLY_WORSE || is_late {
            Answer::Accepted
        } else {
            Answer::TooEarly
        })
    }

    fn search(
        &mut self,
        record: &Record,
        strength: Strength,
        limits: Limits,
    ) -> Result<(Move, Score)> {
        // With nothing left from earlier searches, hints and undone moves cannot change a reply.
        self.engine.set(Setting::ClearHash)?;
        self.engine.set_strength(strength);
        self.engine.set_position(record.game().clone());
        let outcome = self.engine.search(Go::new(limits));
        Ok((outcome.best_move().context("the engine found no move")?, outcome.best_line().score))
    }
}
