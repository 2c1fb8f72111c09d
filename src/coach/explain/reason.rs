//! Why a move was an error: what it allowed that the better move does not, and what it missed.

use shakmaty::{Bitboard, Chess, File, Move, Position, Role};

use super::idea::{Idea, Topic};
use super::plan::Plan;
use super::pressure::shelter;
use super::sequence::Sequence;
use super::words::{Reason, Verb};
use crate::chess::notation::role_name;
use crate::chess::tactics::{self, SERIOUS_LOSS};
use crate::chess::{Ending, Game};
use crate::coach::analyst::Assessment;
use crate::coach::marks::EndingResult;
use crate::eval::Score;
use crate::eval::chances::{self, Judgement};

/// A beginner hears of a mate of up to so many moves, even in a decided game.
const SHORT_MATE: i32 = 2;
/// A mate that takes longer teaches less than the material that goes first.
const LONG_MATE: i32 = 5;
/// A missed gain with no idea behind it is told beside another reason only if it comes so soon.
const NEAR_PLIES: usize = 6;

/// The two lines that a move is explained from.
pub struct Lines<'a> {
    pub game: &'a Game,
    pub mv: Move,
    pub before: &'a Assessment,
    pub after: &'a Assessment,
    /// The move and the best play after it, with the opponent as the attacker.
    pub punished: Sequence,
    /// The best play instead, with the player as the attacker.
    better: Sequence,
}

impl<'a> Lines<'a> {
    pub fn new(game: &'a Game, mv: Move, before: &'a Assessment, after: &'a Assessment) -> Self {
        let punished = Sequence::new(game.position(), &[&[mv], &after.line[..]].concat(), 1);
        let better = Sequence::new(game.position(), &before.line, 0);
        Self { game, mv, before, after, punished, better }
    }

    pub fn position(&self) -> &Chess {
        self.game.position()
    }

    /// The move and the best play after it, with the player as the attacker.
    pub fn played(&self) -> Sequence {
        Sequence::new(self.position(), &self.punished.moves, 0)
    }

    /// The best play instead, with the opponent as the attacker.
    fn avoided(&self) -> Sequence {
        Sequence::new(self.position(), &self.before.line, 1)
    }

    /// What the move missed, and then what it brought about.
    pub fn reasons(&self, judgement: Option<Judgement>) -> Vec<Reason> {
        let is_error = judgement.is_some();
        let mut reasons = Vec::from_iter(self.missed_mate(is_error).map(Reason::missed));
        if self.before.line.first() == Some(&self.mv) || self.punished.positions[1].is_checkmate() {
            return reasons;
        }
        if let Some(draw) = self.draw(is_error) {
            reasons.push(draw);
            return reasons;
        }
        let allowed = self.worst_allowed(is_error);
        if reasons.is_empty() && is_error {
            reasons.extend(self.missed_material(allowed.as_ref()).map(Reason::missed));
        }
        // Beside a piece or a mate that was missed, a pawn is beside the point.
        let is_pawn = |plan: &Plan| plan.idea == Idea::Material && plan.is_minor();
        let allowed = allowed.filter(|plan| reasons.is_empty() || !is_pawn(plan));
        let is_mistake = judgement >= Some(Judgement::Mistake);
        if is_mistake && allowed.as_ref().is_some_and(is_pawn) {
            reasons.extend(self.exposed_king());
        }
        reasons.extend(allowed.map(|plan| self.allowed(plan)));
        let is_mate = |it: &Reason| matches!(it.topic, Topic::Mates | Topic::MateThreats);
        if is_error && reasons.len() < 2 && !reasons.iter().any(is_mate) {
            reasons.extend(self.spoiled_ending());
        }
        if is_error && reasons.is_empty() {
            let lesser = || self.lesser_reason().filter(|_| is_mistake);
            reasons.extend(self.exposed_king().or_else(lesser));
        }
        reasons
    }

    /// The mate, the draw or the material that the opponent now gets.
    fn worst_allowed(&self, is_error: bool) -> Option<Plan> {
        let (mate, material) = (self.allowed_mate(is_error), self.lost_material(is_error));
        let is_short = self.after.score.mate_moves() <= Some(LONG_MATE);
        let gift = material.clone().filter(|plan| !is_short && plan.left.is_some());
        let perpetual = || {
            let mut plans = Plan::pressures(&self.punished, self.after.score).into_iter();
            plans.find(|plan| is_error && plan.idea == Idea::PerpetualCheck)
        };
        gift.or(mate).or_else(perpetual).or(material)
    }

