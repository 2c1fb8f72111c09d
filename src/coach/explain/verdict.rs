//! How good a move was, and why.

use shakmaty::Move;

use super::praise;
use super::reason::Lines;
use super::words::Reason;
use crate::chess::Game;
use crate::coach::analyst::Assessment;
use crate::coach::marks;
use crate::eval::chances::{self, Judgement};

/// The most winning chances that a move may lose, and still be praised.
const PRAISEWORTHY: f64 = 2.0;

/// A move, and what the engine has found out around it.
#[derive(Clone, Copy)]
pub struct Evidence<'a> {
    /// The game before the move.
    pub game: &'a Game,
    pub mv: Move,
    pub before: &'a Assessment,
    pub after: &'a Assessment,
    /// What the opponent would have done after a pass. Without it, no parry is praised.
    pub threat: Option<&'a Assessment>,
    /// The best of the other moves. Without it, no move is praised as the only good one.
    pub runner_up: Option<&'a Assessment>,
}

impl<'a> Evidence<'a> {
    /// Enough to judge a move, and to explain an error.
    pub fn new(game: &'a Game, mv: Move, before: &'a Assessment, after: &'a Assessment) -> Self {
        Self { game, mv, before, after, threat: None, runner_up: None }
    }
}

/// All that the coach has to say of a move.
#[derive(Clone, Debug, Default)]
pub struct Verdict {
    /// The points of winning chances that it gave up.
    pub lost: f64,
    pub judgement: Option<Judgement>,
    /// What was wrong with it. In a decided game, there may be reasons and no judgement.
    pub reasons: Vec<Reason>,
    pub praise: Vec<Reason>,
}

impl Verdict {
    /// Judges a move, and explains it.
    pub fn on(evidence: Evidence) -> Self {
        let Evidence { game, mv, before, after, threat, runner_up } = evidence;
        let (best, played) = marks::scores(game.position(), mv, before, after);
        let (lost, judgement) = (chances::lost(best, played), chances::judge(best, played));
        let lines = Lines::new(game, mv, before, after);
        let reasons = lines.reasons(judgement);
        let is_good = lost <= PRAISEWORTHY && judgement.is_none() && reasons.is_empty();
        let praise = is_good.then(|| praise::find(&lines, threat, runner_up)).flatten();
        Self { lost, judgement, reasons, praise: Vec::from_iter(praise) }
    }

    /// Whether there is anything wrong to tell of.
    pub fn is_fault(&self) -> bool {
        self.judgement.is_some() || !self.reasons.is_empty()
    }

    /// The best play after the move, as far as it takes to show the reason. A chance that was
    /// only missed has no punishment.
    pub fn punishment<'a>(&'a self, after: &'a Assessment) -> &'a [Move] {
        if !self.reasons.is_empty() && self.reasons.iter().all(|it| it.missed.is_some()) {
            return &[];
        }
        let allowed = self.reasons.iter().find(|it| it.missed.is_none() && it.line.len() > 1);
        allowed.map_or(after.shown_line(), |reason| &reason.line[1..])
    }

    /// The best play instead of the move, as far as it takes to show what was missed.
    pub fn improvement<'a>(&'a self, before: &'a Assessment) -> &'a [Move] {
        let missed = self.reasons.iter().find(|reason| reason.missed.is_some());
        missed.map_or(before.shown_line(), |reason| &reason.line)
    }
}
