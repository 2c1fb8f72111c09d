//! How long to think about a move.

use std::time::Duration;

use shakmaty::Move;

use super::params::*;
use super::{Clock, Limits};
use crate::eval::Score;

/// The time for a forced move: enough for a score and a move to ponder on.
const FORCED_MOVE_TIME: Duration = Duration::from_millis(2);
/// Never planned away, so that one hiccup of a busy machine does not lose the game.
const RESERVE: Duration = Duration::from_millis(70);
/// The least share of the clock that a move gets, when overheads would otherwise claim it all.
const MIN_CLOCK_SHARE: f64 = 0.01;
/// The most of the clock that one move may take.
const MAX_CLOCK_SHARE: f64 = 0.6;
/// How much of the doubt about a new best move outlasts each iteration that keeps it.
const DOUBT_KEPT: f64 = 0.5;
/// With this many pieces on the board, a move gets its even share of the time.
const MIDDLEGAME_PIECES: usize = 22;
/// The most of the hard limit that is spent waiting, since a sleeping thread may wake late.
const MAX_WAITING_SHARE: f64 = 0.9;

/// The most time that a search sets aside to run a table win's line on to mate.
pub const MATING_LINE_TIME: Duration = Duration::from_millis(200);

/// The time limits of one search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeLimits {
    /// No iteration starts after this time, scaled by [`Confidence`].
    pub soft: Option<Duration>,
    /// The search is cut off at this time.
    pub hard: Option<Duration>,
}

impl TimeLimits {
    /// The limits for a move among so many `pieces`, which is `forced` if there is no other.
    pub fn new(limits: &Limits, pieces: usize, forced: bool) -> Self {
        // An overhead that suits a clock must not swallow a short fixed time.
        let fixed = limits.move_time.map(|time| time - limits.move_overhead.min(time / 2));
        let Some(clock) = limits.clock else {
            return Self { soft: None, hard: fixed };
        };
        let clock = Clock { remaining: clock.remaining.saturating_sub(RESERVE), ..clock };
        let usable = clock.remaining.saturating_sub(limits.move_overhead);
        let even =
            even_share(clock, limits.move_overhead).clamp(usable.mul_f64(MIN_CLOCK_SHARE), usable);
        // The increment arrives after the move, so only what is on the clock may be spent.
        let mut hard =
            (even / 100).saturating_mul(hard_time() as u32).min(usable.mul_f64(MAX_CLOCK_SHARE));
        if forced {
            hard = hard.min(FORCED_MOVE_TIME);
        }
        let soft = (paced(even, pieces) / 100).saturating_mul(soft_time() as u32).min(hard);
        Self { soft: Some(soft), hard: Some(fixed.map_or(hard, |fixed| fixed.min(hard))) }
    }

    /// The hard limit of a search that has found a table win, and has its line still to complete.
    pub fn hard_before_mating_line(&self) -> Option<Duration> {
        self.hard.map(|hard| hard - MATING_LINE_TIME.min(hard / 2))
    }

    /// Whether to stop instead of starting another iteration.
    pub fn is_spent(&self, elapsed: Duration, confidence: &Confidence) -> bool {
        self.soft.is_some_and(|soft| {
            elapsed.as_secs_f64() >= soft.as_secs_f64() * confidence.time_factor()
        })
    }
}

impl Limits {
    /// How long a player who needs no time to think can afford to wait, if time is limited at all.
    pub fn time_to_spare(&self) -> Option<Duration> {
        let TimeLimits { soft, hard } = TimeLimits::new(self, MIDDLEGAME_PIECES, false);
        let latest = hard?.mul_f64(MAX_WAITING_SHARE);
        Some(soft.map_or(latest, |soft| soft.min(latest)))
    }
}

/// The time for each move if all that is left, and all that is to come, were spread evenly.
fn even_share(clock: Clock, overhead: Duration) -> Duration {
    let guess = moves_left_guess() as u32;
    // Planning for one move more than the control asks leaves room for its last move.
    let moves = match clock.moves_to_go {
        Some(moves @ 1..) => moves.min(guess) + 1,
        _ => guess,
    };
    let income = clock.increment.saturating_mul(moves - 1);
    clock.remaining.saturating_add(income).saturating_sub(overhead.saturating_mul(moves + 1))
        / moves
}

/// Gives a move less time the more `pieces` are on the board, since more moves are yet to come.
fn paced(time: Duration, pieces: usize) -> Duration {
    let permille = 1000 + time_permille_per_piece() * (MIDDLEGAME_PIECES as i32 - pieces as i32);
    (time / 1000).saturating_mul(permille as u32)
}

/// How sure the search is of its best move after an iteration.
#[derive(Clone, Copy, Debug)]
pub struct Confidence {
    /// The iterations in a row that kept the best move.
    pub stability: usize,
    /// The best move's share of all nodes.
    pub node_share: f64,
    /// How far the score lies below that of the last few iterations.
    pub score_drop: i32,
}

/// Follows the best move and its score from one iteration to the next.
#[derive(Default)]
pub struct Trend {
    best_move: Option<Move>,
    stability: usize,
    average_score: Option<i32>,
}

