//! What a score means: the chances to win, draw and lose, and centipawns on a fixed scale.
//!
//! The chance to win is a logistic curve of the score. Its midpoint and its spread depend on the
//! material, because the same score wins more often with some amounts of it than with others.

use shakmaty::{Chess, Color, Position};

use crate::chess::tactics;
use crate::eval::Score;

/// `rookling fit-wdl` prints this line.
const MODEL: Model = Model { midpoint: [390.0, 166.0, 88.0], spread: [120.0, 163.0, 119.0] };

/// The material of the starting position, in pawns.
pub const FULL_MATERIAL: i32 = 78;
/// With less material than this, games are too few and too special to fit.
pub const LEAST_MATERIAL: i32 = 10;

/// The centipawns at which the chance to win is one half.
pub const EVEN_ODDS_CENTIPAWNS: f64 = 100.0;
/// What a tablebase win shows as, less one for each ply to reach it.
const TABLEBASE_CENTIPAWNS: i32 = 20_000;
/// Keeps opinions well clear of tablebase wins.
const MAX_CENTIPAWNS: i32 = 15_000;

/// The win curve with the least material, halfway, and with all of it. Parabolas join the three.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Model {
    pub midpoint: [f64; 3],
    pub spread: [f64; 3],
}

impl Model {
    pub const IN_USE: Self = MODEL;

    /// The curve for so much material, in pawns.
    pub fn curve(&self, material: i32) -> Curve {
        let x = phase(material);
        let at = |[least, half, full]: [f64; 3]| {
            half + x * (full - least) / 2.0 + x * x * (least.midpoint(full) - half)
        };
        Curve { midpoint: at(self.midpoint), spread: at(self.spread) }
    }
}

/// The chance to win as a function of the score, for one amount of material.
#[derive(Clone, Copy, Debug)]
pub struct Curve {
    /// The score that wins half of the games.
    pub midpoint: f64,
    /// The score that multiplies the odds of a win by e.
    pub spread: f64,
}

impl Curve {
    fn of(position: &Chess) -> Self {
        let [white, black] = Color::ALL.map(|side| tactics::material(position.board(), side));
        MODEL.curve(white + black)
    }

    /// The chance to win with this score.
    pub fn win(self, score: f64) -> f64 {
        1.0 / (1.0 + ((self.midpoint - score) / self.spread).exp())
    }
}

/// The material on a scale from -1, the least, to 1, all of it.
fn phase(material: i32) -> f64 {
    let above_least = material.clamp(LEAST_MATERIAL, FULL_MATERIAL) - LEAST_MATERIAL;
    2.0 * f64::from(above_least) / f64::from(FULL_MATERIAL - LEAST_MATERIAL) - 1.0
}

/// The score to show, where +100 is a 50% chance to win. A mate counts as a tablebase win.
pub fn centipawns(score: Score, position: &Chess) -> i32 {
    if score.is_decisive() {
        let plies = score.tablebase_plies().unwrap_or(0) as i32;
        return score.0.signum() * (TABLEBASE_CENTIPAWNS - plies);
    }
    let scaled = f64::from(score.0) * EVEN_ODDS_CENTIPAWNS / Curve::of(position).midpoint;
    (scaled.round() as i32).clamp(-MAX_CENTIPAWNS, MAX_CENTIPAWNS)
}

/// The inverse of [`centipawns`], to within its rounding.
pub fn from_centipawns(centipawns: i32, position: &Chess) -> Score {
    if centipawns.unsigned_abs() > MAX_CENTIPAWNS.unsigned_abs() {
        let win = Score::tablebase_win_at(0);
        return if centipawns > 0 { win } else { -win };
    }
    let scaled = f64::from(centipawns) * Curve::of(position).midpoint / EVEN_ODDS_CENTIPAWNS;
    Score::from_eval(scaled.round() as i32)
}

/// The side to move's chances to win, draw and lose, which add up to 1,000.
pub fn per_mille(score: Score, position: &Chess) -> [u32; 3] {
    let curve = Curve::of(position);
    let wins = |side: Color, score: Score| {
        if score.is_decisive() {
            1000 * u32::from(score.is_win())
        } else if position.has_insufficient_material(side) {
            0
        } else {
            (1000.0 * curve.win(f64::from(score.0))).round() as u32
        }
    };
    let (win, loss) = (wins(position.turn(), score), wins(!position.turn(), -score));
    [win, 1000 - win - loss, loss]
}

#[cfg(test)]
mod tests {
    use shakmaty::CastlingMode;

    use super::*;
    use crate::chess::parse_fen;

    fn positions() -> [Chess; 4] {
        [
            "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -",
            "r3k3/pp3pp1/5n2/8/8/2B5/PP3PPP/4K2R b - -",
            "4k3/8/8/8/8/8/4P3/4K3 w - -",
            "qqqqkqqq/3qq3/8/8/8/8/3QQ3/QQQQKQQQ w - -",
        ]
        .map(|fen| parse_fen(fen, CastlingMode::Standard).unwrap())
    }

    #[test]
    fn the_model_is_sound_for_all_material() {
        for material in 0..=FULL_MATERIAL {
            let curve = MODEL.curve(material);
            assert!(curve.midpoint > 50.0 && curve.spread > 10.0, "{material}: {curve:?}");
        }
    }

    #[test]
    fn a_hundred_centipawns_win_half_of_the_games() {
        for position in positions() {
            let score = from_centipawns(100, &position);
            assert_eq!(centipawns(score, &position), 100);
            assert!(per_mille(score, &position)[0].abs_diff(500) <= 2);
        }
    }

    #[test]
    fn chances_add_up_rise_with_the_score_and_mirror() {
        for position in positions() {
            let mut last_win = 0;
            for score in (-32_000..=32_000).step_by(25).map(Score) {
                let [win, draw, loss] = per_mille(score, &position);
                assert_eq!(win + draw + loss, 1000);
                let passed = position.clone().swap_turn().unwrap();
                assert_eq!(per_mille(-score, &passed), [loss, draw, win]);
                assert!(win >= last_win);
                last_win = win;
            }
        }
    }

    #[test]
    fn a_bare_king_has_no_chance_to_win() {
        let [.., pawn_ending, _] = positions();
        let [win, _, loss] = per_mille(Score::DRAW, &pawn_ending);
        assert!(win > 0 && loss == 0);
    }

    #[test]
    fn proven_wins_stand_apart_from_opinions() {
        let position = Chess::new();
        let win = Score::tablebase_win_at(7);
        assert_eq!(centipawns(win, &position), 19_993);
        assert_eq!(centipawns(-win, &position), -19_993);
        assert!(centipawns(Score::MAX_EVAL, &position) <= MAX_CENTIPAWNS);
        assert!(from_centipawns(-19_993, &position).is_loss());
        assert_eq!(per_mille(win, &position), [1000, 0, 0]);
        assert_eq!(per_mille(Score::mated_at(0), &position), [0, 0, 1000]);
    }
}
