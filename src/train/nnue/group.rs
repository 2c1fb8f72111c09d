//! Consecutive examples, each decoded into how its inputs differ from those of the one before.
//!
//! A position has some sixty inputs, of which the next in its game changes about a quarter.

use shakmaty::{Board, Color};

use super::example::Example;
use super::model::{HIDDEN_BIASES, output_row};
use crate::eval::nnue::{FeatureSet, Pawns, Perspective, Shape};

/// An input that is turned on or off.
#[derive(Clone, Copy)]
pub struct Change {
    /// Its row for White's accumulator, and for Black's.
    pub rows: [u16; 2],
    /// 1 or -1.
    pub sign: f32,
}

/// One example of a group.
#[derive(Clone, Copy)]
pub struct Sample {
    /// Whether its accumulators start from zero, and not from those of the sample before.
    pub is_fresh: bool,
    /// Where its changes start and end in the group's list.
    changes: [u32; 2],
    pub bucket: usize,
    /// The rows that weigh White's units, and Black's.
    pub output_rows: [usize; 2],
}

/// Some examples, decoded.
#[derive(Default)]
pub struct Group {
    pub samples: Vec<Sample>,
    changes: Vec<Change>,
}

impl Group {
    /// Replaces the contents with `examples`.
    #[inline(always)]
    pub fn decode(&mut self, examples: &[Example], shape: Shape) {
        self.samples.clear();
        self.changes.clear();
        let (mut features_before, mut pawns_before) = (FeatureSet::EMPTY, Pawns::default());
        let mut before = None;
        for example in examples {
            let board = example.board();
            let (features, pawns) = (FeatureSet::of(&board), Pawns::of(&board));
            let perspectives = perspectives(&board);
            let is_fresh = before.is_none_or(|(earlier, earlier_perspectives)| {
                earlier_perspectives != perspectives || !are_alike(&earlier, &board)
            });
            let start = self.changes.len() as u32;
            if is_fresh {
                (features_before, pawns_before) = (FeatureSet::EMPTY, Pawns::default());
                self.changes.push(Change { rows: [HIDDEN_BIASES as u16; 2], sign: 1.0 });
            }
            features.differences(&features_before, |feature, is_on| {
                let rows = perspectives.map(|perspective| perspective.input(feature) as u16);
                self.changes.push(Change { rows, sign: f32::from(2 * i8::from(is_on) - 1) });
            });
            for (with, without, sign) in [(pawns, pawns_before, 1.0), (pawns_before, pawns, -1.0)] {
                with.pairs_not_in(without, |pair| {
                    let rows = perspectives.map(|perspective| pair.input(perspective) as u16);
                    self.changes.push(Change { rows, sign });
                });
            }
            let (bucket, white) =
                (shape.bucket(example.piece_count()), example.mover.fold_wb(0, 1));
            self.samples.push(Sample {
                is_fresh,
                changes: [start, self.changes.len() as u32],
                bucket,
                output_rows: [output_row(bucket, white), output_row(bucket, 1 - white)],
            });
            (features_before, pawns_before) = (features, pawns);
            before = Some((board, perspectives));
        }
    }

    /// What leads to a sample's accumulators.
    #[inline(always)]
    pub fn changes(&self, sample: &Sample) -> &[Change] {
        &self.changes[sample.changes[0] as usize..sample.changes[1] as usize]
    }
}

#[inline(always)]
fn perspectives(board: &Board) -> [Perspective; 2] {
    let of = |side| Perspective::new(side, board.king_of(side).expect("a record has both kings"));
    [of(Color::White), of(Color::Black)]
}

/// Whether it is likely to be less work to change one board into the other than to start afresh.
#[inline(always)]
fn are_alike(a: &Board, b: &Board) -> bool {
    2 * (a.occupied() ^ b.occupied()).count() <= b.occupied().count() + 4
}
