//! How a game went on from a position: its later scores and its result, nearer ones counting more.
//!
//! This is the λ-return of temporal-difference learning. A result alone is mostly noise from
//! mistakes made long afterwards; the scores of the next moves say what the position led to.

use bulletformat::ChessBoard;

use super::example::Example;
use super::loss::sigmoid;
use crate::train::record::{WIN, plies_between};

/// Adds `records`, which are in the order played, to `examples` with their λ-returns.
///
/// Each ply further on counts `lambda` times as much. Where nothing is known of what followed,
/// the λ-return is the result.
pub fn label(records: &[ChessBoard], lambda: f32, examples: &mut Vec<Example>) {
    let first = examples.len();
    let mut later: Option<(&ChessBoard, Example)> = None;
    for record in records.iter().rev() {
        let continued = later.and_then(|(next, labelled)| {
            let plies = plies_between(record, next)?;
            let searched = sigmoid(labelled.logit());
            let blend =
                searched + lambda.powi(plies.into()) * (labelled.lambda_return() - searched);
            Some(if plies % 2 == 0 { blend } else { 1.0 - blend })
        });
        let result = f32::from(record.result) / f32::from(WIN);
        let example = Example::new(record, continued.unwrap_or(result));
        examples.push(example);
        later = Some((record, example));
    }
    examples[first..].reverse();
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
        let mut examples = Vec::new();
        label(&Vec::from_iter(game.iter().map(record)), lambda, &mut examples);
        examples.iter().map(|example| (1000.0 * example.lambda_return()).round() as i32).collect()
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
