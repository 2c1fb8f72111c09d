//! Requests about a game against a level.

use anyhow::{Result, ensure};
use serde::Deserialize;
use shakmaty::{CastlingMode, Chess};

use super::games::{self, Entry};
use crate::chess::parse_fen;
use crate::coach::play::{Action, CoachedGame, Event, GameOver, PastGame, Record, Terms};
use crate::coach::view::Turn;
use crate::eval::nnue::Network;

/// Serves a game from another program, whose terms have no seed.
const SEED: usize = 1;

/// The terms of a new game.
#[derive(Deserialize)]
pub struct NewGame {
    strength: String,
    player: String,
    coach: bool,
    seed: usize,
    /// In PGN's form.
    date: String,
    /// Empty for the usual start.
    fen: String,
}

impl NewGame {
    pub fn start(self) -> Result<Entry> {
        let start = match self.fen.trim() {
            "" => Chess::new(),
            fen => parse_fen(fen, CastlingMode::Standard)?,
        };
        let (player, strength) = (self.player.parse()?, self.strength.parse()?);
        let terms = Terms { player, strength, coach: self.coach, seed: self.seed };
        Ok(Entry::of(&Record::new(start, terms, &self.date).to_pgn()))
    }
}

/// An [`Action`]. Each that answers a warning names the move again.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PlayerAction {
    Look,
    Move(String),
    PlayAnyway(String),
    WhyNot(String),
    Reply,
    Undo,
    Hint,
    Threats,
    Why,
    MovesFrom(String),
    OfferDraw,
    Resign,
    SetCoach(bool),
}

/// The game that was played last, with its hints and its question.
#[derive(Default)]
pub struct Table {
    game: Option<CoachedGame>,
    /// The game as the page last got it.
    pgn: String,
}

impl Table {
    pub fn act(&mut self, pgn: &str, action: PlayerAction) -> Result<Turn> {
        let (mut game, is_fresh) = match self.game.take().filter(|_| self.pgn == pgn) {
            Some(game) => (game, false),
            None => (CoachedGame::new(record(pgn)?, Network::embedded(), SEED)?, true),
        };
        let mut tried = String::new();
        let mut answer = |game: &mut CoachedGame, mv: String, action| {
            tried.clone_from(&mv);
            // A game that was taken up afresh has not heard the question yet.
            let asked = if is_fresh { game.act(Action::Move(mv)) } else { Vec::new() };
            if asked.iter().any(Event::changes_game) { asked } else { game.act(action) }
        };
        let events = match action {
            PlayerAction::PlayAnyway(mv) => answer(&mut game, mv, Action::PlayAnyway),
            PlayerAction::WhyNot(mv) => answer(&mut game, mv, Action::Why),
            PlayerAction::Move(mv) => {
                tried.clone_from(&mv);
                game.act(Action::Move(mv))
            }
            PlayerAction::Look => Vec::from_iter(game.last_move()),
            PlayerAction::Reply => game.act(Action::Reply),
            PlayerAction::Undo => game.act(Action::Undo(1)),
            PlayerAction::Hint => game.act(Action::Hint),
            PlayerAction::Threats => game.act(Action::Threats),
            PlayerAction::Why => game.act(Action::Why),
            PlayerAction::MovesFrom(square) => game.act(Action::MovesFrom(square.parse()?)),
            PlayerAction::OfferDraw => game.act(Action::OfferDraw),
            PlayerAction::Resign => game.act(Action::Resign),
            PlayerAction::SetCoach(on) => game.act(Action::SetCoach(on)),
        };
        let turn = Turn::new(&game, events, &tried);
        *self = Self { game: Some(game), pgn: turn.game.pgn.clone() };
        Ok(turn)
    }

    /// Lets the coach think ahead in the game that was played last.
    pub fn prepare(&mut self) {
        self.game.iter_mut().for_each(CoachedGame::prepare);
    }
}

fn record(pgn: &str) -> Result<Record> {
    let game = games::stored(pgn)?;
    ensure!(game.moves().count() == game.line.nodes.len(), "a move of this game is missing");
    Ok(Record::from_pgn(game))
}

/// How a game ended, with advice that rests on the `earlier` games, the newest first.
pub fn ending(pgn: &str, earlier: &[String]) -> Result<Option<GameOver>> {
    let past = earlier.iter().filter_map(|pgn| PastGame::of(&record(pgn).ok()?));
    Ok(GameOver::of(&record(pgn)?, &Vec::from_iter(past)))
}
