//! Praise that is earned: a tactic found, a threat parried, or the only good move.

use shakmaty::{Move, Position};

use super::idea::{Idea, Topic};
use super::plan::Plan;
use super::reason::Lines;
use super::words::{Reason, Verb};
use crate::chess::{Game, after_pass, tactics};
use crate::coach::analyst::Assessment;
use crate::eval::{Score, chances};

/// A longer mate is seldom what the player saw.
const SEEN_MATE: i32 = 3;
/// With fewer winning chances than this, no move is a good one.
const HOPELESS: f64 = 20.0;

/// What is to be said for a move that loses nothing.
pub fn find(
    lines: &Lines,
    threat: Option<&Assessment>,
    runner_up: Option<&Assessment>,
) -> Option<Reason> {
    let is_forced = lines.position().legal_moves().len() == 1;
    let praise =
        tactic(lines).or_else(|| parry(lines, threat?)).or_else(|| only_move(lines, runner_up?));
    praise.filter(|_| !is_forced)
}

/// Whether it is worth a search to learn if `mv` was the only good move. To take what hangs, to
/// save what is attacked and to answer a check need no finding.
pub fn may_be_only_move(game: &Game, mv: Move, before: &Assessment) -> bool {
    let position = game.position();
    let is_recapture = game.last_moves()[0].is_some_and(|last| last.to() == mv.to());
    let flees = || {
        tactics::hanging(position, position.turn()).iter().any(|it| Some(it.square) == mv.from())
    };
    before.line.first() == Some(&mv)
        && chances::win_percent(before.score) >= HOPELESS + chances::BLUNDER
        && !position.is_check()
        && !is_recapture
        && tactics::gain(position, mv) <= 0
        && position.legal_moves().len() > 1
        && !flees()
}

fn tactic(lines: &Lines) -> Option<Reason> {
    let line = lines.played();
    let (verb, plan) = (Verb("find", "found"), Plan::material(&line, 0));
    if let Some(moves) = (-lines.after.score).mate_moves().filter(|&moves| moves > 0) {
        let score = Score::mate_at(2 * moves as usize + 1);
        let mate = Plan::mate(&line, score)
            .filter(|_| moves < SEEN_MATE && lines.before.line.first() == Some(&lines.mv))?;
        return Some(Reason::about(mate.clone(), "found", verb, mate.aim));
    }
    // The tactic has to be this move's own, and not one that the engine sees further on.
    let plan = plan.filter(|plan| plan.idea.is_tactic() && plan.opening.is_none())?;
    let object = format!("a way to {}", plan.aim);
    Some(Reason::about(plan, "found", verb, object))
}

fn parry(lines: &Lines, threat: &Assessment) -> Option<Reason> {
    let plan = Plan::of(&after_pass(lines.position())?, threat)?;
    let is_sharp = match plan.idea {
        Idea::Mate => plan.line.len() <= 3,
        idea => idea.is_tactic() && plan.line.len() <= 4 && !plan.is_minor(),
    };
    let is_gone = !lines.after.score.is_win() && Plan::material(&lines.punished, 0).is_none();
    let was_deliberate = !lines.mv.is_capture() && !lines.punished.gives_check(0);
    let object = format!("the threat to {}", plan.aim);
    let line = vec![lines.mv];
    (is_sharp && is_gone && was_deliberate && chances::win_percent(lines.before.score) >= HOPELESS)
        .then(|| Reason { line, ..Reason::about(plan, "stopped", Verb("stop", "stopped"), object) })
}

fn only_move(lines: &Lines, runner_up: &Assessment) -> Option<Reason> {
    let verb = Verb("find", "found");
    (chances::lost(lines.before.score, runner_up.score) >= chances::BLUNDER)
        .then(|| Reason::new("only_move", Topic::Calculation, verb, "the only good move", lines.mv))
}
