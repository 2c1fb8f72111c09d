//! What a review finds: the errors, each side's accuracy and the turning point.

use shakmaty::{Color, Move};

use super::accuracy;
use super::main_line::MainLine;
use super::reason::{self, Reason};
use crate::chess::Game;
use crate::coach::analyst::Assessment;
use crate::eval::Score;
use crate::eval::chances::{self, Judgement};

/// A move that loses enough to have a name.
pub struct Lapse {
    pub judgement: Judgement,
    pub reasons: Vec<Reason>,
}

impl Lapse {
    /// Judges a move, given the assessments of the positions before and after it.
    pub fn find(game: &Game, mv: Move, before: &Assessment, after: &Assessment) -> Option<Self> {
        let judgement = chances::judge(before.score, played_score(mv, before, after))?;
        Some(Self { judgement, reasons: reason::find(game, mv, before, after) })
    }
}

/// What a move is worth to its player. The engine's own choice is never held against them.
fn played_score(mv: Move, before: &Assessment, after: &Assessment) -> Score {
    if before.line.first() == Some(&mv) { before.score } else { -after.score }
}

/// An analysed game.
pub struct Review {
    pub line: MainLine,
    /// One for each position.
    pub assessments: Vec<Assessment>,
    /// One for each move.
    pub lapses: Vec<Option<Lapse>>,
}

impl Review {
    /// The findings from an assessment of each position.
    pub(super) fn new(line: MainLine, assessments: Vec<Assessment>) -> Self {
        let lapse = |(ply, &mv): (usize, &Option<Move>)| {
            Lapse::find(&line.game_at(ply), mv?, &assessments[ply], &assessments[ply + 1])
        };
        let lapses = line.moves.iter().enumerate().map(lapse).collect();
        Self { line, assessments, lapses }
    }

    /// The errors of one side, or of both, each with its ply.
    pub fn lapses_of(&self, side: Option<Color>) -> impl Iterator<Item = (usize, &Lapse)> {
        let all = self.lapses.iter().enumerate().filter_map(|(ply, it)| Some((ply, it.as_ref()?)));
        all.filter(move |&(ply, _)| side.is_none_or(|side| side == self.line.mover(ply)))
    }

    pub fn count(&self, side: Color, judgement: Judgement) -> usize {
        self.lapses_of(Some(side)).filter(|(_, lapse)| lapse.judgement == judgement).count()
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

    /// The points of winning chances that move `ply` gave up.
    pub fn lost(&self, ply: usize) -> f64 {
        let (before, after) = (&self.assessments[ply], &self.assessments[ply + 1]);
        let lost = |mv| chances::lost(before.score, played_score(mv, before, after));
        self.line.moves[ply].map_or(0.0, lost)
    }

    /// From 0 to 100, for a side that has moved.
    pub fn accuracy(&self, side: Color) -> Option<f64> {
        let is_own = |&ply: &usize| self.line.mover(ply) == side && self.line.moves[ply].is_some();
        let plies = (0..self.line.moves.len()).filter(is_own);
        accuracy::of_game(&self.course(), plies.map(|ply| (ply, self.lost(ply))))
    }

    /// The error that did the most lasting harm or, if all were forgiven, the largest.
    pub fn turning_point(&self) -> Option<(usize, &Lapse)> {
        let harm = |ply: usize| {
            let side = self.line.mover(ply);
            let later = (ply + 1..self.assessments.len()).map(|later| self.chances(later, side));
            let lasting = self.chances(ply, side) - later.fold(0.0, f64::max);
            if lasting >= chances::MISTAKE { (true, lasting) } else { (false, self.lost(ply)) }
        };
        let harms = self.lapses_of(None).map(|found| (harm(found.0), found));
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
            line: Vec::from_iter(line.moves[ply].filter(|_| best_moves.contains(&ply))),
        };
        let assessments = leads.into_iter().enumerate().map(assess).collect();
        Review::new(line, assessments)
    }

    #[test]
    fn the_turning_point_is_the_error_that_was_never_made_good() {
        let ply = |leads| review(leads, &[]).turning_point().map(|(ply, _)| ply);
        assert_eq!(ply([0, -9, 0, -3, -3, -3]), Some(2));
        assert_eq!(ply([0, 0, 0, 0, 0, 0]), None);
    }

    #[test]
    fn the_engines_own_move_is_no_error() {
        let leads = [0, -5, -5, -5, -5, -5];
        assert_eq!(review(leads, &[]).count(Color::White, Judgement::Blunder), 1);
        let forgiven = review(leads, &[0]);
        assert_eq!((forgiven.lapses_of(None).count(), forgiven.lost(0)), (0, 0.0));
    }
}
