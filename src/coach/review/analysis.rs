//! Has the engine assess a game: a glance at every position, then a close look at suspected errors.
//!
//! The work comes in rounds of stretches, and a stretch in steps of one search. The caller takes the
//! steps, so it can show progress or stop at any of them. Each stretch starts from an empty table,
//! so those of a round may go to any number of threads, and the result is the same.

use super::findings::Review;
use super::main_line::MainLine;
use super::stretch::{Finding, Query, Stretch};
use crate::chess::pgn::PgnGame;
use crate::coach::analyst::Assessment;
use crate::coach::explain::may_be_only_move;
use crate::coach::marks;
use crate::coach::play_out::{PlayOut, is_chase};
use crate::eval::{Score, chances};

/// The nodes of a glance and a close look together, unless the user asks for more or less.
pub const DEFAULT_NODES: u64 = 200_000;
/// A glance, a search for another good move and one for a threat take so many times fewer nodes.
const GLANCE_DIVISOR: u64 = 8;
const RUNNER_UP_DIVISOR: u64 = 20;
const THREAT_DIVISOR: u64 = 64;
/// But a threat gets at least this many, to see a fork through.
const MIN_THREAT_NODES: u64 = 1_000;
/// The positions that share a table. Longer stretches would leave threads idle.
const STRETCH: usize = 8;
/// A change in the winning chances that a close look might turn into an error.
const SUSPICIOUS_SWING: f64 = 4.5;
/// A glance that finds a mate in up to so many moves leaves nothing for a close look.
const PLAIN_MATE: i32 = 3;

/// What a round of the analysis is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Glance,
    CloseLook,
    /// Plays on the small endings that are still in doubt.
    Endings,
    /// Looks for the threats that good moves met, and for other good moves.
    Praise,
}

/// What is known of one position.
#[derive(Clone, Default)]
struct Knowledge {
    best: Assessment,
    glanced_at: Score,
    threat: Option<Assessment>,
    runner_up: Option<Assessment>,
    /// The stages to which it has been handed out.
    stages: Vec<Stage>,
}

/// A review in the making.
pub struct Analysis {
    line: MainLine,
    known: Vec<Knowledge>,
    /// The nodes of a glance and a close look together.
    nodes: u64,
}

impl Analysis {
    /// An analysis of which nothing is done yet.
    pub fn new(game: &PgnGame, nodes: u64) -> Self {
        let line = MainLine::new(game);
        Self { known: vec![Knowledge::default(); line.positions.len()], line, nodes }
    }

    /// The next round, if there is more to do. All of the last one must have been handed in.
    pub fn next_round(&mut self) -> Option<(Stage, Vec<Stretch>)> {
        let stages = [Stage::Glance, Stage::CloseLook, Stage::Endings, Stage::Praise];
        let (stage, plies) = stages.into_iter().find_map(|stage| {
            let wanted =
                |&ply: &usize| !self.known[ply].stages.contains(&stage) && self.needs(ply, stage);
            let plies: Vec<usize> = (0..self.known.len()).filter(wanted).collect();
            (!plies.is_empty()).then_some((stage, plies))
        })?;
        plies.iter().for_each(|&ply| self.known[ply].stages.push(stage));
        let stretch =
            |plies: &[usize]| Stretch::new(plies.iter().flat_map(|&ply| self.queries(ply, stage)));
        Some((stage, plies.chunk_by(|a, b| a / STRETCH == b / STRETCH).map(stretch).collect()))
    }

    /// Takes the results of a stretch.
    pub fn hand_in(&mut self, stretch: Stretch) {
        for (ply, finding) in stretch.findings() {
            let known = &mut self.known[ply];
            match finding {
                Finding::Best(best) => {
                    known.glanced_at = std::mem::replace(&mut known.best, best).score
                }
                Finding::Ending(result) => known.best.score = result.score(),
                Finding::Threat(threat) => known.threat = threat,
                Finding::RunnerUp(runner_up) => known.runner_up = runner_up,
            }
        }
    }