    /// For a mistake that costs no material that the better move is sure to keep.
    fn lesser_reason(&self) -> Option<Reason> {
        // The better move may lose as much in another way, but it does not leave this piece lying.
        let is_saved =
            |plan: &Plan| self.better.positions.get(1).is_some_and(|it| !it.is_legal(plan.line[1]));
        let left = Plan::material(&self.punished, 0).filter(|it| it.left.is_some() && is_saved(it));
        let only = |own: &Sequence, other: &Sequence| {
            let other = Plan::distant_material(other).map_or(0, |it| it.points);
            Plan::distant_material(own).filter(|plan| plan.points > other)
        };
        (left.map(|plan| self.allowed(plan)))
            .or_else(|| self.pressure())
            .or_else(|| only(&self.punished, &self.avoided()).map(Reason::allowed))
            .or_else(|| only(&self.better, &self.played()).map(Reason::missed))
    }

    /// A capture that is simply taken back is told as the bad bargain that it is.
    fn allowed(&self, plan: Plan) -> Reason {
        let taken =
            self.mv.capture().filter(|_| plan.left.is_some() && plan.line[1].to() == self.mv.to());
        let Some(taken) = taken else { return Reason::allowed(plan) };
        let object =
            format!("{} for only a {}", self.punished.name(1, self.mv.to()), role_name(taken));
        Reason {
            verb: Verb("give up", "gave up"),
            object,
            topic: Topic::Trades,
            ..Reason::allowed(plan)
        }
    }

    fn missed_mate(&self, is_error: bool) -> Option<Plan> {
        if self.punished.positions[1].is_checkmate() {
            return None;
        }
        // The rules are surer of a mate in one than any search.
        if let Some(mate) = tactics::mate_in_one(self.position()) {
            return Plan::mate(&Sequence::new(self.position(), &[mate], 0), Score::mate_at(1));
        }
        let moves = self.before.score.mate_moves()?;
        let left = (-self.after.score).mate_moves().filter(|&left| left > 0);
        let is_missed = match left {
            Some(left) => moves <= SHORT_MATE && left >= moves,
            None => moves <= SHORT_MATE || is_error,
        };
        let is_other_move = self.before.line.first() != Some(&self.mv);
        Plan::mate(&self.better, self.before.score).filter(|_| is_missed && is_other_move)
    }

    fn allowed_mate(&self, is_error: bool) -> Option<Plan> {
        let moves = self.after.score.mate_moves()?;
        let was_due =
            (-self.before.score).mate_moves().is_some_and(|due| (0..=moves).contains(&due));
        let is_told = is_error || (moves <= SHORT_MATE && !was_due);
        Plan::mate(&self.punished, self.after.score).filter(|_| is_told)
    }

    /// The move ends the game in a draw, where there was more to be had.
    fn draw(&self, is_error: bool) -> Option<Reason> {
        let ending = self.game.after(self.mv).ending().filter(|_| self.after.line.is_empty())?;
        let (kind, verb, object) = match ending {
            Ending::Stalemate => {
                ("stalemate", Verb("stalemate", "stalemated"), "the opponent, which is a draw")
            }
            Ending::Repetition => ("draw", Verb("repeat", "repeated"), "a position into a draw"),
            Ending::FiftyMoves => ("draw", Verb("let", "let"), "the fifty-move rule draw the game"),
            _ => ("draw", Verb("leave", "left"), "too little material for a mate"),
        };
        let squares = self.punished.positions[1].our(Role::King);
        is_error
            .then(|| Reason { squares, ..Reason::new(kind, Topic::Endings, verb, object, self.mv) })
    }

    /// Where the count of material starts. What the better move takes too was the player's anyway.
    fn first_counted(&self) -> usize {
        let lands_there = |line: &[Move]| line.first().is_some_and(|mv| mv.to() == self.mv.to());
        usize::from(
            self.mv.is_capture()
                && lands_there(&self.before.line)
                && !lands_there(&self.after.line),
        )
    }

