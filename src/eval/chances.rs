//! Winning chances between people, and what a move does to them, by Lichess's published formulas.
//!
//! The model in `wdl` is for games between engines. It calls a game won a pawn or two up, where
//! people still lose one in four.

use std::fmt;

use serde::Serialize;

use crate::eval::Score;

// `bench/review.py` fits these three to Stockfish 15.1. A new network needs a new fit.
/// The network's units in a pawn, roughly, for counting material past where the chances go flat.
pub const UNITS_PER_PAWN: i32 = 155;
/// The network's scores grow faster with a lead than the centipawns that the formulas expect, so
/// those are `CURVE_CENTIPAWNS * ln(1 + units / CURVE_UNITS)`.
const CURVE_CENTIPAWNS: f64 = 420.0;
const CURVE_UNITS: f64 = 410.0;

/// The points of winning chances that an inaccuracy loses, at the least.
pub const INACCURACY: f64 = 5.0;
/// The same for a mistake.
pub const MISTAKE: f64 = 10.0;
/// The same for a blunder.
pub const BLUNDER: f64 = 15.0;

/// Logits of winning chances in a centipawn.
const WIN_SLOPE: f64 = 0.003_682_08;
/// A larger lead, or a mate, counts as this.
const MAX_CENTIPAWNS: i32 = 1000;
/// Past this lead, a mate more or less does not change who wins.
const DECIDED_CENTIPAWNS: i32 = 700;

/// How bad an error is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Judgement {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Judgement {
    /// From the least to the worst.
    pub const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// What is written after the move.
    pub fn mark(self) -> &'static str {
        match self {
            Self::Inaccuracy => "?!",
            Self::Mistake => "?",
            Self::Blunder => "??",
        }
    }
}

impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
        })
    }
}

/// A score on the classical scale, where a pawn is about 100, up to ten pawns either way.
pub fn centipawns(score: Score) -> i32 {
    let lead = CURVE_CENTIPAWNS * libm::log1p(f64::from(score.0.abs()) / CURVE_UNITS);
    (lead.round() as i32).min(MAX_CENTIPAWNS) * score.0.signum()
}

/// The score that is worth so many pawns on the classical scale.
pub fn pawns(pawns: f64) -> Score {
    let units = CURVE_UNITS * (pawns.abs() * 100.0 / CURVE_CENTIPAWNS).exp_m1();
    Score(units.copysign(pawns).round() as i32)
}

/// The least lead at which the winning chances stop rising.
pub fn decided() -> Score {
    pawns(f64::from(MAX_CENTIPAWNS) / 100.0)
}

/// The winning chances of the side that has `score`, from 0 to 100. A draw counts as half a win.
pub fn win_percent(score: Score) -> f64 {
    100.0 / (1.0 + libm::exp(-WIN_SLOPE * f64::from(centipawns(score))))
}

/// The points of winning chances that a move gives up. Both scores are from the mover's perspective.
pub fn lost(best: Score, played: Score) -> f64 {
    (win_percent(best) - win_percent(played)).max(0.0)
}

/// What kind of error a move is, if any. Both scores are from the mover's perspective.
pub fn judge(best: Score, played: Score) -> Option<Judgement> {
    let by_chances = match lost(best, played) {
        BLUNDER.. => Some(Judgement::Blunder),
        MISTAKE.. => Some(Judgement::Mistake),
        INACCURACY.. => Some(Judgement::Inaccuracy),
        _ => None,
    };
    let missed_mate = (best.is_win() && !played.is_win()).then(|| judge_mate(played));
    let allowed_mate = (played.is_loss() && !best.is_loss()).then(|| judge_mate(-best));
    by_chances.max(missed_mate).max(allowed_mate)
}

/// A mate that is missed or allowed matters the less, the larger the winner's `lead` without it.
fn judge_mate(lead: Score) -> Judgement {
    match centipawns(lead) {
        ..=DECIDED_CENTIPAWNS => Judgement::Blunder,
        MAX_CENTIPAWNS.. => Judgement::Inaccuracy,
        _ => Judgement::Mistake,
    }
}

#[cfg(test)]
mod tests {
    use super::Judgement::*;
    use super::*;

    #[test]
    fn chances_follow_the_published_curve() {
        for (score, percent) in [
            (Score::DRAW, 50.0),
            (pawns(1.0), 59.10),
            (pawns(-3.0), 24.89),
            (pawns(25.0), 97.54),
            (Score::mated_at(4), 2.46),
        ] {
            assert!((win_percent(score) - percent).abs() < 0.1, "{score:?}");
        }
    }

    #[test]
    fn errors_are_judged_by_the_chances_lost() {
        for (best, played, judgement) in [
            (0.0, 1.0, None),
            (0.0, -0.5, None),
            (0.0, -0.6, Some(Inaccuracy)),
            (0.0, -1.2, Some(Mistake)),
            (0.0, -1.7, Some(Blunder)),
            (9.0, 7.3, None),
        ] {
            assert_eq!(judge(pawns(best), pawns(played)), judgement, "{best} to {played}");
        }
    }

    #[test]
    fn a_mate_matters_less_in_a_decided_game() {
        assert_eq!(judge(Score::mate_at(3), pawns(6.5)), Some(Blunder));
        assert_eq!(judge(Score::mate_at(3), pawns(7.5)), Some(Mistake));
        assert_eq!(judge(Score::mate_at(3), decided()), Some(Inaccuracy));
        assert_eq!(judge(pawns(-6.5), Score::mated_at(2)), Some(Blunder));
        assert_eq!(judge(pawns(-7.5), Score::mated_at(2)), Some(Mistake));
        assert_eq!(judge(-decided(), Score::mated_at(2)), Some(Inaccuracy));
        assert_eq!(judge(Score::mate_at(1), Score::mated_at(2)), Some(Blunder));
    }

    #[test]
    fn a_slower_mate_is_no_error() {
        assert_eq!(judge(Score::mate_at(1), Score::mate_at(15)), None);
        assert_eq!(judge(Score::mated_at(16), Score::mated_at(2)), None);
    }
}
