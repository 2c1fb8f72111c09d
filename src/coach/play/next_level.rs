//! Which level to play next, by the recent games at this one.

use serde::Serialize;

use super::record::Record;
use crate::skill::{Difficulty, FULL_LEVEL};

/// The games that count, the one just played included.
const RECENT_GAMES: usize = 4;
/// The mean balance that earns a step, where a win is 1 and a loss -1.
const STEP: f64 = 0.5;
/// A win with so many hints, undos and heeded warnings counts as a draw, and with fewer in part.
const MUCH_HELP: usize = 4;

/// A finished game, as far as it bears on the choice of a level.
#[derive(Clone, Copy, Debug)]
pub struct PastGame {
    level: usize,
    /// 1 for a win, 0 for a draw and -1 for a loss.
    result: i8,
    help: usize,
}

impl PastGame {
    /// A game that is over.
    pub fn of(record: &Record) -> Option<Self> {
        let winner = record.finish()?.outcome().winner();
        let result = winner.map_or(0, |winner| if winner == record.terms.player { 1 } else { -1 });
        Some(Self { level: record.terms.strength.level(), result, help: record.help })
    }

    fn balance(self) -> f64 {
        let unaided = 1.0 - self.help.min(MUCH_HELP) as f64 / MUCH_HELP as f64;
        if self.result > 0 { unaided } else { self.result.into() }
    }
}

/// The level to play next.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct NextLevel {
    pub level: usize,
    /// A sentence without its full stop, so that a front end can add how to start that game.
    pub text: String,
    /// Whether the player would do well to turn the coach on.
    pub with_coach: bool,
}

impl NextLevel {
    /// The advice after the `last` game, given those before it, the newest first.
    pub fn after(last: PastGame, earlier: &[PastGame], has_coach: bool) -> Self {
        let level = last.level;
        let games = [&last].into_iter().chain(earlier).filter(|game| game.level == level);
        let balances: Vec<f64> = games.take(RECENT_GAMES).map(|game| game.balance()).collect();
        let mean = balances.iter().sum::<f64>() / balances.len() as f64;
        let (next, reason) = match last.result {
            1 if last.balance() < STEP => (level, "the same again, with less help this time"),
            1 if mean >= STEP && level < FULL_LEVEL => (level + 1, "a step up"),
            1 if mean >= STEP => (level, "the strongest there is"),
            -1 if mean <= -STEP && level > 0 => (level - 1, "a step down"),
            -1 if mean <= -STEP => (level, "the gentlest there is"),
            0 => (level, "the same again"),
            _ => (level, "the same again, as your recent games at it went both ways"),
        };
        let name = Difficulty::at(next).map(|it| format!(" ({it})")).unwrap_or_default();
        let text = format!("For your next game, try level {next}{name}, {reason}");
        Self { level: next, text, with_coach: next < level && !has_coach }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_takes_a_run_of_results_that_were_not_helped() {
        // Each game is its level, its result and the help that it took, the newest first.
        for (games, next) in [
            (&[(5, 1, 0)][..], 6),
            (&[(5, 1, 3)], 5),
            (&[(5, 1, 0), (5, -1, 0)], 5),
            (&[(5, 1, 0), (5, 1, 9), (5, 1, 9)], 5),
            (&[(5, 1, 0), (6, -1, 0), (5, 1, 0), (5, 1, 0), (5, -1, 0), (5, -1, 0)], 6),
            (&[(5, -1, 0), (5, 1, 0)], 5),
            (&[(5, -1, 0), (5, 1, 9)], 4),
        ] {
            let past = Vec::from_iter(games.iter().map(|&(level, result, help)| PastGame {
                level,
                result,
                help,
            }));
            assert_eq!(NextLevel::after(past[0], &past[1..], false).level, next, "{games:?}");
        }
    }
}