    /// Material that the opponent wins, and would not have won after the better move.
    fn lost_material(&self, is_error: bool) -> Option<Plan> {
        let start = self.first_counted();
        let plan = Plan::material(&self.punished, start)?;
        // A side that mates, or is being mated, does not count its pieces.
        let anyway = Plan::material(&self.avoided(), start).filter(|_| !self.before.score.is_win());
        let is_sooner =
            |it: &Plan| plan.line.len() + 4 <= it.line.len() && it.idea == Idea::Material;
        let is_avoidable = anyway.is_none_or(|it| it.points < plan.points || is_sooner(&it));
        let is_gift = plan.left.is_some()
            && tactics::hung_by(self.position(), self.mv).is_some()
            && self.before.score + self.after.score.0 >= Score(self.noticeable_loss());
        (is_avoidable && (is_error || is_gift)).then_some(plan)
    }

    /// What a piece that is given away has to cost, not to pass for a sacrifice. Mates count plies.
    fn noticeable_loss(&self) -> i32 {
        if self.after.score.is_decisive() { 4 } else { chances::UNITS_PER_PAWN }
    }

    /// Material that the better move wins, and the move does not.
    fn missed_material(&self, allowed: Option<&Plan>) -> Option<Plan> {
        let plan = Plan::material(&self.better, 0).filter(|_| self.first_counted() == 0)?;
        let won = Plan::material(&self.played(), 0).map_or(0, |it| it.points);
        let takes_it_too = plan.left.is_some() && plan.line[0].to() == self.mv.to();
        let matters = allowed.is_none_or(|allowed| {
            let is_plain = plan.left.is_some() || (plan.idea.is_tactic() && !plan.is_minor());
            let is_more = plan.points > allowed.points.max(SERIOUS_LOSS);
            allowed.idea != Idea::Mate && (is_plain || (is_more && plan.line.len() <= NEAR_PLIES))
        });
        (plan.points > won && !takes_it_too && matters).then_some(plan)
    }

    fn spoiled_ending(&self) -> Option<Reason> {
        let was = EndingResult::of(self.position(), self.before.score)?;
        let object = match (was, EndingResult::of(self.position(), -self.after.score)?) {
            (EndingResult::Won, EndingResult::Drawn) => "a won ending into a draw",
            (EndingResult::Won, EndingResult::Lost) => "a won ending into a lost one",
            (EndingResult::Drawn, EndingResult::Lost) => "a drawn ending into a lost one",
            _ => return None,
        };
        let reason =
            Reason::new("spoiled_ending", Topic::Endings, Verb("turn", "turned"), object, self.mv);
        Some(Reason { line: [&[self.mv], self.after.shown_line()].concat(), ..reason })
    }

    /// What the move itself does to its king, while the opponent has a queen.
    fn exposed_king(&self) -> Option<Reason> {
        let (position, next, side) =
            (self.position(), &self.punished.positions[1], self.position().turn());
        let king = position.board().king_of(side).filter(|_| position.their(Role::Queen).any())?;
        let may_castle = |position: &Chess| position.castles().has_color(side);
        let from = self.mv.from()?;
        let is_cover = shelter(position.board(), side).contains(from)
            && (from.file() == File::F || !(File::D..=File::F).contains(&king.file()));
        let (kind, verb, object) = if may_castle(position)
            && !may_castle(next)
            && !self.mv.is_castle()
            && self.better.positions.get(1).is_some_and(may_castle)
        {
            ("gave_up_castling", Verb("give up", "gave up"), "the right to castle")
        } else if is_cover && self.before.line.first().is_some_and(|best| best.from() != Some(from))
        {
            (
                "weakened_king",
                Verb("weaken", "weakened"),
                "the king by moving a pawn that covers it",
            )
        } else {
            return None;
        };
        let squares = Bitboard::from(king) | from;
        Some(Reason { squares, ..Reason::new(kind, Topic::KingSafety, verb, object, self.mv) })
    }

    /// The weightiest thing that shows in one of the two lines, and not in the other.
    fn pressure(&self) -> Option<Reason> {
        let (before, after) = (self.before.score, self.after.score);
        let only = |own: Vec<Plan>, other: Vec<Plan>| {
            own.into_iter().find(|plan| other.iter().all(|it| it.idea != plan.idea))
        };
        let allowed =
            only(Plan::pressures(&self.punished, after), Plan::pressures(&self.avoided(), -before));
        let missed =
            only(Plan::pressures(&self.better, before), Plan::pressures(&self.played(), -after));
        match (allowed, missed) {
            (Some(allowed), Some(missed)) if missed.idea < allowed.idea => {
                Some(Reason::missed(missed))
            }
            (allowed, missed) => allowed.map(Reason::allowed).or(missed.map(Reason::missed)),
        }
    }
}
