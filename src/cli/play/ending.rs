//! Says how a game ended, and whom to play next.

use shakmaty::{Color, KnownOutcome, Position};

use super::record::{Record, Terms};
use crate::chess::Ending;
use crate::chess::notation::color_name;
use crate::skill::{Difficulty, FULL_LEVEL};

/// How a game ended.
#[derive(Clone, Copy)]
pub enum Finish {
    OnTheBoard(Ending),
    /// By resignation or agreement.
    Conceded(KnownOutcome),
}

impl Finish {
    /// Who won, if anyone.
    pub fn outcome(self) -> KnownOutcome {
        match self {
            Self::OnTheBoard(ending) => ending.outcome(),
            Self::Conceded(outcome) => outcome,
        }
    }

    /// The rule that ended the game, and the result.
    pub fn explain(self, record: &Record) -> String {
        let outcome = self.outcome();
        let verdict = match outcome.winner() {
            Some(winner) if winner == record.terms.player => "You win",
            Some(_) => "Rookling wins",
            None => "The game is a draw",
        };
        format!("{} {verdict} ({outcome}).", self.cause(record.position().turn()))
    }

    fn cause(self, turn: Color) -> String {
        let stuck = color_name(turn);
        match self {
            Self::OnTheBoard(Ending::Checkmate { .. }) => {
                format!("Checkmate! {stuck}'s king is in check and has no way out.")
            }
            Self::OnTheBoard(Ending::Stalemate) => {
                format!("Stalemate: {stuck} has no legal move, but is not in check.")
            }
            Self::OnTheBoard(Ending::Repetition) => {
                "Threefold repetition: the same position has come up three times.".to_owned()
            }
            Self::OnTheBoard(Ending::FiftyMoves) => {
                "Fifty moves each have passed with no capture and no pawn move.".to_owned()
            }
            Self::OnTheBoard(Ending::InsufficientMaterial) => {
                "Insufficient material: neither side has enough pieces to checkmate.".to_owned()
            }
            Self::Conceded(KnownOutcome::Decisive { winner }) => {
                format!("{} resigns.", color_name(!winner))
            }
            Self::Conceded(KnownOutcome::Draw) => "Both sides agree to stop.".to_owned(),
        }
    }
}

/// One level up after a win, one down after a loss.
pub fn suggestion(outcome: KnownOutcome, terms: &Terms) -> String {
    let level = terms.strength.level();
    let (next, reason) = match outcome.winner().map(|winner| winner == terms.player) {
        Some(true) if level < FULL_LEVEL => (level + 1, "a step up"),
        Some(true) => (level, "the strongest there is"),
        Some(false) if level > 0 => (level - 1, "a step down"),
        Some(false) => (level, "the gentlest there is"),
        None => (level, "the same again"),
    };
    let named = Difficulty::ALL.into_iter().find(|difficulty| difficulty.level() == next);
    let name = named.map(|difficulty| format!(" ({difficulty})")).unwrap_or_default();
    let coach = if next < level && !terms.coach { " `coach` warns you of blunders." } else { "" };
    format!("For your next game, try level {next}{name}, {reason}: type `new {next}`.{coach}")
}
