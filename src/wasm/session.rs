//! Reads a request, and hands it on.

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::{Value, json};

use super::games;
use super::play::{self, NewGame, PlayerAction, Table};
use super::review::{self, Analysed, Reviewer, SolverAction};
use crate::coach::Analyst;
use crate::coach::learn::{self, Attempt};
use crate::coach::view::Level;
use crate::eval::nnue::Network;

/// The table for drills and puzzles.
const HASH_MB: usize = 4;

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "snake_case")]
enum Request {
    Levels,
    NewGame(NewGame),
    Play { pgn: String, action: PlayerAction },
    Prepare,
    Ending { pgn: String, earlier: Vec<String> },
    Read { pieces: String },
    Analyse { pgn: String },
    Report { game: Analysed },
    Puzzle { game: Analysed, ply: usize, action: SolverAction },
    Summary { games: Vec<Analysed> },
    Course,
    Step { lesson: String, number: usize, history: Vec<String>, attempt: Attempt },
}

/// One page's engine and coach.
pub struct Session {
    table: Table,
    reviewer: Reviewer,
    analyst: Analyst,
}

impl Session {
    pub fn new() -> Result<Self> {
        let analyst = Analyst::new(Network::embedded(), HASH_MB)?;
        Ok(Self { table: Table::default(), reviewer: Reviewer::default(), analyst })
    }

    /// Gives `{"answer": ...}`, or `{"error": "..."}` with the cause. `file` holds the games to read.
    pub fn answer(&mut self, request: &str, file: &[u8]) -> String {
        match self.obey(request, file) {
            Ok(answer) => json!({ "answer": answer }).to_string(),
            Err(error) => json!({ "error": format!("{error:#}") }).to_string(),
        }
    }

    fn obey(&mut self, request: &str, file: &[u8]) -> Result<Value> {
        Ok(match serde_json::from_str(request)? {
            Request::Levels => json!(Level::all()),
            Request::NewGame(terms) => json!(terms.start()?),
            Request::Play { pgn, action } => json!(self.table.act(&pgn, action)?),
            Request::Prepare => {
                self.table.prepare();
                Value::Null
            }
            Request::Ending { pgn, earlier } => json!(play::ending(&pgn, &earlier)?),
            Request::Read { pieces } => json!(games::read(file, &pieces)?),
            Request::Analyse { pgn } => json!(self.reviewer.analyse(&pgn)?),
            Request::Report { game } => json!(game.report()?),
            Request::Puzzle { game, ply, action } => {
                json!(self.reviewer.puzzle(&game, ply, action, &mut self.analyst)?)
            }
            Request::Summary { games } => json!(review::summary(&games)),
            Request::Course => json!(learn::COURSE),
            Request::Step { lesson, number, history, attempt } => {
                let step = learn::step(&lesson, number).context("there is no such lesson")?;
                json!(step.attempt(&history, &attempt, &mut self.analyst))
            }
        })
    }
}
