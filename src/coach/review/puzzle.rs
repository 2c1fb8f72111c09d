//! A mistake set again, for its player to find a better move.

use serde::Serialize;
use shakmaty::{Color, Move, Position};

use super::findings::Review;
use crate::chess::Game;
use crate::chess::notation::{color_name, numbered, read_move, san, written};
use crate::coach::analyst::{Analyst, Assessment};
use crate::coach::explain::{Evidence, Hints, Topic, Verdict, sentence};
use crate::coach::marks;
use crate::coach::play_out::PlayOut;
use crate::coach::remark::Remark;
use crate::eval::chances::Judgement;

/// The search for a threat takes this many times fewer nodes than that of an attempt.
const THREAT_DIVISOR: u64 = 4;
/// The plies of a mate in two.
const SHORT_MATE_PLIES: usize = 3;

/// Something that the solver does.
pub enum PuzzleAction {
    /// A move as a person types it, or as its two squares.
    Move(String),
    Hint,
    GiveUp,
}

/// The answer to a [`PuzzleAction`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum PuzzleEvent {
    Solved(Remark),
    Wrong(Remark),
    /// The text is not one legal move.
    Refused(Remark),
    Hint(Remark),
    Solution(Remark),
}

/// The position before a mistake.
pub struct Puzzle {
    /// Its place in the game.
    pub ply: usize,
    pub game: Game,
    /// The move of the game.
    pub played: Move,
    before: Assessment,
    after: Assessment,
    /// The play that shows why the best move is best.
    solution: Vec<Move>,
    /// The move with which the opponent could have punished the mistake, if it allowed something.
    refutation: Option<Move>,
    /// Made when the first is asked for.
    hints: Option<Hints>,
    /// The effort that an attempt is judged with.
    nodes: u64,
}

impl Puzzle {
    /// One for each mistake and blunder of these sides, and each short mate that they missed. An
    /// idea that they overlooked for several moves is set once.
    pub fn all(review: &Review, sides: &[Color], nodes: u64) -> Vec<Self> {
        let is_worth_it = |&ply: &usize| {
            let verdict = &review.verdicts[ply];
            let misses_mate = verdict
                .reasons
                .iter()
                .any(|it| it.topic == Topic::Mates && it.line.len() <= SHORT_MATE_PLIES);
            sides.contains(&review.line.mover(ply))
                && (verdict.judgement >= Some(Judgement::Mistake) || misses_mate)
        };
        let all = Vec::from_iter(
            review
                .plies_of(None)
                .filter(is_worth_it)
                .filter_map(|ply| Self::at(review, ply, nodes)),
        );
        let repeats = Vec::from_iter(
            (0..all.len()).map(|index| all[..index].iter().any(|it| it.is_like(&all[index]))),
        );
        all.into_iter()
            .zip(repeats)
            .filter(|(_, repeats)| !repeats)
            .map(|(puzzle, _)| puzzle)
            .collect()
    }

    /// The puzzle of move `ply`, unless that is a null move.
    pub fn at(review: &Review, ply: usize, nodes: u64) -> Option<Self> {
        let [before, after] = [ply, ply + 1].map(|ply| review.assessments[ply].clone());
        let (game, played) = (review.line.game_at(ply), review.line.moves[ply]?);
        let allowed = review.verdicts[ply].reasons.iter().find(|reason| reason.missed.is_none());
        let refutation = allowed.and_then(|reason| reason.line.get(1)).copied();
        let solution = review.improvement(ply).to_vec();
        Some(Self { ply, game, played, before, after, solution, refutation, hints: None, nodes })
    }

    /// Whether the same side has the same blow to see coming or, with none, the same move to find.
    fn is_like(&self, other: &Self) -> bool {
        let aim = |mv: &Move| (mv.role(), mv.to());
        let same = |a: Option<&Move>, b: Option<&Move>| a.is_some() && a.map(aim) == b.map(aim);
        self.ply % 2 == other.ply % 2
            && match (self.refutation.as_ref(), other.refutation.as_ref()) {
                (None, None) => same(self.solution.first(), other.solution.first()),
                (blow, other_blow) => same(blow, other_blow),
            }
    }

    /// What the solver is asked.
    pub fn question(&self) -> String {
        let position = self.game.position();
        let (name, played) = (color_name(position.turn()), numbered(position, self.played));
        format!("{name} played {played} here. Find a better move.")
    }

    /// Answers the solver.
    pub fn act(&mut self, action: PuzzleAction, analyst: &mut Analyst) -> PuzzleEvent {
        match action {
            PuzzleAction::Move(text) => match read_move(&text, &self.game) {
                Ok(mv) => self.attempt(mv, analyst),
                Err(refusal) => PuzzleEvent::Refused(Remark::new(refusal.to_string())),
            },
            PuzzleAction::Hint => PuzzleEvent::Hint(self.hint(analyst)),
            PuzzleAction::GiveUp => PuzzleEvent::Solution(self.solution("The best line is")),
        }
    }

    /// Any move that the review would not call an error is a solution.
    fn attempt(&self, mv: Move, analyst: &mut Analyst) -> PuzzleEvent {
        let name = san(self.game.position(), mv);
        if self.before.line.first() == Some(&mv) {
            let praise = format!("Right: {name} is the best move. The line is");
            return PuzzleEvent::Solved(self.solution(&praise));
        }
        let next = self.game.after(mv);
        let after =
            if mv == self.played { self.after.clone() } else { self.assess(&next, analyst) };
        let mut verdict = Verdict::on(Evidence::new(&self.game, mv, &self.before, &after));
        let grade = match verdict.judgement {
            _ if mv == self.played => "is the move of the game",
            None if !verdict.is_fault() => {
                let praise = format!("Right: {name} is good too. Rookling's line is");
                return PuzzleEvent::Solved(self.solution(&praise));
            }
            None | Some(Judgement::Inaccuracy) => "is playable, but there is better",
            Some(Judgement::Mistake) => "is a mistake too",
            Some(Judgement::Blunder) => "is a blunder",
        };
        let mut sentences = vec![format!("{name} {grade}.")];
        let answer = verdict.punishment(&after).to_vec();
        // What the move missed is the solution.
        verdict.reasons.retain(|reason| reason.missed.is_none());
        sentences.extend(sentence("You", &verdict.reasons));
        if !answer.is_empty() {
            sentences.push(format!("The reply would be {}.", written(next.position(), &answer)));
        }
        let line = [vec![mv], answer].concat();
        let text = sentences.join(" ") + " Try again.";
        PuzzleEvent::Wrong(Remark::new(text).along(self.game.position(), &line))
    }

    fn assess(&self, game: &Game, analyst: &mut Analyst) -> Assessment {
        analyst.clear();
        let mut found = analyst.assess(game, self.nodes);
        if marks::is_in_doubt(game.position(), found.score) {
            found.score = PlayOut::new(game.clone(), self.nodes).finish(analyst).score();
        }
        found
    }

    fn hint(&mut self, analyst: &mut Analyst) -> Remark {
        if self.hints.is_none() {
            analyst.clear();
            let threat = analyst.threat(&self.game, self.nodes / THREAT_DIVISOR);
            self.hints = Hints::new(self.game.position(), &self.before, threat.as_ref());
        }
        self.hints.as_mut().map(|hints| hints.give().0).unwrap_or_default()
    }

    fn solution(&self, opening: &str) -> Remark {
        let (position, line) = (self.game.position(), &self.solution);
        Remark::new(format!("{opening} {}.", written(position, line))).along(position, line)
    }
}
