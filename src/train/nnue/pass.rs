//! The forward and backward passes.
//!
//! Both follow a game as the search does, by what each position changes. Forwards, the accumulators
//! take in the rows that come and go. Backwards, the gradients of the later positions are summed,
//! and a row gets that sum where it comes and gives it back where it goes.

use super::example::Example;
use super::group::Group;
use super::loss::Objective;
use super::model::{Model, OUTPUT_BIASES, Slab};
use super::row::{LANES, Row};
use super::simd::{self, Vectorised, mul_add};

/// So many examples go through one slab before the next is begun, which keeps its rows in the cache.
const GROUP_LEN: usize = 1024;

/// A slab's clipped hidden units for each example of a group: White's, and Black's.
type Units = [[Row; 2]; GROUP_LEN];

/// The memory that passes work in.
#[derive(Default)]
pub struct Pass {
    group: Group,
    /// For each slab.
    units: Vec<Units>,
}

impl Pass {
    /// The model's output for each example, in logits.
    pub fn logits(&mut self, model: &Model, examples: &[Example]) -> Vec<f32> {
        let of_group = |examples: &[Example]| {
            simd::dispatch(Forward { pass: self, model, examples }).into_iter().take(examples.len())
        };
        examples.chunks(GROUP_LEN).flat_map(of_group).collect()
    }

    /// Sums the loss over `examples`, and adds its derivatives to `gradient`.
    pub fn differentiate(
        &mut self,
        model: &Model,
        objective: Objective,
        examples: &[Example],
        gradient: &mut Model,
    ) -> f64 {
        let mut total = 0.0;
        for examples in examples.chunks(GROUP_LEN) {
            let logits = simd::dispatch(Forward { pass: self, model, examples });
            let mut slopes = [0.0; GROUP_LEN];
            for ((example, logit), slope) in examples.iter().zip(logits).zip(&mut slopes) {
                let loss = objective.loss(logit, example);
                total += f64::from(loss.value);
                *slope = loss.slope;
            }
            simd::dispatch(Backward { pass: self, model, slopes: &slopes, gradient });
        }
        total
    }
}

/// Finds the outputs for a group, and leaves its inputs and its hidden units in the pass.
struct Forward<'a> {
    pass: &'a mut Pass,
    model: &'a Model,
    examples: &'a [Example],
}

impl Vectorised for Forward<'_> {
    type Output = [f32; GROUP_LEN];

    #[inline(always)]
    fn run<const FMA: bool>(self) -> Self::Output {
        let Self { pass: Pass { group, units }, model, examples } = self;
        group.decode(examples, model.shape);
        units.resize_with(model.slabs.len(), || [[Row::ZERO; 2]; GROUP_LEN]);
        let mut terms = [Row::ZERO; GROUP_LEN];
        for (slab, units) in model.slabs.iter().zip(units) {
            activate::<FMA>(slab, group, units);
            weigh::<FMA>(slab, group, units, &mut terms);
        }
        let mut logits = [0.0; GROUP_LEN];
        for ((sample, terms), logit) in group.samples.iter().zip(&terms).zip(&mut logits) {
            *logit = model.slabs[0][OUTPUT_BIASES].0[sample.bucket] + terms.sum();
        }
        logits
    }
}

#[inline(always)]
fn activate<const FMA: bool>(slab: &Slab, group: &Group, units: &mut Units) {
    let (mut white, mut black) = (Row::ZERO, Row::ZERO);
    for (sample, units) in group.samples.iter().zip(units) {
        if sample.is_fresh {
            (white, black) = (Row::ZERO, Row::ZERO);
        }
        for change in group.changes(sample) {
            white.add_scaled::<FMA>(&slab[usize::from(change.rows[0])], change.sign);
            black.add_scaled::<FMA>(&slab[usize::from(change.rows[1])], change.sign);
        }
        *units = [white.clipped(), black.clipped()];
    }
}

/// Adds each unit's share of the output to `terms`.
#[inline(always)]
fn weigh<const FMA: bool>(slab: &Slab, group: &Group, units: &Units, terms: &mut [Row]) {
    for ((sample, units), terms) in group.samples.iter().zip(units).zip(terms) {
        let mut sum = *terms;
        for (units, row) in units.iter().zip(sample.output_rows) {
            sum.add_product::<FMA>(&units.times(units), &slab[row]);
        }
        *terms = sum;
    }
}

/// Adds the derivatives of losses that change with the last group's outputs by `slopes`.
struct Backward<'a> {
    pass: &'a mut Pass,
    model: &'a Model,
    slopes: &'a [f32; GROUP_LEN],
    gradient: &'a mut Model,
}

impl Vectorised for Backward<'_> {
    type Output = ();

    #[inline(always)]
    fn run<const FMA: bool>(self) {
        let Self { pass: Pass { group, units }, model, slopes, gradient } = self;
        for (sample, slope) in group.samples.iter().zip(slopes) {
            gradient.slabs[0][OUTPUT_BIASES].0[sample.bucket] += slope;
        }
        for ((slab, units), gradient) in model.slabs.iter().zip(units).zip(&mut gradient.slabs) {
            through_output::<FMA>(slab, group, slopes, units, gradient);
            through_inputs::<FMA>(group, units, gradient);
        }
    }
}

/// Adds the output weights' derivatives, and replaces each unit with its accumulator's.
#[inline(always)]
fn through_output<const FMA: bool>(
    slab: &Slab,
    group: &Group,
    slopes: &[f32],
    units: &mut Units,
    gradient: &mut Slab,
) {
    for ((sample, units), &slope) in group.samples.iter().zip(units).zip(slopes) {
        for (units, row) in units.iter_mut().zip(sample.output_rows) {
            let (weights, mut by_weight, mut by_sum) = (slab[row], gradient[row], *units);
            for lane in 0..LANES {
                let unit = by_sum.0[lane];
                let scaled = slope * unit;
                by_weight.0[lane] = mul_add::<FMA>(scaled, unit, by_weight.0[lane]);
                let unclipped = if unit < 1.0 { scaled } else { 0.0 };
                by_sum.0[lane] = 2.0 * unclipped * weights.0[lane];
            }
            (gradient[row], *units) = (by_weight, by_sum);
        }
    }
}

/// Hands the accumulators' derivatives to the rows that they were made of.
#[inline(always)]
fn through_inputs<const FMA: bool>(group: &Group, by_sum: &Units, gradient: &mut Slab) {
    let (mut white, mut black) = (Row::ZERO, Row::ZERO);
    for (sample, by_sum) in group.samples.iter().zip(by_sum).rev() {
        white.add(&by_sum[0]);
        black.add(&by_sum[1]);
        for change in group.changes(sample) {
            gradient[usize::from(change.rows[0])].add_scaled::<FMA>(&white, change.sign);
            gradient[usize::from(change.rows[1])].add_scaled::<FMA>(&black, change.sign);
        }
        if sample.is_fresh {
            (white, black) = (Row::ZERO, Row::ZERO);
        }
    }
}
