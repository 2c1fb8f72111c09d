//! Adjudication.

use shakmaty::{Chess, Color, KnownOutcome, Position};

use crate::eval::Score;
use crate::search::{Tablebase, Verdict};

/// A game is won after this score has held for [`WIN_PLIES`].
const WIN_SCORE: i32 = 1200;
const WIN_PLIES: u32 = 4;
/// From [`DRAW_FIRST_MOVE`] on, a game is drawn after staying within this score for [`DRAW_PLIES`].
const DRAW_SCORE: i32 = 25;
const DRAW_PLIES: u32 = 10;
const DRAW_FIRST_MOVE: u32 = 35;

/// Ends games whose result is no longer in doubt.
pub struct Referee<'a> {
    tablebase: Option<&'a dyn Tablebase>,
    plays_out_wins: bool,
    /// The result that the last scores point to, and for how many plies they have.
    streak: Option<(KnownOutcome, u32)>,
}

impl<'a> Referee<'a> {
    /// A referee who ends a game as soon as the scores or the tables decide it.
    pub fn new(tablebase: Option<&'a dyn Tablebase>) -> Self {
        Self { tablebase, plays_out_wins: false, streak: None }
    }

    /// A referee who gives a win only for a mate.
    pub fn patient() -> Self {
        Self { tablebase: None, plays_out_wins: true, streak: None }
    }

    /// Takes in the mover's score, and gives the result once it is clear.
    pub fn judge(&mut self, position: &Chess, score: Score) -> Option<KnownOutcome> {
        self.by_tables(position).or_else(|| self.by_scores(position, score))
    }

    fn by_tables(&self, position: &Chess) -> Option<KnownOutcome> {
        Some(match self.tablebase?.probe(position, i32::MAX)? {
            Verdict::Win => KnownOutcome::Decisive { winner: position.turn() },
            Verdict::Draw => KnownOutcome::Draw,
            Verdict::Loss => KnownOutcome::Decisive { winner: !position.turn() },
        })
    }

    fn by_scores(&mut self, position: &Chess, score: Score) -> Option<KnownOutcome> {
        let leader: Color = if score > Score::DRAW { position.turn() } else { !position.turn() };
        let (result, needed) =
            if score.is_decisive() || (score.0.abs() >= WIN_SCORE && !self.plays_out_wins) {
                (KnownOutcome::Decisive { winner: leader }, WIN_PLIES)
            } else if score.0.abs() <= DRAW_SCORE && position.fullmoves().get() >= DRAW_FIRST_MOVE {
                (KnownOutcome::Draw, DRAW_PLIES)
            } else {
                self.streak = None;
                return None;
            };
        let plies =
            1 + self.streak.filter(|(before, _)| *before == result).map_or(0, |(_, plies)| plies);
        self.streak = Some((result, plies));
        (plies >= needed).then_some(result)
    }
}
