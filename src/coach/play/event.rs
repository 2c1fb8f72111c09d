//! What goes into a game, and what comes out.

use serde::Serialize;
use shakmaty::{Role, Square};

use super::ending::GameOver;
use crate::coach::remark::{Remark, ShownMove};
use crate::skill::Strength;

/// Something that the player does. Anything but an answer or `Why` withdraws a move that was asked about.
#[derive(Clone, Debug)]
pub enum Action {
    /// A move as a person types it, or as its two squares.
    Move(String),
    /// The answer to [`Event::WhichPromotion`].
    Promote(Role),
    /// The answer to [`Event::Warning`].
    PlayAnyway,
    /// Lets Rookling move, if it is its turn. A front end can so show the player's move first.
    Reply,
    /// Takes back the player's move and the reply, so many times.
    Undo(usize),
    /// Each gives more away than the last.
    Hint,
    Threats,
    /// Asks about the last warning, or else about the last moves.
    Why,
    /// Asks what the piece on a square can do.
    MovesFrom(Square),
    /// The same for all pieces of a kind.
    MovesOf(Role),
    OfferDraw,
    Resign,
    SetCoach(bool),
    SetStrength(Strength),
}

/// Something to tell or show the player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    Moved {
        by_player: bool,
        #[serde(rename = "move")]
        mv: ShownMove,
        text: String,
    },
    TookBack(Remark),
    /// The text of an [`Action::Move`] reads as no move at all.
    NotAMove,
    /// The action is not allowed, and why.
    Refused(Remark),
    /// The action needs a game that is still going.
    AlreadyOver,
    /// The move waits for [`Action::Promote`].
    WhichPromotion,
    /// The move waits for [`Action::PlayAnyway`].
    Warning(Remark),
    /// Follows a good move by the player.
    Praise(Remark),
    /// Follows a slip that was not worth a question.
    Comment(Remark),
    Hint {
        #[serde(flatten)]
        remark: Remark,
        has_more: bool,
    },
    Advice(Remark),
    /// About one of the player's moves. Its squares and its line start from the position before that.
    Explanation(Remark),
    DrawAnswer {
        accepted: bool,
        text: String,
    },
    TermsChanged(Remark),
    Check(Remark),
    Over(GameOver),
}

impl Event {
    /// Whether the moves or the result have changed, so that the game should be saved.
    pub fn changes_game(&self) -> bool {
        matches!(self, Self::Moved { .. } | Self::TookBack(_) | Self::Over(_))
    }
}