    /// The review, once there is no next round.
    pub fn finish(self) -> Review {
        let assessments = self.findings().map(|(best, ..)| best).collect();
        let known =
            |ply: usize| (self.known[ply].threat.as_ref(), self.known[ply].runner_up.as_ref());
        Review::new(self.line, assessments, known)
    }

    /// The best play, the threat and the runner-up in each position, as far as they are known.
    pub(super) fn findings(
        &self,
    ) -> impl Iterator<Item = (Assessment, Option<&Assessment>, Option<&Assessment>)> {
        let known = self.known.iter().enumerate();
        known.map(|(ply, it)| (self.settled(ply), it.threat.as_ref(), it.runner_up.as_ref()))
    }

    fn settled(&self, ply: usize) -> Assessment {
        let best = self.known[ply].best.clone();
        Assessment { score: marks::settled(&self.line.positions[ply], best.score), ..best }
    }

    fn needs(&self, ply: usize, stage: Stage) -> bool {
        let Knowledge { best, glanced_at, .. } = &self.known[ply];
        let is_in_doubt = marks::is_in_doubt(&self.line.positions[ply], best.score);
        // A close look changes a score, and so may cast suspicion on the moves next to it.
        let is_near_error = || (ply.saturating_sub(1)..=ply).any(|ply| self.is_suspect(ply));
        let is_plain_mate = best.score.mate_moves().is_some_and(|moves| moves.abs() <= PLAIN_MATE);
        match stage {
            Stage::Glance => true,
            Stage::CloseLook => is_in_doubt || (!is_plain_mate && is_near_error()),
            // A chase is costly to settle, and is mostly decided by where the pieces start.
            Stage::Endings if is_chase(&self.line.positions[ply]) => {
                let is_start =
                    ply == 0 || self.line.moves[ply - 1].is_some_and(|it| it.is_zeroing());
                is_in_doubt && (is_start || is_near_error())
            }
            Stage::Endings => {
                is_in_doubt && (best.score.0.abs() > glanced_at.0.abs() || is_near_error())
            }
            Stage::Praise => {
                ply < self.line.moves.len() && !self.is_suspect(ply) && !best.score.is_decisive()
            }
        }
    }

    /// Whether move `ply` looks like an error, or shows that the position before it was misjudged.
    fn is_suspect(&self, ply: usize) -> bool {
        self.line.moves.get(ply).copied().flatten().is_some_and(|mv| {
            // Even the engine's own choice is checked, if it turns out badly.
            let before = Assessment { line: Vec::new(), ..self.settled(ply) };
            let (best, played) =
                marks::scores(&self.line.positions[ply], mv, &before, &self.settled(ply + 1));
            chances::lost(best, played) >= SUSPICIOUS_SWING
                || chances::lost(played, best) >= chances::MISTAKE
                || chances::judge(best, played).is_some()
        })
    }

    fn queries(&self, ply: usize, stage: Stage) -> Vec<(usize, Query)> {
        let (game, nodes) = (self.line.game_at(ply), self.nodes);
        // Over the board a draw has to be claimed, so a game may go on past one.
        let is_last = ply == self.line.moves.len();
        let glance = nodes / GLANCE_DIVISOR;
        let queries = match stage {
            Stage::Glance => vec![Query::Best { game, is_last, nodes: glance }],
            Stage::CloseLook => vec![Query::Best { game, is_last, nodes: nodes - glance }],
            Stage::Endings => vec![Query::PlayOut(PlayOut::new(game, nodes))],
            Stage::Praise => {
                let mv = self.line.moves[ply]
                    .filter(|&mv| may_be_only_move(&game, mv, &self.known[ply].best));
                let other = mv.map(|mv| Query::RunnerUp {
                    game: game.clone(),
                    mv,
                    nodes: nodes / RUNNER_UP_DIVISOR,
                });
                let nodes = (nodes / THREAT_DIVISOR).max(MIN_THREAT_NODES);
                other.into_iter().chain([Query::Threat { game, nodes }]).collect()
            }
        };
        queries.into_iter().map(|query| (ply, query)).collect()
    }
}
