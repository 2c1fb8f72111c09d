//! Has the engine assess a game: a glance at every position, then a close look at suspected errors.
//!
//! The work comes in rounds of stretches, and a stretch in steps of one search. The caller takes the
//! steps, so it can show progress or stop at any of them. Each stretch starts from an empty table,
//! so those of a round may go to any number of threads, and the result is the same.

use super::findings::Review;
use super::main_line::MainLine;
use crate::chess::Game;
use crate::chess::pgn::PgnGame;
use crate::coach::analyst::{Analyst, Assessment};
use crate::eval::chances;

/// The nodes of a close look, unless the user asks for more or less.
pub const DEFAULT_NODES: u64 = 200_000;
/// A glance takes this many times fewer nodes than a close look.
const GLANCE_DIVISOR: u64 = 8;
/// The positions that share a table. Longer stretches would leave threads idle.
const STRETCH: usize = 8;
/// A change in the winning chances that a close look might turn into an error.
const SUSPICIOUS_SWING: f64 = 4.0;

/// How hard a position is looked at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Glance,
    CloseLook,
}

/// A review in the making.
pub struct Analysis {
    line: MainLine,
    assessments: Vec<Assessment>,
    /// The furthest stage to which each position has been handed out.
    stages: Vec<Option<Stage>>,
    /// The nodes of a close look.
    nodes: u64,
}

impl Analysis {
    /// An analysis of which nothing is done yet.
    pub fn new(game: &PgnGame, nodes: u64) -> Self {
        let line = MainLine::new(game);
        let count = line.positions.len();
        let assessments = vec![Assessment::default(); count];
        Self { line, assessments, stages: vec![None; count], nodes }
    }

    /// The next round, if there is more to do. All of the last one must have been handed in.
    pub fn next_round(&mut self) -> Option<(Stage, Vec<Stretch>)> {
        let (stage, plies) = [Stage::Glance, Stage::CloseLook].into_iter().find_map(|stage| {
            let wanted = |&ply: &usize| self.stages[ply] < Some(stage) && self.needs(ply, stage);
            let plies: Vec<usize> = (0..self.stages.len()).filter(wanted).collect();
            (!plies.is_empty()).then_some((stage, plies))
        })?;
        plies.iter().for_each(|&ply| self.stages[ply] = Some(stage));
        let stretches = plies.chunk_by(|a, b| a / STRETCH == b / STRETCH);
        Some((stage, stretches.map(|plies| self.stretch(plies, stage)).collect()))
    }

    /// Takes the results of a stretch.
    pub fn hand_in(&mut self, stretch: Stretch) {
        stretch.done.into_iter().for_each(|(ply, assessment)| self.assessments[ply] = assessment);
    }

    /// The review, once there is no next round.
    pub fn finish(self) -> Review {
        Review::new(self.line, self.assessments)
    }

    /// A close look changes a score, and so may cast suspicion on the moves next to it.
    fn needs(&self, ply: usize, stage: Stage) -> bool {
        stage == Stage::Glance || (ply.saturating_sub(1)..=ply).any(|ply| self.is_suspect(ply))
    }

    /// Whether move `ply` looks like an error, or shows that the position before it was misjudged.
    fn is_suspect(&self, ply: usize) -> bool {
        self.line.moves.get(ply).is_some_and(Option::is_some) && {
            let (best, played) = (self.assessments[ply].score, -self.assessments[ply + 1].score);
            chances::lost(best, played) >= SUSPICIOUS_SWING
                || chances::lost(played, best) >= chances::MISTAKE
                || chances::judge(best, played).is_some()
        }
    }

    fn stretch(&self, plies: &[usize], stage: Stage) -> Stretch {
        Stretch {
            waiting: plies.iter().map(|&ply| (ply, self.line.game_at(ply))).collect(),
            done: Vec::new(),
            last_ply: self.line.moves.len(),
            nodes: if stage == Stage::Glance { self.nodes / GLANCE_DIVISOR } else { self.nodes },
        }
    }
}

/// A few positions in a row, for one analyst.
pub struct Stretch {
    waiting: Vec<(usize, Game)>,
    done: Vec<(usize, Assessment)>,
    /// Where the game stops.
    last_ply: usize,
    nodes: u64,
}

impl Stretch {
    /// The steps that are still to be taken.
    pub fn steps_left(&self) -> usize {
        self.waiting.len()
    }

    /// Searches one position. The analyst must do nothing else between the steps of a stretch.
    pub fn step(&mut self, analyst: &mut Analyst) {
        // Going backwards, the table knows what came of a move by the time it is judged.
        let Some((ply, game)) = self.waiting.pop() else { return };
        if self.done.is_empty() {
            analyst.clear();
        }
        // Over the board a draw has to be claimed, so a game may go on past one.
        let look = if ply == self.last_ply { Analyst::assess } else { Analyst::search };
        self.done.push((ply, look(analyst, &game, self.nodes)));
    }
}
