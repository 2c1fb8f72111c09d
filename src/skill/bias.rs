//! The utility of each move to a player: what its score is worth, plus how natural it looks.

use rand::Rng;
use shakmaty::{Move, Position};

use super::attention::Attention;
use super::habits::{self, MoveContext};
use crate::chess::{Game, tactics};
use crate::eval::{MAX_PLY, Score, chances};
use crate::search::RootBias;

/// The points that a pawn is worth on top of its winning chances, which are flat in a decided game.
const POINTS_PER_PAWN: f64 = 4.0;
/// Being mated counts as this many pawns down, so that a slip can overlook a mate.
const MATED_PAWNS: f64 = -20.0;
/// Enough to tell apart scores that are otherwise worth the same.
const POINTS_PER_UNIT: f64 = 1e-4;
/// More than the look of any move can make up for: a mate that is seen is played, and the nearest.
const POINTS_PER_PLY_TO_MATE: f64 = 1e5;
/// What being obvious adds to the logarithm of a move's naturalness.
const OBVIOUS_BONUS: f64 = 4.0;
/// The most that a side which is far ahead expects after giving a piece away: still a clear win.
const AFTER_A_GIFT: Score = Score(5 * chances::UNITS_PER_PAWN);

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
        let context = MoveContext::new(game, attention.unseen);
        let candidate = |mv| {
            let obvious = if attention.obvious.contains(&mv) { OBVIOUS_BONUS } else { 0.0 };
            let look = habits::naturalness(&context, mv) + obvious + attention.whim * gumbel(dice);
            Candidate { mv, bonus: attention.leeway * look, ceiling: ceiling(game, attention, mv) }
        };
        Self(game.position().legal_moves().into_iter().map(candidate).collect())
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

/// Going back to an earlier position is no way to win, and giving pieces away is a poor one.
fn ceiling(game: &Game, attention: &Attention, mv: Move) -> Score {
    if game.earlier_keys().contains(&game.position().after(mv).key()) {
        Score::DRAW
    } else if attention.far_ahead && tactics::hung_by(game.position(), mv).is_some() {
        AFTER_A_GIFT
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
    -(-dice.sample::<f64, _>(rand::distr::Open01).ln()).ln()
}
