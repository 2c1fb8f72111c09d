//! What a lesson is made of.

use serde::{Serialize, Serializer};
use shakmaty::Square;

use super::drill::Aim;
use super::goal::Goal;
use super::stage::{Attempt, Stage};
use super::{position, tour};
use crate::coach::Analyst;

/// Lessons that belong together.
#[derive(Serialize)]
pub struct Chapter {
    pub title: &'static str,
    pub lessons: &'static [Lesson],
}

/// One topic, in a few steps.
#[derive(Serialize)]
pub struct Lesson {
    /// Stands in links and in the learner's stored progress, so it never changes.
    pub id: &'static str,
    pub title: &'static str,
    pub summary: &'static str,
    /// The name of the piece that stands for it.
    pub piece: &'static str,
    /// Whether the move list belongs beside the board.
    pub lists_moves: bool,
    #[serde(serialize_with = "count")]
    pub steps: &'static [Step],
}

fn count<S: Serializer>(steps: &[Step], serializer: S) -> Result<S::Ok, S::Error> {
    steps.len().serialize(serializer)
}

/// One thing to do. The learner is always White.
pub struct Step {
    pub says: &'static str,
    pub from: Start,
    pub task: Task,
    /// What is said once it is done.
    pub done: &'static str,
}

/// Where a step starts.
#[derive(Clone, Copy)]
pub enum Start {
    Fen(&'static str),
    /// After these first moves of a game.
    Opening(&'static str),
    /// After these moves from a FEN.
    After(&'static str, &'static str),
}

impl Start {
    /// The FEN, and the moves that are played from it.
    pub fn parts(self) -> (&'static str, &'static str) {
        match self {
            Self::Fen(fen) => (fen, ""),
            Self::Opening(moves) => ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -", moves),
            Self::After(fen, moves) => (fen, moves),
        }
    }
}

/// What a step asks for. The first three need no kings on the board.
#[derive(Clone, Copy)]
pub enum Task {
    /// Holds what is said after a tap on another square.
    Tap(Square, &'static str),
    /// Put each piece on its first square. Holds what is said when one is put elsewhere.
    SetUp(&'static str),
    /// Land on each of these squares.
    Collect(&'static [Square]),
    /// Holds what is said after a move that falls short.
    Play(Goal, &'static str),
    /// Try a move that the rules forbid, and hear why.
    Try(Square, Square),
    Drill(Aim),
}

impl Step {
    /// How the step stands after `attempt`. `history` comes from its last [`Stage`], or is empty.
    pub fn attempt(&self, history: &[String], attempt: &Attempt, analyst: &mut Analyst) -> Stage {
        match self.task {
            Task::Tap(square, wrong) => tour::tap(self, square, wrong, attempt),
            Task::SetUp(wrong) => tour::set_up(self, wrong, history, attempt),
            Task::Collect(stars) => tour::collect(self, stars, history, attempt),
            Task::Play(goal, wrong) => position::play(self, goal, wrong, attempt),
            Task::Try(from, to) => position::try_forbidden(self, (from, to), attempt),
            Task::Drill(aim) => aim.drill(self, history, attempt, analyst),
        }
    }
}
