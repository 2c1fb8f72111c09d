//! Hints that grow: the idea, then the piece, then the move with its reason.

use shakmaty::{Bitboard, Chess, Move, Position, Role};

use super::idea::Idea;
use super::plan::Plan;
use super::pressure::passed_pawns;
use super::sequence::Sequence;
use crate::chess::notation::{describe, piece_on, san};
use crate::chess::{after, after_pass, tactics};
use crate::coach::analyst::Assessment;
use crate::coach::remark::{Remark, ends};

/// The hints for one position.
#[derive(Clone, Debug)]
pub struct Hints {
    steps: [Remark; 3],
    given: usize,
}

impl Hints {
    /// Hints towards the best move. `threat` is what the opponent would do after a pass.
    pub fn new(position: &Chess, best: &Assessment, threat: Option<&Assessment>) -> Option<Self> {
        let &mv = best.line.first()?;
        let (clue, purpose) = purpose(position, best, threat);
        let from = mv.from()?;
        let piece = format!("Look at your {}.", piece_on(position.board(), from));
        let text = format!("Try {}: {}. {}", san(position, mv), describe(mv), purpose.text);
        let answer = Remark { text, ..purpose }.on(ends(mv));
        Some(Self { steps: [Remark::new(clue), Remark::new(piece).on(from), answer], given: 0 })
    }

    /// The next hint, and whether there is a plainer one to come. The last is repeated.
    pub fn give(&mut self) -> (Remark, bool) {
        self.given = (self.given + 1).min(self.steps.len());
        (self.steps[self.given - 1].clone(), !self.have_told_the_move())
    }

    pub fn have_told_the_move(&self) -> bool {
        self.given == self.steps.len()
    }
}

/// A clue to the best move, and what that move is for.
fn purpose(position: &Chess, best: &Assessment, threat: Option<&Assessment>) -> (String, Remark) {
    let mv = best.line[0];
    let simply =
        |clue: &str, text: &str| (clue.to_owned(), Remark::new(text).along(position, &[mv]));
    let by_plan = |plan: Plan| {
        let remark = Remark::new(format!("The idea is to {}.", plan.aim)).on(plan.squares);
        (plan.clue(), remark.along(position, &plan.line))
    };
    if after(position, mv).is_checkmate() {
        return simply(
            "You have checkmate in one move. Look at every check.",
            "That is checkmate!",
        );
    }
    let plan =
        Plan::of(position, best).filter(|plan| plan.idea != Idea::Material || plan.line.len() <= 5);
    let danger = threat.and_then(|threat| parried(position, best, threat));
    match (plan, danger) {
        (Some(plan), danger) if plan.points > 1 || plan.idea == Idea::Mate || danger.is_none() => {
            by_plan(plan)
        }
        (_, Some(danger)) => {
            let text = format!("That meets the threat to {}.", danger.aim);
            simply("The opponent has a threat. What does it want to do next?", &text)
        }
        _ if position.is_check() => simply(
            "You are in check: move the king, block the check or take the attacker.",
            "That is the best way out of check.",
        ),
        _ => {
            let pressures = Plan::pressures(&Sequence::new(position, &best.line, 0), best.score);
            let (clue, text) = principle(position, mv);
            pressures
                .into_iter()
                .find(|it| it.line.len() <= 2)
                .map_or_else(|| simply(clue, text), by_plan)
        }
    }
}

/// The threat, if the best play leaves the opponent less than it would win.
fn parried(position: &Chess, best: &Assessment, threat: &Assessment) -> Option<Plan> {
    let danger = Plan::threat(&after_pass(position)?, threat)?;
    let left = Plan::material(&Sequence::new(position, &best.line, 1), 0);
    let is_met = danger.idea == Idea::Mate || left.is_none_or(|left| left.points < danger.points);
    (is_met && !best.score.is_loss()).then_some(danger)
}

/// What a teacher says of a move that wins nothing: a clue, and the rule of thumb that the move follows.
fn principle(position: &Chess, mv: Move) -> (&'static str, &'static str) {
    let (board, side, from) = (position.board(), position.turn(), mv.from().unwrap_or(mv.to()));
    let off_centre = |square| Bitboard::CENTER.into_iter().map(|it| it.distance(square)).min();
    let reach = |position: &Chess, square| {
        (position.board().attacks_from(square) & !board.by_color(side)).count()
    };
    match mv.role() {
        _ if mv.is_capture() && tactics::gain(position, mv) >= 0 => {
            ("Look at what you can take.", "That capture costs you nothing.")
        }
        _ if after(position, mv).is_check() => {
            ("Look at every check.", "That check leaves the opponent little choice.")
        }
        Role::Knight | Role::Bishop if from.rank() == side.backrank() => {
            ("Bring a new piece into play.", "That brings a piece into play.")
        }
        Role::Pawn if passed_pawns(board, side).any(|pawn| pawn == from) => {
            (Idea::PassedPawn.clue(), "No enemy pawn can stop that one.")
        }
        Role::Pawn if (board.attacks_from(from) | mv.to()).intersects(Bitboard::CENTER) => {
            ("Think about the centre of the board.", "That fights for the centre.")
        }
        Role::King if board.queens().is_empty() && off_centre(mv.to()) < off_centre(from) => (
            "With the queens gone, the king can join in.",
            "That brings your king nearer the centre.",
        ),
        Role::Pawn | Role::King => {
            ("Look for a useful move by a pawn or the king.", "It improves your position.")
        }
        _ if reach(&after(position, mv), mv.to()) > reach(position, from) => {
            ("Find a piece a better square.", "It reaches more squares from there.")
        }
        _ => ("Find a piece a better square.", "It improves your position."),
    }
}
