//! The utility of each move to a player: what its score is worth, plus how likely a person
//! is to play it.

use rand::Rng;
use shakmaty::{Move, Position};

use super::attention::Attention;
use super::habits;
use crate::chess::{Game, tactics};
use crate::eval::{MAX_PLY, Score, chances};
use crate::search::RootBias;

/// The points that a pawn is worth on top of its winning chances, which are flat in a decided game.
const POINTS_PER_PAWN: f64 = 4.0;
/// Being mated counts as this many pawns down, so that a low level's slip can overlook a mate.
const MATED_PAWNS: f64 = -100.0;
/// Enough to tell apart scores that are otherwise worth the same.
const POINTS_PER_UNIT: f64 = 1e-4;
/// More than any move's likelihood can make up for: a mate that is seen is played, and the nearest.
const POINTS_PER_PLY_TO_MATE: f64 = 1e5;

/// The logarithm of a chance of 1 in 200. Only the search can make a rarer move come to mind.
const UNHEARD_OF: f64 = -5.3;
/// What being obvious adds to the logarithm of a capture's chance.
const OBVIOUS_APPEAL: f64 = 2.5;
/// From this depth, a player sees that a move allows mate by two checks.
const CHECKS_DEPTH: u32 = 3;

/// A player's bias among the moves in one position, on one occasion.
pub struct MoveBias(Vec<Candidate>);

struct Candidate {
    mv: Move,
    /// In points of winning chances.
    bonus: f64,
    /// The most that its score counts for, short of a proven win.
    ceiling: Score,
}

impl MoveBias {
    pub fn new(game: &Game, attention: &Attention, dice: &mut impl Rng) -> Self {
        let moves = game.position().legal_moves();
        let log_chances = habits::log_chances(game, &moves, attention.habits);
        let candidate = |(&mv, log_chance)| {
            let appeal = appeal(game, attention, mv, f64::from(log_chance), gumbel(dice));
            let ceiling = ceiling(game, attention, mv);
            Candidate { mv, bonus: attention.leeway * appeal, ceiling }
        };
        Self(moves.iter().zip(log_chances).map(candidate).collect())
    }
}

impl RootBias for MoveBias {
    fn utility(&self, mv: Move, score: Score) -> f64 {
        match self.0.iter().find(|candidate| candidate.mv == mv) {
            Some(Candidate { bonus, ceiling, .. }) if !score.is_win() => {
                worth(score.min(*ceiling)) + bonus
            }
            Some(Candidate { bonus, .. }) => worth(score) + bonus,
            None => f64::NEG_INFINITY,
        }
    }
}

/// The logarithm of how likely the player is to pick a move on sight, on this occasion.
fn appeal(game: &Game, attention: &Attention, mv: Move, log_chance: f64, luck: f64) -> f64 {
    let glance = log_chance + attention.whim * luck;
    if attention.obvious.contains(&mv) {
        glance + OBVIOUS_APPEAL
    } else if log_chance < UNHEARD_OF {
        log_chance
    } else if attention.oversight > 0.0 && overlooks_a_threat(game, mv) {
        glance + attention.oversight
    } else {
        glance
    }
}

/// Whether a move lets a piece be won, other than the one that it moves.
fn overlooks_a_threat(game: &Game, mv: Move) -> bool {
    tactics::hung_by(game.position(), mv).is_some_and(|piece| piece.square != mv.to())
}

/// People follow checks to the end, where a small search prunes a sacrifice. And going back to an
/// earlier position, or leaving the textbook, is no way to win.
fn ceiling(game: &Game, attention: &Attention, mv: Move) -> Score {
    let after = game.position().after(mv);
    let allows_mate = || tactics::mates_by_checks(&after, 2) && !game.after(mv).is_drawn_by_rule();
    let strays = attention.textbook.as_ref().is_some_and(|moves| !moves.contains(&mv));
    if attention.depth >= CHECKS_DEPTH && allows_mate() {
        Score::mated_at(4)
    } else if strays || game.earlier_keys().contains(&after.key()) {
        Score::DRAW
    } else {
        Score::INFINITE
    }
}

/// What a score is worth, in points of winning chances. It rises with the score.
pub fn worth(score: Score) -> f64 {
    let units = f64::from(score.0);
    let pawns = (units / f64::from(chances::UNITS_PER_PAWN)).max(MATED_PAWNS);
    let nearness = f64::from((score - Score::mate_at(MAX_PLY)).max(0));
    chances::win_percent(score)
        + POINTS_PER_PAWN * pawns
        + POINTS_PER_UNIT * units
        + POINTS_PER_PLY_TO_MATE * nearness
}

/// Noise such that the largest of several noisy logarithms falls to each in proportion to its number.
fn gumbel(dice: &mut impl Rng) -> f64 {
    -libm::log(-libm::log(dice.sample(rand::distr::Open01)))
}
