//! Says how a game ended, and whom to play next.

use serde::Serialize;
use shakmaty::{KnownOutcome, Position};

use super::next_level::{NextLevel, PastGame};
use super::record::{Finish, Record};
use crate::chess::Ending;
use crate::chess::notation::color_name;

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
    /// How the game ended, if it has. The `earlier` games, newest first, bear on the next level.
    pub fn of(record: &Record, earlier: &[PastGame]) -> Option<Self> {
        let finish = record.finish()?;
        let outcome = finish.outcome();
        let verdict = match outcome.winner() {
            Some(winner) if winner == record.terms.player => "You win",
            Some(_) => "Rookling wins",
            None => "The game is a draw",
        };
        let was_played = !record.plies().is_empty() || record.game().ending().is_none();
        let last = PastGame::of(record).filter(|_| was_played);
        Some(Self {
            result: outcome.as_str(),
            text: format!("{} {verdict} ({outcome}).", cause(finish, record)),
            next_level: last.map(|last| NextLevel::after(last, earlier, record.terms.coach)),
        })
    }
}

fn cause(finish: Finish, record: &Record) -> String {
    let stuck = color_name(record.position().turn());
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
        Finish::Conceded(KnownOutcome::Draw) if record.resignation() == KnownOutcome::Draw => {
            "Play stops, and Rookling has too few pieces ever to checkmate you.".to_owned()
        }
        Finish::Conceded(KnownOutcome::Draw) => "Both sides agree to stop.".to_owned(),
    }
}
