//! Writes each row of weights as a sum of parts that similar rows share.
//!
//! A knight on b7 is rare, but knights, knights on the seventh rank and knights on the b-file are
//! not. What is learned about those reaches b7 at once, and b7's own part, which decays fastest,
//! keeps only what the data insists on. The engine sees just the sums.

use std::collections::BTreeMap;

use super::model::{FIRST_OUTPUT, HIDDEN_BIASES, OUTPUT_BIASES, ROWS};
use crate::eval::nnue::{INPUTS, PAIRS, SQUARE_INPUTS};

/// What the rows that share a part have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// A role or a kind of motif, and a colour.
    Piece,
    /// A piece and a rank.
    Rank,
    /// A piece and a file.
    File,
    /// A piece and a square, on either wing.
    EitherWing,
    /// One input alone.
    Square,
    /// The colours of a pair of pawns, and how many ranks and files they are apart.
    Formation,
    /// A formation on certain ranks.
    FormationRanks,
    /// One pair alone.
    Pair,
    /// A side's output weights, in every bucket.
    Output,
    /// A side's output weights in one bucket.
    Bucket,
    /// A row of biases.
    Bias,
}

/// A row of numbers that is added to each of `rows`.
pub struct Part {
    pub kind: Kind,
    pub rows: Vec<usize>,
}

/// Every part, the more widely shared first. Each row's last part is its own.
pub fn parts() -> Vec<Part> {
    let mut sharers = BTreeMap::<_, Vec<_>>::new();
    for row in 0..ROWS {
        for key in keys(row) {
            sharers.entry(key).or_default().push(row);
        }
    }
    sharers.into_iter().map(|((kind, _), rows)| Part { kind, rows }).collect()
}

/// The parts that add up to `row`, each as its kind and a number that tells it from the others.
fn keys(row: usize) -> Vec<(Kind, usize)> {
    match row {
        ..SQUARE_INPUTS => {
            let (piece, rank, file) = (row / 64, row / 8 % 8, row % 8);
            vec![
                (Kind::Piece, piece),
                (Kind::Rank, 8 * piece + rank),
                (Kind::File, 8 * piece + file),
                (Kind::EitherWing, row - file + file.min(7 - file)),
                (Kind::Square, row),
            ]
        }
        SQUARE_INPUTS..INPUTS => {
            let [high, low] = PAIRS[row - SQUARE_INPUTS];
            let (colours, files) = (high / 64 + low / 64, (high % 8).abs_diff(low % 8));
            let formation = 16 * (2 * colours + files) + (high / 8 - low / 8);
            vec![
                (Kind::Formation, formation),
                (Kind::FormationRanks, 8 * formation + low / 8 % 8),
                (Kind::Pair, row),
            ]
        }
        FIRST_OUTPUT..OUTPUT_BIASES => vec![(Kind::Output, row % 2), (Kind::Bucket, row)],
        HIDDEN_BIASES | OUTPUT_BIASES.. => vec![(Kind::Bias, row)],
    }
}
