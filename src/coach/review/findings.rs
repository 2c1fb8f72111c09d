//! What a review finds: the errors, each side's accuracy and the turning point.

use shakmaty::{Color, Move};

use super::accuracy;
use super::main_line::MainLine;
use crate::coach::analyst::Assessment;
use crate::coach::explain::{Evidence, Verdict};
use crate::eval::Score;
use crate::eval::chances::{self, Judgement};

/// An analysed game.
pub struct Review {
    pub line: MainLine,
    /// One for each position.
    pub assessments: Vec<Assessment>,
    /// One for each move.
    pub verdicts: Vec<Verdict>,
}

impl Review {
    /// The findings from an assessment of each position. `extras` gives the threat and the runner-up
    /// in a position, as far as they are known.
    pub(super) fn new<'a>(
        line: MainLine,
        assessments: Vec<Assessment>,
        extras: impl Fn(usize) -> (Option<&'a Assessment>, Option<&'a Assessment>),
    ) -> Self {
        let verdict = |ply: usize| {
            let (game, (threat, runner_up)) = (line.game_at(ply), extras(ply));
            let evidence =
                Evidence::new(&game, line.moves[ply]?, &assessments[ply], &assessments[ply + 1]);
            Some(Verdict::on(Evidence { threat, runner_up, ..evidence }))
        };
        let mut verdicts: Vec<Verdict> =
            (0..line.moves.len()).map(|ply| verdict(ply).unwrap_or_default()).collect();
        // Whoever misses the next move has not seen the idea.
        for ply in 2..verdicts.len() {
            if verdicts[ply].reasons.iter().any(|reason| reason.missed.is_some()) {
                verdicts[ply - 2].praise.retain(|praise| !praise.kind.starts_with("found"));
            }
        }
        Self { line, assessments, verdicts }
    }

    /// The plies at which one side moved, or either.
    pub fn plies_of(&self, side: Option<Color>) -> impl Iterator<Item = usize> {
        let plies = (0..self.line.moves.len()).filter(|&ply| self.line.moves[ply].is_some());
        plies.filter(move |&ply| side.is_none_or(|side| side == self.line.mover(ply)))
    }

    /// How many of one side's moves have this judgement.
    pub fn count(&self, side: Color, judgement: Judgement) -> usize {
        self.plies_of(Some(side))
            .filter(|&ply| self.verdicts[ply].judgement == Some(judgement))
            .count()
    }

    /// Move `ply` with its number and its mark.
    pub fn marked(&self, ply: usize) -> String {
        let verdict = &self.verdicts[ply];
        let praise = if verdict.praise.is_empty() { "" } else { "!" };
        self.line.name(ply) + verdict.judgement.map_or(praise, Judgement::mark)
    }

    /// The best play after move `ply`, as far as it is worth showing.
    pub fn punishment(&self, ply: usize) -> &[Move] {
        self.verdicts[ply].punishment(&self.assessments[ply + 1])
    }

    /// The same for the best play instead of it.
    pub fn improvement(&self, ply: usize) -> &[Move] {
        self.verdicts[ply].improvement(&self.assessments[ply])
    }

    /// The worth of position `ply` to one side.
    pub fn score(&self, ply: usize, side: Color) -> Score {
        let score = self.assessments[ply].score;
        if self.line.mover(ply) == side { score } else { -score }
    }

    /// One side's winning chances in position `ply`.
    pub fn chances(&self, ply: usize, side: Color) -> f64 {
        chances::win_percent(self.score(ply, side))
    }

    /// White's winning chances in each position.
    pub fn course(&self) -> Vec<f64> {
        (0..self.assessments.len()).map(|ply| self.chances(ply, Color::White)).collect()
    }

    /// From 0 to 100, for a side that has moved.
    pub fn accuracy(&self, side: Color) -> Option<f64> {
        let moves = self.plies_of(Some(side)).map(|ply| (ply, self.verdicts[ply].lost));
        accuracy::of_game(&self.course(), moves)
    }

    /// The error that did the most lasting harm or, if all were forgiven, the largest.
    pub fn turning_point(&self) -> Option<usize> {
        let harm = |ply: usize| {
            let side = self.line.mover(ply);
            let later = (ply + 1..self.assessments.len()).map(|later| self.chances(later, side));
            let lasting = self.chances(ply, side) - later.fold(0.0, f64::max);
            if lasting >= chances::MISTAKE {
                (true, lasting)
            } else {
                (false, self.verdicts[ply].lost)
            }
        };
        let errors = self.plies_of(None).filter(|&ply| self.verdicts[ply].judgement.is_some());
        let harms = errors.map(|ply| (harm(ply), ply));
        harms.reduce(|worst, next| if next.0 > worst.0 { next } else { worst }).map(|it| it.1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::pgn::Reader;

    /// A quiet game in which White's lead, in pawns, is said to run as given.
    fn review(leads: [i32; 6], best_moves: &[usize]) -> Review {
        let game = Reader::new(&b"1. a3 a6 2. b3 b6 3. c3"[..]).next().unwrap().unwrap();
        let line = MainLine::new(&game);
        let assess = |(ply, lead): (usize, i32)| Assessment {
            score: chances::pawns(line.mover(ply).fold_wb(lead, -lead).into()),
            line: Vec::from_iter(best_moves.contains(&ply).then(|| line.moves[ply]).flatten()),
        };
        let assessments = leads.into_iter().enumerate().map(assess).collect();
        Review::new(line, assessments, |_| (None, None))
    }

    #[test]
    fn the_turning_point_is_the_error_that_was_never_made_good() {
        let ply = |leads| review(leads, &[]).turning_point();
        assert_eq!(ply([0, -9, 0, -3, -3, -3]), Some(2));
        assert_eq!(ply([0, 0, 0, 0, 0, 0]), None);
    }

    #[test]
    fn the_engines_own_move_is_no_error() {
        let leads = [0, -5, -5, -5, -5, -5];
        assert_eq!(review(leads, &[]).count(Color::White, Judgement::Blunder), 1);
        let forgiven = review(leads, &[0]);
        assert_eq!((forgiven.turning_point(), forgiven.verdicts[0].lost), (None, 0.0));
    }
}
