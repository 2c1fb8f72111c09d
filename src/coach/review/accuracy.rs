//! A player's accuracy, by Lichess's published formulas.

use std::ops::RangeInclusive;

/// How many positions count as near a move: a tenth of the game, within these limits.
const WINDOW: RangeInclusive<usize> = 2..=8;
const WINDOWS_PER_GAME: usize = 10;
/// A move's weight is how much the winning chances swing near it, within these limits.
const WEIGHT: RangeInclusive<f64> = 0.5..=12.0;
/// In the harmonic mean, a move of no accuracy at all would wipe out the rest of the game.
const HARMONIC_FLOOR: f64 = 1.0;

/// One side's accuracy from 0 to 100, given the winning chances in every position, and the ply and
/// the chances lost for each of its moves.
pub fn of_game(course: &[f64], moves: impl Iterator<Item = (usize, f64)>) -> Option<f64> {
    let (mut count, mut reciprocals, mut weights, mut weighted) = (0.0, 0.0, 0.0, 0.0);
    for (ply, lost) in moves {
        let (accuracy, weight) = (of_move(lost), weight(course, ply));
        count += 1.0;
        reciprocals += accuracy.max(HARMONIC_FLOOR).recip();
        weights += weight;
        weighted += weight * accuracy;
    }
    (count > 0.0).then(|| f64::midpoint(count / reciprocals, weighted / weights))
}

fn of_move(lost: f64) -> f64 {
    (103.1668 * (-0.04354 * lost).exp() - 2.1669).clamp(0.0, 100.0)
}

/// The standard deviation of the winning chances in the positions that lead up to a move's result.
fn weight(course: &[f64], ply: usize) -> f64 {
    let size = (course.len() / WINDOWS_PER_GAME).clamp(*WINDOW.start(), *WINDOW.end());
    let window = &course[(ply + 2).saturating_sub(size)..][..size];
    let mean = window.iter().sum::<f64>() / size as f64;
    let variance = window.iter().map(|chances| (chances - mean).powi(2)).sum::<f64>() / size as f64;
    variance.sqrt().clamp(*WEIGHT.start(), *WEIGHT.end())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_is_less_accurate_the_more_it_loses() {
        assert_eq!(
            [0.0, 10.0, 30.0, 95.0].map(|lost| of_move(lost).round()),
            [100.0, 65.0, 26.0, 0.0]
        );
    }

    #[test]
    fn a_game_averages_a_harmonic_and_a_weighted_mean() {
        // Accuracies of 100 and 64.58, with weights of 0.5 and 5: means of 78.48 and 67.80.
        let accuracy = of_game(&[50.0, 50.0, 50.0, 40.0], [(0, 0.0), (2, 10.0)].into_iter());
        assert!((accuracy.unwrap() - 73.14).abs() < 0.01, "{accuracy:?}");
        assert_eq!(of_game(&[50.0], std::iter::empty()), None);
    }
}
