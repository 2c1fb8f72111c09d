//! The network that gives each legal move a logit.
//!
//! The board's rows are summed into a *plan*, once for the position. A move's rows are summed with
//! the situation's and with a layer on the plan, and pass through two rectified layers. To that is
//! added how well the plan suits the move's two squares.
//!
//! Nothing here does more than add, multiply and compare, and always in the same order. IEEE 754
//! fixes those results to the bit, so they are the same on every machine. The functions are inlined
//! by force so that the trainer's AVX2 copy of them is whole.

use super::layout::{Group, WIDTH};

/// The rating at which neither of its inputs is on.
const MIDDLE_RATING: f32 = 1500.0;
const RATING_UNIT: f32 = 500.0;
/// A dot product is summed in this many lanes.
const LANES: usize = 8;

/// The weights of one input, or the units of one layer.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub struct Row(pub [f32; WIDTH]);

impl Row {
    pub const ZERO: Self = Self([0.0; WIDTH]);

    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(sum, term)| *sum += term);
    }

    #[inline(always)]
    pub fn add_scaled(&mut self, other: &Self, factor: f32) {
        self.0.iter_mut().zip(&other.0).for_each(|(sum, term)| *sum += factor * term);
    }

    #[inline(always)]
    pub fn dot(&self, other: &Self) -> f32 {
        let mut sums = [0.0; LANES];
        for (a, b) in self.0.as_chunks::<LANES>().0.iter().zip(other.0.as_chunks::<LANES>().0) {
            (0..LANES).for_each(|lane| sums[lane] += a[lane] * b[lane]);
        }
        sums.iter().sum()
    }

    #[inline(always)]
    fn rectified(mut self) -> Self {
        self.0.iter_mut().for_each(|unit| *unit = if *unit > 0.0 { *unit } else { 0.0 });
        self
    }

    /// The units that are on, which are few.
    #[inline(always)]
    pub fn active(&self) -> impl Iterator<Item = usize> + use<> {
        let on = |bits, (unit, &value): (usize, &f32)| bits | u64::from(value > 0.0) << unit;
        shakmaty::Bitboard(self.0.iter().enumerate().fold(0, on)).into_iter().map(usize::from)
    }
}

/// A position and a player, as rows of the table.
pub struct Inputs {
    pub rating: u32,
    pub board: Vec<usize>,
    pub situation: Vec<usize>,
    pub moves: Vec<MoveInputs>,
}

/// One legal move, as rows of the table.
pub struct MoveInputs {
    pub features: Vec<usize>,
    /// Its two rows of [`Group::PlanFit`].
    pub squares: [usize; 2],
}

impl Inputs {
    /// The rating's row and how strongly it is on: for the plan, and for the moves.
    #[inline(always)]
    pub fn rating_rows(&self) -> [(usize, f32); 2] {
        let lead = (self.rating as f32 - MIDDLE_RATING) / RATING_UNIT;
        [0, 1].map(|layer| (Group::Rating.row([layer, usize::from(lead > 0.0)]), lead))
    }
}

/// Every unit's value for one position.
pub struct Activations {
    pub plan: Row,
    pub moves: Vec<MoveActivations>,
}

/// Those that belong to one move.
pub struct MoveActivations {
    pub hidden: Row,
    pub second: Row,
    pub logit: f32,
}

/// A table of weights, laid out as `layout` says.
#[derive(Clone, Debug, PartialEq)]
pub struct Network(pub Vec<Row>);

impl Network {
    #[inline(always)]
    pub fn forward(&self, inputs: &Inputs) -> Activations {
        let [mut plan, mut shared] = [Row::ZERO; 2];
        for (sum, (row, factor)) in [&mut plan, &mut shared].into_iter().zip(inputs.rating_rows()) {
            sum.add_scaled(&self.0[row], factor);
        }
        let plan = self.sum(plan, &inputs.board).rectified();
        let shared = self.layer(self.sum(shared, &inputs.situation), Group::PlanToHidden, &plan);
        let mut moves = Vec::with_capacity(inputs.moves.len());
        for mv in &inputs.moves {
            let hidden = self.sum(shared, &mv.features).rectified();
            let bias = self.0[Group::SecondBias.row([0])];
            let second = self.layer(bias, Group::HiddenToSecond, &hidden).rectified();
            let fit = plan.dot(&self.sum(Row::ZERO, &mv.squares));
            let logit = second.dot(&self.0[Group::Output.row([0])]) + fit;
            moves.push(MoveActivations { hidden, second, logit });
        }
        Activations { plan, moves }
    }

    #[inline(always)]
    pub fn sum(&self, mut sum: Row, rows: &[usize]) -> Row {
        for &row in rows {
            sum.add(&self.0[row]);
        }
        sum
    }

    #[inline(always)]
    fn layer(&self, mut sum: Row, weights: Group, units: &Row) -> Row {
        for unit in units.active() {
            sum.add_scaled(&self.0[weights.row([unit])], units.0[unit]);
        }
        sum
    }
}

impl Activations {
    /// The natural logarithm of each move's chance.
    pub fn log_chances(&self) -> Vec<f32> {
        let logits = self.moves.iter().map(|mv| mv.logit);
        let most = logits.clone().fold(f32::MIN, f32::max);
        let total: f32 = logits.clone().map(|logit| libm::expf(logit - most)).sum();
        let offset = most + libm::logf(total);
        logits.map(|logit| logit - offset).collect()
    }
}
