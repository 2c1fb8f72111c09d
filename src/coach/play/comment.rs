//! What the coach says of a move that it has weighed: before it, after it, and when asked why.

use shakmaty::{Chess, Move, Position};

use super::advisor::Weighed;
use super::event::Event;
use crate::chess::after;
use crate::chess::notation::{numbered, san, written};
use crate::coach::explain::{Reason, Topic, sentence, shown, would};
use crate::coach::remark::Remark;
use crate::eval::chances::Judgement;

/// The plies of a mate in two, and of the move that allows one.
const SHORT_MATE_PLIES: usize = 4;

/// The question's reason. It tells what the move allows, but only hints at what it misses.
pub fn warning(position: &Chess, mv: Move, weighed: &Weighed) -> Remark {
    let name = san(position, mv);
    let (missed, allowed): (Vec<Reason>, _) =
        weighed.verdict.reasons.iter().cloned().partition(|reason| reason.missed.is_some());
    let clue = missed.first().and_then(|reason| reason.missed).map(|idea| idea.clue());
    let text = match (would(&name, &allowed), clue) {
        (Some(text), None) => text,
        (Some(text), Some(_)) => format!("{text} You have something much better."),
        (None, Some(clue)) => format!("{name} would miss something much better. {clue}"),
        (None, None) => format!("{name} would make your position much worse."),
    };
    shown(text, position, &allowed)
}

/// Praise for a move that has been played, or what a beginner must hear even in a decided game.
pub fn afterthought(position: &Chess, weighed: &Weighed) -> Option<Event> {
    let verdict = &weighed.verdict;
    let must_be_heard = |reason: &&Reason| match reason.topic {
        Topic::Mates | Topic::MateThreats => reason.line.len() <= SHORT_MATE_PLIES,
        topic => matches!(topic, Topic::HangingPieces | Topic::Trades),
    };
    let faults: Vec<Reason> = verdict.reasons.iter().filter(must_be_heard).cloned().collect();
    match sentence("Well played: you", &verdict.praise) {
        Some(text) => Some(Event::Praise(shown(text, position, &verdict.praise))),
        None => Some(Event::Comment(shown(sentence("Careful: you", &faults)?, position, &faults))),
    }
}

/// All that the coach knows of a move, whether it has been played or only asked about.
pub fn explanation(position: &Chess, mv: Move, weighed: &Weighed, is_played: bool) -> Remark {
    let (verdict, name) = (&weighed.verdict, numbered(position, mv));
    let is = if is_played { "was" } else { "would be" };
    let grade = match verdict.judgement {
        _ if after(position, mv).is_checkmate() => "checkmate",
        Some(Judgement::Blunder) => "a blunder",
        Some(Judgement::Mistake) => "a mistake",
        Some(Judgement::Inaccuracy) if verdict.reasons.is_empty() => "a small slip",
        Some(Judgement::Inaccuracy) => "a slip",
        None if verdict.is_fault() => "careless, though the game is decided",
        None => "a good move",
    };
    let reasons = if verdict.is_fault() { &verdict.reasons } else { &verdict.praise };
    let mut sentences = vec![format!("Your {name} {is} {grade}.")];
    sentences.extend(if is_played { sentence("You", reasons) } else { would("It", reasons) });
    if verdict.is_fault() {
        let (next, answer) = (after(position, mv), verdict.punishment(&weighed.after));
        if !answer.is_empty() {
            sentences.push(format!("Rookling's best answer {is} {}.", written(&next, answer)));
        }
        sentences.push(format!(
            "Better {is} {}.",
            written(position, verdict.improvement(&weighed.best))
        ));
    }
    shown(sentences.join(" "), position, reasons)
}
