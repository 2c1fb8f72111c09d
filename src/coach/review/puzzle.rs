//! A mistake set again, for its player to find a better move.

use serde::Serialize;
use shakmaty::{Color, Move, Position};

use super::findings::{Lapse, Review};
use super::reason::sentence;
use crate::chess::Game;
use crate::chess::notation::{color_name, numbered, read_move, role_name, san, written};
use crate::coach::analyst::{Analyst, Assessment};
use crate::coach::remark::Remark;
use crate::eval::chances::Judgement;

/// Something that the solver does.
pub enum PuzzleAction {
    /// A move as a person types it, or as its two squares.
    Move(String),
    Hint,
    GiveUp,
}

/// The answer to a [`PuzzleAction`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum PuzzleEvent {
    Solved(Remark),
    Wrong(Remark),
    /// The text is not one legal move.
    Refused(Remark),
    Hint(Remark),
    Solution(Remark),
}

/// The position before a mistake.
pub struct Puzzle {
    /// Its place in the game.
    pub ply: usize,
    pub game: Game,
    played: Move,
    before: Assessment,
    after: Assessment,
    /// The effort that an attempt is judged with.
    nodes: u64,
}

impl Puzzle {
    /// One for each mistake and blunder of `player`, or of both sides.
    pub fn all(review: &Review, player: Option<Color>, nodes: u64) -> Vec<Self> {
        let lapses = review.lapses_of(player);
        let serious = lapses.filter(|(_, lapse)| lapse.judgement >= Judgement::Mistake);
        serious.filter_map(|(ply, _)| Self::at(review, ply, nodes)).collect()
    }

    fn at(review: &Review, ply: usize, nodes: u64) -> Option<Self> {
        let [before, after] = [ply, ply + 1].map(|ply| review.assessments[ply].clone());
        let (game, played) = (review.line.game_at(ply), review.line.moves[ply]?);
        Some(Self { ply, game, played, before, after, nodes })
    }

    /// What the solver is asked.
    pub fn question(&self) -> String {
        let position = self.game.position();
        let (name, played) = (color_name(position.turn()), numbered(position, self.played));
        format!("{name} played {played} here. Find a better move.")
    }

    /// Answers the solver.
    pub fn act(&mut self, action: PuzzleAction, analyst: &mut Analyst) -> PuzzleEvent {
        match action {
            PuzzleAction::Move(text) => match read_move(&text, &self.game) {
                Ok(mv) => self.attempt(mv, analyst),
                Err(refusal) => PuzzleEvent::Refused(Remark::new(refusal.to_string())),
            },
            PuzzleAction::Hint => PuzzleEvent::Hint(self.hint().unwrap_or_default()),
            PuzzleAction::GiveUp => PuzzleEvent::Solution(self.solution("The best line is")),
        }
    }

    /// Any move that the review would not call an error is a solution.
    fn attempt(&self, mv: Move, analyst: &mut Analyst) -> PuzzleEvent {
        let name = san(self.game.position(), mv);
        if self.before.line.first() == Some(&mv) {
            let praise = format!("Right: {name} is the best move. The line is");
            return PuzzleEvent::Solved(self.solution(&praise));
        }
        let next = self.game.after(mv);
        analyst.clear();
        let after =
            if mv == self.played { self.after.clone() } else { analyst.assess(&next, self.nodes) };
        let Some(mut lapse) = Lapse::find(&self.game, mv, &self.before, &after) else {
            let praise = format!("Right: {name} is good too. Rookling's line is");
            return PuzzleEvent::Solved(self.solution(&praise));
        };
        let verdict = match lapse.judgement {
            _ if mv == self.played => "is the move of the game",
            Judgement::Inaccuracy => "is playable, but there is better",
            Judgement::Mistake => "is a mistake too",
            Judgement::Blunder => "is a blunder",
        };
        let mut sentences = vec![format!("{name} {verdict}.")];
        // What the move missed is the solution.
        lapse.reasons.retain(|reason| !reason.is_missed_chance());
        sentences.extend(sentence("You", &lapse.reasons));
        if !after.line.is_empty() {
            let answer = written(next.position(), after.shown_line());
            sentences.push(format!("The answer is {answer}."));
        }
        let line = [&[mv], after.shown_line()].concat();
        let text = sentences.join(" ") + " Try again.";
        PuzzleEvent::Wrong(Remark::new(text).along(self.game.position(), &line))
    }

    fn hint(&self) -> Option<Remark> {
        let best = self.before.line.first()?;
        let (piece, square) = (role_name(best.role()), best.from()?);
        Some(Remark::new(format!("Look at the {piece} on {square}.")).on(square))
    }

    fn solution(&self, opening: &str) -> Remark {
        let (position, line) = (self.game.position(), self.before.shown_line());
        Remark::new(format!("{opening} {}.", written(position, line))).along(position, line)
    }
}
