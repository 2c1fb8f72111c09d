//! How a game went on from a position: its later scores and its result, nearer ones counting more.
//!
//! This is the λ-return of temporal-difference learning. A result alone is mostly noise from
//! mistakes made long afterwards; the scores of the next moves say what the position led to.

use bulletformat::ChessBoard;

use super::example::Example;
use super::loss::sigmoid;
use crate::eval::nnue::UNITS_PER_LOGIT;
use crate::train::record::{WIN, is_broken_off, plies_between};

/// Adds `records`, which are in the order played, to `examples` with their λ-returns.
///
/// Each ply further on counts `lambda` times as much. Where nothing is known of what followed,
/// the λ-return is the result, or the record's own score if its game was broken off.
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
        let example = Example::new(record, continued.unwrap_or_else(|| last_word(record)));
        examples.push(example);
        later = Some((record, example));
    }
    examples[first..].reverse();
}

/// The points that the last record of a game is worth.
fn last_word(record: &ChessBoard) -> f32 {
    if is_broken_off(record) {
        sigmoid(f32::from(record.score) / UNITS_PER_LOGIT as f32)
    } else {
        f32::from(record.result) / f32::from(WIN)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::train::record::broken_off;

    /// Each record is its plies to the end, its score and its result in half points.
    fn returns(game: &[(u8, i16, u8)], lambda: f32) -> Vec<i32> {
        thousandths(&Vec::from_iter(game.iter().copied().map(record)), lambda)
    }

    fn record((plies, score, result): (u8, i16, u8)) -> ChessBoard {
        ChessBoard { score, result, extra: [plies, 0, 0], ..ChessBoard::default() }
    }

    fn thousandths(records: &[ChessBoard], lambda: f32) -> Vec<i32> {
        let mut examples = Vec::new();
        label(records, lambda, &mut examples);
        examples.iter().map(|example| (1000.0 * example.lambda_return()).round() as i32).collect()
    }

    #[test]
    fn a_game_that_was_broken_off_is_worth_its_last_score() {
        let [whole, first, last] = [(3, 0, 1), (2, 0, 1), (1, -400, 1)].map(record);
        let records = [whole, broken_off(first), broken_off(last)];
        assert_eq!(thousandths(&records, 1.0), [500, 731, 269]);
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
