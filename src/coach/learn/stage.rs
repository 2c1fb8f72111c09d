//! What goes into a step, and what comes out.

use serde::{Deserialize, Serialize};
use shakmaty::Square;
use shakmaty::uci::UciMove;

use super::lesson::Step;
use crate::coach::view::{Arrow, Frame, Note, Tone};

/// Something that the learner does.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Attempt {
    /// Nothing yet.
    Look,
    /// A move in UCI notation, legal or not.
    Move(String),
    Tap(String),
    Hint,
}

/// The two squares of a move in UCI notation.
pub fn squares_of(mv: &str) -> Option<(Square, Square)> {
    let mv: UciMove = mv.parse().ok()?;
    mv.from().zip(mv.to())
}

/// How far a step has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Open,
    Solved,
    /// The move is shown, but it is left out of the history, so that the learner can try again.
    Failed,
}

/// How a step stands.
#[derive(Clone, Debug, Serialize)]
pub struct Stage {
    pub says: &'static str,
    pub status: Status,
    /// The play so far. The last is on the board.
    pub frames: Vec<Frame>,
    /// The moves that count, to be handed back with the next attempt.
    pub history: Vec<String>,
    pub stars: Vec<String>,
    /// Whether a square is wanted, and not a move.
    pub wants_tap: bool,
    pub note: Option<Note>,
}

impl Stage {
    /// A step that waits for the learner.
    pub fn open(step: &Step, frames: Vec<Frame>, history: Vec<String>) -> Self {
        let (status, stars) = (Status::Open, Vec::new());
        Self { says: step.says, status, frames, history, stars, wants_tap: false, note: None }
    }

    pub fn saying(self, note: Note) -> Self {
        Self { note: Some(note), ..self }
    }

    pub fn hinting(self, from: Square, to: Square) -> Self {
        self.saying(Note::new(Tone::Hint, "Follow the arrow.").with(Arrow::new(from, to, false)))
    }

    pub fn solved(self, step: &Step) -> Self {
        self.closed(Status::Solved, Note::new(Tone::Praise, step.done))
    }

    pub fn closed(mut self, status: Status, note: Note) -> Self {
        self.frames.iter_mut().for_each(|frame| frame.moves.clear());
        Self { status, wants_tap: false, ..self.saying(note) }
    }
}
