//! The sequential probability ratio test, on pairs of games.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The gain that the test tells from none, in logistic Elo.
const GAIN: f64 = 10.0;
/// How often an equal network passes, and how often one with that gain fails.
const ERROR_RATE: f64 = 0.05;
/// Fewer pairs than this say too little of their own variance.
const MIN_PAIRS: f64 = 50.0;
/// The normal quantile for a 95% interval.
const Z_95: f64 = 1.96;

/// How many pairs of games brought the candidate each number of half points, from none to four.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pentanomial(pub [u32; 5]);

impl Pentanomial {
    /// Whether the candidate has shown a gain, once the games are enough to say.
    pub fn verdict(&self) -> Option<bool> {
        let (ratio, bound) = (self.log_likelihood_ratio(), (1.0 / ERROR_RATE - 1.0).ln());
        (self.pairs() >= MIN_PAIRS && ratio.abs() >= bound).then_some(ratio > 0.0)
    }

    /// By the normal approximation.
    fn log_likelihood_ratio(&self) -> f64 {
        let (equal, better) = (0.5, 1.0 / (1.0 + 10_f64.powf(-GAIN / 400.0)));
        (better - equal) * (self.score() - equal.midpoint(better)) / self.variance_of_score()
    }

    fn pairs(&self) -> f64 {
        self.0.iter().copied().map(f64::from).sum()
    }

    /// The mean over the pairs of some function of their score, which runs from 0 to 1.
    fn mean(&self, of: impl Fn(f64) -> f64) -> f64 {
        let term = |(half_points, count)| f64::from(count) * of(f64::from(half_points) / 4.0);
        (0..=4).zip(self.0).map(term).sum::<f64>() / self.pairs()
    }

    fn score(&self) -> f64 {
        self.mean(|score| score)
    }

    fn variance_of_score(&self) -> f64 {
        let mean = self.score();
        self.mean(|score| (score - mean).powi(2)) / self.pairs()
    }
}

/// Such as `+12 ± 9 Elo in 4000 games`.
impl fmt::Display for Pentanomial {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let elo = |score: f64| 400.0 * (score / (1.0 - score)).log10();
        let (score, margin) = (self.score(), Z_95 * self.variance_of_score().sqrt());
        let error = (elo(score + margin) - elo(score - margin)) / 2.0;
        if error.is_finite() {
            write!(f, "{:+.0} ± {error:.0} Elo in ", elo(score))?;
        }
        write!(f, "{} games", 2.0 * self.pairs())
    }
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;
    use crate::eval::nnue::testing::seeded;

    /// How many of 400 candidates pass that win a game with this chance, and draw three in ten.
    fn passes(win: f64) -> usize {
        let mut rng = seeded(1);
        let mut game = || match rng.random::<f64>() {
            luck if luck < win => 2,
            luck => usize::from(luck < win + 0.3),
        };
        let mut test = || {
            let mut results = Pentanomial::default();
            loop {
                (0..50).for_each(|_| results.0[game() + game()] += 1);
                if let Some(verdict) = results.verdict() {
                    return verdict;
                }
            }
        };
        (0..400).filter(|_| test()).count()
    }

    #[test]
    fn an_equal_network_seldom_passes_and_one_ten_elo_better_seldom_fails() {
        assert!((5..=32).contains(&passes(0.35)), "{}", passes(0.35));
        assert!((368..=395).contains(&passes(0.3644)), "{}", passes(0.3644));
    }

    #[test]
    fn a_network_that_only_mirrors_its_opponent_fails() {
        assert_eq!(Pentanomial([0, 0, 50, 0, 0]).verdict(), Some(false));
        assert_eq!(Pentanomial([0, 0, 0, 1, 48]).verdict(), None);
    }

    #[test]
    fn results_are_shown_with_their_error() {
        assert_eq!(Pentanomial([0, 25, 0, 75, 0]).to_string(), "+89 ± 32 Elo in 200 games");
        assert_eq!(Pentanomial::default().to_string(), "0 games");
    }
}
