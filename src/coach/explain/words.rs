//! A reason, and the sentences that are made of reasons.

use std::fmt;

use shakmaty::{Bitboard, Chess, Move};

use super::idea::{Idea, Topic};
use super::plan::Plan;
use crate::chess::notation::{color_name, join};
use crate::coach::remark::Remark;

/// A verb, as it follows "would" and as it tells of the past.
#[derive(Clone, Copy, Debug)]
pub struct Verb(pub &'static str, pub &'static str);

/// One thing that a move did, well or badly. Its `Display` goes after the player's name.
#[derive(Clone, Debug)]
pub struct Reason {
    /// A fixed name for programs.
    pub kind: String,
    pub topic: Topic,
    pub squares: Bitboard,
    /// The play that shows it, from the position before the move.
    pub line: Vec<Move>,
    /// What the better move would have done, if that is what it tells of.
    pub missed: Option<Idea>,
    pub(super) verb: Verb,
    pub(super) object: String,
}

impl Reason {
    /// A reason that the move `mv` shows by itself.
    pub(super) fn new(kind: &str, topic: Topic, verb: Verb, object: &str, mv: Move) -> Self {
        let (kind, object, squares) = (kind.to_owned(), object.to_owned(), mv.to().into());
        Self { kind, topic, squares, line: vec![mv], missed: None, verb, object }
    }

    /// A reason about a plan, whose kind starts with `prefix`.
    pub(super) fn about(plan: Plan, prefix: &str, verb: Verb, object: String) -> Self {
        let (kind, topic) = (format!("{prefix}_{}", plan.idea.name()), plan.idea.topic());
        Self { kind, topic, squares: plan.squares, line: plan.line, missed: None, verb, object }
    }

    /// The opponent's plan, whose line starts with the move that allows it.
    pub(super) fn allowed(plan: Plan) -> Self {
        let (verb, object) = match (plan.idea, &plan.left) {
            (Idea::Mate, _) => (Verb("allow", "allowed"), plan.aim.clone()),
            (_, Some(left)) => (Verb("leave", "left"), left.clone()),
            _ => (Verb("let", "let"), format!("{} {}", color_name(plan.side), plan.spelled_out())),
        };
        let kind = match plan.idea {
            Idea::HangingPiece => Some("hanging_piece".to_owned()),
            Idea::WinningTrade => Some("lost_exchange".to_owned()),
            _ => None,
        };
        let reason = Self::about(plan, "allowed", verb, object);
        Self { kind: kind.unwrap_or(reason.kind), ..reason }
    }

    /// The player's own plan, which the move passed up.
    pub(super) fn missed(plan: Plan) -> Self {
        let (idea, aim) = (plan.idea, plan.spelled_out());
        let object = if idea == Idea::Mate { aim } else { format!("the chance to {aim}") };
        let reason = Self::about(plan, "missed", Verb("miss", "missed"), object);
        Self { missed: Some(idea), topic: idea.topic_if_missed(), ..reason }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.verb.1, self.object)
    }
}

/// Words about a move in `position`, which show on the board what it allowed, or else missed.
pub fn shown(text: String, position: &Chess, reasons: &[Reason]) -> Remark {
    let remark = Remark::new(text);
    match reasons.iter().find(|it| it.missed.is_none()).or(reasons.first()) {
        Some(reason) => remark.on(reason.squares).along(position, &reason.line),
        None => remark,
    }
}

/// Reasons as a sentence about what `subject` did, if there are any.
pub fn sentence(subject: &str, reasons: &[Reason]) -> Option<String> {
    clauses(subject, reasons.iter().map(Reason::to_string).collect())
}

/// Reasons as a sentence about what a move that is not yet played would do.
pub fn would(mv: &str, reasons: &[Reason]) -> Option<String> {
    let phrase = |reason: &Reason| format!("{} {}", reason.verb.0, reason.object);
    clauses(&format!("{mv} would"), reasons.iter().map(phrase).collect())
}

fn clauses(subject: &str, mut phrases: Vec<String>) -> Option<String> {
    // A comma shows where a long clause ends.
    if let [.., long, _] = &mut phrases[..]
        && (long.contains(" and ") || long.contains(','))
    {
        long.push(',');
    }
    (!phrases.is_empty()).then(|| format!("{subject} {}.", join(&phrases, "and")))
}
