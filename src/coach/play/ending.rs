//! Says how a game ended, and whom to play next.

use serde::Serialize;
use shakmaty::{Color, KnownOutcome, Position};

use super::record::{Finish, Record, Terms};
use crate::chess::Ending;
use crate::chess::notation::color_name;
use crate::skill::{Difficulty, FULL_LEVEL};

/// The end of a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct GameOver {
    /// As PGN writes it.
    pub result: &'static str,
    /// The rule that ended the game, and the result.
    pub text: String,
    /// There is none after a game that was over before its first move.
    pub next_level: Option<NextLevel>,
}

impl GameOver {
    /// How the game ended, if it has.
    pub fn of(record: &Record) -> Option<Self> {
        let finish = record.finish()?;
        let outcome = finish.outcome();
        let verdict = match outcome.winner() {
            Some(winner) if winner == record.terms.player => "You win",
            Some(_) => "Rookling wins",
            None => "The game is a draw",
        };
        let was_played = !record.plies().is_empty() || record.game().ending().is_none();
        Some(Self {
            result: outcome.as_str(),
            text: format!("{} {verdict} ({outcome}).", cause(finish, record.position().turn())),
            next_level: was_played.then(|| NextLevel::after(outcome, &record.terms)),
        })
    }
}

fn cause(finish: Finish, turn: Color) -> String {
    let stuck = color_name(turn);
    match finish {
        Finish::OnTheBoard(Ending::Checkmate { .. }) => {
            format!("Checkmate! {stuck}'s king is in check and has no way out.")
        }
        Finish::OnTheBoard(Ending::Stalemate) => {
            format!("Stalemate: {stuck} has no legal move, but is not in check.")
        }
        Finish::OnTheBoard(Ending::Repetition) => {
            "Threefold repetition: the same position has come up three times.".to_owned()
        }
        Finish::OnTheBoard(Ending::FiftyMoves) => {
            "Fifty moves each have passed with no capture and no pawn move.".to_owned()
        }
        Finish::OnTheBoard(Ending::InsufficientMaterial) => {
            "Insufficient material: neither side has enough pieces to checkmate.".to_owned()
        }
        Finish::Conceded(KnownOutcome::Decisive { winner }) => {
            format!("{} resigns.", color_name(!winner))
        }
        Finish::Conceded(KnownOutcome::Draw) => "Both sides agree to stop.".to_owned(),
    }
}

/// The level to play next.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct NextLevel {
    pub level: usize,
    /// A sentence without its full stop, so that a front end can add how to start that game.
    pub text: String,
    /// Whether the player would do well to turn the coach on.
    pub with_coach: bool,
}

impl NextLevel {
    /// One level up after a win, one down after a loss.
    fn after(outcome: KnownOutcome, terms: &Terms) -> Self {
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
        let text = format!("For your next game, try level {next}{name}, {reason}");
        Self { level: next, text, with_coach: next < level && !terms.coach }
    }
}