impl Trend {
    /// Takes in an iteration's result.
    pub fn observe(&mut self, best_move: Move, score: Score, node_share: f64) -> Confidence {
        self.stability = if self.best_move == Some(best_move) { self.stability + 1 } else { 0 };
        self.best_move = Some(best_move);
        let average = self.average_score.unwrap_or(score.0);
        self.average_score = Some((average + score.0) / 2);
        Confidence { stability: self.stability, node_share, score_drop: average - score.0 }
    }
}

impl Confidence {
    fn time_factor(&self) -> f64 {
        let percent = |number: i32| f64::from(number) / 100.0;
        let by_nodes =
            percent(time_by_nodes_base()) - percent(time_by_nodes_slope()) * self.node_share;
        let doubt = DOUBT_KEPT.powi(self.stability as i32);
        let by_stability = percent(time_when_stable())
            + doubt * percent(time_when_unstable() - time_when_stable());
        let by_score = percent(100 + time_permille_per_score_drop() * self.score_drop / 10)
            .clamp(percent(time_min_by_score()), percent(time_max_by_score()));
        by_nodes * by_stability * by_score
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const OVERHEAD: Duration = Duration::from_millis(10);

    fn time_limits(
        remaining: Duration,
        increment: Duration,
        moves_to_go: Option<u32>,
    ) -> TimeLimits {
        let clock = Some(Clock { remaining, increment, moves_to_go });
        // The emptiest board gets the most time.
        TimeLimits::new(&Limits { clock, move_overhead: OVERHEAD, ..Limits::default() }, 3, false)
    }

    #[test]
    fn no_clock_is_ever_overdrawn() {
        let times = [0, 1, 10, 11, 60, 5_000, 86_400_000, u64::MAX].map(Duration::from_millis);
        for remaining in times {
            for increment in times {
                for moves_to_go in [None, Some(0), Some(1), Some(40), Some(u32::MAX)] {
                    let TimeLimits { soft, hard } = time_limits(remaining, increment, moves_to_go);
                    assert!(hard.unwrap() <= remaining.saturating_sub(OVERHEAD));
                    assert!(soft <= hard);
                }
            }
        }
    }

    #[test]
    fn a_game_of_longest_thinks_keeps_time_in_hand() {
        for (start, increment, period) in [(1000, 10, None), (2000, 0, Some(40)), (500, 0, Some(1))]
        {
            let [start, increment] = [start, increment].map(Duration::from_millis);
            let mut remaining = start;
            for played in 0..300 {
                let moves_to_go = period.map(|period| period - played % period);
                let spent =
                    time_limits(remaining, increment, moves_to_go).hard.unwrap() + OVERHEAD / 2;
                assert!(remaining >= spent + RESERVE, "{remaining:?} left on move {played}");
                remaining = remaining - spent + increment;
                if moves_to_go == Some(1) {
                    remaining += start;
                }
            }
        }
    }

    #[test]
    fn a_fixed_time_is_used_up_to_the_overhead() {
        let limits = Limits {
            move_time: Some(Duration::from_millis(200)),
            move_overhead: OVERHEAD,
            ..Limits::default()
        };
        assert_eq!(
            TimeLimits::new(&limits, 32, true),
            TimeLimits { soft: None, hard: Some(Duration::from_millis(190)) }
        );
    }

    #[test]
    fn the_overhead_takes_at_most_half_of_a_fixed_time() {
        for (time, overhead, left) in
            [(1000, 1000, 500), (100, 5000, 50), (1000, 600, 500), (0, 9, 0)]
        {
            let [time, move_overhead, left] = [time, overhead, left].map(Duration::from_millis);
            let limits = Limits { move_time: Some(time), move_overhead, ..Limits::default() };
            assert_eq!(TimeLimits::new(&limits, 32, false).hard, Some(left));
        }
    }

    #[test]
    fn a_fuller_board_gets_less_time_and_the_same_hard_limit() {
        let (remaining, increment) = (Duration::from_secs(60), Duration::ZERO);
        let clock = Some(Clock { remaining, increment, moves_to_go: None });
        let limits = Limits { clock, ..Limits::default() };
        let [crowded, opening, ending] =
            [40, 32, 4].map(|pieces| TimeLimits::new(&limits, pieces, false));
        let softs = [crowded.soft, opening.soft, ending.soft, ending.hard];
        assert!(softs.is_sorted_by(|less, more| less < more), "{softs:?}");
        assert_eq!([crowded.hard, opening.hard], [ending.hard; 2]);
    }

    #[test]
    fn doubt_buys_time() {
        let time_limits = time_limits(Duration::from_secs(60), Duration::ZERO, None);
        let sure = Confidence { stability: 9, node_share: 0.95, score_drop: 0 };
        let unsure = Confidence { stability: 0, node_share: 0.4, score_drop: 40 };
        assert!(time_limits.is_spent(time_limits.soft.unwrap(), &sure));
        assert!(!time_limits.is_spent(time_limits.soft.unwrap() * 2, &unsure));
    }
}
