//! What an analysis has found, in a form to store. A review is made from it with no further search.

use serde::{Deserialize, Serialize};
use shakmaty::uci::UciMove;
use shakmaty::{CastlingMode, Chess, Move, Position};

use super::analysis::Analysis;
use super::findings::Review;
use super::main_line::MainLine;
use crate::chess::after_pass;
use crate::chess::pgn::PgnGame;
use crate::coach::analyst::Assessment;
use crate::eval::Score;

/// The best play, the threat and the runner-up in each position of a game.
#[derive(Deserialize, Serialize)]
pub struct StoredAnalysis(Vec<(Line, Option<Line>, Option<Line>)>);

/// A score, and moves in UCI notation.
#[derive(Deserialize, Serialize)]
struct Line(i32, String);

impl Line {
    fn of(found: &Assessment) -> Self {
        let moves = found.line.iter().map(|mv| mv.to_uci(CastlingMode::Chess960).to_string());
        Self(found.score.0, Vec::from_iter(moves).join(" "))
    }

    fn played_from(&self, start: &Chess) -> Option<Assessment> {
        Some(Assessment {
            score: Score(self.0),
            line: read_line(start, self.1.split_whitespace())?,
        })
    }
}

/// Moves in UCI notation, if they can be played one after the other from `start`.
pub fn read_line<'a>(start: &Chess, moves: impl Iterator<Item = &'a str>) -> Option<Vec<Move>> {
    let mut position = start.clone();
    let play = |uci: &str| {
        let mv = uci.parse::<UciMove>().ok()?.to_move(&position).ok()?;
        position.play_unchecked(mv);
        Some(mv)
    };
    moves.map(play).collect()
}

impl StoredAnalysis {
    /// The findings of an analysis that has no next round.
    pub fn of(analysis: &Analysis) -> Self {
        let store = |(best, threat, runner_up): (_, Option<_>, Option<_>)| {
            (Line::of(&best), threat.map(Line::of), runner_up.map(Line::of))
        };
        Self(analysis.findings().map(store).collect())
    }

    /// The review of `game`, if that is the game that was analysed.
    pub fn review(&self, game: &PgnGame) -> Option<Review> {
        let line = Some(MainLine::new(game)).filter(|it| it.positions.len() == self.0.len())?;
        let (mut assessments, mut extras) = (Vec::new(), Vec::new());
        for ((best, threat, runner_up), position) in self.0.iter().zip(&line.positions) {
            assessments.push(best.played_from(position)?);
            extras.push((
                threat.as_ref().and_then(|it| it.played_from(&after_pass(position)?)),
                runner_up.as_ref().and_then(|it| it.played_from(position)),
            ));
        }
        Some(Review::new(line, assessments, |ply| (extras[ply].0.as_ref(), extras[ply].1.as_ref())))
    }
}
