//! How a game went on from a position: its later scores and its result, nearer ones counting more.
//!
//! This is the λ-return of temporal-difference learning. A result alone is mostly noise from
//! mistakes made long afterwards; the scores of the next moves say what the position led to.

use bulletformat::ChessBoard;

use super::loss::sigmoid;
use super::sample::{points, score_in_logits};

/// What `rookling datagen` leaves in a record's spare bytes. Zero means that it is not known.
fn plies_to_end(record: &ChessBoard) -> u16 {
    u16::from_le_bytes([record.extra[0], record.extra[1]])
}

/// Replaces the spare bytes of `records`, which are in the order played, with their returns.
///
/// Each ply further on counts `lambda` times as much. Where nothing is known of what followed,
/// the λ-return is the result.
pub fn label(records: &mut [ChessBoard], lambda: f32) {
    let mut later: Option<(ChessBoard, f32)> = None;
    for record in records.iter_mut().rev() {
        let continued = later.and_then(|(next, lambda_return)| {
            let plies = plies_between(record, &next)?;
            let searched = sigmoid(score_in_logits(&next));
            let blend = searched + lambda.powi(plies.into()) * (lambda_return - searched);
            Some(if plies % 2 == 0 { blend } else { 1.0 - blend })
        });
        let lambda_return = continued.unwrap_or_else(|| points(record));
        later = Some((*record, lambda_return));
        let [low, high] = ((lambda_return * f32::from(u16::MAX)).round() as u16).to_le_bytes();
        record.extra = [low, high, 0];
    }
}

/// The points that a record which has been through [`label`] went on to be worth to its mover.
#[inline(always)]
pub fn of(record: &ChessBoard) -> f32 {
    f32::from(u16::from_le_bytes([record.extra[0], record.extra[1]])) / f32::from(u16::MAX)
}

/// The plies from `record` to `next`, if that can be a later position of the same game.
fn plies_between(record: &ChessBoard, next: &ChessBoard) -> Option<u16> {
    let plies = plies_to_end(record).checked_sub(plies_to_end(next))?;
    let result = if plies % 2 == 0 { points(next) } else { 1.0 - points(next) };
    let captures = record.occ.count_ones().checked_sub(next.occ.count_ones())?;
    let follows = plies > 0 && plies_to_end(next) > 0 && captures <= plies.into();
    (follows && result == points(record)).then_some(plies)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each record is its plies to the end, its score and its result in half points.
    fn returns(game: &[(u8, i16, u8)], lambda: f32) -> Vec<i32> {
        let record = |&(plies, score, result)| ChessBoard {
            score,
            result,
            extra: [plies, 0, 0],
            ..ChessBoard::default()
        };
        let mut records: Vec<_> = game.iter().map(record).collect();
        label(&mut records, lambda);
        records.iter().map(|record| (1000.0 * of(record)).round() as i32).collect()
    }

    #[test]
    fn later_scores_count_by_their_distance_and_their_side() {
        let game = [(4, 0, 2), (2, 0, 2), (1, -400, 0)];
        assert_eq!(returns(&game, 0.0), [500, 731, 0]);
        assert_eq!(returns(&game, 0.5), [591, 866, 0]);
        assert_eq!(returns(&game, 1.0), [1000, 1000, 0]);
    }

    #[test]
    fn other_games_and_unmarked_records_give_the_result() {
        assert_eq!(returns(&[(2, 0, 2), (90, 0, 2)], 0.0), [1000, 1000]);
        assert_eq!(returns(&[(9, 0, 2), (7, 0, 0)], 0.0), [1000, 0]);
        assert_eq!(returns(&[(2, 0, 2), (0, 0, 2), (0, 900, 1)], 0.0), [1000, 1000, 500]);
    }
}
